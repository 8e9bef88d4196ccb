"""What is heard, and what moves, from one view to the next."""

import pytest
from msgspec.structs import replace

from ddz.games import GAMES, make_game
from ddz.games.doudizhu import stages
from ddz.referee.view import Button, Event, Item, Result, SeatView
from ddz.rules.cards import RANKS
from ddz.ui.sound import has_line
from ddz.ui.table import story
from ddz.ui.table.chat import PHRASES
from tests.ui.table.positions import NotingScene, position


@pytest.fixture
def heard(driver, monkeypatch):
    sounds = []
    monkeypatch.setattr(driver.app.sound, "effect", sounds.append)
    monkeypatch.setattr(driver.app.sound, "say", lambda line, voice: sounds.append(f"“{line}”"))
    return sounds


def after_play(driver, cards, **changes):
    scene = driver.open(NotingScene, *position("3K"))
    scene.show(replace(position("3K", cards)[1], **changes))
    return scene


@pytest.mark.parametrize(
    ("cards", "sounds"),
    [
        ("55", ["play", "“pair_5”"]),
        ("45678", ["run", "“straight”"]),
        ("55566689", ["plane", "“plane_singles”"]),
        ("7777", ["bomb", "“bomb”", "multiplier"]),
        ("BR", ["rocket", "“rocket”", "multiplier"]),
    ],
)
def test_a_play_has_its_sound_and_voice_and_its_effect_ends(driver, heard, cards, sounds):
    after_play(driver, cards)
    driver.wait(1.6, frame=0.2)
    assert heard == sounds
    assert not driver.app.timeline.moving


def test_a_seat_down_to_one_card_is_flagged_and_announced(driver, heard):
    after_play(driver, "5", seats=(SeatView(2), SeatView(9), SeatView(1)))
    driver.wait(1, frame=0.5)
    assert heard == ["play", "“single_5”", "alarm", "“one_left”"]
    assert {"1 card left", "2 cards left"} <= set(driver.texts)


def test_a_spring_is_celebrated(driver, heard):
    after_play(driver, "5", result=Result("", (-2, -2, 4), (2,), (Item("spring", "Spring", "×2"),)))
    driver.wait(1, frame=0.25)
    assert heard[-2:] == ["spring", "“spring”"]


def test_under_reduced_motion_nothing_moves_but_all_is_named(driver):
    driver.app.change_settings(reduced_motion=True)
    after_play(driver, "7777")
    driver.step()
    assert not driver.app.timeline.moving
    assert {"Bomb", "×2"} <= set(driver.texts)


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_play_and_the_pass_have_a_voice(name):
    game = make_game(name)
    cues = ["pass", *(kind.name for kind in game.described_kinds)]
    lines = [story.voice_line(game, Event(0, "playing", cue, "", cards=game.deck[:1])) for cue in cues]
    assert [line for line in lines if not has_line(line)] == []


def test_every_button_has_a_voice_but_for_keeping_the_hand_hidden():
    cues = {each.cue for each in (*vars(stages).values(), *stages.BIDS) if isinstance(each, Button)}
    assert {cue for cue in cues if not has_line(cue)} == {"no_show"}


def test_every_rank_can_be_called():
    lines = [f"{kind}_{rank}" for kind in ("single", "pair", "triple") for rank in RANKS if rank not in "BR"]
    assert all(map(has_line, [*lines, "single_B", "single_R"]))


def test_every_quick_phrase_has_a_voice():
    assert all(has_line(f"phrase_{number}") for number in range(len(PHRASES)))
