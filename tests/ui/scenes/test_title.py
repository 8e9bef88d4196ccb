import pygame
import pytest
from msgspec.structs import replace

from ddz.net import messages as m
from ddz.store import Store
from ddz.ui import typeset
from ddz.ui.scenes.history import HistoryScene
from ddz.ui.scenes.puzzles import PuzzleListScene
from ddz.ui.scenes.replay.take_over import start_practice
from ddz.ui.scenes.rulebook import RuleBookScene
from ddz.ui.scenes.settings import SettingsScene
from ddz.ui.scenes.title import first_scene
from ddz.ui.settings import Setup
from ddz.ui.table.live import TableScene
from tests.store.samples import finished


def test_one_click_deals_a_casual_game_against_normal_players(driver, session, title):
    driver.click("Play")
    driver.step()
    room = session.home.state.room
    assert isinstance(driver.app.scene, TableScene)
    assert (room.rules.game, room.rules.options["bidding"], room.rules.options["loose_kickers"]) == (
        "doudizhu", "rob", True
    )  # fmt: skip
    assert [seat.level for seat in room.seats] == ["", "normal", "normal"]


def test_the_menu_says_that_it_is_waiting_for_the_host(driver, session, title):
    driver.click("Play")
    assert "Shuffling the cards..." in driver.texts
    driver.step()
    session.home.leave()
    driver.step()
    assert driver.app.scene is title
    assert "Shuffling the cards..." not in driver.texts


def test_a_game_left_midway_is_continued_with_the_same_cards(driver, session, title):
    assert "Continue" not in driver.labels
    driver.press("return")
    driver.wait(0.5)
    left = session.home.state.deal
    session.home.leave()
    driver.step()
    assert driver.app.scene is title
    driver.click("Continue")
    driver.step()
    assert (session.home.state.deal.id, session.home.state.deal.views) == (left.id, left.views)


def test_a_finished_deal_is_kept_and_leaves_nothing_to_continue(driver, session, title):
    driver.click("Play")
    driver.step()
    while not (deal := session.home.state.deal).public.result:
        session.home.send(m.Auto(True))
        driver.step(1)
    session.home.leave()
    driver.step()
    assert session.store.deals.get(deal.id).seat_of(session.profile.id) == 0
    assert "Continue" not in driver.labels


@pytest.mark.parametrize(
    "setup", [Setup(("person",), {"no_such_option": 1}), Setup(()), Setup(("x", "no_such_level", "gone", "extra"))]
)
def test_a_remembered_set_up_that_makes_no_sense_still_deals(driver, session, title, setup):
    driver.app.change_settings(last_game="no such game", setups={"doudizhu": setup})
    driver.click("Play")
    driver.step()
    assert [seat.level for seat in session.home.state.room.seats] == ["", "normal", "normal"]


@pytest.mark.parametrize(
    ("label", "scene"),
    [("Rules", RuleBookScene), ("Puzzles", PuzzleListScene), ("History", HistoryScene), ("Settings", SettingsScene)],
)
def test_each_button_opens_its_scene_and_escape_returns(driver, title, label, scene):
    driver.click(label)
    assert isinstance(driver.app.scene, scene)
    driver.press("escape")
    assert driver.app.scene is title


def test_a_file_dropped_on_any_menu_is_imported(driver, title, monkeypatch):
    dropped = []
    monkeypatch.setattr("ddz.ui.scenes.history.transfer.import_file", lambda app, path: dropped.append(path.name))
    driver.click("Duel")
    driver.send(pygame.DROPFILE, file="deals.json")
    assert dropped == ["deals.json"]


def test_practice_goes_on_from_a_record_in_the_chosen_seat(driver, session, title):
    record = finished(session.profile).record
    start_practice(driver.app, replace(record, actions=record.actions[:8]), 1, "easy")
    driver.step()
    assert session.home.state.mine == (1,)
    assert session.home.state.room.practice


def test_nothing_is_announced_or_browsed_before_the_player_asks(driver, network, title):
    driver.click("Play")
    driver.wait(0.5)
    assert not network.home.host.is_open
    assert not network.browsers


def test_a_database_of_a_newer_version_is_explained_in_the_window(driver):
    with Store() as store:
        store.database.query("PRAGMA user_version = 999")
    driver.open(first_scene)
    assert "The game cannot start" in driver.texts
    driver.press("return")
    assert not driver.app.running


@pytest.mark.parametrize("size", [(960, 540), (3840, 2160)])
def test_a_frame_in_which_nothing_changed_renders_nothing_anew(driver, title, monkeypatch, size):
    rendered = []
    monkeypatch.setattr(typeset, "render", lambda *line, render=typeset.render: rendered.append(line) or render(*line))
    driver.resize(size)
    driver.open(RuleBookScene)
    driver.app.draw()
    assert rendered
    rendered.clear()
    driver.app.draw()
    assert not rendered
