"""Random deals by the thousand, for training and measuring."""

from typing import NamedTuple

import numpy as np

from ddz.referee.game import Game
from ddz.rules.layout import Hands, Ints


class Dealt(NamedTuple):
    """Deals at their first lead. The leaders' hands already hold the kitties."""

    hands: Hands
    leaders: Ints
    kitties: Hands


def deal_many(game: Game, count: int, rng: np.random.Generator) -> Dealt:
    """Uniformly shuffled deals, each with a leader drawn at random in place of any bidding."""
    piles = rng.permuted(np.tile([game.layout.pack([card]) for card in game.deck], (count, 1)), axis=1)
    dealt = game.seats * game.hand_size
    hands = piles[:, :dealt].reshape(count, game.seats, -1).sum(axis=2)
    kitties = piles[:, dealt : dealt + game.kitty_size].sum(axis=1)
    leaders = rng.integers(game.seats, size=count)
    hands[np.arange(count), leaders] += kitties
    return Dealt(hands, leaders, kitties)
