"""The plot of points over time. Deals are evenly spaced, so that a month away leaves no gap."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import pygame

from ddz.store.statistics import Standing
from ddz.ui import theme
from ddz.ui.canvas import Align, Canvas
from ddz.ui.geometry import Box, Point, clamp, mix
from ddz.ui.i18n import _, signed
from ddz.ui.scenes.history.wording import day_of, hour_of
from ddz.ui.widgets import Look, Widget

MOST_POINTS = 300
_AXIS_WIDTH, _AXIS_HEIGHT = 92, 34
_DATES = 5


class PointsPlot(Widget):
    """Under the mouse it names the deal and the total at that point."""

    def __init__(self, standings: Sequence[Standing]) -> None:
        self.standings = standings
        self._levels = round_levels(min(s.points for s in standings), max(s.points for s in standings))

    @property
    def active(self) -> bool:
        return False  # It follows the mouse, but has no use for the focus.

    def at(self, box: Box) -> Self:
        self._field = box.split_left(_AXIS_WIDTH)[1].split_bottom(_AXIS_HEIGHT)[1].inset(10)
        return super().at(box)

    def draw(self, canvas: Canvas, look: Look) -> None:
        field = self._field
        for level in self._levels:
            y = self._y(level)
            canvas.fill(Box(field.x, y, field.w, 1), theme.LINE if level else theme.THUMB.fill)
            label = Box(self.box.x, y - 13, _AXIS_WIDTH - 4, 26)
            canvas.text(signed(level), label, theme.SMALL - 2, theme.TEXT_SOFT, align="right")
        self._draw_dates(canvas)
        points = [self._place(standing) for standing in self.standings]
        pixels = tuple((canvas.px(x - field.x), canvas.px(y - field.y)) for x, y in points)
        canvas.image(canvas.cache.get(_wash, pixels, canvas.rect(field).size, canvas.px(self._y(0) - field.y)), field)
        canvas.lines(points, theme.GOLD, 2.5)
        canvas.pill(Box.around(points[-1], 12, 12), theme.CHOSEN)
        if look.pointer:
            x = look.pointer[0]
            self._draw_reading(canvas, min(self.standings[1:], key=lambda standing: abs(self._place(standing)[0] - x)))

    def _y(self, points: int) -> float:
        low, high = self._levels[0], self._levels[-1]
        return mix(self._field.bottom, self._field.y, (points - low) / (high - low))

    def _place(self, standing: Standing) -> Point:
        field = self._field
        return mix(field.x, field.right, standing.deals / self.standings[-1].deals), self._y(standing.points)

    def _draw_dates(self, canvas: Canvas) -> None:
        last = len(self.standings) - 1
        marks = [self.standings[index] for index in sorted({round(last * n / (_DATES - 1)) for n in range(_DATES)})]
        days = [day_of(mark.time) for mark in marks]
        labels = (
            days if len(set(days)) > 2 else [f"{day} {hour_of(m.time)}" for day, m in zip(days, marks, strict=True)]
        )
        for mark, (before, label) in zip(marks, pairwise(["", *labels]), strict=True):
            if label != before:
                box = Box.around((self._place(mark)[0], self.box.bottom - 14), 190, 26)
                nudge = clamp(box.x, self._field.x, self._field.right - box.w) - box.x
                align: Align = "left" if nudge > 0 else "right" if nudge < 0 else "centre"
                canvas.text(label, box.moved(nudge, 0), theme.SMALL - 2, theme.TEXT_SOFT, align=align)

    def _draw_reading(self, canvas: Canvas, standing: Standing) -> None:
        field, (x, y) = self._field, self._place(standing)
        canvas.fill(Box(x, field.y, 1, field.h), theme.THUMB.fill)
        canvas.pill(Box.around((x, y), 14, 14), theme.KNOB)
        text = _("{day}, deal {number}: {points}").format(
            day=day_of(standing.time), number=f"{standing.deals:,}", points=signed(standing.points)
        )
        width = canvas.text_width(text, theme.SMALL) + 2 * theme.GAP
        tip = Box(clamp(x - width / 2, field.x, field.right - width), y - 54, width, 38)
        canvas.layer += 1
        canvas.pill(tip, theme.TOAST)
        canvas.text(text, tip, theme.SMALL)


def round_levels(low: int, high: int) -> range:
    """A few round numbers that span `low` to `high`."""
    rough = max(1, (high - low) / 4)
    magnitude = 10 ** int(math.log10(rough))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= rough)
    return range(low // step * step, max(high, low + 1) + step, step)


def _wash(line: tuple[tuple[int, int], ...], size: tuple[int, int], zero: int) -> pygame.Surface:
    """The area between the line and zero, fading towards zero: green above it and red below."""
    width, height = size
    shades = pygame.Surface((1, height), pygame.SRCALPHA)
    for y in range(height):
        colour = theme.GOOD if y < zero else theme.DANGER.fill
        shades.set_at((0, y), (*colour[:3], 24 + 120 * abs(y - zero) // max(zero, height - zero)))
    area = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.polygon(area, "white", [(0, zero), *line, (width, zero)])
    area.blit(pygame.transform.scale(shades, size), special_flags=pygame.BLEND_RGBA_MULT)
    return area
