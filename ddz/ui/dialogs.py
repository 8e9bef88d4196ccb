"""Frames for scenes: a modal `Dialog`, a full-window `Page`, and ready-made `Message` and `Confirm`."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.scene import Scene
from ddz.ui.widgets import Button, IconButton, Label, Panel, Paragraph, Widget, row

if TYPE_CHECKING:
    from ddz.ui.app import App

HEADER = 56


class Framed(Scene):
    """A scene with a title above its content and, perhaps, a row of buttons below."""

    def title(self) -> str:
        raise NotImplementedError

    def content(self, box: Box) -> Iterable[Widget]:
        raise NotImplementedError

    def buttons(self) -> list[Widget]:
        return []

    def _body(self, box: Box) -> Iterator[Widget]:
        buttons = self.buttons()
        footer, above = box.split_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
        yield from self.content(above if buttons else box)
        yield from row(footer, buttons, width=theme.BUTTON_WIDTH)


class Dialog(Framed):
    """A panel above the dimmed scene. Set `size`, and write `title`, `content` and `buttons`."""

    overlay = True
    size: tuple[float, float] = (800, 500)

    def build(self, area: Box) -> Iterator[Widget]:
        panel = area.centred(*self.size)
        header, body = panel.inset(theme.PADDING, 30).split_top(HEADER, gap=theme.GAP)
        yield Panel().at(panel)
        yield Label(self.title(), theme.HEADING, theme.GOLD, align="centre", bold=True).at(header.inset(70, 0))
        yield from self._body(body)
        yield IconButton("close", _("Close"), self.back).at(header.split_right(HEADER)[0].moved(12, -2).inset(2))


class Page(Framed):
    """A whole window on the felt, with a way back. Write `title`, `content` and `buttons`."""

    header_reserve: float = 0  # what the title leaves free on its right

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.dim(theme.SHADE)

    def build(self, area: Box) -> Iterator[Widget]:
        header, body = area.inset(theme.PADDING, theme.MARGIN).split_top(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
        corner, heading = header.split_right(self.header_reserve)[1].split_left(header.h, gap=theme.MARGIN)
        yield Label(self.title(), theme.HEADING, theme.GOLD, bold=True, ellipsis=True).at(heading)
        yield from self._body(body)
        yield IconButton("back", _("Back"), self.back).at(corner)


class Message(Dialog):
    """Tells something. `then` is called however it is dismissed."""

    def __init__(self, app: "App", title: str, text: str, then: Callable[[], object] | None = None) -> None:
        super().__init__(app)
        self._title, self._text, self._then = title, text, then
        width = 760
        self.size = width, 250 + min(app.canvas.paragraph_height(text, width - 2 * theme.PADDING), 500)

    def title(self) -> str:
        return self._title

    def content(self, box: Box) -> Iterator[Widget]:
        yield Paragraph(self._text, align="centre").at(box.inset(0, 12))

    def buttons(self) -> list[Widget]:
        return [Button(_("OK"), self.back, "primary", default=True)]

    def back(self) -> None:
        self.close()
        if self._then:
            self._then()


class Confirm(Message):
    """Asks before `action`. With `danger` the button is red, and Enter alone does not press it."""

    def __init__(
        self, app: "App", title: str, text: str, verb: str, action: Callable[[], object], danger: bool = False
    ) -> None:
        super().__init__(app, title, text)
        self._verb, self._action, self._danger = verb, action, danger

    def buttons(self) -> list[Widget]:
        return [
            Button(_("Cancel"), self.back, "quiet", default=self._danger),
            Button(self._verb, self._agree, "danger" if self._danger else "primary", default=not self._danger),
        ]

    def _agree(self) -> None:
        self.close()
        self._action()
