"""Chat at a network table: the panel to speak from, and the bubbles over the seats."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ddz.net import limits
from ddz.net.messages import Said, Say
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _
from ddz.ui.scene import Scene
from ddz.ui.table.places import SeatPlaces
from ddz.ui.widgets import Button, IconButton, Panel, ScrollArea, TextField, Widget
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App
    from ddz.ui.link import Link

PHRASES = (
    N_("Hello, glad to play with you!"),
    N_("Nicely played!"),
    N_("One moment, let me think."),
    N_("It's your turn!"),
    N_("We make a great team!"),
    N_("Sorry, my mistake."),
    N_("Luck is with me today!"),
    N_("Thanks, all. One more game?"),
)
BUBBLE_WIDTH, BUBBLE_HEIGHT = 480, 68


def words_of(said: Said) -> str:
    return said.text if said.phrase is None else _(PHRASES[said.phrase])


def draw_bubble(canvas: Canvas, place: SeatPlaces, said: Said) -> None:
    text, avatar = words_of(said), place.avatar
    width = min(canvas.text_width(text, theme.CONTROL_TEXT) + 4, BUBBLE_WIDTH)
    height = min(canvas.paragraph_height(text, width, theme.CONTROL_TEXT), BUBBLE_HEIGHT)
    x = avatar.right - 30 - width if place.side == "right" else avatar.x + 30
    below = place.side == "top"
    box = Box(x, avatar.bottom + 40 if below else avatar.y - 40 - height, width, height)
    canvas.layer += 1
    tail = avatar.centre[0], box.y - 20 if below else box.bottom + 20
    canvas.pill(Box.around(tail, 14, 14), theme.BUBBLE)
    canvas.shape(box.inset(-18, -10), theme.BUBBLE, 22)
    canvas.paragraph(text, box, theme.CONTROL_TEXT, theme.INK, ellipsis=True)


class ChatPanel(Scene):
    """Lies over a corner of the table without dimming it. A click beside it closes it."""

    overlay = True

    def __init__(self, app: "App", link: "Link", seat: int | None) -> None:
        super().__init__(app)
        self._link, self._seat = link, seat
        self._field = TextField(placeholder=N_("Type a message"), limit=limits.CHAT_LENGTH, submit=self._send_text)
        self._history = ScrollArea(self._draw_history)
        self._history.scroll_to(math.inf)
        self.controls.focus = self._field

    @property
    def _panel(self) -> Box:
        return self.app.canvas.area.inset(theme.MARGIN).split_right(760)[0].split_bottom(560)[0]

    def draw(self, canvas: Canvas) -> None:
        canvas.layer += 1

    def build(self, area: Box) -> Iterator[Widget]:
        entry, above = self._panel.inset(theme.MARGIN).split_bottom(theme.CONTROL_HEIGHT, gap=theme.GAP)
        phrases, history = above.split_bottom(216, gap=theme.GAP)
        field, send, close = entry.columns([10, 2.6, 1], gap=10)
        cells = [cell for line in phrases.rows(len(PHRASES) // 2, gap=8) for cell in line.columns(2, gap=10)]
        yield Panel().at(self._panel)
        yield Panel(theme.WELL, theme.RADIUS).at(history)
        yield self._history.at(history.inset(14, 8))
        for number, (phrase, cell) in enumerate(zip(PHRASES, cells, strict=True)):
            yield Button(_(phrase), partial(self._send, Say(phrase=number, seat=self._seat)), "quiet").at(cell)
        yield self._field.at(field)
        yield Button(_("Send"), self._send_text, "primary", enabled=bool(self._field.text.strip())).at(send)
        yield IconButton("close", _("Close"), self.close).at(close)

    def on_press(self, point: Point) -> None:
        if not self._panel.holds(point):
            self.close()

    def _send_text(self) -> None:
        if text := self._field.text.strip():
            self._send(Say(text, seat=self._seat))

    def _send(self, message: Say) -> None:
        if self._link.online:
            self._link.send(message)
            self.close()

    def _draw_history(self, canvas: Canvas, box: Box) -> float:
        if not self._link.chat:
            canvas.text(_("Nobody has said anything yet"), box, theme.SMALL, theme.TEXT_FAINT)
        names, lines = box.split_left(140, gap=12)
        y = box.y
        for said in self._link.chat:
            height = canvas.paragraph_height(words_of(said), lines.w, theme.SMALL)
            name = names._replace(y=y, h=canvas.paragraph_height("-", names.w, theme.SMALL))
            canvas.text(said.name, name, theme.SMALL, theme.GOLD, align="right", ellipsis=True)
            y += canvas.paragraph(words_of(said), lines._replace(y=y, h=height), theme.SMALL, ellipsis=True) + 4
        return y - box.y
