"""Joining and hosting, and the table among other people."""

from ddz.net import messages as m
from tests.ui.tour.tables import show_result, wait_for_turn

FIRST_ROW = (600, 150)


def _open_room(machine, name, avatar, rules, title, computers=0, password=""):
    master = machine.guest(name, avatar)
    master.send(m.Create(rules, (m.Sitter(master.profiles[0]), *[m.Sitter(level="easy")] * computers), title), password)
    return master


def visit(box, cast):
    box.click("Join a game")
    yield "join-searching"
    box.click("address")
    box.type("192.168.1.99")
    box.press("return")
    box.step()
    yield "join-failed"
    box.press("escape")
    friend = box.network.add_host(cast.names[1])
    _open_room(friend, cast.names[1], 3, m.Rules("doudizhu", {"loose_kickers": True}, 30), cast.room, 1, "secret")
    house_rules = {"ace_bomb": True, "must_play_spade_3": True, "last_card": "pays"}
    playing = _open_room(friend, cast.names[2], 1, m.Rules("paodekuai", house_rules, 60, False, False), cast.room, 2)
    playing.send(m.Ready())
    waiting = friend.guest(cast.names[3], 5)
    waiting.send(m.QuickMatch(m.Rules("anpu"), waiting.profiles))
    box.app.change_settings(recent_hosts=("192.168.1.20", "192.168.100.200:65535"))
    box.wait(1, frame=0.5)
    yield "join"
    box.click_at(FIRST_ROW)
    box.step()
    yield "lobby"
    box.click("Account")
    yield "account-password"
    box.click("Log in")
    yield "account-log-in"
    box.press("escape")
    box.click_at(FIRST_ROW)
    yield "room-password"
    box.press("escape")
    box.click("Create a room")
    yield "room-create"
    box.press("escape")
    box.app.scene.enter(next(room for room in box.session.away.lobby.rooms if room.playing))
    box.wait(3, frame=1)
    yield "table-watching"
    box.network.cut()
    box.step()
    yield "table-link-lost"


def host(box, cast):
    box.click("Host a game")
    box.step()
    yield "waiting-room-alone"
    box.click("Change the rules")
    box.click("Anpu")
    yield "room-rules"
    box.click("Apply")
    box.click("Seat {n}", n=2)
    yield "waiting-room-seat"
    box.press("escape")
    room = box.session.home.state.room.id
    guests = [box.network.home.guest(name, avatar) for name, avatar in zip(cast.names[1:], (3, 1, 5), strict=True)]
    for guest, watches in zip(guests, (False, False, True), strict=True):
        guest.send(m.Join(room, guest.profiles, watches))
    guests[0].send(m.Ready())
    guests[0].send(m.Say(cast.chat))
    guests[1].send(m.Say(phrase=0))
    box.step()
    box.click("Fill with computers")
    yield "waiting-room"
    box.click("Seat {n}", n=2)
    yield "waiting-room-remove"
    box.press("escape")
    guests[1].send(m.Ready())
    box.click("I'm ready")
    table = box.app.scene
    for guest in guests[:2]:
        guest.send(m.Auto(True))
    wait_for_turn(box, table)
    for guest, words in zip(guests, (m.Say(cast.chat), m.Say(phrase=3), m.Say(phrase=6)), strict=True):
        guest.send(words)
    box.wait(0.6, frame=0.3)
    yield "table-bubbles"
    box.wait(5, frame=2.5)
    box.click("Chat")
    yield "table-chat"
    box.press("escape", "escape")
    yield "table-menu"
    box.click("Leave the table")
    yield "table-leave"
    box.press("escape", "escape")
    box.app.request_quit()
    yield "quit-warning"
    box.press("escape")
    box.click("Auto-play")
    box.until(lambda: table.view.result, frame=2)
    show_result(box)
    box.click("Play again")
    yield "result-waiting"
    box.click("Back to room")
    yield "waiting-room-scores"
    box.press("escape")
    box.step()
    yield "lobby-own"


LEGS = (visit, host)
