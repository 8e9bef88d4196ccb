"""Dou Dizhu's kinds of play."""

from collections.abc import Iterable, Iterator
from functools import cache

from ddz.games import kinds
from ddz.referee.description import Kind
from ddz.rules.cards import ACE, FULL_DECK
from ddz.rules.catalogue import Body, Catalogue, Family
from ddz.rules.layout import BY_RANK, Bools, Hands
from ddz.rules.shapes import JOKERS, bombs, choices, rocket, runs, sets
from ddz.words import N_

KINDS = (
    kinds.SINGLE,
    kinds.PAIR,
    kinds.TRIPLE,
    Kind("triple_single", N_("Triple with one"), N_("triple with one"), N_("A triple that carries one card."), "QQQ4"),
    Kind(
        "triple_pair", N_("Triple with a pair"), N_("triple with a pair"), N_("A triple that carries a pair."), "QQQ44"
    ),
    kinds.STRAIGHT,
    Kind("pair_run", N_("Pair run"), N_("pair run"), N_("Three or more pairs in a row, from 3 up to A."), "778899"),
    kinds.PLANE,
    Kind(
        "plane_singles",
        N_("Plane with singles"),
        N_("plane with singles"),
        N_("A plane that carries one card for each triple."),
        "88899935",
    ),
    Kind(
        "plane_pairs",
        N_("Plane with pairs"),
        N_("plane with pairs"),
        N_("A plane that carries a pair for each triple."),
        "8889993355",
    ),
    Kind(
        "four_singles",
        N_("Four with two"),
        N_("four with two"),
        N_("Four of a rank and two cards. It is not a bomb."),
        "999935",
    ),
    Kind(
        "four_pairs",
        N_("Four with two pairs"),
        N_("four with two pairs"),
        N_("Four of a rank and two pairs. It is not a bomb."),
        "99993355",
    ),
    kinds.BOMB,
    kinds.ROCKET,
)

_DECK = BY_RANK.pack(FULL_DECK)


def _strictly_allowed(body: Body, kickers: Hands) -> Bools:
    counts = BY_RANK.counts(kickers)
    inside = counts[:, body.strength : body.strength + body.length]
    # Three equal kickers beside the body would make it a longer plane.
    beside = [rank for rank in (body.strength - 1, body.strength + body.length) if 0 <= rank <= ACE]
    clashes = inside.any(axis=1) | (counts == 4).any(axis=1) | (counts[:, beside] == 3).any(axis=1)
    allowed: Bools = ~clashes & (kickers & JOKERS != JOKERS)
    return allowed


def _carrying(families: Iterable[Family], each: int, width: int, loose: bool) -> Iterator[Family]:
    """The families with `each` kickers for every rank of the body: singles, or pairs if `width` is 2."""
    for family in families:
        body = family.body
        kickers = choices(each * body.length, _DECK - family.core, width)
        # A triple with its own fourth card is a bomb, however loose the kickers.
        if not loose or body.kind == "triple_single":
            kickers = kickers[_strictly_allowed(body, kickers)]
        yield Family(body, family.core, kickers)


@cache
def catalogue(loose_kickers: bool) -> Catalogue:
    families = [
        *sets("single", 1, _DECK),
        *sets("pair", 2, _DECK),
        *sets("triple", 3, _DECK),
        *_carrying(sets("triple_single", 3, _DECK), 1, 1, loose_kickers),
        *_carrying(sets("triple_pair", 3, _DECK), 1, 2, loose_kickers),
        *runs("straight", 1, range(5, 13), _DECK),
        *runs("pair_run", 2, range(3, 11), _DECK),
        *runs("plane", 3, range(2, 7), _DECK),
        *_carrying(runs("plane_singles", 3, range(2, 6), _DECK), 1, 1, loose_kickers),
        *_carrying(runs("plane_pairs", 3, range(2, 5), _DECK), 1, 2, loose_kickers),
        *_carrying(sets("four_singles", 4, _DECK), 2, 1, loose_kickers),
        *_carrying(sets("four_pairs", 4, _DECK), 2, 2, loose_kickers),
        *bombs(_DECK),
        rocket(),
    ]
    return Catalogue(BY_RANK, families)
