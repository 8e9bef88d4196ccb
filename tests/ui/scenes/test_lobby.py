import pytest

from ddz.net import messages as m
from ddz.ui.scenes.lobby.join import JoinScene
from ddz.ui.scenes.lobby.rooms import HostScene, VisitScene
from ddz.ui.scenes.lobby.waiting_room import WaitingRoom
from ddz.ui.table.live import TableScene

pytestmark = pytest.mark.usefixtures("title")


def click(driver, *labels):
    for label in labels:
        driver.click(label)
        driver.step()
        driver.step()


@pytest.fixture
def friend(network):
    return network.add_host("老陈")


def open_room(machine, game="duel", computers=0, password=""):
    master = machine.guest("Mei")
    seats = (m.Sitter(master.profiles[0]), *[m.Sitter(level="easy")] * computers)
    master.send(m.Create(m.Rules(game, clock=30), seats, "Friday"), password)
    machine.network.settle()
    return master


def seat_guest(driver, network, session, name="Bo"):
    guest = network.home.guest(name)
    guest.send(m.Join(session.home.state.room.id, guest.profiles))
    guest.send(m.Ready())
    driver.step()
    return guest


def test_one_click_hosts_a_room_and_shows_the_address(driver, network, title):
    click(driver, "Host a game")
    assert isinstance(driver.app.scene, WaitingRoom)
    assert "192.168.1.7" in driver.texts
    assert len(network.home.host.rooms.listed) == 1
    click(driver, "Back")
    assert isinstance(driver.app.scene, HostScene)
    click(driver, "Back")
    assert driver.app.scene is title
    assert not network.home.host.is_open


def test_a_friend_s_room_is_found_joined_and_played_in(driver, network, session, friend):
    master = open_room(friend)
    click(driver, "Join a game")
    assert {"老陈", "Friday", "Mei", "Duel · 30 s a turn"} <= set(driver.texts)
    master.send(m.Ready())
    click(driver, "Friday", "I'm ready")
    assert isinstance(driver.app.scene, TableScene)
    while not session.away.state.deal.public.result:
        session.away.send(m.Auto(True))
        master.send(m.Auto(True))
        driver.step(3)
    assert session.store.deals.get(session.away.state.deal.id).mode == "network"

    driver.wait(3, frame=1)
    click(driver, "Back to room")
    assert isinstance(driver.app.scene, WaitingRoom)
    master.send(m.Ready())
    click(driver, "I'm ready")
    assert isinstance(driver.app.scene, TableScene)


def test_the_window_browses_only_while_the_join_screen_shows(driver, network, friend):
    click(driver, "Join a game", "老陈")
    assert not network.browsers
    click(driver, "Back")
    assert "老陈" in driver.texts
    click(driver, "Back")
    assert not network.browsers


@pytest.mark.parametrize("typed", ["192.168.1.20", " １９２。１６８。１。２０：２７９５４ "])
def test_a_typed_address_is_visited_and_remembered(driver, friend, typed):
    click(driver, "Join a game", "address")
    driver.type(typed)
    click(driver, "Connect")
    assert "老陈's lobby" in driver.texts
    assert driver.app.settings.recent_hosts == ("192.168.1.20",)
    click(driver, "Back", "192.168.1.20")
    assert isinstance(driver.app.scene, VisitScene)


@pytest.mark.parametrize(("typed", "answer"), [("what?", "An address looks like"), ("10.0.0.9", "No game answers")])
def test_a_useless_address_is_explained_and_not_remembered(driver, typed, answer):
    click(driver, "Join a game", "address")
    driver.type(typed)
    click(driver, "Connect")
    assert any(text.startswith(answer) for text in driver.texts)
    assert driver.app.settings.recent_hosts == ()
    assert not any(isinstance(scene, VisitScene) for scene in driver.app.scenes)


def test_a_locked_room_opens_only_to_its_password(driver, session, friend):
    open_room(friend, password="芝麻开门")
    click(driver, "Join a game", "Friday")
    driver.type("wrong")
    click(driver, "Join")
    assert session.away.state is None
    driver.type("芝麻开门")
    click(driver, "Join")
    assert [type(scene) for scene in driver.app.scenes[1:]] == [JoinScene, VisitScene, WaitingRoom]


def test_a_room_is_created_with_a_name_a_password_and_rules(driver, session, friend):
    click(driver, "Join a game", "老陈", "Create a room", "Anpu", "Room name")
    driver.press("ctrl+a")
    driver.type("周五")
    click(driver, "Password")
    driver.type("secret")
    click(driver, "Create")
    room = session.away.state.room
    assert (room.title, room.locked, room.rules.game) == ("周五", True, "anpu")


def test_a_full_room_is_watched(driver, session, friend):
    open_room(friend, computers=1).send(m.Ready())
    click(driver, "Join a game", "Watch")
    assert isinstance(driver.app.scene, TableScene)
    assert (session.away.state.mine, session.away.state.deal.views) == ((), {})


