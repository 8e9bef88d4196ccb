"""A scene's widgets, and which of them has the focus, lies under the mouse or is being pressed."""

from collections.abc import Callable, Iterable

import pygame

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, clamp
from ddz.ui.keys import ARROWS, Key
from ddz.ui.widgets.base import Look, Widget

OFF_SCREEN = (-1.0, -1.0)


class Controls:
    def __init__(self, click_sound: Callable[[], object]) -> None:
        self.widgets: list[Widget] = []
        self.focus: Widget | None = None
        self.pressed: Widget | None = None
        self.pointer: Point = OFF_SCREEN
        self._click_sound = click_sound

    def replace(self, widgets: Iterable[Widget]) -> None:
        """Take newly built widgets, and hand the focus and the press on to their counterparts."""
        old, self.widgets = self.widgets, list(widgets)
        self.pressed = self._counterpart(self.pressed, old)
        focus = self._counterpart(self.focus, old)
        if focus is None and self.focus in old and len(old) == len(self.widgets):
            focus = self.widgets[old.index(self.focus)]  # its label changed, as with the language
        self.focus = focus if focus and focus.active else None

    def let_go(self) -> None:
        self.pressed, self.pointer = None, OFF_SCREEN

    def under_pointer(self) -> Widget | None:
        return next((w for w in reversed(self.widgets) if w.interactive and w.box.holds(self.pointer)), None)

    def press(self) -> bool:
        widget = self.under_pointer()
        self.pressed = widget if widget and widget.enabled else None
        self.focus = self.pressed if self.pressed and self.pressed.keeps_focus else None
        if self.pressed:
            self.pressed.on_press(self.pointer)
        return widget is not None

    def release(self) -> None:
        widget, self.pressed = self.pressed, None
        if widget and widget.enabled and widget.box.holds(self.pointer):
            self._sound(widget)
            widget.on_click(self.pointer)

    def offer_key(self, key: Key) -> bool:
        """Give the focused widget its chance."""
        widget = self.focus
        if widget is None or not widget.on_key(key):
            return False
        self._sound(widget)
        return True

    def navigate(self, key: Key) -> None:
        """Tab and the arrows move the focus, and Enter presses the default button."""
        stops = [widget for widget in self.widgets if widget.active]
        default = next((widget for widget in stops if widget.default), None)
        if key.code == pygame.K_RETURN and default:
            self._sound(default)
            default.on_key(key)
        elif not stops or (key.code != pygame.K_TAB and key.code not in ARROWS):
            return
        elif self.focus is None:
            self.focus = default if default and key.code in ARROWS else stops[-1 if key.shift else 0]
        elif key.code == pygame.K_TAB:
            self.focus = stops[(stops.index(self.focus) + (-1 if key.shift else 1)) % len(stops)]
        else:
            self.focus = _nearest(self.focus, stops, *ARROWS[key.code])

    def draw(self, canvas: Canvas) -> None:
        hovered = self.under_pointer()
        for widget in self.widgets:
            pointer = self.pointer if widget is hovered and widget.enabled else None
            widget.draw(canvas, Look(widget is self.focus, widget is self.pressed, pointer))
        if (pointed := hovered or self.focus) and pointed.tip:
            _draw_tip(canvas, pointed)
        if self.focus:
            canvas.shape(self.focus.outline.inset(-6), theme.FOCUS_RING, self.focus.radius + 6)

    def _sound(self, widget: Widget) -> None:
        if not widget.keeps_focus:
            self._click_sound()

    def _counterpart(self, widget: Widget | None, old: list[Widget]) -> Widget | None:
        if widget is None or widget in self.widgets:
            return widget
        before, after = (
            [w for w in group if type(w) is type(widget) and w.label == widget.label] for group in (old, self.widgets)
        )
        return dict(zip(before, after, strict=False)).get(widget)


def _draw_tip(canvas: Canvas, widget: Widget) -> None:
    width, height = canvas.text_width(widget.tip, theme.SMALL) + 2 * theme.GAP, 38
    x = clamp(widget.box.centre[0] - width / 2, 4, canvas.area.w - width - 4)
    below = widget.box.bottom + 10
    box = Box(x, below if below + height < canvas.area.h else widget.box.y - 10 - height, width, height)
    canvas.layer += 1
    canvas.pill(box, theme.TOAST)
    canvas.text(widget.tip, box, theme.SMALL)


def _nearest(start: Widget, stops: list[Widget], dx: int, dy: int) -> Widget:
    """The closest widget in that direction, favouring those in line with `start`."""
    here = start.box
    costs = {}
    for widget in stops:
        there = widget.box
        ahead = (there.centre[0] - here.centre[0]) * dx + (there.centre[1] - here.centre[1]) * dy
        gap_x, gap_y = (
            max(there.x - here.right, here.x - there.right),
            max(there.y - here.bottom, here.y - there.bottom),
        )
        along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if ahead > 0 and along > -1:
            costs[widget] = ahead + 4 * max(aside, 0)
    return min(costs, key=costs.__getitem__, default=start)
