"""The table's cloth."""

import random
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from ddz.ui.art.images import draw_shapes
from ddz.ui.surface_cache import surface_cache
from ddz.words import N_


class _Cloth(NamedTuple):
    name: str
    centre: str
    middle: str
    corner: str


_CLOTHS = {
    "jade": _Cloth(N_("Jade"), "#1c7c5e", "#125740", "#06291e"),
    "ocean": _Cloth(N_("Ocean"), "#22669f", "#164474", "#081d39"),
    "wine": _Cloth(N_("Wine"), "#8a2c39", "#5f1b28", "#2a0912"),
    "slate": _Cloth(N_("Slate"), "#465265", "#2c3544", "#11151d"),
}
FELTS = {style: cloth.name for style, cloth in _CLOTHS.items()}

_LIGHT_SIZE = 160
_GRAIN_SIZE = 192
_GRAIN_LEVELS = 7
_STRIP_HEIGHT = 16


# Room for one 4K window and the swatches in the settings.
@surface_cache(megabytes=36)
def felt(style: str, size: tuple[int, int]) -> pygame.Surface:
    """An opaque cloth in one of `FELTS`, lit from above."""
    surface = pygame.transform.smoothscale(_light(style), size)
    tiles = product(range(0, size[0], _GRAIN_SIZE), range(0, size[1], _GRAIN_SIZE))
    surface.fblits([(_grain(), corner) for corner in tiles], pygame.BLEND_RGB_ADD)
    return surface


def _light(style: str) -> pygame.Surface:
    """The vignette, small: it is smooth enough to stretch, which is far quicker than drawing it full size."""
    cloth, side = _CLOTHS[style], _LIGHT_SIZE
    shapes = (
        f'<radialGradient id="light" gradientUnits="userSpaceOnUse" cx="{side / 2}" cy="{side * 0.44}"'
        f' r="{side * 0.76}"><stop offset="0" stop-color="{cloth.centre}"/>'
        f'<stop offset="0.58" stop-color="{cloth.middle}"/><stop offset="1" stop-color="{cloth.corner}"/>'
        f'</radialGradient><rect width="{side}" height="{side}" fill="url(#light)"/>'
    )
    opaque = pygame.Surface((side, side), depth=32)
    opaque.blit(draw_shapes(shapes, (side, side)))
    return opaque


@cache
def _grain() -> pygame.Surface:
    """A tile of faint noise. It reads as fibres, and hides the steps of the vignette."""
    noise = pygame.image.frombytes(random.Random(0).randbytes(_GRAIN_SIZE**2), (_GRAIN_SIZE, _GRAIN_SIZE), "P")
    noise.set_palette([(value % _GRAIN_LEVELS,) * 3 for value in range(256)])
    tile = pygame.Surface(noise.size, depth=32)
    tile.blit(noise)
    return tile


def draw_table(surface: pygame.Surface, style: str) -> None:
    """Cover `surface` with a felt that has the table's gold oval."""
    surface.blit(felt(style, surface.size))
    surface.fblits(_oval(style, surface.size))


@lru_cache(maxsize=1)
def _oval(style: str, size: tuple[int, int]) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    """The double line on small strips of the felt, which take far less memory than a second felt would.

    One quarter of it is drawn, and mirrored into the others.
    """
    width, height = size
    across, down, line = width * 0.437, height * 0.365, height / 400
    shapes = "".join(
        f'<ellipse cx="0" cy="0" rx="{across - inset}" ry="{down - inset}" fill="none" stroke="#f2cf6b"'
        f' stroke-width="{thickness}" opacity="{opacity}"/>'
        for inset, thickness, opacity in [(0, line, 0.17), (6 * line, line / 2, 0.1)]
    )
    quarter = draw_shapes(shapes, (int(across + line) + 2, int(down + line) + 2))
    x, y = width // 2, round(height * 0.517)
    strips = []
    for top in range(0, quarter.height, _STRIP_HEIGHT):
        band = quarter.subsurface(quarter.get_rect().clip(0, top, quarter.width, _STRIP_HEIGHT))
        inked = band.get_bounding_rect().move(0, top)
        for left, up in product((False, True), repeat=2):
            corner = x - inked.right if left else x + inked.left, y - inked.bottom if up else y + inked.top
            strip = felt(style, size).subsurface(corner, inked.size).copy()
            strip.blit(pygame.transform.flip(quarter.subsurface(inked), left, up))
            strips.append((strip, corner))
    return strips
