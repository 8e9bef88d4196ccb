"""The table at another computer's host: chat, absent players and spectators."""

import pytest

from ddz.net import messages as m
from ddz.ui.scene import Scene
from ddz.ui.table.live import TableScene
from tests.ui.table.playing import play_to_the_result, wait_for_a_choice


@pytest.fixture
def bo(network):
    """The master of a duel room on another computer, who is ready."""
    guest = network.add_host("Chen").guest("Bo")
    guest.send(m.Create(m.Rules("duel", pace="instant"), (m.Sitter(guest.profiles[0]),), "Duel"))
    guest.send(m.Ready())
    network.settle()
    return guest


@pytest.fixture
def join(driver, session, bo):
    def join(watch=False):
        driver.open(Scene)
        link = session.visit([bo.machine.address])
        link.send(m.Join(bo.state.room.id, (session.profile.id,), watch=watch))
        if not watch:
            link.send(m.Ready())
        driver.until(lambda: isinstance(driver.app.scene, TableScene))
        driver.step(1)
        return driver.app.scene

    return join


def said_to(guest):
    return [(event.text, event.phrase) for event in guest.events if isinstance(event, m.Said)]


def test_chat_goes_both_ways_and_bubbles_fade(driver, bo, join):
    table = join()
    driver.click("Chat")
    assert driver.text_faults() == []
    driver.click("Nicely played!")
    driver.press("c")
    driver.type("3 你好 {x}")
    driver.press("return")
    assert said_to(bo) == [("", 1), ("3 你好 {x}", None)]
    assert driver.app.scene is table

    bo.send(m.Say("W" * 200))
    driver.step()
    assert "3 你好 {x}" in driver.texts
    assert any(text.startswith("WWW") for text in driver.texts)
    assert driver.text_faults() == []
    driver.wait(5, frame=1)
    assert not any(text.startswith("WWW") for text in driver.texts)


def test_a_seat_without_a_link_is_marked(driver, bo, join):
    join()
    bo.close()
    driver.step()
    assert "Offline" in driver.texts


def test_a_move_is_not_sent_while_the_link_is_down(driver, network, bo, join):
    table = join()
    bo.send(m.Auto(True))
    wait_for_a_choice(driver, table)
    turn = table.view.turn_number
    network.cut()
    driver.press("h", "return")
    network.restore()
    driver.until(lambda: table.link.online)
    assert table.view.turn_number == turn
    driver.press("return")
    assert table.view.turn_number > turn


def test_play_again_waits_for_the_others_and_the_room_is_at_hand(driver, bo, join):
    table = join()
    bo.send(m.Auto(True))
    play_to_the_result(driver, table)
    driver.click("Play again")
    driver.step()
    assert "1 of 2 ready" in driver.labels
    driver.click("Back to room")
    assert table not in driver.app.scenes


def test_a_spectator_sees_no_hand_and_gets_no_buttons(driver, bo, join):
    bo.send(m.Fill("easy"))
    bo.send(m.Ready())
    table = join(watch=True)
    assert "Watching" in driver.texts
    assert table.board.face_up <= {card for play in table.view.plays for card in play.cards}
    assert not {"Auto-play", "Hint", "Play"} & set(driver.labels)


def test_someone_who_leaves_after_the_deal_stays_in_its_result(driver, bo, join):
    table = join()
    bo.send(m.Auto(True))
    table.link.send(m.Auto(True))
    driver.until(lambda: "Play again" in driver.labels, frame=1)
    bo.send(m.Leave())
    driver.step()
    assert table.state.room.seats[0].is_empty
    assert "Bo" in driver.texts
