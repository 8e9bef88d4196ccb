"""What only Dou Dizhu asks of a player: bidding and doubling, by counting points as people do."""

from bisect import bisect
from math import inf

import numpy as np
from numpy.typing import NDArray

from ddz.games.doudizhu.stages import BIDS, CALL
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.view import View
from ddz.rules.cards import RANKS
from ddz.rules.layout import Hands

# Ten points multiply the landlord's odds by about e, in deals between `normal` players.
_POINTS = {"R": 13.5, "B": 7.5, "2": 4.5, "A": 2.5, "K": 1.5}
_PER_BOMB, _PER_PLAY = 4, -2

#: The points that each choice needs.
_TO_BID = {BIDS[0].choice: 1, BIDS[1].choice: 6, BIDS[2].choice: 11, CALL.choice: 2}
_TO_DOUBLE = {"landlord": 17, "peasant": 10}
#: A seat that raised the stakes holds some of the missing high cards, which is worth this much against the hand.
_PER_RAISE = 5


def count_points(game: Game, hands: Hands) -> NDArray[np.float64]:
    counts = game.layout.counts(hands)
    high_cards = counts @ np.array([_POINTS.get(rank, 0.0) for rank in RANKS])
    plays = game.splitter.of(hands, np.zeros_like(hands)).plays
    return np.asarray(high_cards + _PER_BOMB * (counts == 4).sum(axis=1) + _PER_PLAY * plays)


def points_needed(view: View) -> list[float]:
    """For each button of a prompt to bid or to double, the lowest first."""
    assert view.prompt is not None
    role, (_declining, *raising) = view.seats[view.prompt.seat].role, view.prompt.buttons
    raises = sum(event.stage == view.stage and event.seat != view.seat and bool(event.choice) for event in view.log)
    needed = [_TO_DOUBLE[role.name] if role else _TO_BID[button.choice] for button in raising]
    return [-inf, *(points + _PER_RAISE * raises for points in needed)]


def answer(game: Game, view: View) -> Action:
    """The highest bid or double that the hand is worth."""
    assert view.prompt is not None
    points = count_points(game, np.array([game.layout.pack(view.hand)]))[0]
    return Action(view.prompt.buttons[bisect(points_needed(view), points) - 1].choice)
