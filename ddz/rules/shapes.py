"""Building blocks for catalogues in which suits do not rank: sets, runs, bombs and kickers."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from ddz.rules.cards import ACE, BLACK_JOKER, RANKS, RED_JOKER
from ddz.rules.catalogue import BOMB_TIER, ROCKET_TIER, Body, Family
from ddz.rules.layout import BY_RANK, EACH_RANK, Hands

JOKERS = BY_RANK.pack([BLACK_JOKER, RED_JOKER])


def of_rank(rank: int, count: int = 1) -> int:
    """`count` cards of one rank, packed."""
    return count << 4 * rank


def sets(kind: str, width: int, deck: int, tier: int = 0) -> Iterator[Family]:
    """`width` cards of a rank."""
    for rank in range(len(RANKS)):
        if BY_RANK.fits(of_rank(rank, width), deck):
            yield Family(Body(kind, 1, rank, tier), of_rank(rank, width))


def runs(kind: str, width: int, lengths: Iterable[int], deck: int) -> Iterator[Family]:
    """`width` cards of each of some consecutive ranks, within 3 to A. A run's strength is its lowest rank."""
    for length in lengths:
        for low in range(ACE + 2 - length):
            core = sum(of_rank(rank, width) for rank in range(low, low + length))
            if BY_RANK.fits(core, deck):
                yield Family(Body(kind, length, low), core)


def bombs(deck: int) -> Iterator[Family]:
    return sets("bomb", 4, deck, BOMB_TIER)


def rocket() -> Family:
    return Family(Body("rocket", 1, 0, ROCKET_TIER), JOKERS)


@cache
def _all_choices(count: int) -> Hands:
    if count == 0:
        return np.zeros(1, np.int64)
    fewer = _all_choices(count - 1)
    # Only a choice's highest card is added last, so each is made once, and they ascend.
    grown = np.concatenate([fewer[fewer < of_rank(rank + 1)] + of_rank(rank) for rank in range(len(RANKS))])
    # Five of a rank is 0b101.
    possible: Hands = grown[grown & grown >> 2 & EACH_RANK == 0]
    return possible


def choices(count: int, pile: int, width: int = 1) -> Hands:
    """Every way to take `count` singles from `pile`, or as many pairs if `width` is 2."""
    taken = _all_choices(count) * width
    held: Hands = taken[BY_RANK.fits(taken, np.array(pile)) == 1]
    return held
