"""The clock, auto-play, pace and forced passes."""

import pytest

from ddz.ai import players
from ddz.host.play import CURTAIN_GRACE, DEALING_GRACE, NATURAL_WAIT, THINKING
from ddz.net import limits
from ddz.net import messages as m
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal


def show(*windows):
    for window in windows:
        window.send(m.Shown(window.deal.id, window.deal.public.turn_number))


def turn_number(window):
    return window.deal.public.turn_number


def must_pass(rig, window):
    return rig.host.rooms.get(window.room.id).play.must_pass


def test_the_clock_starts_once_all_have_seen_the_deal(rig, table):
    ann, bo = table("duel", clock=15)
    show(ann)
    rig.wait(2)
    assert (ann.deal.clock, ann.deal.awaits_shown, bo.deal.awaits_shown) == (None, False, True)
    show(bo)
    assert ann.deal.clock == 15


def test_a_screen_that_never_shows_the_deal_delays_the_clock_only_a_little(rig, table):
    ann, _ = table("duel", clock=15)
    rig.wait(DEALING_GRACE)
    assert ann.deal.clock == 15


def test_a_time_out_turns_auto_play_on_until_the_seat_is_taken_back(rig, table):
    windows = table("duel", clock=15)
    show(*windows)
    seat = windows[0].deal.public.turn
    late = windows[seat]
    rig.wait(14.9)
    assert turn_number(late) == 0
    rig.wait(0.2)
    assert (turn_number(late), late.room.seats[seat].auto) == (1, True)
    late.send(m.Auto(False))
    windows[1 - seat].answer()
    rig.wait(14)
    assert (turn_number(late), late.room.seats[seat].auto) == (2, False)


def test_with_no_clock_a_person_may_think_for_ever(rig, table):
    ann, _ = table("duel")
    rig.wait(300)
    assert turn_number(ann) == 0


def test_one_without_a_link_is_played_for_and_has_the_seat_back_on_return(rig, table):
    windows = table("duel")
    seat = windows[0].deal.public.turn
    away, other = windows[seat], windows[1 - seat]
    away.cut()
    rig.wait(limits.AUTO_PLAY_AFTER - 0.1)
    assert (turn_number(other), other.room.seats[seat].online, other.room.seats[seat].auto) == (0, False, False)
    rig.wait(0.2)
    assert (turn_number(other), other.room.seats[seat].auto, other.state.is_master) == (1, True, True)
    away.connect()
    assert (other.room.seats[seat].online, other.room.seats[seat].auto) == (True, False)
    assert away.deal.public == other.deal.public


