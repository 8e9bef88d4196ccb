import pytest

from ddz.cli.bench import network, window


def test_a_click_at_once_deals_in_a_real_window_and_leaves_the_data_folder_alone(data_folder):
    figures = window._run("first_card", 0)
    assert figures.keys() == {"video_driver", "seconds"}
    assert list(data_folder.iterdir()) == []


def test_a_window_that_fails_is_an_error_and_no_figure():
    with pytest.raises(ChildProcessError, match="closed before the end"):
        window._run("frames")


def test_the_host_soak_seats_new_players_in_every_part(monkeypatch):
    monkeypatch.setattr(network, "_SOAK_PARTS", 2)
    monkeypatch.setattr(network, "_ACTIONS_A_SECOND", 50)
    parts = network.soak(0.01, count=2)
    assert list(parts) == ["part_1", "part_2"]
    assert all(part["actions"] and part["processes"] == 1 for part in parts.values())
