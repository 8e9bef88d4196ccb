"""The 54 physical cards. A card is `4 * rank + suit`, and the jokers come last."""

from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

RANKS = "3456789TJQKA2BR"
SUITS, SUIT_SYMBOLS = "dchs", "♦♣♥♠"
ACE, TWO = RANKS.index("A"), RANKS.index("2")
BLACK_JOKER, RED_JOKER = 52, 53
FULL_DECK: Cards = tuple(range(54))


def rank_of(card: Card) -> int:
    """The card's index in `RANKS`."""
    return card // 4 if card < BLACK_JOKER else card - BLACK_JOKER + TWO + 1


def suit_of(card: Card) -> int | None:
    """The card's index in `SUITS`. A joker has none."""
    return card % 4 if card < BLACK_JOKER else None


def card_named(name: str) -> Card:
    """The suited card written as rank and suit, such as `4d`."""
    return 4 * RANKS.index(name[0]) + SUITS.index(name[1])


def name_of(card: Card) -> str:
    suit = suit_of(card)
    return RANKS[rank_of(card)] + ("" if suit is None else SUITS[suit])


def symbol_of(card: Card) -> str:
    """A suited card as players write it, such as ♦10."""
    return SUIT_SYMBOLS[card % 4] + RANKS[rank_of(card)].replace("T", "10")
