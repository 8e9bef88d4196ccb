"""Anpu's kinds of play. Suits rank, so a card's field is also its strength."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product

import numpy as np

from ddz.referee.description import Kind
from ddz.rules.catalogue import Body, Catalogue, Family
from ddz.rules.layout import SuitedLayout
from ddz.words import N_

LAYOUT = SuitedLayout("456789TJQKA23")
#: Straights follow the natural order, with the ace at either end.
NATURAL_ORDER = "A23456789TJQKA"

KINDS = (
    Kind("single", N_("Single"), N_("single"), N_("One card. Of two equal ranks, the higher suit wins."), "Kh"),
    Kind("pair", N_("Pair"), N_("pair"), N_("Two cards of one rank. The higher card counts."), "8d 8s"),
    Kind("triple", N_("Triple"), N_("triple"), N_("Three cards of one rank."), "Qd Qc Qs"),
    Kind(
        "straight",
        N_("Straight"),
        N_("straight"),
        N_("Five ranks in a row, from A2345 up to 10JQKA."),
        "5d 6s 7h 8h 9c",
    ),
    Kind("flush", N_("Flush"), N_("flush"), N_("Five cards of one suit."), "4h 7h 9h Jh Kh"),
    Kind(
        "full_house",
        N_("Full house"),
        N_("full house"),
        N_("A triple and a pair. The triple counts."),
        "Qd Qc Qs 5d 5h",
    ),
    Kind(
        "four_single",
        N_("Four with one"),
        N_("four with one"),
        N_("Four of a rank and one card. There are no bombs."),
        "9d 9c 9h 9s 5c",
    ),
    Kind(
        "straight_flush",
        N_("Straight flush"),
        N_("straight flush"),
        N_("Five in a row of one suit. It also answers a lower straight or flush."),
        "6s 7s 8s 9s Ts",
    ),
)
FIVE_CARD_KINDS = ("straight", "flush", "full_house", "four_single", "straight_flush")

_RANKS, _SUITS, _FIELDS = range(13), range(4), range(52)
_ANY_STRENGTH = 1000


def _pack(fields: Iterable[int]) -> int:
    return sum(1 << field for field in fields)


def _sets(rank: int, size: int) -> Iterator[tuple[int, ...]]:
    return combinations(range(4 * rank, 4 * rank + 4), size)


class _Style:
    """Lists the five-card plays. Each family fixes three or more cards, so that a hand opens few of them."""

    def __init__(self, zhanjiang: bool) -> None:
        self.zhanjiang = zhanjiang
        #: The ranks of each run, from its bottom card to its top, by its place.
        self.runs = {
            place: [LAYOUT.ranks.index(name) for name in NATURAL_ORDER[place : place + 5]]
            for place in range(10)
            if not (zhanjiang and NATURAL_ORDER[place] in "23")
        }

    def family(self, kind: str, strength: int, core: int, extras: Iterable[int], **answers: int) -> Family:
        if self.zhanjiang:
            answers = dict.fromkeys(FIVE_CARD_KINDS[: FIVE_CARD_KINDS.index(kind)], _ANY_STRENGTH)
        return Family(Body(kind, 1, strength, also_answers=tuple(answers.items())), core, np.fromiter(extras, np.int64))

    def straights(self) -> Iterator[Family]:
        for place, ranks in self.runs.items():
            for top_suits in product(_SUITS, repeat=3):
                core = _pack(4 * rank + suit for rank, suit in zip(ranks[:1:-1], top_suits, strict=True))
                extras = (
                    _pack((4 * ranks[0] + lowest, 4 * ranks[1] + second))
                    for lowest, second in product(_SUITS, repeat=2)
                    if len({lowest, second, *top_suits}) > 1
                )
                yield self.family("straight", 4 * place + top_suits[0] if self.zhanjiang else place, core, extras)

    def flushes(self) -> Iterator[Family]:
        in_a_row = {tuple(sorted(ranks)) for ranks in self.runs.values()}
        for suit, top in product(_SUITS, combinations(_RANKS[2:], 3)):
            extras = (
                _pack(4 * rank + suit for rank in low)
                for low in combinations(range(top[0]), 2)
                if low + top not in in_a_row
            )
            strength = 13 * suit + top[-1] if self.zhanjiang else 4 * top[-1] + suit
            if len((family := self.family("flush", strength, _pack(4 * rank + suit for rank in top), extras)).extras):
                yield family

    def full_houses(self) -> Iterator[Family]:
        for rank in _RANKS:
            pairs = [_pack(pair) for other in _RANKS if other != rank for pair in _sets(other, 2)]
            yield from (self.family("full_house", rank, _pack(triple), pairs) for triple in _sets(rank, 3))

    def fours(self) -> Iterator[Family]:
        for rank in _RANKS:
            yield self.family("four_single", rank, 15 << 4 * rank, (1 << card for card in _FIELDS if card // 4 != rank))

    def straight_flushes(self) -> Iterator[Family]:
        for suit, (place, ranks) in product(_SUITS, self.runs.items()):
            strength = 4 * place + suit if self.zhanjiang else 10 * suit + place
            core = _pack(4 * rank + suit for rank in ranks)
            yield self.family("straight_flush", strength, core, [0], straight=place, flush=4 * max(ranks) + suit)


@cache
def catalogue(zhanjiang: bool) -> Catalogue:
    style = _Style(zhanjiang)
    kinds = [
        [Family(Body("single", 1, card), 1 << card) for card in _FIELDS],
        [Family(Body("pair", 1, max(pair)), _pack(pair)) for rank in _RANKS for pair in _sets(rank, 2)],
        [Family(Body("triple", 1, rank), _pack(three)) for rank in _RANKS for three in _sets(rank, 3) if zhanjiang],
        style.straights(),
        style.flushes(),
        style.full_houses(),
        style.fours(),
        style.straight_flushes(),
    ]
    return Catalogue(LAYOUT, [family for kind in kinds for family in sorted(kind, key=lambda it: it.body.strength)])