def test_a_seat_is_not_kept_for_ever(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.create()
    bo.join(ann)
    bo.hang_up()
    rig.wait(limits.SEAT_KEPT_FOR - 1)
    assert ann.room.seats[1].name == "Bo"
    rig.wait(2)
    assert ann.room.seats[1].is_empty


@pytest.mark.parametrize("gap", ["sleep", "clock set back", "restart"])
def test_the_clock_starts_afresh_after_a_gap(rig, table, gap):
    windows = table("duel", clock=15)
    windows[windows[0].deal.public.turn].answer()
    rig.wait(10)
    rig.now += -3600 if gap == "clock set back" else 3600
    if gap == "restart":
        rig.restart()
        for window in windows:
            window.connect()
    rig.wait(14)
    assert turn_number(windows[0]) == 1
    rig.wait(2)
    assert turn_number(windows[0]) == 2


@pytest.mark.parametrize(("private", "moves_on"), [(True, False), (False, True)])
def test_the_clock_waits_for_the_curtain_but_friends_do_not_wait_for_ever(rig, private, moves_on):
    pair = rig.window("Ann", "Bo", owner=True)
    pair.create("duel", private=private, clock=15)
    pair.send(m.Ready())
    pair.answer()
    assert (pair.deal.awaits_shown, pair.deal.clock) == (True, None)
    rig.wait(CURTAIN_GRACE + 16)
    assert (turn_number(pair) > 1) == moves_on
    show(pair)
    assert pair.deal.clock == 15


@pytest.mark.parametrize("pace", ["relaxed", "normal"])
def test_computers_keep_the_pace_that_the_master_prefers(rig, pace):
    ann = rig.window("Ann", owner=True)
    ann.create("duel", computers=1, private=True)
    ann.send(m.Prefer(pace))
    rig.play_until(lambda: turn_number(ann) > 0 and ann.deal.public.turn == 1, ann)
    before, (shortest, longest) = turn_number(ann), THINKING[pace]
    rig.wait(shortest - 0.01)
    assert turn_number(ann) == before
    rig.wait(longest - shortest + 0.01)
    assert turn_number(ann) == before + 1


def test_only_a_private_game_can_be_paused(rig, table):
    assert table("duel")[0].send(m.Pause(True)) == "cannot_pause"
    solo = rig.window("Solo", owner=True)
    solo.create(computers=2, private=True, clock=15)
    solo.send(m.Pause(True))
    solo.send(m.Auto(True))
    rig.wait(60)
    assert (solo.state.paused, turn_number(solo), solo.deal.clock) == (True, 0, None)
    solo.send(m.Pause(False))
    rig.wait(0)
    assert solo.deal.public.result
    assert not solo.room.seats[0].auto


@pytest.mark.parametrize(("game", "auto_pass"), [("paodekuai", False), ("doudizhu", True)])
def test_a_forced_pass_takes_a_natural_moment_among_people_whatever_the_pace(rig, table, game, auto_pass):
    windows = table(game, clock=30)
    ann = windows[0]
    for window in windows:
        window.send(m.Prefer(auto_pass=auto_pass))
    rig.play_until(lambda: must_pass(rig, ann), *windows)
    before = turn_number(ann)
    assert ann.deal.clock == 30
    rig.wait(NATURAL_WAIT[0] - 0.01)
    assert turn_number(ann) == before
    rig.wait(NATURAL_WAIT[1] - NATURAL_WAIT[0] + 0.01)
    assert ann.deal.public.log[before].cue == "pass"


def test_nobody_is_passed_for_without_asking(rig, table):
    windows = table()
    rig.play_until(lambda: must_pass(rig, windows[0]), *windows)
    before = turn_number(windows[0])
    rig.wait(10)
    assert turn_number(windows[0]) == before


def test_a_slow_player_holds_up_no_other_room_and_a_late_answer_is_dropped(rig, monkeypatch):
    monkeypatch.setattr(players, "is_slow", lambda level: level == "hint")
    slow, quick = rig.window("Ann"), rig.window("Bo")
    for window in (slow, quick):
        window.create("duel", computers=1)
        window.send(m.Ready())
    slow.send(m.Auto(True))
    rig.play_deal(quick)
    (thought,) = rig.host.thoughts
    slow.send(m.Auto(False))
    rig.host.answer(thought, players.choose(thought.view, "normal", 0), rig.now)
    rig.settle()
    assert slow.deal.views[0] == thought.view


@pytest.mark.parametrize("fault", ["raises", "cheats", "refuses"])
def test_a_failing_computer_player_is_reported_once_and_the_deal_ends(rig, monkeypatch, fault):
    def choose(view, level, seed, choose=players.choose):
        if level != "easy":
            return choose(view, level, seed)
        if fault == "raises":
            raise OSError("a fault")
        if fault == "refuses":
            raise Refusal("bad_weights", "The weights are damaged")
        return Action(cards=(99,))

    monkeypatch.setattr(players, "choose", choose)
    ann = rig.window("Ann", owner=True)
    ann.create("duel", computers=1, private=True)
    rig.play_deal(ann)
    assert [error.code for error in ann.all(m.Error)] == ["bad_weights"] * (fault == "refuses") + ["computer_failed"]
