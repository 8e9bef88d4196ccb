"""A card with nothing printed on it: its shape, paper, edge and shadow."""

from enum import Enum, auto
from functools import lru_cache

import pygame

from ddz.ui.art.images import draw_shapes

_ASPECT = 0.72
_CORNER_RADIUS = 0.056
_SHADOW_WIDTH = 0.03
_SHADOW_LAYERS = 6


class Look(Enum):
    NORMAL = auto()
    SELECTED = auto()
    GREYED = auto()


def card_size(height: int) -> tuple[int, int]:
    """The size of a card without its shadow."""
    return round(height * _ASPECT), height


def blank_card(height: int, look: Look = Look.NORMAL) -> tuple[pygame.Surface, pygame.Rect]:
    """A new surface to print on, and the card's place in the middle of it."""
    surface = _paper(height, look is Look.SELECTED).copy()
    return surface, surface.get_rect().inflate(-2 * _margin(height), -2 * _margin(height))


def _margin(height: int) -> int:
    return max(2, round(height * _SHADOW_WIDTH))


@lru_cache(maxsize=12)
def _paper(height: int, selected: bool) -> pygame.Surface:
    width, _ = card_size(height)
    margin = _margin(height)

    def outline(grown: float, fill: str, opacity: float = 1, dropped: float = 0) -> str:
        return (
            f'<rect x="{margin - grown}" y="{margin - grown + dropped}" width="{width + 2 * grown}"'
            f' height="{height + 2 * grown}" rx="{height * _CORNER_RADIUS + grown}" fill="{fill}" opacity="{opacity}"/>'
        )

    if selected:
        top, bottom, edge, edge_width = "#fffae6", "#ffe9ae", "#f5b82e", max(2, round(height / 60))
    else:
        top, bottom, edge, edge_width = "#ffffff", "#f4eee0", "#c4bead", max(1, height // 230)
    spreads = [0.8 * margin * (layer + 1) / _SHADOW_LAYERS for layer in range(_SHADOW_LAYERS)]
    shapes = [
        f'<linearGradient id="paper" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/></linearGradient>',
        *(outline(spread, "#000000", opacity=0.045, dropped=spread / 4) for spread in spreads),
        outline(0, edge),
        outline(-edge_width, "url(#paper)"),
    ]
    return draw_shapes("".join(shapes), (width + 2 * margin, height + 2 * margin))
