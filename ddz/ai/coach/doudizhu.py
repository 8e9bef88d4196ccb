"""What Dou Dizhu's bidding tells of the hidden hands. The belief head knows nothing of it: it learned without any."""

import numpy as np
from numpy.typing import NDArray

from ddz.ai.learned.situation import Playout
from ddz.games.doudizhu.stages import BIDDING
from ddz.referee.game import Game
from ddz.referee.view import Event, View

# The log odds that a seat asks for the kitty, by logistic regression on 1,600 bids of `expert`.
_PER_CARD = {"Q": 0.4, "K": 0.4, "A": 1.0, "2": 2.1, "B": 5.0, "R": 7.0}
_PER_BOMB, _PER_PLAY, _WITH_NOTHING = 2.1, -0.9, -4.0


def bids_of_others(view: View) -> list[Event]:
    return [event for event in view.log if event.stage == BIDDING and event.seat != view.seat]


def log_likelihoods(game: Game, bids: list[Event], worlds: Playout) -> NDArray[np.float64]:
    """How well the hands dealt in each world explain those bids."""
    memory = worlds.memory
    dealt = worlds.tricks.hands + memory.played
    dealt[np.arange(len(worlds)), memory.leader] -= memory.kitty
    hands, which = np.unique(dealt[:, [bid.seat for bid in bids]].ravel(), return_inverse=True)
    counts = game.layout.counts(hands)
    log_odds = (
        _WITH_NOTHING
        + counts @ np.array([_PER_CARD.get(rank, 0) for rank in game.layout.ranks])
        + _PER_BOMB * (counts == 4).sum(axis=1)
        + _PER_PLAY * game.splitter.of(hands, np.zeros_like(hands)).plays
    )[which].reshape(len(worlds), len(bids))
    against = np.where([bool(bid.choice) for bid in bids], -log_odds, log_odds)
    found: NDArray[np.float64] = -np.logaddexp(0, against).sum(axis=1)
    return found
