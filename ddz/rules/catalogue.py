"""Every play of a game as arrays, and the one search for the plays that a hand can make.

A *row* is one reading of some cards. Rows that compare alike share a *body*: `KKK3` and `KKK4` do. Rows are stored in
*families* that share a core of cards, so the search opens only the families whose core a hand holds.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz.rules.layout import Bools, Hands, Ints, Layout

#: The pass is row 0 and body 0. With body 0 on the table, the seat on turn leads.
PASS = LEAD = 0
BOMB_TIER, ROCKET_TIER = 1, 2
_EACH_BYTE = np.arange(8)
_ROWS_AT_ONCE = 8192


class Body(NamedTuple):
    """All that counts when two plays are compared."""

    kind: str
    #: How many ranks a run spans; 1 for the other kinds.
    length: int
    strength: int
    #: A higher tier beats every lower one.
    tier: int = 0
    #: Other kinds that this body answers, each with the strength that it has there.
    also_answers: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Family:
    """The plays made of `core` and each one of `extras`."""

    body: Body
    core: int
    extras: Hands = field(default_factory=lambda: np.zeros(1, np.int64))


class Moves(NamedTuple):
    """Plays for a batch of hands: `rows[i]` belongs to hand `owners[i]`, and the owners ascend."""

    owners: Ints
    rows: Ints

    def where(self, keep: Bools | Ints) -> "Moves":
        return Moves(self.owners[keep], self.rows[keep])

    def counts(self, hands: int) -> Ints:
        return np.bincount(self.owners, minlength=hands)


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`start, start + 1, ...` for each start and its count, end to end."""
    ends = counts.cumsum()
    numbers: Ints = np.arange(ends[-1] if len(ends) else 0)
    numbers += (starts + counts - ends).repeat(counts)
    return numbers


def _bitsets(flags: Bools) -> NDArray[np.uint64]:
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    return np.ascontiguousarray(np.packbits(np.pad(flags, padding), axis=-1, bitorder="little")).view(np.uint64)


class FitIndex:
    """Tells which of some packed card sets each hand holds, by one table look-up for each byte of the hand."""

    def __init__(self, layout: Layout, needs: Hands) -> None:
        self._layout = layout
        need_bytes = layout.mask(needs).view(np.uint8).reshape(-1, 8).T
        missing = ~np.arange(256, dtype=np.uint8)
        self._tables = np.array([_bitsets(needed & missing[:, None] == 0) for needed in need_bytes])

    def held(self, hands: Hands) -> NDArray[np.uint64]:
        """A bitset for each hand."""
        if len(hands) == 1:
            # One hand is a hint's case, and there NumPy's cost is by the call.
            own_bytes = np.frombuffer(self._layout.mask(int(hands[0])).to_bytes(8, "little"), np.uint8)
            only: NDArray[np.uint64] = np.bitwise_and.reduce(self._tables[_EACH_BYTE, own_bytes], keepdims=True)
            return only
        hand_bytes = np.ascontiguousarray(self._layout.mask(hands)).view(np.uint8).reshape(-1, 8).T
        bitsets: NDArray[np.uint64] = self._tables[0].take(hand_bytes[0], axis=0)
        for table, column in zip(self._tables[1:], hand_bytes[1:], strict=True):
            bitsets &= table.take(column, axis=0)
        return bitsets

    @staticmethod
    def members(bitsets: NDArray[np.uint64]) -> tuple[Ints, Ints]:
        """The set bits, as (which bitset, which bit), in ascending order."""
        found = np.unpackbits(bitsets.view(np.uint8), bitorder="little").view(np.bool_).nonzero()[0]
        width = 64 * bitsets.shape[1]
        owners = found // width
        return owners, found - owners * width


def _shape_of(family: Family) -> tuple[str, int]:
    return family.body.kind, family.body.length


def _highest_readings(families: list[Family]) -> list[Hands]:
    """The plays of each family of one shape. Cards that read several ways count as the highest of them."""
    cards = np.concatenate([family.core + family.extras for family in families])
    by_cards = cards.argsort(kind="stable")
    cards.sort()
    kept = np.ones(len(cards), np.bool_)
    kept[by_cards[:-1][cards[:-1] == cards[1:]]] = False
    by_family = np.split(kept, np.cumsum([len(family.extras) for family in families[:-1]], dtype=np.int64))
    return [family.core + family.extras[own] for family, own in zip(families, by_family, strict=True)]


