import pytest

from ddz.net import limits
from ddz.store import Store
from ddz.ui.link import Session
from tests.ui.network import Network

pytestmark = pytest.mark.usefixtures("title")


def rename(driver, name):
    driver.click("name")
    driver.press("ctrl+a", "backspace")
    driver.type(name)


def test_the_table_shows_a_new_name_and_avatar(driver, session):
    driver.click("Who is playing?")
    rename(driver, "  老陈 {0} 🎴 ")
    driver.click("Avatar 4")
    driver.press("return", "return")
    driver.step()
    seat = session.home.state.room.seats[0]
    assert (seat.name, seat.avatar) == ("老陈 {0} 🎴", 3)


def test_an_emptied_name_stays_as_it_was(driver, session):
    before = session.profile
    driver.click("Who is playing?")
    rename(driver, "   ")
    driver.click("Done")
    assert session.store.profiles.all() == [before]


def test_each_player_continues_their_own_game(driver, session):
    first = session.profile
    driver.click("Play")
    driver.step()
    session.home.leave()
    driver.step()
    for label in ("Who is playing?", "New player", "Add", "Done"):
        driver.click(label)
    assert session.profile != first
    assert "Continue" not in driver.labels
    for label in ("Who is playing?", first.name, "Done"):
        driver.click(label)
    assert "Continue" in driver.labels


def test_deleting_asks_first_and_spares_the_last_player(driver, session):
    other = session.store.profiles.create("Bo")
    driver.click("Who is playing?")
    driver.click("Delete")
    driver.press("return")
    assert len(session.store.profiles.all()) == 2
    driver.click("Delete")
    driver.click("Delete")
    assert session.store.profiles.all() == [other] == [session.profile]
    assert not driver.widget("Delete").enabled


def test_a_second_window_takes_another_profile(driver, session, tmp_path):
    second = Session(driver.app, Network(driver, tmp_path))
    assert second.profile.id != session.profile.id


def test_a_profile_in_another_window_cannot_be_taken(driver, session):
    before = session.profile
    with Store() as other_window:
        other_window.profiles.take(other_window.profiles.create("Bo"))
        driver.click("Who is playing?")
        driver.click("Bo")
    assert "Another window is using that profile" in driver.texts
    assert session.profile == before


def test_more_players_than_one_link_holds_can_take_turns(driver, session):
    for number in range(limits.PROFILES + 1):
        session.switch_to(session.store.profiles.create(f"Guest {number}"))
        driver.step()
    driver.click("Play")
    driver.step()
    assert session.home.state.room.seats[0].name == f"Guest {limits.PROFILES}"
