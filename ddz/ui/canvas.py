"""Draws in design units, at the window's real pixel size.

    canvas.shape(box, theme.GLASS)
    canvas.text(_("Base"), box, theme.SMALL, theme.TEXT_SOFT)
    canvas.text(player.name, box, ellipsis=True)
    canvas.image(avatar(name, canvas.px(box.w)), box)

Shapes, icons and text are cached, so draw everything afresh in every frame. Move them freely, but keep their
sizes and colours steady: each new one is rendered anew. To fade, pass `opacity`.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import pygame

from ddz.ui import icons, shapes, theme, typeset
from ddz.ui.geometry import DESIGN_HEIGHT, DESIGN_WIDTH, Box, Point
from ddz.ui.surface_cache import Arguments, SurfaceCache
from ddz.ui.theme import Colour, Style

Place: TypeAlias = pygame.Rect | tuple[int, int]
Part: TypeAlias = tuple[int, int, int, int]
Align = Literal["left", "centre", "right"]
ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
CACHED_SCREENS = 1.6  # pictures grow with the window, and the cache must hold all those of one frame
TILE = 64  # a wide shape is cached as its two ends and this many pixels of its middle
STILLS_KEPT = 16


class DrawnText(NamedTuple):
    """One line as it was drawn, for tests to judge."""

    text: str
    box: Box
    clipped: bool
    missing_glyphs: str
    layer: int


class _Still(NamedTuple):
    blits: list[tuple[pygame.Surface, Place, Part | None]]
    texts: list[DrawnText]


class Canvas:
    def __init__(self, surface: pygame.Surface, large_text: bool = False) -> None:
        self.surface = surface
        self.large_text = large_text
        self.scale = min(surface.width / DESIGN_WIDTH, surface.height / DESIGN_HEIGHT)
        self.area = Box(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.cache = SurfaceCache(round(CACHED_SCREENS * 4 * surface.width * surface.height))
        self.record: list[DrawnText] | None = None
        self.unfinished = False  # set it while drawing, and another frame follows at once
        self.layer = 0  # raise it before drawing something that is meant to cover text
        self.stills: dict[Hashable, _Still] = {}  # clear it when the language or the size of text changes
        self._filming: _Still | None = None

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        """The pixels of `box`. Its size does not depend on where it is, so a moving picture stays cached."""
        (x, y, w, h), scale = box, self.scale
        return pygame.Rect(round(x * scale), round(y * scale), round(w * scale), round(h * scale))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def still(self, paint: Callable[["Canvas", *Arguments], None], *arguments: *Arguments) -> None:
        """As `paint(canvas, *arguments)`, but laid out only when the arguments change. It may not fade or clip."""
        key = paint, arguments
        # Taken out and put back, so that the first is the one unused for longest.
        blits, texts = self.stills[key] = self.stills.pop(key) if key in self.stills else self._film(paint, *arguments)
        if len(self.stills) > STILLS_KEPT:
            del self.stills[next(iter(self.stills))]
        for blit in blits:
            self.surface.blit(*blit)
        if self.record is not None:
            self.record.extend(text._replace(layer=self.layer) for text in texts)

    def _film(self, paint: Callable[["Canvas", *Arguments], None], *arguments: *Arguments) -> _Still:
        still, record = _Still([], []), self.record
        self._filming, self.record = still, None if record is None else still.texts
        paint(self, *arguments)
        self._filming, self.record = None, record
        return still

    def dim(self, colour: Colour = theme.DIM) -> None:
        """Darken everything drawn so far, which then counts as covered."""
        self.surface.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        self.layer += 1

    def image(self, picture: pygame.Surface, box: Box, opacity: float = 1) -> None:
        """Centre on `box` a picture that was rendered at the right pixel size."""
        self._blit(picture, picture.get_rect(center=self.rect(box).center), opacity)

    def shape(self, box: Box, style: Style, radius: float = theme.RADIUS, opacity: float = 1) -> None:
        """A rounded rectangle. A radius of half its height or more makes a pill or a disc."""
        rect = self.rect(box)
        if box.w <= 0 or box.h <= 0:
            return
        rect.size = max(rect.w, 1), max(rect.h, 1)
        corner = min(self.px(radius), rect.w // 2, rect.h // 2)
        margin = shapes.shadow_margin(style, self.scale)
        end = corner + margin + self.px(style.border_width) + 1
        strip = self.cache.get(shapes.rounded, min(rect.w, 2 * end + TILE), rect.h, corner, style, self.scale)
        rect.inflate_ip(2 * margin, 2 * margin)
        if strip.width == rect.w:
            self._blit(strip, rect, opacity)
            return
        end += margin
        self._blit(strip, rect, opacity, (0, 0, end, rect.h))
        for x in range(rect.x + end, rect.right - end, TILE):
            self._blit(strip, (x, rect.y), opacity, (end, 0, min(TILE, rect.right - end - x), rect.h))
        self._blit(strip, (rect.right - end, rect.y), opacity, (end + TILE, 0, end, rect.h))

    def pill(self, box: Box, style: Style, opacity: float = 1) -> None:
        self.shape(box, style, box.h, opacity)

    def bar(self, box: Box, share: float, track: Style = theme.WELL, filling: Style = theme.CHOSEN) -> None:
        """A track that is filled to that share, from the left."""
        self.pill(box, track)
        if share > 0:
            self.pill(box._replace(w=max(box.h, box.w * share)), filling)

    def fill(self, box: Box, colour: Colour) -> None:
        """A plain rectangle, at least a pixel thick: a rule, a bar, a caret."""
        self.shape(box, Style(colour), radius=0)

    def ring(self, box: Box, colour: Colour, thickness: float, share: float = 1) -> None:
        """That share of a circle, clockwise from the top."""
        if share > 0:
            degrees = 2 * round(share * 180)
            self.image(self.cache.get(shapes.ring, self.px(box.w), thickness * self.scale, degrees, colour), box)

    def lines(self, points: Sequence[Point], colour: Colour, thickness: float = 2) -> None:
        for start, end in pairwise((x * self.scale, y * self.scale) for x, y in points):
            pygame.draw.aaline(self.surface, colour, start, end, max(1, self.px(thickness)))

    def icon(self, name: str, box: Box, colour: Colour = theme.TEXT) -> None:
        """One of `icons.PATHS`, as large as fits."""
        self.image(self.cache.get(icons.render, name, self.px(min(box.w, box.h)), colour), box)

    def text(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        align: Align = "centre",
        bold: bool = False,
        ellipsis: bool = False,
        opacity: float = 1,
    ) -> None:
        """One line, shrunk to fit `box`. Pass `ellipsis` for what players wrote, which is cut short instead."""
        pixels = max(1, min(self._font_size(size), self.px(box.h)))
        smallest = pixels if ellipsis else min(pixels, self._smallest(size))
        shown, pixels = typeset.fit(text, pixels, smallest, bold, self.px(box.w))
        self._line(shown, box, pixels, colour, align, bold, opacity, clipped=shown != text and not ellipsis)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        ellipsis: bool = False,
    ) -> float:
        """Wrapped text from the top of `box`, shrunk until it fits. Returns the height used."""
        for pixels in range(self._font_size(size), self._smallest(size) - 1, -1):
            lines = typeset.wrap(text, pixels, bold, self.px(box.w))
            spacing = pixels * theme.LINE_SPACING / self.scale
            room = max(1, int(box.h / spacing + 0.01))
            if len(lines) <= room:
                break
        cut = len(lines) > room
        if cut:
            last, _ = typeset.fit(lines[room - 1] + typeset.ELLIPSIS, pixels, pixels, bold, self.px(box.w))
            lines = (*lines[: room - 1], last)
        for number, line in enumerate(lines):
            place = Box(box.x, box.y + number * spacing, box.w, spacing)
            self._line(line, place, pixels, colour, align, bold, 1, clipped=cut and not ellipsis)
        return len(lines) * spacing

    def text_width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return typeset.width(text, self._font_size(size), bold) / self.scale

    def paragraph_height(self, text: str, width: float, size: float = theme.BODY, bold: bool = False) -> float:
        pixels = self._font_size(size)
        return len(typeset.wrap(text, pixels, bold, self.px(width))) * pixels * theme.LINE_SPACING / self.scale

    def _font_size(self, size: float) -> int:
        return max(1, self.px(size * (theme.LARGE_TEXT_FACTOR if self.large_text else 1)))

    def _smallest(self, size: float) -> int:
        return max(1, self.px(size * theme.SMALLEST_SHRINK))

    def _line(
        self, text: str, box: Box, pixels: int, colour: Colour, align: Align, bold: bool, opacity: float, clipped: bool
    ) -> None:
        rect = self.rect(box)
        if not text or not rect.inflate(0, pixels).colliderect(self.surface.get_clip()):
            return
        picture = self.cache.get(typeset.render, text, pixels, bold, colour)
        place = picture.get_rect(x=rect.x + round((rect.w - picture.width) * ALIGNMENT[align]))
        place.y = rect.y + (rect.h - picture.height) // 2
        self._blit(picture, place, opacity)
        if self.record is not None and (seen := place.inflate(0, pixels - place.h).clip(self.surface.get_clip())):
            where = Box(*(side / self.scale for side in seen))
            self.record.append(DrawnText(text, where, clipped, typeset.missing_glyphs(text), self.layer))

    def _blit(self, picture: pygame.Surface, place: Place, opacity: float, part: Part | None = None) -> None:
        if self._filming:
            self._filming.blits.append((picture, place, part))
        elif opacity >= 1:
            self.surface.blit(picture, place, part)
        elif opacity > 0:
            picture.set_alpha(round(255 * opacity))
            self.surface.blit(picture, place, part)
            picture.set_alpha(255)
