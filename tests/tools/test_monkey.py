import pytest

from ddz.ui.scenes.settings import SettingsScene
from tests.ui.tour import LEGS
from tools.monkey import visit


def test_random_input_from_every_part_of_the_tour_neither_crashes_nor_traps():
    reached = set().union(*(visit(seed, inputs=50) for seed in range(len(LEGS))))
    assert {"TitleScene", "TableScene", "PuzzleScene", "GuideScene", "ReplayScene"} <= reached


def test_a_scene_with_no_way_out_is_found(monkeypatch):
    monkeypatch.setattr(SettingsScene, "back", lambda scene: None)
    monkeypatch.setattr("tools.monkey.LEGS", [lambda box, cast: [box.click("Settings")]])
    with pytest.raises(AssertionError, match=r"dead end.*SettingsScene"):
        visit(0, inputs=5)
