"""Asks which seat to take, and against whom, before playing on from a position."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ddz.ai.players import LEVELS
from ddz.net.messages import Rules, Sitter
from ddz.referee.record import Record
from ddz.referee.view import View
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, ngettext
from ddz.ui.scenes.new_game.draft import DEFAULT_LEVEL
from ddz.ui.table.seats import Player, draw_avatar
from ddz.ui.widgets import Button, Label, Segmented, Tile, Widget, form, row

if TYPE_CHECKING:
    from ddz.ui.app import App


def start_practice(app: "App", record: Record, seat: int, level: str) -> None:
    """Go on from where `record` ends, against computer players of that level."""
    sitters = [Sitter(level=level)] * len(record.setup.hands)
    sitters[seat] = Sitter(app.session.profile.id)
    app.session.play(Rules(record.game, record.options, pace=app.settings.pace), sitters, start_from=record)


class TakeOverDialog(Dialog):
    size = 940, 620

    def __init__(self, app: "App", record: Record, view: View, players: Sequence[Player], level: str | None) -> None:
        """`view` is the position at the end of `record`. Its seat, and `level` if it is one, are offered first."""
        super().__init__(app)
        self._record, self._view, self._players = record, view, players
        self.seat = view.seat or 0
        self.level = level if level in LEVELS else DEFAULT_LEVEL

    def title(self) -> str:
        return _("Play from here")

    def content(self, box: Box) -> Iterator[Widget]:
        question, seats, level, note = box.rows((36, 210, theme.CONTROL_HEIGHT, 30), theme.GAP)
        yield Label(_("Which seat will you take?"), align="centre").at(question)
        tiles = [
            Tile(player.name, partial(setattr, self, "seat", seat), partial(self._draw_seat, seat), seat == self.seat)
            for seat, player in enumerate(self._players)
        ]
        yield from row(seats, tiles, width=230)
        levels = Segmented(
            {name: _(label) for name, label in LEVELS.items()}, self.level, partial(setattr, self, "level")
        )
        yield from form(level.inset(60, 0), [(_("The others play at"), levels)], label_share=0.32)
        practice = _("This is practice: it does not count in your statistics.")
        yield Label(practice, theme.SMALL, theme.TEXT_SOFT, align="centre").at(note)

    def buttons(self) -> list[Widget]:
        return [Button(_("Cancel"), self.back, "quiet"), Button(_("Start"), self._start, "primary", default=True)]

    def _start(self) -> None:
        self.close()
        start_practice(self.app, self._record, self.seat, self.level)

    def _draw_seat(self, seat: int, canvas: Canvas, box: Box) -> None:
        seen = self._view.seats[seat]
        picture, words = box.inset(10, 18).split_top(100, 10)
        name, holding = words.rows(2)
        cards = ngettext("{n} card", "{n} cards", seen.left).format(n=seen.left)
        draw_avatar(canvas, self._players[seat], picture.centred(picture.h, picture.h), lit=seat == self.seat)
        canvas.text(self._players[seat].name, name, theme.CONTROL_TEXT, bold=True, ellipsis=True)
        canvas.text(f"{_(seen.role.label)} · {cards}" if seen.role else cards, holding, theme.SMALL, theme.TEXT_SOFT)
