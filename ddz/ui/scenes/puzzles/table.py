"""One puzzle on the board, and the dialog that ends it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import pygame

from ddz.ai.lookups import Budget, OutOfBudgetError
from ddz.ai.puzzles import GRADES, Ending, Oracle, Puzzle
from ddz.referee.record import Action
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.keys import Key
from ddz.ui.scenes.puzzles.progress import Progress
from ddz.ui.table.board_scene import BoardScene
from ddz.ui.table.seats import Player
from ddz.ui.widgets import Button, Drawing, IconButton, Paragraph, Widget

if TYPE_CHECKING:
    from ddz.ui.app import App

_Answer = TypeVar("_Answer")

#: The solver's share of one frame: about three milliseconds.
NODES_A_FRAME = 1000
TOOLS_WIDTH = 560
PAUSES = {"relaxed": 1.2, "normal": 0.7, "instant": 0.1}


class PuzzleScene(BoardScene):
    def __init__(self, app: "App", progress: Progress, puzzles: Sequence[Puzzle], number: int) -> None:
        self.puzzle = puzzles[number]
        self.ending = Ending.of(self.puzzle)
        start, profile = self.ending.position, progress.profile
        self._partners = {seat for seat, side in enumerate(start.sides) if side == start.sides[start.turn]} - {
            start.turn
        }
        players = [
            Player(_("Partner") if seat in self._partners else _("Opponent"), profile.avatar + seat - start.turn)
            for seat in range(len(start.sides))
        ]
        players[start.turn] = Player(profile.name, profile.avatar)
        super().__init__(app, self.ending.game, players)
        self._progress, self._puzzles, self._number = progress, puzzles, number
        self._budget = Budget(0)
        self._oracle = Oracle(self.game, start, self._budget)
        #: How many actions had been made before each of the player's choices.
        self._choices: list[int] = []
        self.had_hint = self._told_lost = False
        self._go_on(dealt=True)

    @property
    def is_solved(self) -> bool:
        return self.view.result is not None and self.puzzle.player in self.view.result.winners

    @property
    def has_next(self) -> bool:
        return self._number + 1 < len(self._puzzles)

    # What the player does.

    def submit(self, action: Action) -> None:
        if len(self.ending.turn.legal_rows) > 1:
            self._choices.append(len(self.ending.actions))
        self._apply(action)

    def hint(self) -> None:
        if self.view.prompt:
            self._think(self.hints, self._offer)

    def hints(self) -> list[Action]:
        return list(map(self.ending.turn.action, self._oracle.winning_rows(self.ending.position)))

    def undo(self) -> None:
        """Back to the player's last choice."""
        if self._choices:
            self._go_back(self._choices.pop())

    def restart(self) -> None:
        self._choices.clear()
        self._go_back(0)

    def next(self) -> None:
        if self.has_next:
            self.app.replace(self, PuzzleScene(self.app, self._progress, self._puzzles, self._number + 1))

    def on_key(self, key: Key) -> bool:
        if key.code in (pygame.K_u, pygame.K_BACKSPACE) or (key.command and key.code == pygame.K_z):
            self.undo()
        elif key.code == pygame.K_s:
            self.restart()
        elif key.code == pygame.K_n:
            self.next()
        else:
            return super().on_key(key)
        return True

    def _offer(self, winning: list[Action]) -> None:
        self.had_hint = True
        if winning:
            super().hint()
        else:
            self.clear()
            self._told_lost = True

    def _go_back(self, actions: int) -> None:
        self.ending = Ending.of(self.puzzle, self.ending.actions[:actions])
        self.board.hush()
        self.clear()
        self._go_on()

    # The course of the puzzle.

    def _apply(self, action: Action) -> None:
        self.ending.apply(action)
        self._go_on()

    def _go_on(self, dealt: bool = False) -> None:
        self.cancel_timers()
        self._told_lost = False
        ending, settings = self.ending, self.app.settings
        self.show(ending.view(self.puzzle.player), dealt=dealt)
        if ending.is_over:
            if self.is_solved:
                self._progress.note_solved(self.puzzle, unaided=not self.had_hint)
            self.after(theme.RESULT_DELAY, lambda: self.app.push(OutcomeDialog(self)))
        elif self.view.prompt is None:
            self._think(partial(self._oracle.move, ending.position), self._play_after_pause)
        elif not ending.turn.can_play and (self.game.passes_unasked or settings.auto_pass):
            self.after(PAUSES[settings.pace], self.decline)
        else:
            # While the player looks at the cards, get the hint ready.
            self.after(theme.DEAL_TIME, partial(self._think, self.hints, lambda ready: None))

    def _play_after_pause(self, row: int) -> None:
        self.after(PAUSES[self.app.settings.pace], partial(self._apply, self.ending.turn.action(row)))

    def _think(self, question: Callable[[], _Answer], then: Callable[[_Answer], object]) -> None:
        """Ask the oracle, a little in each frame until it has the answer."""
        self._budget.left = NODES_A_FRAME
        try:
            answer = question()
        except OutOfBudgetError:
            self.after(theme.FRAME, partial(self._think, question, then))
        else:
            then(answer)

    # The frame.

    def status(self) -> tuple[str, theme.Colour]:
        if self._told_lost and not self.picker.selected:
            return _("There is no win from here. Undo, and try another play"), theme.BAD
        return super().status()

    def top_bar(self, box: Box) -> Iterator[Widget]:
        back, box = box.split_left(box.h, gap=14)
        tools, plate = box.split_right(TOOLS_WIDTH, gap=14)
        undo, restart, following = tools.columns((4, 4, 5), gap=14)
        moved = bool(self._choices)
        yield IconButton("back", _("Back"), self.close).at(back)
        yield Drawing(self._paint_goal).at(plate)
        yield Button(_("Undo"), self.undo, "plate", icon="undo", enabled=moved).at(undo)
        yield Button(_("Restart"), self.restart, "plate", icon="first", enabled=moved).at(restart)
        yield Button(_("Next puzzle"), self.next, "plate", icon="right", enabled=self.has_next).at(following)

    def _goal(self) -> tuple[str, theme.Colour]:
        if self.view.result:
            return (_("Solved!"), theme.GOOD) if self.is_solved else (_("Not this time"), theme.BAD)
        if self.game.fewest_seats_in < self.game.seats:
            return _("Goal: finish with your side scoring above zero"), theme.GOLD
        if self._partners:
            return _("Goal: you or your partner go out first"), theme.GOLD
        return _("Goal: be the first to play all your cards"), theme.GOLD

    def _paint_goal(self, canvas: Canvas, box: Box) -> None:
        canvas.shape(box, theme.TAG)
        emblem, box = box.inset(10, 8).split_left(box.h - 16, gap=12)
        canvas.image(art.picture(f"game-{self.game.name}", canvas.px(emblem.h)), emblem)
        heading = f"{_('Puzzle {n}').format(n=self._number + 1)} · {_(GRADES[self.puzzle.grade])}"
        name, goal = box.split_left(canvas.text_width(heading, theme.BODY, bold=True) + 4, gap=theme.MARGIN)
        canvas.text(heading, name, theme.BODY, align="left", bold=True)
        text, ink = self._goal()
        canvas.text(text, goal, theme.BODY, ink, align="left", bold=self.view.result is not None)


