"""What a player knows of a game's plays before any card is dealt."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import Bools, Hands, Ints

Floats: TypeAlias = NDArray[np.float64]

#: A play is high from here up: a single ace, a pair of kings.
_HIGH = 0.78


class Traits:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, layout = catalogue, catalogue.layout

        # By family.
        self._bounds = catalogue.family.searchsorted(np.arange(len(catalogue.family_body) + 1, dtype=np.int16))
        self.least_size = np.minimum.reduceat(catalogue.size, self._bounds[:-1])
        self._bomb_cores = catalogue.family_core[catalogue.tier[catalogue.family_body] > 0]

        # By body.
        #: Bodies of one kind and length share a number.
        self.shape = np.unique(catalogue.kind * 64 + catalogue.length, return_inverse=True)[1]
        self.shapes = int(self.shape.max()) + 1
        alike = self.shape[:, None] == self.shape
        above = (alike & (catalogue.strength[:, None] < catalogue.strength)).sum(axis=1)
        #: 1 for the highest body of a shape, and near 0 for the lowest.
        self.height: Floats = 1 - above / alike.sum(axis=1)
        self.is_high: Bools = (self.height >= _HIGH) | (catalogue.tier > 0)
        self.full_size = np.zeros_like(self.shape)
        np.maximum.at(self.full_size, catalogue.family_body, np.maximum.reduceat(catalogue.size, self._bounds[:-1]))
        cores = layout.counts(catalogue.family_core[np.unique(catalogue.family_body, return_index=True)[1]])
        #: What a hand needs for such a body: so many different fields, and so many more cards of those fields.
        self.fields = self.full_size if layout.suits_rank else np.count_nonzero(cores, axis=1)
        self.repeats = np.maximum(cores.sum(axis=1) - self.fields, 0)

        #: A mask of the 2s and all that ranks above them.
        self.top_cards = -1 << 4 * layout.ranks.index("2")

    def rows_of(self, family: int) -> slice:
        return slice(self._bounds[family], self._bounds[family + 1])

    def cores(self, rows: Ints) -> Hands:
        return self._catalogue.family_core[self._catalogue.family[rows]]

    def carries_top_card(self, rows: Ints) -> Bools:
        """Whether a 2 or a joker is among each row's kickers."""
        carries: Bools = (self._catalogue.cards[rows] - self.cores(rows)) & self.top_cards != 0
        return carries

    def breaks_bomb(self, hands: Hands, rows: Ints) -> Bools:
        """Whether each row takes cards out of a bomb in its hand, other than to play it. One hand may stand for all."""
        catalogue = self._catalogue
        held = catalogue.layout.fits(self._bomb_cores, hands[:, None])
        if not (anywhere := held.any(axis=0)).any():
            return np.zeros(len(rows), np.bool_)
        kept = catalogue.layout.fits(self._bomb_cores[anywhere, None], hands - catalogue.cards[rows])
        lost = (held.T[anywhere] > kept).any(axis=0)
        broken: Bools = lost & (catalogue.tier[catalogue.body[rows]] == 0)
        return broken


@lru_cache(maxsize=16)
def traits_of(catalogue: Catalogue) -> Traits:
    return Traits(catalogue)
