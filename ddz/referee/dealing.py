"""Random deals by the thousand, for training and measuring."""

from typing import NamedTuple

import numpy as np

from ddz.referee.game import Game
from ddz.referee.tricks import Tricks
from ddz.rules.layout import Hands, Ints


class Dealt(NamedTuple):
    #: By deal and seat, without the kitties.
    hands: Hands
    leaders: Ints
    kitties: Hands

    def at_first_lead(self, game: Game) -> Tricks:
        hands = self.hands + self.kitties[:, None] * (self.leaders[:, None] == np.arange(game.seats))
        return Tricks.start(game.catalogue, hands, game.sides(hands, self.leaders), self.leaders)


def deal_many(game: Game, count: int, rng: np.random.Generator) -> Dealt:
    """Uniformly shuffled deals, each with a leader drawn at random in place of any bidding."""
    piles = rng.permuted(np.tile([game.layout.pack([card]) for card in game.deck], (count, 1)), axis=1)
    dealt = game.seats * game.hand_size
    hands = piles[:, :dealt].reshape(count, game.seats, -1).sum(axis=2)
    kitties = piles[:, dealt : dealt + game.kitty_size].sum(axis=1)
    return Dealt(hands, rng.integers(game.seats, size=count), kitties)
