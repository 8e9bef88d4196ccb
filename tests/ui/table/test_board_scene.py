import pygame
import pytest

from ddz.ai.learned.model import read_model
from ddz.referee.record import Action
from tests.ui.table.positions import NotingScene, grip, position, written


@pytest.fixture
def sit(driver):
    return lambda *arguments, **more: driver.open(NotingScene, *position(*arguments, **more))


def played(scene):
    return [written(scene.game, action.cards) for action in scene.submitted]


def test_a_drag_over_a_straight_with_a_spare_card_plays_the_straight(driver, sit):
    scene = sit("344567K")
    hand = scene.view.hand
    driver.drag(grip(scene, hand[0]), (grip(scene, hand[5])[0], 500))
    assert "Straight" in driver.texts
    driver.click_at((800, 300), button=pygame.BUTTON_RIGHT)
    assert played(scene) == ["34567"]


def test_an_illegal_selection_shows_its_reason_and_changes_nothing(driver, sit):
    scene = sit("3399K", "45678")
    scene.show(position("3399TJQK", "45678")[1])
    driver.press("3", "3", "return")
    driver.click("Play")
    assert any("cannot answer" in text for text in driver.texts)
    assert not driver.widget("Play").enabled
    assert (scene.submitted, scene.picked) == ([], "33")


def test_space_passes_but_not_on_a_lead(driver, sit):
    scene = sit("39K")
    driver.press("space")
    assert "It is your lead, so you must play" in driver.texts
    assert "Pass" not in driver.labels
    scene.show(position("39K", "5")[1])
    driver.press("space")
    assert scene.submitted == [Action()]


def test_with_nothing_that_beats_there_is_one_button(driver, sit):
    scene = sit("39K", "A")
    assert not {"Pass", "Hint", "Play"} & set(driver.labels)
    driver.click("Can't beat")
    driver.press("return")
    driver.click_at((800, 300), button=pygame.BUTTON_RIGHT)
    assert scene.submitted == [Action()] * 3


def test_hints_go_round(driver, sit):
    scene = sit("399KK", "55")
    seen = []
    for _ in range(3):
        driver.press("h")
        seen.append(scene.picked)
    assert set(seen) == {"99", "KK"}
    assert seen[0] == seen[2]


def test_a_hint_without_its_weights_says_so_and_the_game_goes_on(driver, sit, monkeypatch, tmp_path):
    monkeypatch.setattr("ddz.ai.learned.levels.model_for", lambda game: read_model(game, tmp_path / "gone.npz"))
    scene = sit("399KK", "55")
    scene.hint_level = "expert"
    driver.press("h", "h")
    assert "gone.npz" in " ".join(driver.texts)
    driver.press("space")
    assert scene.submitted == [Action()]


def test_the_arrows_pick_and_escape_or_the_felt_clears(driver, sit):
    scene = sit("39K")
    driver.press("right", "up", "right", "up")
    assert scene.picked == "9K"
    driver.press("escape")
    assert scene.picked == ""
    driver.press("left", "up")
    assert scene.picked == "K"
    driver.click_at((800, 300))
    assert scene.picked == ""


def test_enter_plays_typed_cards_even_after_tab(driver, sit):
    scene = sit("3TK")
    driver.press("tab", "1", "0", "return")
    assert played(scene) == ["T"]


def test_cards_picked_out_of_turn_stay_picked(driver, sit):
    scene = sit("399K", "55", on_turn=False)
    driver.press("9", "9", "return")
    scene.show(position("399K", "55")[1])
    assert scene.submitted == []
    driver.click("Play")
    assert played(scene) == ["99"]


def test_a_leader_chooses_among_readings(driver, sit):
    scene = sit("33334444K", options={"loose_kickers": True})
    driver.press(*"33334444", "return")
    assert scene.submitted == []
    driver.click(scene.game.kinds["four_pairs"].label)
    assert [action.reading for action in scene.submitted] == ["four_pairs"]


def test_the_hand_can_be_grouped_by_count(driver, sit):
    scene = sit("33399K")

    def order():
        return "".join(written(scene.game, [card]) for card in scene.board.offered_boxes())

    assert order() == "K99333"
    driver.click("Sort")
    assert order() == "33399K"


def test_a_card_can_be_picked_while_it_is_still_being_dealt(driver, sit):
    scene = sit("39K")
    scene.show(scene.view, dealt=True)
    driver.click_at(grip(scene, scene.view.hand[0]))
    assert driver.app.timeline.moving
    assert scene.picked == "3"


def test_the_board_comes_to_rest(driver, sit):
    scene = sit("39K", "7777")
    scene.show(scene.view, dealt=True)
    driver.until(lambda: not driver.app.timeline.moving and not driver.app.canvas.unfinished)
    driver.app.drawn_texts.clear()
    driver.wait(1)
    assert driver.texts == []
