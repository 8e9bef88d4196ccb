"""The menu at the table. A game on one screen stands still while it is open."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ddz.net.messages import Pause, RoomState
from ddz.referee.game import Game
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Confirm, Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.scenes.rulebook import RuleBookScene
from ddz.ui.scenes.settings import SettingsScene
from ddz.ui.widgets import Button, Drawing, Widget, column
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App
    from ddz.ui.link import Link

CONTROLS = (
    (N_("Click or drag"), N_("Pick cards")),
    ("3–9  0  J Q K A 2  B R", N_("Pick by rank")),
    ("←  →  ↑", N_("Pick with the arrows")),
    (N_("Enter or right click"), N_("Play the picked cards")),
    (N_("Space"), N_("Pass")),
    ("H", N_("Hint")),
    ("Esc", N_("Put the cards back")),
)


class TableMenu(Dialog):
    size = (980, 520)

    def __init__(self, app: "App", link: "Link", game: Game, state: RoomState) -> None:
        super().__init__(app)
        self._link, self._game, self._pauses = link, game, state.room.private

    def on_enter(self) -> None:
        if self._pauses:
            self._link.send(Pause(True))

    def back(self) -> None:
        if self._pauses:
            self._link.send(Pause(False))
        self.close()

    def title(self) -> str:
        return _("Paused") if self._pauses else _("Menu")

    def content(self, box: Box) -> Iterator[Widget]:
        app = self.app
        choices, controls = box.split_left(320, gap=theme.PADDING)
        buttons = [
            Button(_("Back to the game"), self.back, "primary", icon="play", default=True),
            Button(_("Rule book"), lambda: app.push(RuleBookScene(app, self._game)), icon="book"),
            Button(_("Settings"), lambda: app.push(SettingsScene(app)), icon="settings"),
            Button(_("Leave the table"), self._leave, "quiet", icon="home"),
        ]
        yield from column(choices.inset(0, 20), buttons, gap=30)
        yield Drawing(_draw_controls).at(controls)

    def _leave(self) -> None:
        state = self._link.state
        if state and state.mine and state.room.playing and not state.room.private:
            warning = _("The computer will finish this deal for you, and its score will count.")
            self.app.push(Confirm(self.app, _("Leave the table?"), warning, _("Leave"), self._link.leave, danger=True))
        else:
            self._link.leave()


def _draw_controls(canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.WELL)
    for (keys, meaning), line in zip(CONTROLS, box.inset(theme.MARGIN, theme.GAP).rows(len(CONTROLS)), strict=True):
        left, right = line.columns(2, gap=theme.GAP)
        canvas.text(_(keys), left, theme.SMALL, theme.GOLD, align="left")
        canvas.text(_(meaning), right, theme.SMALL, align="left")
