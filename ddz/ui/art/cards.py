"""Card faces and backs. Each surface has an even margin for its shadow, so blit it by its centre."""

from functools import lru_cache

import pygame

from ddz.rules.cards import BLACK_JOKER, RED_JOKER, Card, rank_of, suit_of
from ddz.ui.art.blank import Look, blank_card
from ddz.ui.art.images import scaled_image
from ddz.words import N_

BACKS = {"crimson": N_("Crimson"), "indigo": N_("Indigo"), "jade": N_("Jade"), "ink": N_("Ink")}

INDEX_SHARE = 0.29
"""The share of a card's width that must show for its whole corner index to be seen."""

_RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "2")
_COURTS = ("j", "q", "k")
_SUITS = ("diamonds", "clubs", "hearts", "spades")
_RED, _BLACK, _BLUE, _GREEN = "#c61e1c", "#1b2130", "#1559c7", "#0d6f2b"
_TWO_INKS = (_RED, _BLACK, _RED, _BLACK)
_FOUR_INKS = (_BLUE, _GREEN, _RED, _BLACK)
_JOKERS = {BLACK_JOKER: ("black", _BLACK), RED_JOKER: ("red", _RED)}
_GREYING = (190, 196, 194)

# Where a part is printed: the x and y of its centre, and its height, on a card 360 wide and 500 high.
_Place = tuple[int, int, int]
_LAYOUT_HEIGHT = 500
_INDEX_RANK, _INDEX_SUIT, _INDEX_JOKER = (57, 72, 120), (57, 164, 82), (54, 178, 320)
_PIP, _ACE, _FIGURE = (246, 378, 184), (226, 362, 240), (224, 250, 460)
_MINI_RANK, _MINI_SUIT, _MINI_JOKER, _MINI_CAP = (180, 152, 270), (180, 368, 196), (82, 250, 440), (238, 330, 200)
_BACK = (180, 250, 468)


def face(card: Card, height: int, look: Look = Look.NORMAL, four_colour: bool = False) -> pygame.Surface:
    """A card's face, with an index in its top left corner."""
    return _face(card, height, look, _ink(card, four_colour))


def mini_face(card: Card, height: int, four_colour: bool = False) -> pygame.Surface:
    """A face for small sizes: only the rank, over the suit."""
    return _mini_face(card, height, _ink(card, four_colour))


@lru_cache(maxsize=16)
def back(style: str, height: int) -> pygame.Surface:
    """A card's back in one of `BACKS`."""
    return _printed(height, [(f"back-{style}", _BACK, None)])


def _ink(card: Card, four_colour: bool) -> str:
    suit = suit_of(card)
    if suit is None:
        return _JOKERS[card][1]
    return (_FOUR_INKS if four_colour else _TWO_INKS)[suit]


# Room for the largest hand in all three looks, and for a deck on the table with some of it greyed.
@lru_cache(maxsize=128)
def _face(card: Card, height: int, look: Look, ink: str) -> pygame.Surface:
    if look is Look.GREYED:
        greyed = _face(card, height, Look.NORMAL, ink).copy()
        greyed.fill(_GREYING, special_flags=pygame.BLEND_RGB_MULT)
        return greyed
    suit = suit_of(card)
    if suit is None:
        return _printed(height, [("joker-word", _INDEX_JOKER, ink), (f"joker-{_JOKERS[card][0]}", _FIGURE, None)], look)
    rank, pip = _RANKS[rank_of(card)], _SUITS[suit]
    body: tuple[str, _Place, str | None]
    if rank in _COURTS:
        body = (f"court-{rank}-{pip}", _FIGURE, None)
    elif rank == "a":
        body = (f"ace-{pip}", _ACE, ink)
    else:
        body = (f"suit-{pip}", _PIP, ink)
    return _printed(height, [(f"rank-{rank}", _INDEX_RANK, ink), (f"suit-{pip}", _INDEX_SUIT, ink), body], look)


@lru_cache(maxsize=108)
def _mini_face(card: Card, height: int, ink: str) -> pygame.Surface:
    suit = suit_of(card)
    if suit is None:
        return _printed(height, [("joker-word", _MINI_JOKER, ink), (f"cap-{_JOKERS[card][0]}", _MINI_CAP, None)])
    rank, pip = _RANKS[rank_of(card)], _SUITS[suit]
    return _printed(height, [(f"rank-{rank}", _MINI_RANK, ink), (f"suit-{pip}", _MINI_SUIT, ink)])


def _printed(height: int, parts: list[tuple[str, _Place, str | None]], look: Look = Look.NORMAL) -> pygame.Surface:
    """A blank card with `parts` on it, each an image's name, its place, and its ink if the image is a white stencil."""
    surface, card = blank_card(height, look)
    scale = height / _LAYOUT_HEIGHT
    for name, (x, y, part_height), ink in parts:
        image = _part(name, round(part_height * scale), ink)
        left, top = round(x * scale - image.width / 2), round(y * scale - image.height / 2)
        surface.blit(image, (card.left + left, card.top + top))
    return surface


# Room for every part at each size that a deal shows, so that a face which was dropped is quick to print again.
@lru_cache(maxsize=208)
def _part(name: str, height: int, ink: str | None) -> pygame.Surface:
    image = scaled_image(f"cards/{name}", height)
    if ink is not None:
        image.fill(ink, special_flags=pygame.BLEND_RGB_MULT)
    return image
