"""How a game orders and writes cards, and packs a hand into one integer.

A packed hand is a row of fields, lowest card first: a 4-bit count for each rank, or one bit for each card where suits
rank. Playing cards is a subtraction. A hand's *mask* sets one bit a card, so a play fits a hand when its mask has no
bit that the hand's lacks.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ddz.rules.cards import BLACK_JOKER, FULL_DECK, RANKS, RED_JOKER, SUIT_SYMBOLS, SUITS, Card, Cards, name_of, rank_of

Hands: TypeAlias = NDArray[np.int64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Packed = TypeVar("Packed", int, Hands)

#: The lowest bit of each rank's four bits.
EACH_RANK = 0x111111111111111
_SUIT_LETTERS = str.maketrans(SUIT_SYMBOLS, SUITS.upper())
_SPACING = re.compile(r"[\s,、\ufeff\ufe0e\ufe0f]")
_JOKER_NAMES = (name_of(BLACK_JOKER), name_of(RED_JOKER))


class Layout:
    """Cards that differ only by suit are alike."""

    suits_rank = False
    field_bits = 4

    def __init__(self, ranks: str) -> None:
        #: The game's ranks, lowest first.
        self.ranks = ranks
        cards = [card for card in FULL_DECK if RANKS[rank_of(card)] in ranks]
        self._order = {card: 4 * ranks.index(RANKS[rank_of(card)]) + card % 4 for card in cards}
        self._unit = {card: 1 << self.field_of(card) * self.field_bits for card in cards}
        #: How each field is written.
        self.names = list(dict.fromkeys(self._name(card) for card in self.sorted(cards)))
        self._unit_named = {self._name(card).upper(): unit for card, unit in self._unit.items()}
        self._shifts = np.arange(len(self.names)) * self.field_bits
        self._token = re.compile(f".[{SUITS.upper()}]?" if self.suits_rank else ".")

    def _name(self, card: Card) -> str:
        return RANKS[rank_of(card)]

    def order(self, card: Card) -> int:
        """A sort key: by this game's ranks, then by suit."""
        return self._order[card]

    def field_of(self, card: Card) -> int:
        return self._order[card] // self.field_bits

    def sorted(self, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(cards, key=self._order.__getitem__))

    def pack(self, cards: Iterable[Card]) -> int:
        return sum(map(self._unit.__getitem__, cards))

    def mask(self, hands: Packed) -> Packed:
        # The counts 2, 3 and 4 are raised to 0b11, 0b111 and 0b1111.
        two_or_three, four = hands >> 1 & EACH_RANK, hands >> 2 & EACH_RANK
        mask: Packed = hands + two_or_three + 3 * (two_or_three & hands) + 11 * four
        return mask

    def fits(self, plays: Packed, hands: Packed) -> Packed:
        """1 where the hand holds the play, else 0: no field of the subtraction borrows."""
        borrows = ((hands - plays) ^ hands ^ plays) & (EACH_RANK << 4 if self.field_bits == 4 else -1)
        fit: Packed = (borrows == 0) * 1
        return fit

    def counts(self, hands: Hands | int) -> Ints:
        """Each hand's fields, along a new last axis."""
        counts: Ints = np.asarray(hands)[..., None] >> self._shifts & (1 << self.field_bits) - 1
        return counts

    def from_counts(self, counts: Ints) -> Hands:
        packed: Hands = (counts << self._shifts).sum(axis=-1)
        return packed

    def by_rank(self, hands: Hands) -> Hands:
        """The hands as 4-bit counts of each rank."""
        return hands

    def sizes(self, hands: Hands) -> Ints:
        return np.bitwise_count(self.mask(hands)).astype(np.int64)

    def pick(self, packed: int, cards: Iterable[Card]) -> Cards:
        """The first physical cards of `cards` that make up `packed`, or as much of it as they can."""
        picked = []
        field = (1 << self.field_bits) - 1
        for card in cards:
            if not packed:
                break
            unit = self._unit[card]
            if packed & unit * field:
                packed -= unit
                picked.append(card)
        return tuple(picked)

    def write(self, packed: int) -> str:
        """The cards in the rules' notation, from low to high."""
        names = [
            name for name, count in zip(self.names, self.counts(packed).tolist(), strict=True) for _ in range(count)
        ]
        return (" " if self.suits_rank else "").join(names)

    def find(self, text: str, pile: Iterable[Card]) -> Cards | None:
        """The first cards of `pile` that `text` names, or None if it does not hold them all.

        The text may be in any order, letter case or width. Raises ValueError if it names anything but cards.
        """
        plain = _SPACING.sub("", unicodedata.normalize("NFKC", text)).upper().replace("10", "T")
        names = self._token.findall(plain.translate(_SUIT_LETTERS))
        for name in names:
            if name not in self._unit_named and name not in _JOKER_NAMES:
                low, high = self.names[0], self.names[-1]
                raise ValueError(f"{name!r} is not a card of this game, whose cards run from {low} to {high}")
        # Too many of one name would carry into the next field, which then holds fewer cards than were named.
        cards = self.pick(sum(self._unit_named.get(name, 0) for name in names), pile)
        return cards if len(cards) == len(names) else None


class SuitedLayout(Layout):
    """Suits rank, so every card is a field of its own."""

    suits_rank = True
    field_bits = 1

    def _name(self, card: Card) -> str:
        return name_of(card)

    def mask(self, hands: Packed) -> Packed:
        return hands

    def by_rank(self, hands: Hands) -> Hands:
        halves = (hands & 5 * EACH_RANK) + (hands >> 1 & 5 * EACH_RANK)
        return (halves & 3 * EACH_RANK) + (halves >> 2 & 3 * EACH_RANK)


def holding(counts: Hands) -> tuple[Hands, Hands, Hands, Hands]:
    """The ranks of which exactly one, two, three and four are held, each marked by its lowest bit."""
    odd, middle = counts & EACH_RANK, counts >> 1 & EACH_RANK
    return odd & ~middle, middle & ~odd, odd & middle, counts >> 2 & EACH_RANK


#: Dou Dizhu's order, which most of its relatives share.
BY_RANK = Layout(RANKS)
