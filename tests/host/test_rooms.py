"""Whole rooms: deals, seats and the master's powers."""

import pytest
from msgspec.structs import replace

from ddz.games import GAMES, make_game
from ddz.net import limits
from ddz.net import messages as m
from ddz.referee.deal import Deal
from ddz.referee.record import Action
from ddz.store.profiles import Profile


@pytest.mark.parametrize("game", GAMES)
def test_two_deals_keep_seats_scores_and_balances(rig, table, game):
    windows = table(game)
    rig.play_deal(*windows)
    for window in windows:
        window.send(m.Ready())
    rig.play_deal(*windows)

    deals = list(rig.store.deals)
    totals = [sum(scores) for scores in zip(*(deal.scores for deal in deals), strict=True)]
    assert [deal.mode for deal in deals] == ["network"] * 2
    assert [Deal.replay(make_game(game), deal.record).result.scores for deal in deals] == [d.scores for d in deals]
    for seat, window in enumerate(windows):
        assert window.state.mine == (seat,)
        assert [(each.score, each.balance) for each in window.room.seats] == [(total, 1000 + total) for total in totals]
        assert window.last(m.LoggedIn).balance == 1000 + totals[seat]
        assert list(window.keeper.deals.values()) == [deal.played_by({seat: window.profiles[0]}) for deal in deals]


def test_a_deal_hands_on_to_the_next_only_among_the_same_players(rig, table):
    ann, bo, cy = table("paodekuai", options={"first_lead": "winner"})
    for _ in range(2):
        rig.play_deal(ann, bo, cy)
        ann.send(m.Ready())
        bo.send(m.Ready())
        cy.send(m.Ready() if len(cy.keeper.deals) == 1 else m.Leave())
    ann.send(m.Fill("easy"))
    rig.play_deal(ann, bo)
    assert [deal.record.setup.carry is not None for deal in rig.store.deals] == [False, True, False]


def test_a_thrown_in_deal_is_dealt_again_and_not_kept(rig, table):
    windows = table(pace="normal")
    ann, first = windows[0], windows[0].deal.id
    for turn in range(3):
        windows[ann.deal.public.turn].send(m.Act(first, turn, Action()))
    assert ann.deal.public.stage == "redeal"
    rig.wait(3)
    assert ann.deal.id != first
    assert ann.deal.public.stage == "bidding"
    assert not list(rig.store.deals)


def test_late_repeated_and_misplaced_actions_change_nothing(table):
    windows = table()
    deal = windows[0].deal
    on_turn, other = windows[deal.public.turn], windows[deal.public.turn - 1]
    call = m.Act(deal.id, 0, Action("call"))
    assert other.send(call) == "not_your_turn"
    assert on_turn.send(m.Act(deal.id, 0, Action(cards=(99,)))) == "no_such_choice"
    assert on_turn.send(replace(call, deal="another")) == "stale_turn"
    assert on_turn.send(call) is None
    assert on_turn.send(call) == "stale_turn"
    assert other.send(m.Auto(True, on_turn.state.mine[0])) == "not_your_seat"
    assert other.deal.public.turn_number == 1


