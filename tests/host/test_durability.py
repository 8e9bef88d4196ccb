"""Nothing is lost: restarts, saved games, a full disk, and two hosts in one folder."""

import pytest
from msgspec.structs import replace

from ddz.ai.players import choose
from ddz.games import GAMES
from ddz.host.rooms import RETRY_AFTER
from ddz.net import messages as m
from tests.host.rig import Rig


def after_turns(window, count):
    return lambda: window.deal.public.turn_number >= count


def solo(rig, **window):
    ann = rig.window("Ann", owner=True, **window)
    ann.create(computers=2, private=True)
    rig.play_until(lambda: len(ann.deal.public.plays) > 3 and ann.deal.public.turn == 0, ann)
    return ann


@pytest.mark.parametrize("game", GAMES)
def test_a_restarted_host_is_the_same_host_with_the_same_deal(rig, table, game):
    windows = table(game)
    rig.play_until(after_turns(windows[0], 9), *windows)
    before = [window.state for window in windows]
    rig.restart()
    for window in windows:
        window.connect()
    assert [window.state for window in windows] == before
    assert len({welcome.host for welcome in windows[0].all(m.Welcome)}) == 1


def test_a_move_lost_with_the_link_is_made_on_return(rig, table):
    windows = table("duel")
    window = windows[windows[0].deal.public.turn]
    window.session.send(m.Act(window.deal.id, 0, choose(window.deal.views[window.state.mine[0]], "random", 0)))
    window.connect()
    assert window.deal.public.turn_number == 1


def test_a_deal_that_ended_while_away_is_delivered_until_it_is_stored(rig, table):
    ann, bo = table("duel")
    bo.cut()
    rig.play_deal(ann)
    rig.restart()
    for _ in range(2):
        bo.connect()
    assert [finished.deal.id for finished in bo.all(m.Finished)] == [ann.deal.id]
    assert bo.last(m.LoggedIn).balance == 1000 + ann.deal.public.result.scores[1]


def test_settling_again_pays_nothing(rig, table):
    ann, bo = table("duel")
    rig.play_deal(ann, bo)
    (deal,), player = rig.store.deals, ann.room.seats[0].player
    rig.host_store.settle(deal, {0: player}, ("room", "owner", None, b"{}"))
    assert rig.host_store.login(player).balance == 1000 + deal.scores[0]


def test_on_a_full_disk_a_move_is_refused_and_later_the_deal_goes_on(rig, table):
    ann, bo = windows = table("duel")
    database, before = rig.store.database, ann.deal
    # A row that needs more pages than the database may have is how SQLite meets a full disk.
    database.query("CREATE TABLE ballast (weight)")
    database.query("CREATE TRIGGER fill AFTER UPDATE ON rooms BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END")
    database.query("PRAGMA max_page_count = 1")
    mover = windows[before.public.turn]
    move = m.Act(before.id, 0, choose(mover.deal.views[before.public.turn], "random", 0))
    assert mover.send(move) == "disk_full"
    mover.cut()
    rig.wait(40)
    waiter = windows[1 - before.public.turn]
    assert (waiter.deal.public, waiter.last(m.Error).code) == (before.public, "disk_full")

    database.query("DROP TRIGGER fill")
    rig.wait(RETRY_AFTER)
    assert waiter.deal.public.turn_number == 1
    mover.connect()
    rig.play_deal(ann, bo)
    assert len(list(rig.store.deals)) == 1


def test_a_damaged_room_does_not_stop_the_others(rig, table):
    ann, _ = table("duel")
    rig.host_store.save_room("bad", rig.host_store.host_id, None, b'{"seating": 3}')
    rig.restart()
    assert list(rig.host.rooms.listed) == [ann.room.id]


def test_closing_to_the_network_keeps_the_rooms_for_the_next_opening(rig):
    owner, guest = rig.window("Ann", owner=True), rig.window("Bo")
    owner.create("duel")
    guest.join(owner)
    owner.send(m.Ready())
    guest.send(m.Ready())
    deal = owner.deal
    assert rig.host.guests_playing == 1
    rig.host.close(rig.now)
    rig.settle()
    assert (owner.state, guest.is_up, guest.last(m.Error).code) == (None, False, "host_closed")
    assert owner.create() == "not_hosting"
    rig.host.open("Again", rig.now)
    rig.settle()
    assert owner.deal == deal


@pytest.mark.parametrize("ending", ["leave", "close the window"])
def test_a_private_game_stands_still_until_it_is_continued(rig, ending):
    ann = solo(rig)
    before = ann.state
    assert not rig.host.rooms.listed
    if ending == "leave":
        ann.send(m.Leave())
    rig.restart()
    rig.wait(60)
    again = rig.window("Ann", owner=True, keeper=ann.keeper)
    assert again.state is None
    (saved,) = again.last(m.Lobby).saved
    again.send(m.Resume(saved.id))
    assert again.state == before
    rig.play_deal(again)
    again.send(m.Leave())
    assert again.last(m.Lobby).saved == ()
    assert [deal.mode for deal in rig.store.deals] == ["solo"]


def test_a_window_goes_straight_back_to_its_table_when_its_host_restarts(rig):
    pair = rig.window("Ann", "Bo", owner=True)
    pair.create(computers=1, private=True)
    before, seen = pair.deal.views, len(pair.events)
    rig.restart()
    pair.connect()
    places = [event for event in pair.events[seen:] if isinstance(event, m.Lobby | m.RoomState)]
    assert [place.deal.views for place in places] == [before]


def test_a_new_game_or_discarding_replaces_the_saved_one(rig):
    ann = solo(rig)
    ann.create("duel", computers=1, private=True)
    ann.send(m.Leave())
    (saved,) = ann.last(m.Lobby).saved
    assert saved.rules.game == "duel"
    ann.send(m.Resume(saved.id))
    ann.send(m.Leave(discard=True))
    assert ann.last(m.Lobby).saved == ()


def test_practice_starts_from_a_record_and_counts_for_nothing(rig):
    ann = solo(rig)
    real, view = ann.room, ann.deal.views[0]
    record = rig.host.rooms.get(real.id).play.deal.record
    practice = m.Create(real.rules, (m.Sitter("Ann"), *[m.Sitter(level="easy")] * 2), start_from=record)
    assert ann.send(replace(practice, start_from=replace(record, actions=record.actions * 2))) is not None
    ann.send(practice)
    assert (ann.room.practice, ann.deal.views[0]) == (True, view)
    rig.play_deal(ann)
    assert (list(rig.store.deals), ann.last(m.Finished).deal.mode) == ([], "practice")
    assert ann.room.seats[0].balance == rig.host_store.login(real.seats[0].player).balance == 1000
    ann.send(m.Leave())
    assert [room.id for room in ann.last(m.Lobby).saved] == [real.id]


def test_two_hosts_share_a_folder_but_never_a_room(rig, table):
    table("duel")
    ann = solo(rig)
    second = Rig(seed=9)
    assert second.host_store.host_id != rig.host_store.host_id
    assert not list(second.host.rooms)
    twin = second.window("Ann", owner=True, keeper=ann.keeper)
    assert twin.send(m.Resume(ann.room.id)) == "game_in_use"
    id = ann.room.id
    ann.hang_up()
    assert twin.send(m.Resume(id)) is None
    second.close()
