"""The puzzles of each game, by grade, with what the profile has solved."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from ddz.ai.puzzles import GRADES, Puzzle, puzzles_of
from ddz.games import DEFAULT_GAME, GAMES
from ddz.store.profiles import Profile
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.portraits import name_card
from ddz.ui.scenes.puzzles.progress import Progress
from ddz.ui.scenes.puzzles.table import PuzzleScene
from ddz.ui.widgets import Button, Drawing, Label, Tile, Widget

if TYPE_CHECKING:
    from ddz.ui.app import App

ACROSS = 10
SIDEBAR, GRADE_HEADER, TALLEST_TILE, TILE_GAP = 370, 44, 132, 10


class PuzzleListScene(Page):
    def __init__(self, app: "App", profile: Profile) -> None:
        super().__init__(app)
        self.progress = Progress(app, profile)
        self.game = app.settings.last_game if app.settings.last_game in GAMES else DEFAULT_GAME

    def title(self) -> str:
        return _("Endgame puzzles")

    def content(self, box: Box) -> Iterator[Widget]:
        sidebar, grid = box.split_left(SIDEBAR, gap=theme.PADDING)
        footer, grid = grid.split_bottom(theme.BUTTON_HEIGHT, gap=theme.GAP)
        who, sidebar = sidebar.split_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
        for name, cell in zip(GAMES, sidebar.rows(len(GAMES), theme.GAP), strict=True):
            choose = partial(setattr, self, "game", name)
            yield Tile(_(GAMES[name].title), choose, partial(self._paint_game, name), name == self.game).at(cell)
        yield Drawing(self._paint_player).at(who)
        for grade, section in enumerate(grid.rows(len(GRADES), theme.GAP)):
            yield from self._grade(grade, section)
        button, legend = footer.split_right(280, gap=theme.MARGIN)
        explanation = _("All hands are open and the computer plays perfectly. Solve without a hint for a star.")
        yield Label(explanation, theme.SMALL, theme.TEXT_SOFT).at(legend)
        if (number := self._first_unsolved) is not None:
            label = _("Solve puzzle {n}").format(n=number + 1)
            yield Button(label, partial(self._open, number), "primary", default=True).at(button)

    @property
    def _first_unsolved(self) -> int | None:
        puzzles = enumerate(puzzles_of(self.game))
        return next((number for number, puzzle in puzzles if not self.progress.is_solved(puzzle)), None)

    def _open(self, number: int) -> None:
        self.app.push(PuzzleScene(self.app, self.progress, puzzles_of(self.game), number))

    def _grade(self, grade: int, box: Box) -> Iterator[Widget]:
        numbered = {number: puzzle for number, puzzle in enumerate(puzzles_of(self.game)) if puzzle.grade == grade}
        header, body = box.split_top(GRADE_HEADER, gap=6)
        yield Drawing(partial(self._paint_grade, grade, list(numbered.values()))).at(header)
        lines = body.rows(ceil(len(numbered) / ACROSS), TILE_GAP)
        cells = [
            cell for line in lines for cell in line._replace(h=min(line.h, TALLEST_TILE)).columns(ACROSS, TILE_GAP)
        ]
        upcoming = self._first_unsolved
        for (number, puzzle), cell in zip(numbered.items(), cells, strict=False):
            label, paint = _("Puzzle {n}").format(n=number + 1), partial(self._paint_puzzle, number, puzzle)
            yield Tile(label, partial(self._open, number), paint, number == upcoming).at(cell)

    def _tally(self, puzzles: Sequence[Puzzle]) -> str:
        return f"{self.progress.count(puzzles)} / {len(puzzles)}"

    def _paint_player(self, canvas: Canvas, box: Box) -> None:
        everything, profile = [puzzle for name in GAMES for puzzle in puzzles_of(name)], self.progress.profile
        note = _("Solved: {solved} · Stars: {stars}").format(
            solved=self.progress.count(everything), stars=sum(map(self.progress.is_starred, everything))
        )
        name_card(canvas, box, profile.avatar, profile.name, note)

    def _paint_game(self, name: str, canvas: Canvas, box: Box) -> None:
        puzzles = puzzles_of(name)
        emblem, words = box.centred(box.w - 40, 100).split_left(100, gap=18)
        canvas.image(art.picture(f"game-{name}", canvas.px(emblem.h)), emblem)
        title, tally, bar = words.rows((44, 34, 10), gap=4)
        ink = theme.GOLD if name == self.game else theme.TEXT
        canvas.text(_(GAMES[name].title), title, theme.LARGE, ink, align="left", bold=True)
        canvas.text(self._tally(puzzles), tally, theme.SMALL, theme.TEXT_SOFT, align="left")
        canvas.bar(bar, self.progress.count(puzzles) / len(puzzles))

    def _paint_grade(self, grade: int, puzzles: Sequence[Puzzle], canvas: Canvas, box: Box) -> None:
        pips, rest = box.split_left(56, gap=10)
        for number, pip in enumerate(pips.columns(len(GRADES))):
            canvas.pill(pip.centred(13, 13), theme.CHOSEN if number <= grade else theme.THUMB)
        tally, name = rest.split_right(160)
        canvas.text(_(GRADES[grade]), name, theme.LARGE, align="left", bold=True)
        canvas.text(self._tally(puzzles), tally, theme.CONTROL_TEXT, theme.TEXT_SOFT, align="right")

    def _paint_puzzle(self, number: int, puzzle: Puzzle, canvas: Canvas, box: Box) -> None:
        if not self.progress.is_solved(puzzle):
            canvas.text(str(number + 1), box.inset(6), theme.LARGE, bold=True)
            return
        starred = self.progress.is_starred(puzzle)
        style, ink = (theme.CHOSEN, theme.TEXT_ON_GOLD) if starred else (theme.BADGE, theme.TEXT)
        canvas.shape(box.inset(2), style, theme.RADIUS - 2)
        figure, mark = box.centred(box.w - 12, 62).rows((3, 2))
        canvas.text(str(number + 1), figure, theme.LARGE, ink, bold=True)
        canvas.icon("star" if starred else "check", mark, ink)
