"""Widgets that only show something."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from ddz.ui import theme
from ddz.ui.canvas import Align, Canvas
from ddz.ui.geometry import Box
from ddz.ui.widgets.base import Look, Widget


@dataclass(eq=False)
class Label(Widget):
    """One line. Pass `ellipsis` for what players wrote."""

    interactive = False
    text: str
    size: float = theme.BODY
    colour: theme.Colour = theme.TEXT
    _: KW_ONLY
    align: Align = "left"
    bold: bool = False
    ellipsis: bool = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        self._writer(canvas)(
            self.text, self.box, self.size, self.colour, align=self.align, bold=self.bold, ellipsis=self.ellipsis
        )

    def _writer(self, canvas: Canvas) -> Callable[..., object]:
        return canvas.text


class Paragraph(Label):
    """Wrapped text."""

    def _writer(self, canvas: Canvas) -> Callable[..., object]:
        return canvas.paragraph


@dataclass(eq=False)
class Panel(Widget):
    interactive = False
    style: theme.Style = theme.PANEL
    corner: float = theme.PANEL_RADIUS

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.shape(self.box, self.style, self.corner)


@dataclass(eq=False)
class Drawing(Widget):
    """Whatever `paint(canvas, box)` draws, in its place among the other widgets."""

    interactive = False
    paint: Callable[[Canvas, Box], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        self.paint(canvas, self.box)