class Catalogue:
    """Built from families in the order of the game's table of kinds, each from short and low to long and high."""

    def __init__(self, layout: Layout, families: Iterable[Family]) -> None:
        self.layout = layout
        listed = [Family(Body("pass", 0, 0), 0), *families]
        numbers = {body: number for number, body in enumerate(dict.fromkeys(family.body for family in listed))}
        self.bodies = list(numbers)
        self.kinds = list(dict.fromkeys(body.kind for body in self.bodies))

        # By body.
        self.kind = np.array([self.kinds.index(body.kind) for body in self.bodies])
        self.length = np.array([body.length for body in self.bodies])
        self.strength = np.array([body.strength for body in self.bodies])
        self.tier = np.array([body.tier for body in self.bodies])
        #: `beats[table, body]`: whether `body` may be played on `table`.
        self.beats = self._compare()

        # By family.
        self.family_body = np.array([numbers[family.body] for family in listed])
        self.family_core = np.array([family.core for family in listed])

        # By row. There may be 200,000 rows, in each of several processes. So the types are narrow, and the work goes
        # in small pieces, because a process seldom gives back the memory of its temporary arrays.
        plays = [cards for _, alike in groupby(listed, _shape_of) for cards in _highest_readings(list(alike))]
        self._family_size = np.array([len(cards) for cards in plays])
        self._family_start = self._family_size.cumsum() - self._family_size
        self.cards: Hands = np.concatenate(plays)
        del plays
        self._by_cards = self.cards.argsort(kind="stable").astype(np.int32)
        self._masks = np.empty_like(self.cards)
        for start in range(0, len(self.cards), _ROWS_AT_ONCE):
            self._masks[start : start + _ROWS_AT_ONCE] = layout.mask(self.cards[start : start + _ROWS_AT_ONCE])
        self.size = np.bitwise_count(self._masks).view(np.int8)
        self.family = np.arange(len(listed), dtype=np.int16).repeat(self._family_size)
        self.body = self.family_body.astype(np.int16).repeat(self._family_size)

        self.cores = FitIndex(layout, self.family_core)
        self._answering = _bitsets(self.beats[:, self.family_body])
        self.readings = lru_cache(maxsize=4096)(self._readings)

    def _compare(self) -> Bools:
        alike = (self.kind[:, None] == self.kind) & (self.length[:, None] == self.length)
        beats: Bools = alike & (self.strength[:, None] < self.strength) | (self.tier[:, None] < self.tier)
        for number, body in enumerate(self.bodies):
            for kind, strength in body.also_answers:
                beats[:, number] |= (self.kind == self.kinds.index(kind)) & (self.strength < strength)
        beats[LEAD] = beats[:, PASS] = True
        beats[LEAD, PASS] = False
        return beats

    def legal(self, hands: Hands, tables: Ints) -> Moves:
        """Every row that each hand holds and may play on its table, the pass included."""
        owners, families = FitIndex.members(self.cores.held(hands) & self._answering.take(tables, axis=0))
        counts = self._family_size[families]
        rows, lacking = ranges(self._family_start[families], counts), ~self.layout.mask(hands)
        # A hint's hand may open 60,000 rows, so no more arrays of that length are made than it needs.
        needed = self._masks.take(rows)
        needed &= lacking if len(hands) == 1 else lacking[owners].repeat(counts)
        held = (needed == 0).nonzero()[0]
        return Moves(np.zeros_like(held) if len(hands) == 1 else owners.repeat(counts)[held], rows[held])

    @cached_property
    def _plain_answers(self) -> NDArray[np.uint64]:
        same_tier = self.tier[:, None] == self.tier[self.family_body]
        return _bitsets(
            self.beats[:, self.family_body] & (same_tier | (self.tier[:, None] > 0)) & (self.family_body > 0)
        )

    def threats(self, cores_held: NDArray[np.uint64], bodies: NDArray[np.signedinteger]) -> Ints:
        """How many of the families in each bitset answer the body beside it. Bombs count only against bombs."""
        counts: Ints = np.bitwise_count(cores_held & self._plain_answers.take(bodies, axis=0)).sum(-1, dtype=np.int64)
        return counts

    def _readings(self, cards: int) -> tuple[int, ...]:
        """The rows made of exactly these packed cards, the default first.

        That is the first kind, at its shortest: the reading with the highest body, and the most kickers.
        """
        first, end = (bisect_left(self._by_cards, bound, key=self.cards.item) for bound in (cards, cards + 1))
        return tuple(self._by_cards[first:end].tolist())

    def body_of(self, row: int) -> Body:
        body: Body = self.bodies[self.body[row]]
        return body

    def rows_of_kind(self, *kinds: str) -> Bools:
        return np.array([body.kind in kinds for body in self.bodies])[self.body]
