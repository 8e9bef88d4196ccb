"""What only Dou Dizhu asks of a player: bidding and doubling, by counting points as people do."""

import numpy as np

from ddz.games.doudizhu.stages import BIDDING, BIDS, CALL
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.view import View
from ddz.rules.cards import RANKS, rank_of

# Ten points multiply the landlord's odds by about e, in deals between `normal` players.
_POINTS = {"R": 13.5, "B": 7.5, "2": 4.5, "A": 2.5, "K": 1.5}
_PER_BOMB, _PER_PLAY = 4, -2

#: The points that each choice needs.
_TO_BID = {BIDS[0].choice: 1, BIDS[1].choice: 6, BIDS[2].choice: 11, CALL.choice: 2}
_TO_DOUBLE = {"landlord": 17, "peasant": 10}
#: A seat that raised the stakes holds some of the missing high cards, which is worth this much against the hand.
_PER_RAISE = -5


def _points(game: Game, view: View) -> float:
    hand = np.array([game.layout.pack(view.hand)])
    high_cards = sum(_POINTS.get(RANKS[rank_of(card)], 0) for card in view.hand)
    bombs = np.count_nonzero(game.layout.counts(hand) == 4)
    return float(high_cards + _PER_BOMB * bombs + _PER_PLAY * game.splitter.of(hand, 0 * hand).plays[0])


def _raises_by_others(view: View, stage: str) -> int:
    return sum(event.stage == stage and event.seat != view.seat and bool(event.choice) for event in view.log)


def bid(game: Game, view: View) -> Action:
    """The highest bid that the hand is worth."""
    assert view.prompt is not None
    points = _points(game, view) + _PER_RAISE * _raises_by_others(view, BIDDING)
    declining, *raising = view.prompt.buttons
    return Action([declining, *(button for button in raising if points >= _TO_BID[button.choice])][-1].choice)


def double(game: Game, view: View) -> Action:
    assert view.prompt is not None
    role = view.seats[view.prompt.seat].role
    assert role is not None
    points = _points(game, view) + _PER_RAISE * _raises_by_others(view, view.prompt.stage)
    return Action(view.prompt.buttons[-1].choice if points >= _TO_DOUBLE[role.name] else "")
