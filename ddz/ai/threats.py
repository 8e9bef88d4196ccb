"""What another seat could beat, exactly. Sets of families are Python integers, which makes a question cheap."""

from functools import lru_cache, reduce
from operator import or_

import numpy as np

from ddz.ai.traits import traits_of
from ddz.rules.catalogue import PASS, Catalogue
from ddz.rules.layout import Bools


def _as_set(flags: Bools) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _FamilySets:
    def __init__(self, catalogue: Catalogue) -> None:
        layout, least_size = catalogue.layout, traits_of(catalogue).least_size
        cores = layout.mask(catalogue.family_core)
        #: Those whose core needs each bit of a hand's mask.
        self.needing = {1 << bit: _as_set(cores >> bit & 1 == 1) for bit in range(int(cores.max()).bit_length())}
        #: Those that beat each body.
        self.beating = [
            _as_set(beats[catalogue.family_body] & (catalogue.family_body != PASS)) for beats in catalogue.beats
        ]
        #: Those that a hand of each size is large enough for.
        self.within = [_as_set(least_size <= size) for size in range(4 * len(layout.ranks))]
        #: Those whose core is a play by itself.
        self.bare = _as_set(least_size == layout.sizes(catalogue.family_core))


_family_sets = lru_cache(maxsize=16)(_FamilySets)


# The other seats often share a pool.
@lru_cache(maxsize=4)
def _ruled_out(catalogue: Catalogue, pool: int) -> int:
    """The families whose core needs a card that is not in the pool."""
    held = catalogue.layout.mask(pool)
    return reduce(or_, (families for bit, families in _family_sets(catalogue).needing.items() if not held & bit), 0)


class Threats:
    """The plays of every hand of `size` cards out of `pool`."""

    def __init__(self, catalogue: Catalogue, pool: int, size: int) -> None:
        self._catalogue, self._pool, self._size = catalogue, pool, size
        self._sets = _family_sets(catalogue)
        possible = self._sets.within[size] & ~_ruled_out(catalogue, pool)
        # Kickers are many, so a family that needs some is opened only when an answer hangs on it.
        self._certain, self._unopened = possible & self._sets.bare, possible & ~self._sets.bare

    def beat(self, body: int) -> bool:
        """Whether one of them answers `body`, if only as a bomb."""
        beating = self._sets.beating[body]
        while not self._certain & beating:
            if not (unopened := self._unopened & beating):
                return False
            self._open(unopened.bit_length() - 1)
        return True

    def _open(self, family: int) -> None:
        catalogue = self._catalogue
        rows = traits_of(catalogue).rows_of(family)
        fitting = catalogue.layout.fits(catalogue.cards[rows], np.array(self._pool))
        self._unopened -= 1 << family
        self._certain |= bool((fitting & (catalogue.size[rows] <= self._size)).any()) << family
