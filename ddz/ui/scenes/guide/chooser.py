"""Asks which game to learn."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from ddz.games import GAMES
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.scenes.guide.lessons import LESSONS
from ddz.ui.scenes.guide.table import GuideScene
from ddz.ui.widgets import Label, Tile, Widget, row


class LessonChooser(Dialog):
    size = (1240, 560)

    def title(self) -> str:
        return _("Learn a game in five minutes")

    def content(self, box: Box) -> Iterator[Widget]:
        note, shelf = box.split_top(40, gap=theme.MARGIN)
        invitation = _("Play one deal with a teacher at your side. It does not count, and you cannot lose.")
        yield Label(invitation, colour=theme.TEXT_SOFT, align="centre").at(note)
        tiles = [
            Tile(_(GAMES[name].title), partial(self._start, name), partial(_paint_game, name), style=style)
            for name, style in zip(LESSONS, cycle(theme.GAME_TILES))
        ]
        yield from row(shelf.split_bottom(10)[1], tiles)

    def _start(self, game: str) -> None:
        self.app.replace(self, GuideScene(self.app, LESSONS[game]))


def _paint_game(name: str, canvas: Canvas, box: Box) -> None:
    emblem, words = box.inset(theme.GAP, theme.MARGIN).split_top(160, gap=theme.GAP)
    title, summary = words.split_top(48, gap=6)
    canvas.image(art.picture(f"game-{name}", canvas.px(emblem.h)), emblem)
    canvas.text(_(GAMES[name].title), title, theme.LARGE + 2, theme.GOLD, bold=True)
    canvas.paragraph(_(GAMES[name].summary), summary, theme.SMALL, align="centre")