def test_a_spectator_may_take_a_free_seat(driver, session, friend):
    open_room(friend)
    click(driver, "Join a game", "老陈", "Watch only", "Friday")
    assert session.away.state.mine == ()
    click(driver, "Take a seat")
    assert session.away.state.mine == (1,)


def test_quick_match_shows_who_waits_and_joins_them_whatever_their_options(driver, session, friend):
    waiting = friend.guest("Mei")
    waiting.send(m.QuickMatch(m.Rules("duel", {"rocket": True}), waiting.profiles))
    click(driver, "Join a game", "老陈", "Waiting: Mei")
    assert isinstance(driver.app.scene, TableScene)
    assert session.away.state.room.id == waiting.state.room.id


def test_the_master_arranges_the_seats_and_the_rules(driver, network, session):
    click(driver, "Host a game")
    guest = seat_guest(driver, network, session)
    click(driver, "Seat 3", "Easy")
    assert guest.state.room.seats[2].level == "easy"
    click(driver, "Seat 3", "Empty the seat", "Change the rules", "Anpu", "Apply")
    assert [seat.is_empty for seat in guest.state.room.seats] == [False, False, True, True]
    click(driver, "Seat 2", "Remove")
    driver.step(1)
    assert guest.state is None


def test_a_guest_has_none_of_the_master_s_powers_and_is_told_of_removal(driver, friend):
    master = open_room(friend, "doudizhu")
    click(driver, "Join a game", "Friday")
    assert not {"Change the rules", "Reset scores", "Fill with computers"} & set(driver.labels)
    assert not driver.widget("Seat 1").enabled
    click(driver, "Rule book")
    master.send(m.SetSeat(1))
    driver.step(1)
    assert "The room's master has removed you" in driver.texts
    assert isinstance(driver.app.scene, VisitScene)


def test_another_person_sits_down_from_this_screen_and_gets_up(driver, session, friend):
    session.store.profiles.create("小林")
    open_room(friend, "doudizhu")
    click(driver, "Join a game", "Friday", "Seat 3", "小林")
    assert session.away.state.mine == (1, 2)
    click(driver, "Seat 3", "Remove")
    assert session.away.state.mine == (1,)


def test_scores_are_reset(driver, session):
    click(driver, "Host a game", "Fill with computers", "I'm ready")
    while not session.home.state.deal.public.result:
        session.home.send(m.Auto(True))
        driver.step(3)
    driver.wait(3, frame=1)
    click(driver, "Back to room", "Reset scores", "Reset")
    assert [seat.score for seat in session.home.state.room.seats] == [0, 0, 0]


def test_chat_goes_both_ways_and_stays_text(driver, network, session):
    click(driver, "Host a game")
    guest = seat_guest(driver, network, session, "{name} %s")
    guest.send(m.Say("你好 {0} 🎉"))
    click(driver, "chat")
    driver.type("hello")
    driver.press("return")
    assert [event.text for event in guest.events if isinstance(event, m.Said)] == ["你好 {0} 🎉", "hello"]
    assert {"你好 {0} 🎉", "{name} %s"} <= set(driver.texts)


def test_closing_warns_only_while_guests_play(driver, network, session):
    click(driver, "Host a game")
    seat_guest(driver, network, session)
    assert all(scene.may_quit() for scene in driver.app.scenes)
    click(driver, "Fill with computers", "I'm ready")
    driver.app.request_quit()
    click(driver, "Cancel")
    assert driver.app.running
    driver.app.request_quit()
    click(driver, "Quit")
    assert not driver.app.running


def test_a_password_carries_a_login_to_another_computer(driver, session, friend):
    click(driver, "Join a game", "老陈", "Account")
    driver.type("secret")
    driver.press("tab")
    driver.type("secreT")
    assert "The two passwords differ." in driver.texts
    assert not driver.widget("Save").enabled
    driver.press("backspace")
    driver.type("t")
    click(driver, "Save")
    account, login = session.profile.name, session.away.logins[session.profile.id]
    click(driver, "Back")

    session.switch_to(session.store.profiles.create("Elsewhere"))
    click(driver, "老陈", "Account", "Log in", "Account name")
    driver.press("ctrl+a")
    driver.type(account)
    driver.press("tab")
    driver.type("secret")
    driver.press("return")
    driver.step()
    assert session.away.logins[session.profile.id].player == login.player
    assert isinstance(driver.app.scene, VisitScene)


def test_a_room_is_joined_by_keyboard_alone(driver, friend):
    open_room(friend).send(m.Ready())
    driver.tab_to("Join a game")
    driver.press("return", "tab", "down", "down", "return")
    driver.step()
    driver.press("return")
    assert isinstance(driver.app.scene, TableScene)
