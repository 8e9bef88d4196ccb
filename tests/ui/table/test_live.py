"""A game on one screen, through the real scenes and a real host."""

from random import Random

import pytest
from msgspec.structs import replace

from ddz.games import GAMES, make_game
from ddz.net.messages import Error
from ddz.referee.record import Carry, Record
from ddz.ui.i18n import _, signed
from ddz.ui.scenes.review import ReviewScene
from ddz.ui.table.result import headline
from tests.ui.table.playing import play_to_the_result, play_until, take_a_turn, wait_for_a_choice
from tests.ui.table.positions import grip

EVERY_STAGE = {"bidding": "points", "doubling": "open", "show_hand": True}


@pytest.mark.parametrize(
    ("game", "options", "language"),
    [
        *((game, {}, language) for game, language in zip(GAMES, ("zh", "en", "en", "zh"), strict=True)),
        ("doudizhu", EVERY_STAGE, "en"),
        ("paodekuai", {"seats": 2}, "zh"),
    ],
)
def test_a_whole_deal_alone_by_keyboard(driver, seated, game, options, language):
    driver.app.change_settings(language=language, large_text=language == "en")
    table = seated(game, options=options, clock=60)
    faults = set()
    play_until(driver, table, lambda: faults.update(driver.text_faults()) or table.view.result)
    play_to_the_result(driver, table)
    result, finished = table.view.result, table.deal.id
    assert {headline(table.view, result, table.board.players), *map(signed, result.scores)} <= set(driver.texts)
    assert all(any(_(item.label) in text for text in driver.texts) for item in result.items)
    assert faults.union(driver.text_faults()) == set()

    driver.press("return")
    driver.until(lambda: table.deal.id != finished)
    assert driver.app.scene is table
    assert [player.score for player in table.board.players] == list(result.scores)


def test_the_tribute_is_shared_out_by_clicking_cards(driver, seated):
    game = make_game("anpu")
    setup = game.deal(Random(1), carry=Carry(scores=(2, 2, -2, -2), order=(0, 1, 2, 3)))
    table = seated("anpu", start_from=Record(game.name, game.options, setup, ()))
    for count in (1, 1, 2):
        wait_for_a_choice(driver, table)
        assert {"Tribute", "Pays tribute"} <= set(driver.texts)
        assert not driver.widget("Confirm").enabled
        picked = set(table.view.prompt.cards[:count])
        for card in picked:
            driver.click_at(grip(table, card))
        assert driver.text_faults() == []
        driver.click("Confirm")
        driver.step()
        assert picked <= set(table.view.hand) if count == 1 else picked.isdisjoint(table.view.hand)
    driver.until(lambda: table.view.stage == "playing")
    assert len(table.view.hand) == 13


def test_the_result_opens_the_review_and_can_be_put_aside(driver, seated):
    table = seated("paodekuai")
    driver.click("Auto-play")
    driver.until(lambda: "Review" in driver.labels, frame=1)
    driver.press("escape")
    assert driver.app.scene is table
    assert {"Show result", "Play again"} <= set(driver.labels)
    assert driver.text_faults() == []
    driver.click("Review")
    assert isinstance(driver.app.scene, ReviewScene)


def test_two_quick_presses_answer_once(driver, seated, network):
    table = seated("duel", pace="normal")
    wait_for_a_choice(driver, table)
    turn = table.view.turn_number
    driver.press("h")
    driver.before_step = lambda: None
    driver.press("return", "return")
    driver.before_step = network.settle
    driver.step()
    assert table.view.turn_number == turn + 1
    assert not [event for event in network.wires[0].events if isinstance(event, Error)]


def test_any_click_takes_the_seat_back_from_auto_play(driver, seated):
    table = seated("duel", pace="normal")
    driver.click("Auto-play")
    driver.until(lambda: len(table.view.hand) < 27, frame=0.5)
    assert "On auto" in driver.texts
    assert driver.text_faults() == []
    driver.click_at(grip(table, table.view.hand[0]))
    wait_for_a_choice(driver, table)
    assert "On auto" not in driver.texts
    assert not table.picker.selected


def test_the_clock_starts_after_the_dealing_and_hands_over_when_it_runs_out(driver, seated):
    table = seated("duel", clock=15)
    driver.until(lambda: table.view.prompt and table.board.clock)
    assert "15" in driver.texts
    driver.wait(4, frame=1)
    assert "11" in driver.texts
    driver.until(lambda: len(table.view.hand) < 27, frame=2)


def test_the_buttons_stay_put_when_the_clock_starts(driver, seated):
    game = make_game("doudizhu")
    setup = replace(game.deal(Random(1)), first=0)
    table = seated(clock=15, start_from=Record(game.name, game.options, setup, ()))
    assert table.deal.awaits_shown
    while_dealing = driver.widget("Call").box
    driver.until(lambda: table.deal.clock, frame=0.5)
    assert driver.widget("Call").box == while_dealing


def test_a_game_without_sides_names_its_winner(driver, seated):
    table = seated("duel")
    driver.click("Auto-play")
    driver.until(lambda: "Play again" in driver.labels, frame=1)
    assert f"{table.board.players[table.view.result.winners[0]].name} wins" in driver.texts


def test_the_menu_pauses_the_game(driver, seated):
    table = seated("duel", pace="normal")
    wait_for_a_choice(driver, table)
    take_a_turn(driver, table)
    driver.press("escape")
    turn = table.view.turn_number
    driver.wait(6, frame=2)
    assert "Paused" in driver.texts
    assert driver.text_faults() == []
    assert table.view.turn_number == turn
    driver.press("return")
    driver.until(lambda: table.view.turn_number > turn, frame=1)


def test_leaving_closes_the_table(driver, seated):
    table = seated()
    driver.click("Menu")
    driver.click("Leave the table")
    driver.until(lambda: table not in driver.app.scenes)
    assert len(driver.app.scenes) == 1


def test_a_room_without_hints_and_counter_has_neither(driver, seated):
    table = seated("duel", hints=False, counter=False)
    wait_for_a_choice(driver, table)
    driver.press("h")
    assert not table.picker.selected
    assert not {"Hint", "Red"} & set(driver.texts)
