from itertools import islice, zip_longest
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from ddz.ai.coach import judge
from ddz.ai.coach import review as reviewing
from ddz.ai.coach.findings import Chance, Mistake, Why
from ddz.ai.coach.judge import Judge
from ddz.ai.coach.review import review, steps
from ddz.games import GAMES, make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.turn import play_event
from ddz.referee.view import PLAYING, Event
from tests.ai.positions import position, written
from tests.games.spread import random_room


def ending(hands):
    """The landlord's lead, with the earlier cards played in turn, so that the history can be replayed."""
    view = position(hands)
    own, *others = ([play for play in view.plays if play.seat == seat] for seat in range(3))
    rounds = [*zip_longest(own[:-1], *others), (own[-1], None, None)]
    log = (play or Event(seat, PLAYING, "pass", "") for plays in rounds for seat, play in enumerate(plays))
    return replace(view, log=tuple(log))


def verdict(view, cards):
    game = make_game(view.game, view.options)
    cards = game.layout.find(cards, view.hand)
    row = game.catalogue.readings(game.layout.pack(cards))[0]
    return Judge(game, view).mistake(play_event(game, view.seat, row, cards, view.to_beat is None))


def test_throwing_away_a_certain_win_is_a_proved_mistake():
    view = ending("33R/KK/AA")
    mistake = verdict(view, "33")
    assert (mistake.proved, mistake.reason.why) == (True, Why.PROVED)
    assert written(view, mistake.better) == "R"
    assert mistake.played_chance < mistake.better_chance == 1
    assert verdict(view, "R") is None


def test_a_slower_way_to_a_certain_win_is_no_mistake():
    assert verdict(ending("22/45/67"), "2") is None


def test_a_win_that_hangs_on_hidden_cards_is_not_called_proved(monkeypatch):
    """The pair of kings wins here, but not if one peasant holds both aces."""
    # The earlier plays are made up, so the sieve has nothing to go by.
    monkeypatch.setattr("ddz.ai.learned.imagine.log_odds", lambda *arguments: np.zeros(len(arguments[-1])))
    mistake = verdict(ending("3KK/4A/5A"), "K")
    assert (mistake.better.cue, mistake.proved) == ("pair", False)


@pytest.mark.parametrize(
    ("gains", "points", "is_flagged"),
    [([0.2], 1, True), ([0.05], 1, False), ([1.0, -0.8], 1, False), ([0.2], -9, False)],
    ids=["clear", "small", "noisy", "fewer points"],
)
def test_only_a_large_and_clear_difference_is_a_mistake(monkeypatch, gains, points, is_flagged):
    def trials(model, worlds, rows, rng):
        outcomes = np.zeros((len(rows), len(worlds), 2), np.float32)
        outcomes[1:, :, 0], outcomes[1:, :, 1] = np.resize(gains, len(worlds)), points
        return outcomes

    monkeypatch.setattr(judge, "trials", trials)
    assert (verdict(ending("34679JK/5588TTQQAA/5599JJKK22"), "K") is not None) == is_flagged


def reshuffled(game, record, seat, rng):
    """The same deal to `seat`, with some of the cards that it has not seen dealt otherwise."""
    seen, hands = Deal.replay(game, record).view(seat), record.setup.hands
    for _ in range(30):
        held = Deal.replay(game, record).table.hands
        one, other = (sorted(held[at] & set(hands[at])) for at in rng.sample(sorted({*range(game.seats)} - {seat}), 2))
        swaps = dict(zip(rng.sample(one, 2), rng.sample(other, 2), strict=True))
        swaps |= {there: here for here, there in swaps.items()}
        dealt = tuple(tuple(swaps.get(card, card) for card in hand) for hand in hands)
        twin = replace(record, setup=replace(record.setup, hands=dealt))
        try:
            if Deal.replay(game, twin).view(seat) == seen:
                return twin
        except Refusal:
            continue
    raise AssertionError("no other deal looks the same")


@pytest.mark.parametrize("name", [name for name in GAMES if make_game(name).seats > 2])
def test_the_review_is_the_same_however_the_hidden_cards_lie(name):
    game, rng = make_game(name), Random(3)
    record = next(random_room(game, rng, 1)).record
    *_, last = islice(steps(game, record, 0), 3)
    record = replace(record, actions=record.actions[: last.view.turn_number + 1])
    findings = list(review(record, 0))
    assert list(review(reshuffled(game, record, 0, rng), 0)) == findings
    assert sum(isinstance(finding, Chance) for finding in findings) == 3


def test_every_better_play_is_legal_and_a_long_deal_shares_the_same_work(monkeypatch):
    game = make_game("duel")
    record = next(random_room(game, Random(2), 1)).record
    efforts, mistake = [], Judge.mistake
    monkeypatch.setattr(reviewing, "FULL_VERDICTS", 3)
    monkeypatch.setattr(Judge, "chance", lambda judge: None)
    monkeypatch.setattr(Judge, "mistake", lambda *move, effort: efforts.append(effort) or mistake(*move, effort))
    mistakes = [finding for finding in review(record, 0) if isinstance(finding, Mistake)]
    assert len(efforts) > 3 == pytest.approx(sum(efforts))
    assert mistakes
    for found in mistakes:
        assert sorted(found.played.cards) == sorted(record.actions[found.move].cards)
        Deal.replay(game, record, found.move).apply(0, Action(cards=found.better.cards))


def test_a_rival_who_bid_is_taken_to_hold_better_cards():
    game = make_game("doudizhu")
    setup = replace(game.deal(Random(5)), first=0)

    def chance(*choices):
        deal = Deal(game, setup)
        for choice in choices:
            deal.apply(deal.prompt.seat, Action(choice))
        return Judge(game, deal.view(0)).chance()

    assert chance("call", "call", "call", "call") < chance("call", "", "")
