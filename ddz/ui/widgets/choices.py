"""Widgets that set a value. Each takes the present value and a function to call with the new one."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, clamp, mix
from ddz.ui.keys import Key
from ddz.ui.widgets.base import Look, Pill
from ddz.ui.widgets.buttons import Pressable

Value = TypeVar("Value")


class Toggle(Pressable, Pill):
    """A switch at the right of its box. The knob's side and its tick tell the state, as well as the colour."""

    def __init__(self, on: bool, change: Callable[[bool], object]) -> None:
        super().__init__("", lambda: change(not on))
        self.on = on

    @property
    def outline(self) -> Box:
        return self.box.split_right(80)[0].centred(80, 42)

    def draw(self, canvas: Canvas, look: Look) -> None:
        track = self.outline
        canvas.pill(track, theme.DISABLED if not self.enabled else theme.CHOSEN if self.on else theme.WELL)
        self.highlight(canvas, look)
        knob = (track.split_right if self.on else track.split_left)(track.h)[0].inset(5)
        canvas.pill(knob, theme.KNOB, opacity=1 if self.enabled else 0.5)
        if self.on:
            canvas.icon("check", knob.inset(6), theme.TEXT_ON_GOLD)


class Choice(Pill, Generic[Value]):
    """One of `options`, which maps each value to its label."""

    def __init__(self, options: Mapping[Value, str], value: Value, change: Callable[[Value], object]) -> None:
        self.options, self.value, self.change = options, value, change

    def on_key(self, key: Key) -> bool:
        if not key.sideways and key.character != " ":
            return False
        self._step(key.sideways or 1)
        return True

    def _step(self, steps: int) -> None:
        if values := list(self.options):
            self.change(values[(values.index(self.value) + steps) % len(values) if self.value in values else 0])


class Segmented(Choice[Value]):
    """A few options side by side."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.pill(self.box, theme.WELL)
        for value, cell in self._cells().items():
            ink = theme.TEXT_SOFT if self.enabled else theme.TEXT_FAINT
            if value == self.value:
                canvas.pill(cell, theme.CHOSEN if self.enabled else theme.DISABLED)
                ink = theme.TEXT_ON_GOLD if self.enabled else theme.TEXT
            elif look.pointer and cell.holds(look.pointer):
                canvas.pill(cell, theme.HOVER)
            canvas.text(self.options[value], cell.inset(8, 2), theme.CONTROL_TEXT, ink, bold=value == self.value)

    def on_click(self, point: Point) -> None:
        for value, cell in self._cells().items():
            if cell.inset(0, -4).holds(point):
                self.change(value)

    def _cells(self) -> dict[Value, Box]:
        # Longer labels get more room. UTF-8 makes a Chinese character count for more than a letter.
        weights = [8 + len(label.encode()) for label in self.options.values()]
        return dict(zip(self.options, self.box.inset(4).columns(weights), strict=True))


class Tabs(Segmented[Value]):
    """Headings, of which the chosen one is underlined."""

    @property
    def radius(self) -> float:
        return theme.RADIUS

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.fill(self.box.split_bottom(1.5)[0], theme.LINE)
        for value, cell in self._cells().items():
            chosen = value == self.value
            if look.pointer and cell.holds(look.pointer):
                canvas.shape(cell, theme.HOVER)
            ink = theme.GOLD if chosen else theme.TEXT_SOFT
            canvas.text(self.options[value], cell.inset(8, 0), theme.LARGE - 2, ink, bold=chosen)
            if chosen:
                canvas.pill(Box(cell.x, self.box.bottom - 4, cell.w, 4).inset(cell.w * 0.15, 0), theme.CHOSEN)


class Stepper(Choice[Value]):
    """One option at a time between two arrows, for longer lists."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.pill(self.box, theme.WELL)
        side = self.box.h
        for name, end in ("left", self.box.split_left(side)[0]), ("right", self.box.split_right(side)[0]):
            if look.pointer and self._direction(look.pointer) == self._direction(end.centre):
                canvas.pill(end.inset(4), theme.HOVER)
            canvas.icon(name, end.inset(side * 0.28), theme.GOLD if self.enabled else theme.TEXT_FAINT)
        ink = theme.TEXT if self.enabled else theme.TEXT_FAINT
        canvas.text(self.options.get(self.value, ""), self.box.inset(side, 4), theme.CONTROL_TEXT, ink)

    def on_click(self, point: Point) -> None:
        self._step(self._direction(point))

    def _direction(self, point: Point) -> int:
        return -1 if point[0] < self.box.x + self.box.w / 3 else 1


class Slider(Pill):
    """A number from 0 to `top`, in multiples of `step`."""

    KNOB = 30

    def __init__(self, value: float, change: Callable[[float], object], top: float = 1, step: float = 0.05) -> None:
        self.value, self.change, self.top, self.step = value, change, top, step

    def draw(self, canvas: Canvas, look: Look) -> None:
        track = self._track()
        x = mix(track.x, track.right, self.value / self.top if self.top else 0)
        canvas.pill(track, theme.WELL)
        canvas.pill(track._replace(w=x - track.x), theme.CHOSEN if self.enabled else theme.DISABLED)
        side = self.KNOB + (4 if look.pointer or look.pressed else 0)
        canvas.pill(Box.around((x, track.centre[1]), side, side), theme.KNOB)

    def on_press(self, point: Point) -> None:
        self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        track = self._track()
        self._set((point[0] - track.x) / track.w * self.top)

    def on_key(self, key: Key) -> bool:
        if key.sideways:
            self._set(self.value + key.sideways * self.step)
        return bool(key.sideways)

    def _track(self) -> Box:
        return self.box.centred(self.box.w - self.KNOB - 4, 10)

    def _set(self, value: float) -> None:
        value = clamp(round(round(value / self.step) * self.step, 6), 0, self.top)
        if value != self.value:
            self.change(value)