class OutcomeDialog(Dialog):
    size = (780, 480)

    def __init__(self, table: PuzzleScene) -> None:
        super().__init__(table.app)
        self._table = table

    def on_enter(self) -> None:
        self.app.sound.effect("win" if self._table.is_solved else "lose")

    def title(self) -> str:
        return _("Solved!") if self._table.is_solved else _("Not this time")

    def content(self, box: Box) -> Iterator[Widget]:
        table = self._table
        if not table.is_solved:
            text = _("There is a way to win against any defence. Go back, or ask for a hint.")
        elif table.had_hint:
            text = _("Solve it again without a hint to earn its star.")
        else:
            text = _("You found it without a hint, and earned a star.")
        figure, words = box.split_left(210, gap=theme.MARGIN)
        yield Drawing(self._paint_figure).at(figure)
        yield Paragraph(text, theme.LARGE).at(words.centred(words.w, 130).moved(0, 20))

    def buttons(self) -> list[Widget]:
        table = self._table
        if not table.is_solved:
            return [
                Button(_("Undo"), partial(self._then, table.undo)),
                Button(_("Restart"), partial(self._then, table.restart), "primary", default=True),
            ]
        leave = partial(self._then, table.close)
        if not table.has_next:
            return [Button(_("All puzzles"), leave, "primary", default=True)]
        return [
            Button(_("All puzzles"), leave),
            Button(_("Next puzzle"), partial(self._then, table.next), "primary", default=True),
        ]

    def _then(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def _paint_figure(self, canvas: Canvas, box: Box) -> None:
        role = self._table.view.seats[self._table.puzzle.player].role
        canvas.image(art.figure(bool(role and role.crowned), self._table.is_solved, canvas.px(box.h)), box)
