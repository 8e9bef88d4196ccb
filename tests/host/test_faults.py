"""Whole rooms on a fake clock under seeded drops, repeats, reconnections, sleeps and restarts.

DDZ_FAULT_DEALS=10000 runs it at length.
"""

import os
from collections import Counter
from random import Random

import pytest

from ddz.ai import players
from ddz.games import GAMES, make_game
from ddz.net import messages as m
from ddz.referee.record import Action
from ddz.referee.turn import Turn
from tests.host.rig import Rig

DEALS = int(os.environ.get("DDZ_FAULT_DEALS", 40))
DEALS_A_SEED = 40
STEPS_A_DEAL = 3000


def longest_play(view, _level=None, _seed=None):
    """A player who costs next to nothing and keeps deals short."""
    if view.prompt.kind != "play":
        buttons = view.prompt.buttons
        return Action(buttons[-1].choice) if buttons else Action(cards=view.prompt.cards[: view.prompt.count])
    turn = Turn.seen_in(make_game(view.game, view.options), view)
    rows = turn.legal_rows
    return turn.action(int(rows[turn.game.catalogue.size[rows].argmax()]))


class PoorShuffle(Random):
    """Only cuts a deck that lies suit by suit, so that hands hold long runs and deals are short."""

    def sample(self, deck, k):
        pile, cut = sorted(deck, key=lambda card: card % 4), self.randrange(k)
        return pile[cut:] + pile[:cut]


class Simulation:
    def __init__(self, folder, seed):
        self.rng, self.rig = Random(seed), Rig(folder, seed, PoorShuffle)
        self.faults, self.dealt, self.back_at, self.answered = Counter(), {}, {}, {}
        self.wants_more = True
        for game in GAMES:
            self.seat_table(game)

    def seat_table(self, game):
        rng, rig, seats = self.rng, self.rig, make_game(game).seats
        computers = rng.randrange(seats - 1)
        names = [f"{game}{index}" for index in range(seats - computers)]
        sharing = rng.choice((1, 2))
        first = rig.window(*names[:sharing])
        first.create(game, computers, clock=rng.choice((0, 15)), pace=rng.choice(("instant", "normal")))
        for name in names[sharing:]:
            rig.window(name).join(first)
        if rng.random() < 0.3:
            rig.window(f"watching {game}").join(first, watch=True)

    def run(self, deals):
        for _ in range(deals * STEPS_A_DEAL):
            self.step(faulty=self.wants_more)
            if self.wants_more:
                self.wants_more = len(self.dealt) < deals
            elif self.is_at_rest():
                return
        raise AssertionError("a deal is stuck")

    def step(self, faulty):
        rng, rig = self.rng, self.rig
        if faulty and rng.random() < 0.15:
            self.break_something(rng.choice(rig.windows))
        for window in rig.windows:
            if window.screen is None and rig.now >= self.back_at.get(window, 0):
                window.dial()
            while window.outbound and rng.random() < 0.7:
                window.deliver_request()
            while window.inbound and rng.random() < 0.7:
                window.deliver_reply()
            self.react(window)
        rig.step(0.3)

    def break_something(self, window):
        rng, rig = self.rng, self.rig
        fault = rng.choices(["cut", "hang up", "repeat", "replay", "sleep", "restart"], [6, 3, 8, 4, 1, 2])[0]
        self.faults[fault] += 1
        if fault in ("cut", "hang up"):
            if fault == "hang up" and window.screen:
                rig.host.drop(window.screen)
            window.cut()
            self.back_at[window] = rig.now + rng.choice((0, 0, 1, 5, 50))
        elif fault == "repeat":
            for each in rig.windows:
                each.outbound.extend(list(each.outbound))
        elif fault == "replay" and window in self.answered:
            window.session.send(self.answered[window])
        elif fault == "sleep":
            rig.now += 3600
        elif fault == "restart":
            rig.restart()

    def react(self, window):
        state = window.state
        if not (window.is_up and window.events and state):
            return
        errors = {error.code for error in window.all(m.Error)}
        assert errors <= {"stale_turn"}, errors
        window.events.clear()
        window.lines.clear()
        if (deal := state.deal) and deal.public.plays:
            self.dealt[deal.id] = None
        for seat in state.mine:
            if state.room.seats[seat].auto:
                window.session.send(m.Auto(False))
            if self.wants_more and not state.room.seats[seat].ready and not state.room.playing:
                window.session.send(m.Ready())
            if deal and (view := deal.views[seat]).prompt:
                last = self.answered.get(window)
                if last is None or (last.deal, last.turn) != (deal.id, view.turn_number):
                    self.answered[window] = m.Act(deal.id, view.turn_number, longest_play(view))
                    window.session.send(self.answered[window])

    def is_at_rest(self):
        is_quiet = all(window.is_up and not (window.inbound or window.outbound) for window in self.rig.windows)
        return is_quiet and not any(room.is_playing for room in self.rig.host.rooms)


@pytest.mark.parametrize("seed", range(max(1, DEALS // DEALS_A_SEED)))
def test_no_deal_is_lost_stuck_or_settled_twice(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(players, "choose", longest_play)
    simulation = Simulation(tmp_path, seed)
    simulation.run(DEALS_A_SEED)
    rig = simulation.rig
    deals = {deal.id: deal for deal in rig.store.deals}
    assert simulation.faults.total() > DEALS_A_SEED / 2
    assert simulation.dealt.keys() <= deals.keys()

    for window in rig.windows:
        room = rig.host.rooms.get(window.room.id)
        assert window.room == room.info()
        assert window.deal.public == room.play.deal.view(None)
        assert window.deal.views == {seat: room.play.deal.view(seat) for seat in window.state.mine}
        played = {id: deal for id, deal in deals.items() if deal.record.game == room.game.name and window.state.mine}
        assert {id: deal.played_by({}) for id, deal in window.keeper.deals.items()} == played
        for seat in window.state.mine:
            total, sitter = sum(deal.scores[seat] for deal in played.values()), window.room.seats[seat]
            assert (sitter.score, sitter.balance) == (total, 1000 + total)
            assert rig.host_store.login(sitter.player).balance == 1000 + total
    assert rig.store.database.query("SELECT * FROM owed_deals") == []
    rig.close()
