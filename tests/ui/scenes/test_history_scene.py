import json
import multiprocessing
import time

import pygame
import pytest

from ddz.store import Store
from ddz.store.records import export_records
from ddz.ui.i18n import signed
from ddz.ui.scene import Scene
from ddz.ui.scenes.history import HistoryScene, transfer
from ddz.ui.scenes.history.plot import round_levels
from ddz.ui.scenes.replay import ReplayScene
from tests.store.samples import fill, finished


@pytest.fixture
def history(driver, store, tmp_path, monkeypatch):
    """The scene on a profile with no deals yet, and with `tmp_path` as the Documents folder."""
    monkeypatch.setattr(transfer, "user_documents_path", lambda: tmp_path)
    driver.open(Scene)
    return driver.open(HistoryScene, store.profiles.create("A long, long name 老陈 🃏🃏"), store)


@pytest.fixture
def deals(driver, store, history):
    deals = fill(store, history.profile)
    reload(driver)
    return deals


@pytest.fixture
def friends_file(tmp_path):
    with Store(tmp_path / "friend") as friend:
        fill(friend, friend.profiles.create("Bo"), seeds=1)
        export_records(friend, tmp_path / "friend.json", lambda done, total: None)
    return tmp_path / "friend.json"


def wait_for(driver, text):
    """The work is done by a new process, which is slow to start on a busy machine."""
    driver.until(lambda: text in driver.texts, frame=0.01, patience=120)


def reload(driver):
    driver.open(Scene)
    driver.press("escape")


def test_an_empty_history_says_so(driver, history):
    assert "No deals yet" in driver.texts
    assert not driver.widget("Game").enabled
    assert driver.text_faults() == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_text_fits_even_with_large_figures(driver, store, history, deals, language):
    store.deals.add(finished(history.profile, id="jackpot", scores=(-1_234_566, 617_283, 617_283)))
    driver.app.change_settings(language=language, large_text=True)
    reload(driver)
    assert driver.text_faults() == []
    history.tab = "statistics"
    driver.resize((960, 540))
    assert driver.text_faults() == []


def test_filters_narrow_the_list_and_the_figures(driver, deals):
    def shows(kept):
        wins = sum(deal.scores[0] > 0 for deal in kept)
        return {f"{wins} of {len(kept)} deals", signed(sum(deal.scores[0] for deal in kept))} <= set(driver.texts)

    assert shows(deals)
    driver.click("Game")
    assert shows([deal for deal in deals if deal.record.game == "doudizhu"])
    assert "Duel" not in driver.texts
    driver.click("Period")
    assert "No deals match these filters" in driver.texts
    driver.click("Clear filters")
    driver.click("Opponents")
    assert shows([deal for deal in deals if deal.players[1].level == "easy"])


def test_the_statistics_have_tables_and_a_plot_that_answers_the_mouse(driver, store, history):
    store.deals.add(finished(history.profile, time=int(time.time()), scores=(6, -3, -3)))
    reload(driver)
    driver.click("Statistics")
    assert {"By game", "By role", "By opponents", "Easy", "+6"} <= set(driver.texts)
    driver.move_to((900, 400))
    assert "Today, deal 1: +6" in driver.texts
    assert driver.text_faults() == []


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(0, 0, [0, 1]), (0, 20, [0, 5, 10, 15, 20]), (-803, 0, [-1000, -500, 0]), (-3, 31, [-10, 0, 10, 20, 30, 40])],
)
def test_the_plot_has_round_levels(low, high, levels):
    assert list(round_levels(low, high)) == levels


def test_the_keyboard_opens_a_deal_and_comes_back(driver, history, deals):
    driver.press("tab", "tab", "down", "down", "return")
    assert isinstance(driver.app.scene, ReplayScene)
    assert driver.app.scene.finished == deals[-2]
    driver.press("escape")
    assert driver.app.scene is history


def test_an_export_says_where_it_is_and_is_offered_for_import(driver, deals, tmp_path):
    driver.click("Export")
    wait_for(driver, "Export finished")
    (file,) = tmp_path.glob("ddz-records-*.json")
    assert len(json.loads(file.read_bytes())["deals"]) == len(deals)
    assert str(file) in "".join(driver.texts)
    assert driver.text_faults() == []
    driver.press("return")
    driver.click("Import")
    driver.press("return")
    wait_for(driver, "10 were here already.")


def test_a_dropped_file_is_imported_under_its_own_profile(driver, history, friends_file):
    driver.send(pygame.DROPFILE, file=str(friends_file))
    assert "Importing" in driver.texts
    wait_for(driver, "5 deals were added.")
    assert driver.text_faults() == []
    driver.press("return")
    driver.click("Next profile")
    assert (history.profile.name, len(history.figures.results)) == ("Bo", 5)


def test_a_refused_file_is_explained_in_the_players_language(driver, store, history, friends_file):
    friends_file.write_bytes(friends_file.read_bytes()[:-100])
    driver.app.change_settings(language="zh")
    driver.send(pygame.DROPFILE, file=str(friends_file))
    wait_for(driver, "第 5 条记录：文件不完整")
    assert list(store.deals) == []


def test_a_cancelled_import_changes_nothing(driver, store, history, friends_file):
    others = set(multiprocessing.active_children())
    with store.database.transaction():  # so that it cannot finish first
        driver.send(pygame.DROPFILE, file=str(friends_file))
        (process,) = set(multiprocessing.active_children()) - others
        driver.click("Cancel")
    process.join()
    assert (process.exitcode, list(store.deals), driver.app.scene) == (0, [], history)


def test_a_deal_that_cannot_be_read_is_reported_and_the_rest_shown(driver, store, history, deals):
    with store.database.transaction() as db:
        db.execute("UPDATE deals SET json = x'00' WHERE id = ?", (deals[-1].id,))
    reload(driver)
    driver.wait(0.5)
    assert "Anpu" in driver.texts
    assert any(text.startswith("The saved games are damaged") for text in driver.texts)