def test_the_deal_waits_until_all_are_ready(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.create(computers=1)
    ann.send(m.Ready())
    bo.join(ann)
    assert not ann.room.playing
    bo.send(m.Ready())
    assert ann.room.playing


@pytest.mark.parametrize(
    "request_", [m.Configure(m.Rules("duel")), m.SetSeat(2, "easy"), m.Fill("easy"), m.ResetScores()]
)
def test_only_the_master_arranges_the_room(rig, request_):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.create()
    bo.join(ann)
    assert bo.send(request_) == "not_master"
    assert ann.send(request_) is None


def test_new_rules_need_new_agreement_and_enough_seats(rig):
    ann, bo, cy = rig.window("Ann"), rig.window("Bo"), rig.window("Cy")
    ann.create()
    bo.join(ann)
    cy.join(ann)
    bo.send(m.Ready())
    assert ann.send(m.Configure(m.Rules("duel"))) == "too_many_people"
    assert ann.send(m.Configure(m.Rules("anpu", {"tribute": "maybe"}))) == "bad_option"
    assert ann.send(m.Configure(m.Rules(" ANPU"))) is None
    assert bo.room.rules.game == "anpu"
    assert [(seat.name, seat.ready) for seat in bo.room.seats] == [(name, False) for name in ("Ann", "Bo", "Cy", "")]


def test_the_room_cannot_be_rearranged_during_a_deal(table):
    ann, *_ = table()
    assert ann.send(m.SetSeat(1)) == ann.send(m.Configure(m.Rules("anpu"))) == "deal_in_play"


def test_a_removed_person_is_told_and_cannot_return(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.create()
    bo.join(ann)
    assert ann.send(m.SetSeat(0)) == ann.send(m.SetSeat(3)) == "bad_seat"
    assert ann.send(m.SetSeat(1, "genius")) == "bad_level"
    ann.send(m.SetSeat(1))
    rig.wait(1)
    assert (bo.last(m.Error).code, bo.state) == ("removed", None)
    assert bo.join(ann) == "removed"


def test_the_master_resets_scores_but_not_balances(rig, table):
    ann, bo = table("duel")
    rig.play_deal(ann, bo)
    ann.send(m.ResetScores())
    assert sorted((seat.score, seat.balance) for seat in bo.room.seats) == [(0, 999), (0, 1001)]


def test_the_role_passes_on_and_an_empty_room_goes(rig):
    ann, bo, cy = rig.window("Ann"), rig.window("Bo"), rig.window("Cy")
    ann.create(computers=1)
    bo.join(ann)
    cy.join(ann, watch=True)
    ann.send(m.Leave())
    assert bo.state.is_master
    bo.send(m.Leave())
    rig.wait(1)
    assert [(window.state, window.last(m.Lobby).rooms) for window in (ann, bo, cy)] == [(None, ())] * 3
    assert rig.host_store.rooms(rig.host_store.host_id) == []


def test_the_computer_finishes_for_one_who_leaves_and_the_score_counts(rig, table):
    ann, bo = table("duel")
    bo.send(m.Leave())
    assert bo.state is None
    rig.play_deal(ann)
    rig.wait(0)
    (deal,) = bo.keeper.deals.values()
    assert bo.last(m.LoggedIn).balance == 1000 + deal.scores[1]
    assert ann.room.seats[1].is_empty
    assert ann.deal.public.result.scores == deal.scores


@pytest.mark.parametrize("restarts", [False, True])
def test_a_deal_that_everyone_leaves_is_finished_at_once_and_counts(rig, table, restarts):
    windows = table(pace="relaxed", options={"bidding": "random"})
    for window in windows:
        window.send(m.Leave())
    if restarts:
        rig.restart()
        for window in windows:
            window.connect()
    rig.wait(1)
    (deal,) = rig.store.deals
    assert [list(window.keeper.deals) for window in windows] == [[deal.id]] * 3
    assert [window.last(m.LoggedIn).balance - 1000 for window in windows] == list(deal.scores)
    assert (list(rig.host.rooms), rig.host_store.rooms(rig.host_store.host_id)) == ([], [])


def test_one_who_left_mid_deal_can_have_the_seat_back_and_nobody_else_can(rig, table):
    ann, bo = table("duel")
    hand = bo.deal.views[1].hand
    bo.send(m.Leave())
    assert rig.window("Bo").join(ann) == "room_full"
    assert bo.join(ann) is None
    assert bo.deal.views[1].hand == hand


def test_a_refused_join_keeps_the_old_seat_and_a_granted_one_gives_it_up(rig, table):
    ann, _ = table("duel")
    cy, di, ed = rig.window("Cy"), rig.window("Di"), rig.window("Ed")
    cy.create(title="Cy's")
    di.create(title="Di's")
    ed.join(cy)
    assert ed.join(ann) == "room_full"
    assert ed.room.title == "Cy's"
    ed.join(di)
    assert [[seat.name for seat in window.room.seats] for window in (cy, di)] == [["Cy", "", ""], ["Di", "Ed", ""]]


def test_people_at_one_screen_share_a_network_table(rig):
    pair, cy = rig.window("Ann"), rig.window("Cy")
    pair.create(password="open sesame")
    pair.session.log_in(Profile("Bo", "Bo", 1))
    pair.send(m.Join(pair.room.id, ("Ann", "Bo")))
    cy.join(pair, password="open sesame")
    pair.send(m.Ready())
    cy.send(m.Ready())
    assert (pair.state.is_master, list(pair.deal.views), list(cy.deal.views)) == (True, [0, 1], [2])
    rig.play_deal(pair, cy)
    assert pair.last(m.Finished).seats == {"Ann": 0, "Bo": 1}


def test_quick_match_shows_who_waits_and_deals_when_full(rig):
    ann, bo, cy = rig.window("Ann"), rig.window("Bo"), rig.window("Cy")
    ann.send(m.QuickMatch(m.Rules("duel"), ann.profiles))
    bo.send(m.QuickMatch(m.Rules("anpu"), bo.profiles))
    rig.wait(1)
    assert [(room.rules.game, room.seats[0].name) for room in cy.last(m.Lobby).rooms] == [
        ("duel", "Ann"),
        ("anpu", "Bo"),
    ]
    cy.send(m.QuickMatch(m.Rules("duel"), cy.profiles))
    assert (cy.room.id, cy.room.playing) == (ann.room.id, True)


def test_quick_match_joins_those_who_wait_rather_than_an_older_room(rig):
    ann, bo, cy = rig.window("Ann"), rig.window("Bo"), rig.window("Cy")
    rules = m.Rules("anpu")
    ann.send(m.QuickMatch(rules, ann.profiles))
    ann.send(m.Ready(False))
    ann.hang_up()
    bo.send(m.QuickMatch(rules, bo.profiles))
    ann.connect()
    assert ann.room.id != bo.room.id
    cy.send(m.QuickMatch(rules, cy.profiles))
    assert cy.room.id == bo.room.id


def test_quick_match_passes_over_a_player_who_has_vanished(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.send(m.QuickMatch(m.Rules("duel"), ann.profiles))
    ann.hang_up()
    bo.send(m.QuickMatch(m.Rules("duel"), bo.profiles))
    rig.wait(limits.AUTO_PLAY_AFTER + 1)
    assert list(rig.host.rooms.listed) == [bo.room.id]


def test_a_title_finds_its_room_however_it_is_typed(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.send(m.QuickMatch(m.Rules("doudizhu"), ann.profiles, "Table 1"))
    bo.send(m.QuickMatch(m.Rules("doudizhu"), bo.profiles, " table １"))
    assert bo.send(m.Fill("easy")) is None
    assert (bo.room.id, bo.room.playing) == (ann.room.id, True)


def test_a_spectator_chats_but_has_no_hand_and_no_say(rig, table):
    ann, _ = table("duel")
    cy = rig.window("Cy")
    cy.join(ann, watch=True)
    assert (cy.state.mine, cy.deal.views, cy.deal.public.hand, ann.room.spectators) == ((), {}, (), ("Cy",))
    assert cy.send(m.Act(cy.deal.id, 0, Action())) == "not_seated"
    cy.send(m.Say("你好\x1b[2J\n😀\u202e {x} %s"))
    ann.send(m.Say(phrase=3))
    assert ann.all(m.Said) == [m.Said("Cy", None, "你好 [2J 😀 {x} %s"), m.Said("Ann", 0, phrase=3)]


def test_chat_has_a_rate(rig, table):
    ann, bo = table("duel")
    codes = [ann.send(m.Say("hi")) for _ in range(limits.CHAT_BURST + 1)]
    assert (codes[-1], len(bo.all(m.Said))) == ("chat_too_fast", limits.CHAT_BURST)
    rig.wait(1)
    assert ann.send(m.Say("hi")) is None


@pytest.mark.parametrize(
    ("seats", "code"),
    [
        ((), "bad_seats"),
        ((m.Sitter("Ann"), m.Sitter("Ann")), "bad_seats"),
        ((m.Sitter("Ann"), *[m.Sitter(level="easy")] * 3), "bad_seats"),
        ((m.Sitter("Bo"),), "not_logged_in"),
        ((m.Sitter("Ann"), m.Sitter(level="genius")), "bad_level"),
    ],
)
def test_impossible_rooms_are_refused(rig, seats, code):
    rig.window("Bo")
    assert rig.window("Ann").send(m.Create(m.Rules("doudizhu"), seats)) == code
    assert not list(rig.host.rooms)


def test_rooms_and_spectators_are_limited(rig, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", 1)
    monkeypatch.setattr(limits, "SPECTATORS", 1)
    ann, bo, cy = rig.window("Ann"), rig.window("Bo"), rig.window("Cy")
    assert (ann.create(), bo.create()) == (None, "host_full")
    assert (bo.join(ann, watch=True), cy.join(ann, watch=True)) == (None, "room_full")
