"""Widgets whose content is taller than their box. They keep their position, so make them once."""

import math
from collections.abc import Callable

import pygame

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, clamp
from ddz.ui.keys import Key
from ddz.ui.widgets.base import Look, Widget

BAR = 22
NOTCH = 70
SHORTEST_THUMB = 44


class Scrolling(Widget):
    keeps_focus = True
    height: float = 0  # of the content
    _offset: float = 0
    _grip: float | None = None  # where on the thumb the mouse holds it

    @property
    def offset(self) -> float:
        return clamp(self._offset, 0, self._hidden)

    def scroll_to(self, offset: float) -> None:
        """Show the content from so far down. `math.inf` stays at the end as it grows."""
        self._offset = offset

    @property
    def _hidden(self) -> float:
        return max(0, self.height - self.box.h)

    def _thumb(self) -> Box:
        length = max(SHORTEST_THUMB, self.box.h**2 / self.height)
        return Box(self.box.right - 12, self.box.y + (self.box.h - length) * self.offset / self._hidden, 8, length)

    def _draw_bar(self, canvas: Canvas) -> None:
        if self._hidden:
            canvas.shape(self._thumb(), theme.THUMB)

    def on_wheel(self, notches: float) -> None:
        self.scroll_to(self.offset - notches * NOTCH)

    def on_press(self, point: Point) -> None:
        self._grip = None
        if self._hidden and point[0] >= self.box.right - BAR:
            thumb = self._thumb()
            self._grip = point[1] - thumb.y if thumb.y <= point[1] <= thumb.bottom else thumb.h / 2
            self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        if self._grip is not None and self._hidden:
            travel = max(1, self.box.h - self._thumb().h)
            self.scroll_to((point[1] - self._grip - self.box.y) / travel * self._hidden)


def _travel(key: Key, line: float, page: float) -> float:
    """How far a key moves through content: 0 if it is not such a key."""
    return {
        pygame.K_UP: -line,
        pygame.K_DOWN: line,
        pygame.K_PAGEUP: -page,
        pygame.K_PAGEDOWN: page,
        pygame.K_HOME: -math.inf,
        pygame.K_END: math.inf,
    }.get(key.code, 0)


class ScrollArea(Scrolling):
    """`paint(canvas, box)` draws the content downwards from the top of `box`, and returns its height."""

    def __init__(self, paint: Callable[[Canvas, Box], float]) -> None:
        self.paint = paint

    def draw(self, canvas: Canvas, look: Look) -> None:
        offset = self.offset
        with canvas.clipped(self.box):
            self.height = self.paint(canvas, self.box.split_right(BAR)[1].moved(0, -offset))
        canvas.unfinished |= self.offset != offset  # a new height has moved the content
        self._draw_bar(canvas)

    def on_key(self, key: Key) -> bool:
        before = self.offset
        self.scroll_to(before + _travel(key, NOTCH, self.box.h * 0.9))
        return self.offset != before


class ListView(Scrolling):
    """Rows of one height, of which only those in view are drawn, by `paint_row(canvas, box, index)`.

    A click, Enter or Space calls `activate(index)`; the arrows only move `selected`. Give the number of rows
    when placing it: `self.rooms.showing(len(rooms), _("No rooms yet")).at(box)`.
    """

    def __init__(
        self,
        paint_row: Callable[[Canvas, Box, int], object],
        activate: Callable[[int], object] | None = None,
        row_height: float = 72,
    ) -> None:
        self.paint_row, self.activate, self.row_height = paint_row, activate, row_height
        self.count = 0
        self.empty_text = ""
        self.selected: int | None = None

    def showing(self, count: int, empty_text: str = "") -> "ListView":
        self.count, self.empty_text, self.height = count, empty_text, count * self.row_height
        if self.selected is not None and self.selected >= count:
            self.selected = None
        return self

    def select(self, index: int) -> None:
        """Select a row and bring it into view."""
        self.selected = index
        top = index * self.row_height
        self.scroll_to(clamp(self.offset, top + self.row_height - self.box.h, top))

    def row_box(self, index: int) -> Box:
        top = self.box.y + index * self.row_height - self.offset
        return Box(self.box.x, top, self.box.w - (BAR if self._hidden else 0), self.row_height)

    def draw(self, canvas: Canvas, look: Look) -> None:
        if not self.count:
            canvas.text(self.empty_text, self.box.inset(theme.GAP, 0), colour=theme.TEXT_SOFT)
        first, last = (int(y // self.row_height) for y in (self.offset, self.offset + self.box.h))
        with canvas.clipped(self.box):
            for index in range(first, min(last + 1, self.count)):
                plate = self.row_box(index).inset(0, 3)
                canvas.shape(plate, theme.CHOSEN_ROW if index == self.selected else theme.GLASS)
                if look.pointer and plate.holds(look.pointer):
                    canvas.shape(plate, theme.HOVER)
                self.paint_row(canvas, plate.inset(theme.GAP, 0), index)
        self._draw_bar(canvas)

    def on_click(self, point: Point) -> None:
        index = int((point[1] - self.box.y + self.offset) // self.row_height)
        if self._grip is None and index < self.count:
            self.select(index)
            if self.activate:
                self.activate(index)

    def on_key(self, key: Key) -> bool:
        if key.activates and self.activate and self.count:
            self.selected = self.selected or 0
            self.activate(self.selected)
            return True
        travel = _travel(key, 1, self.box.h // self.row_height)
        if not travel or not self.count:
            return False
        before = self.selected
        self.select(int(clamp((-1 if before is None else before) + travel, 0, self.count - 1)))
        return self.selected != before
