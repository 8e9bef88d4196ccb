import pytest
from msgspec.structs import replace

from ddz.net import messages as m
from ddz.referee.refusal import Refusal
from ddz.ui.link.link import RECONNECTING, RESTARTING
from ddz.ui.scenes.lobby.join import JoinScene
from ddz.ui.table.live import TableScene

pytestmark = pytest.mark.usefixtures("title")


@pytest.fixture
def friend(driver, network):
    """A friend's host, at whose table the window is in a deal."""
    friend = network.add_host("Mei")
    for label in ("Join a game", "Mei", "Duel", "Fill with computers"):
        driver.click(label)
        driver.wait(0.2)
    assert isinstance(driver.app.scene, TableScene)
    return friend


def test_the_table_stays_while_the_child_host_is_started_again(driver, session, network):
    driver.click("Play")
    driver.wait(0.5)
    table, deal = driver.app.scene, session.home.state.deal
    network.home.kill()
    driver.app.step()
    assert RESTARTING in driver.texts
    driver.step()
    assert RESTARTING not in driver.texts
    assert "The game's host is running again" in driver.texts
    assert driver.app.scene is table
    assert session.home.state.deal.views == deal.views


def test_a_host_that_keeps_dying_leads_back_to_a_menu_that_works(driver, session, network, title):
    driver.click("Play")
    driver.step()
    network.wires[0].end(Refusal("host_died", "The game's host keeps stopping. Its log is in the data folder"))
    driver.step()
    assert "The game has stopped" in driver.texts
    driver.press("return")
    assert driver.app.scenes == [title]
    driver.click("Play")
    driver.step()
    assert isinstance(driver.app.scene, TableScene)


def test_a_lost_link_and_its_return_are_shown(driver, network, friend):
    table = driver.app.scene
    network.cut()
    driver.wait(8, frame=2)
    assert RECONNECTING in driver.texts
    network.restore()
    driver.step()
    assert "Connected again" in driver.texts
    assert RECONNECTING not in driver.texts
    assert driver.app.scene is table


def test_leaving_does_not_wait_for_a_host_that_is_gone(driver, session, network, friend):
    network.cut()
    driver.step()
    session.away.leave()
    driver.step()
    assert isinstance(driver.app.scene, JoinScene)
    assert RECONNECTING not in driver.texts


def test_a_host_that_closes_says_so(driver, friend):
    friend.host.close(driver.now)
    driver.step()
    assert "The host has closed the game" in driver.texts
    driver.press("return")
    assert isinstance(driver.app.scene, JoinScene)


def test_an_error_is_told_in_the_player_s_language(driver, session):
    driver.app.change_settings(language="zh")
    session.home.send(m.Join("no such room", (session.profile.id,)))
    driver.step()
    assert not driver.texts[-1].isascii()
    assert "That room is no longer there" not in driver.texts


def test_a_host_s_error_is_only_text(driver, network):
    network.wires[0].deliver(m.Error("odd", "{0} {name.__class__} {name:>999999999} {name} {", {"name": "{name}"}))
    driver.step()
    assert "{0} {name.__class__} {name:>999999999} {name} {" in driver.texts


def test_a_change_of_pace_reaches_the_room(driver, session):
    driver.click("Play")
    driver.app.change_settings(pace="relaxed")
    driver.step()
    assert session.home.state.room.rules.pace == "relaxed"


def test_the_table_is_laid_anew_if_the_game_changed_while_the_link_was_down(driver, session, network, friend):
    before = session.away.state
    guest = network.add_host("Elsewhere").guest("Bo")
    guest.send(m.QuickMatch(m.Rules("anpu"), guest.profiles))
    guest.send(m.Fill("easy"))
    driver.step()
    network.visits[0].deliver(replace(guest.state, room=replace(guest.state.room, id=before.room.id)))
    driver.app.step()
    assert driver.app.scene.game.name == "anpu"
