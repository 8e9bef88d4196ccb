"""The waiting room's chat."""

import math
from collections.abc import Iterator

from ddz.net import limits
from ddz.net.messages import Say
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.link import Link
from ddz.ui.table.chat import words_of
from ddz.ui.widgets import IconButton, Label, Panel, ScrollArea, TextField, Widget
from ddz.words import N_

NAME_HEIGHT = 30


class ChatColumn:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._log = ScrollArea(self._paint_log)
        self._line = TextField(placeholder=N_("Type a message"), limit=limits.CHAT_LENGTH, submit=self._say)
        self._line.label = "chat"
        self.show_latest()

    def show_latest(self) -> None:
        self._log.scroll_to(math.inf)

    def widgets(self, box: Box) -> Iterator[Widget]:
        heading, rest = box.inset(20).split_top(36, 8)
        entry, log = rest.split_bottom(56, 12)
        button, line = entry.split_right(entry.h, 10)
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        yield Label(_("Chat"), colour=theme.GOLD, bold=True).at(heading)
        yield self._log.enabled_if(bool(self._link.chat)).at(log)
        yield self._line.at(line)
        yield IconButton("right", _("Send"), self._say, "accent").at(button)

    def _say(self) -> None:
        if text := self._line.text.strip():
            self._link.send(Say(text))
        self._line.text = ""

    def _paint_log(self, canvas: Canvas, box: Box) -> float:
        if not self._link.chat:
            canvas.text(_("Nobody has said anything yet"), box, theme.SMALL, theme.TEXT_FAINT)
        rest = box
        for said in self._link.chat:
            name, rest = rest.split_top(NAME_HEIGHT)
            canvas.text(said.name, name, 18, theme.GOLD, align="left", ellipsis=True)
            height = canvas.paragraph(words_of(said), rest._replace(h=1000), theme.CONTROL_TEXT, ellipsis=True)
            rest = rest.moved(0, height + 8)
        return rest.y - box.y
