import pytest

from ddz.games import GAMES
from ddz.store import Store
from ddz.ui.scenes.new_game.page import NewGameScene

pytestmark = pytest.mark.usefixtures("title")


def deal(driver, session):
    driver.click("Deal")
    driver.step()
    return session.home.state.room


@pytest.mark.parametrize("game", GAMES.values())
def test_every_option_is_offered_with_its_help(driver, game):
    driver.click(game.title)
    for option in game.described_options:
        driver.move_to(driver.widget(option.label).box.centre)
        assert option.help.replace(" ", "") in "".join(driver.texts).replace(" ", "")


def test_the_choices_reach_the_room_and_are_remembered(driver, session):
    driver.click("Dou Dizhu")
    driver.click("Competition", within="preset")
    for label in ("No shuffle", "30 s", "Hints", "Seat 3", "Easy"):
        driver.click(label)
    room = deal(driver, session)
    assert room.rules.options.items() >= {"bidding": "points", "doubling": "competition", "no_shuffle": True}.items()
    assert (room.rules.clock, room.rules.hints, room.rules.counter) == (30, False, True)
    assert [seat.level for seat in room.seats] == ["", "normal", "easy"]

    session.home.leave(discard=True)
    driver.step()
    assert "Dou Dizhu · House rules" in driver.texts
    driver.click("Play")
    driver.step()
    assert session.home.state.room.rules == room.rules
    assert session.home.state.room.seats[2].level == "easy"


def test_a_conflict_is_explained_and_blocks_the_deal(driver):
    for label in ("Pao De Kuai", "15 cards", "Three aces bomb"):
        driver.click(label)
    assert any("one ace" in text for text in driver.texts)
    driver.press("return")
    assert isinstance(driver.app.scene, NewGameScene)
    driver.click("16")
    assert driver.widget("Deal").enabled


def test_the_seats_follow_the_game_and_its_options(driver):
    def seats():
        return sum(label.startswith("Seat") for label in driver.labels)

    driver.click("Anpu")
    assert seats() == 4
    driver.click("Pao De Kuai")
    assert seats() == 3
    driver.click("Two players")
    assert seats() == 2


def test_the_duel_starts_without_the_counter(driver, session):
    driver.click("Duel")
    assert not deal(driver, session).rules.counter


def test_a_new_person_shares_the_screen_and_is_free_again_afterwards(driver, session):
    for label in ("Duel", "Seat 2", "New player"):
        driver.click(label)
    driver.type("小林")
    driver.press("return")
    assert [seat.name for seat in deal(driver, session).seats] == [session.profile.name, "小林"]
    assert session.home.state.mine == (0, 1)
    with Store() as other_window:
        assert other_window.profiles.take_any() is None
        session.home.leave()
        driver.step()
        assert other_window.profiles.take_any().name == "小林"
        driver.click("Continue")
        assert "Another window is using that profile" in driver.texts
    driver.click("Continue")
    driver.step()
    assert session.home.state.mine == (0, 1)
    assert session.store.profiles.all()[0] == session.profile


def test_a_game_is_set_up_by_keyboard_alone(driver, session):
    for label, keys in [("Anpu", ["return"]), ("Seat 2", ["return"]), ("Easy", ["return"]), ("Turn clock", ["right"])]:
        driver.tab_to(label)
        driver.press(*keys)
    driver.press("return")
    driver.step()
    room = session.home.state.room
    assert (room.rules.game, room.rules.clock, room.seats[1].level) == ("anpu", 15, "easy")
