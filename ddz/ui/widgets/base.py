"""What all widgets share."""

from typing import NamedTuple, Self

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.keys import Key


class Look(NamedTuple):
    focused: bool
    pressed: bool
    pointer: Point | None  # where the mouse is, if over this widget


class Widget:
    box = Box(0, 0, 0, 0)
    label = ""  # names the widget from one build to the next, and to tests
    tip = ""  # shown beside it under the mouse or the focus
    enabled = True
    interactive = True
    default = False  # Enter presses it when the focus has no use for the key
    keeps_focus = False  # a click focuses it
    takes_text = False

    def at(self, box: Box) -> Self:
        self.box = box
        return self

    def enabled_if(self, condition: bool) -> Self:
        self.enabled = condition
        return self

    @property
    def active(self) -> bool:
        return self.interactive and self.enabled

    @property
    def outline(self) -> Box:
        """What the focus ring goes around."""
        return self.box

    @property
    def radius(self) -> float:
        return theme.RADIUS

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def highlight(self, canvas: Canvas, look: Look) -> None:
        if look.pointer:
            canvas.shape(self.outline, theme.PRESS if look.pressed else theme.HOVER, self.radius)

    def on_key(self, key: Key) -> bool:
        """Tell whether the key was used."""
        return False

    def on_text(self, text: str, final: bool) -> None:
        """Text was typed, or is being composed in an input method."""

    def on_press(self, point: Point) -> None:
        """The left button went down on the widget."""

    def on_drag(self, point: Point) -> None:
        """The mouse moved while it was down."""

    def on_click(self, point: Point) -> None:
        """The button came up, still on the widget."""

    def on_wheel(self, notches: float) -> None:
        """The wheel turned, upwards if positive."""


class Pill(Widget):
    """A widget with round ends."""

    @property
    def radius(self) -> float:
        return self.outline.h / 2
