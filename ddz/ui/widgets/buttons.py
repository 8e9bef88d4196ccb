"""Widgets that do one thing when pressed."""

from collections.abc import Callable
from typing import Literal

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.keys import Key
from ddz.ui.widgets.base import Look, Widget

Kind = Literal["primary", "accent", "danger", "quiet", "plate"]
KINDS: dict[Kind, tuple[theme.Style, theme.Colour]] = {
    "primary": (theme.PRIMARY, theme.TEXT_ON_GOLD),
    "accent": (theme.ACCENT, theme.TEXT),
    "danger": (theme.DANGER, theme.TEXT),
    "quiet": (theme.QUIET, theme.TEXT),
    "plate": (theme.GLASS, theme.TEXT),
}


class Pressable(Widget):
    def __init__(self, label: str, action: Callable[[], object]) -> None:
        self.label, self.action = label, action

    def on_click(self, point: Point) -> None:
        self.action()

    def on_key(self, key: Key) -> bool:
        if key.activates:
            self.action()
        return key.activates


class Button(Pressable):
    """A pill, or as a "plate" a rounded square like those in the table's corners."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        kind: Kind = "accent",
        *,
        icon: str | None = None,
        default: bool = False,
        enabled: bool = True,
        size: float | None = None,
    ) -> None:
        super().__init__(label, action)
        self.kind, self.icon, self.default, self.enabled, self.size = kind, icon, default, enabled, size

    @property
    def radius(self) -> float:
        return theme.RADIUS if self.kind == "plate" else self.box.h / 2

    def draw(self, canvas: Canvas, look: Look) -> None:
        style, ink = KINDS[self.kind]
        if not self.enabled:
            style, ink = style if self.kind == "plate" else theme.DISABLED, theme.TEXT_FAINT
        canvas.shape(self.box, style, self.radius)
        self.highlight(canvas, look)
        self._draw_face(canvas, self.box.moved(0, 1.5 if look.pressed else 0), ink)

    def _draw_face(self, canvas: Canvas, box: Box, ink: theme.Colour) -> None:
        size = self.size or (theme.BODY if self.kind == "plate" else box.h * 0.44)
        box = box.inset(self.radius * 0.55, 4)
        if self.icon:
            side, gap = size * 1.1, size * 0.4
            width = min(box.w, side + gap + canvas.text_width(self.label, size, bold=True))
            mark, box = box.centred(width, box.h).split_left(side, gap)
            canvas.icon(self.icon, mark, ink)
        canvas.text(self.label, box, size, ink, bold=True)


class IconButton(Button):
    """Shows an icon alone, and its label as a tip."""

    def __init__(
        self, icon: str, label: str, action: Callable[[], object], kind: Kind = "plate", *, enabled: bool = True
    ) -> None:
        super().__init__(label, action, kind, icon=icon, enabled=enabled)
        self.tip = label

    def _draw_face(self, canvas: Canvas, box: Box, ink: theme.Colour) -> None:
        if self.icon:
            canvas.icon(self.icon, box.inset(min(box.w, box.h) * 0.24), ink)


class Tile(Pressable):
    """A button whose face `paint(canvas, box)` draws: a game to choose, an avatar, a puzzle."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        paint: Callable[[Canvas, Box], object],
        chosen: bool = False,
        style: theme.Style = theme.GLASS,
    ) -> None:
        super().__init__(label, action)
        self.paint, self.chosen, self.style = paint, chosen, style

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.shape(self.box, theme.CHOSEN_TILE if self.chosen else self.style)
        self.highlight(canvas, look)
        self.paint(canvas, self.box)
