"""The deals that training starts from."""

import numpy as np

from ddz.ai.doudizhu import count_points
from ddz.ai.learned.situation import ASKED, DECLINED, Playout
from ddz.referee.dealing import Dealt, deal_many
from ddz.referee.game import Game

_SHARE_BID_FOR = 0.35
#: The points that a seat wants before it asks for the kitty, what more for each rival, and how people differ in that.
_TO_ASK, _PER_RIVAL, _SPREAD = 1, 5, 5


def random_deals(game: Game, count: int, rng: np.random.Generator) -> Playout:
    return Playout.start(game, deal_many(game, count, rng))


def some_bid_for(game: Game, count: int, rng: np.random.Generator) -> Playout:
    """Random deals, a share of them after a loose auction, so that the network learns what a bid gives away."""
    hands, leaders, kitties = deal_many(game, count, rng)
    deals = np.arange(count)
    keenness = count_points(game, hands.ravel()).reshape(hands.shape) + rng.normal(0, _SPREAD, hands.shape)
    is_bid_for, rivals, tells = rng.random(count) < _SHARE_BID_FOR, np.zeros(count), np.zeros_like(hands)
    first_to_ask = leaders.copy()
    for turn, seats in enumerate((leaders + np.arange(game.seats + 1)[:, None]) % game.seats):
        speaks = is_bid_for
        if turn == game.seats:
            # The last word, which bidding by points does not have.
            seats, speaks = first_to_ask, (rivals > 1) & (rng.random(count) < 0.7)
        asks = speaks & (keenness[deals, seats] > _TO_ASK + _PER_RIVAL * rivals)
        tells[deals, seats] |= speaks * np.where(asks, ASKED, DECLINED)
        first_to_ask = np.where(asks & (rivals == 0), seats, first_to_ask)
        leaders, rivals = np.where(asks, seats, leaders), rivals + asks
    playout = Playout.start(game, Dealt(hands, leaders, kitties))
    playout.memory.tells = tells
    return playout
