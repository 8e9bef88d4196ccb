"""The review: a smaller replay, with the graph under it and the costliest mistakes beside it.

app.push(ReviewScene(app, finished, seat=1))
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame

from ddz.ai.coach.findings import Chance, Mistake
from ddz.ai.coach.worker import Reviewer
from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _, explain, ngettext
from ddz.ui.keys import Key
from ddz.ui.motion import Timer
from ddz.ui.scenes.replay import ReplayScene
from ddz.ui.scenes.review.graph import ChanceGraph, curve
from ddz.ui.scenes.review.notes import draw_note, title_of
from ddz.ui.scenes.review.wording import percent
from ddz.ui.widgets import Drawing, Label, Panel, Paragraph, Tile, Widget, column
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App

MOST_SHOWN = 3
POLL_INTERVAL = 0.1
_NOT_NOW = N_("The coach is not available during a deal against other people")
_NOTES_WIDTH, _NOTE_HEIGHT, _GRAPH_HEIGHT, _GAP = 460, 232, 200, 14


class _Layout(NamedTuple):
    #: Where the whole table would lie, scaled down, and the part of it that shows: all under its own top bar.
    table: Box
    window: Box
    graph: Box
    notes: Box


class ReviewScene(ReplayScene):
    def __init__(self, app: "App", finished: FinishedDeal, seat: int) -> None:
        super().__init__(app, finished, seat, all_open=False)
        #: The card play, from the first lead to the end.
        self._moves = range(self.reel.last_move - len(self.reel.view(-1, seat).plays), self.reel.last_move + 1)
        self._reviewers: dict[int, Reviewer] = {}
        self._polling: Timer | None = None
        self._unsubscribe: list[Callable[[], None]] = []
        self._is_untouched = True

    @property
    def reviewer(self) -> Reviewer:
        return self._reviewers[self.seat]

    @property
    def shown(self) -> list[Mistake]:
        """The costliest mistakes, in the order that they were made."""
        costliest = sorted(self.reviewer.mistakes, key=lambda mistake: -mistake.cost)[:MOST_SHOWN]
        return sorted(costliest, key=lambda mistake: mistake.move)

    def go_to(self, move: int) -> None:
        self._is_untouched = False
        super().go_to(move)

    def play_or_pause(self) -> None:
        self._is_untouched = False
        super().play_or_pause()

    def look_from(self, seat: int) -> None:
        """Review the deal for that seat."""
        self._stop()
        super().look_from(seat)
        self._start()

    def go_to_mistake(self, direction: int) -> None:
        """The next one shown, or the one before, going round at the ends."""
        moves = [mistake.move for mistake in self.shown][::direction]
        if moves:
            self.go_to(next((move for move in moves if (move - self.move) * direction > 0), moves[0]))

    # The worker.

    def on_enter(self) -> None:
        self._unsubscribe = [link.subscribe(self._give_way) for link in self.app.session.links]
        super().go_to(self._moves[0])
        self._start()

    def on_leave(self) -> None:
        super().on_leave()
        self._stop()
        for unsubscribe in self._unsubscribe:
            unsubscribe()

    def _start(self) -> None:
        if not self.app.session.attempt(self._check_allowed):
            self.close()
        elif self.seat not in self._reviewers:
            self._reviewers[self.seat] = Reviewer(self.finished.record, self.seat)
            self._polling = self.after(POLL_INTERVAL, self._poll, repeat=True)

    def _stop(self) -> None:
        """Only a complete review is kept."""
        if self._polling:
            self._polling.cancel()
        if (reviewer := self._reviewers.get(self.seat)) and (reviewer.is_running or reviewer.failure):
            self._reviewers.pop(self.seat).close()

    def _poll(self) -> None:
        self.reviewer.poll()
        if self._polling and not self.reviewer.is_running:
            self._polling.cancel()
            if self._is_untouched and self.shown:
                self.go_to(self.shown[0].move)

    def _check_allowed(self) -> None:
        if self.app.session.contests.anywhere():
            raise Refusal("no_coach", _NOT_NOW)

    def _give_way(self, event: object) -> None:
        """The room's next deal may start while the last is being reviewed."""
        if self.app.session.contests.here:
            self.app.toast(_(_NOT_NOW))
            self.close()

    # The scene.

    def _layout(self) -> _Layout:
        area = self.app.canvas.area
        covered = self.board.places.top_bar.bottom
        body = area.inset(theme.MARGIN, 0).split_top(covered, _GAP)[1].split_bottom(20)[1]
        notes, left = body.split_right(_NOTES_WIDTH, _GAP)
        scale = min(left.w / area.w, (left.h - _GRAPH_HEIGHT - _GAP) / (area.h - covered))
        window, graph = left.split_top((area.h - covered) * scale, _GAP)
        window = window.centred(area.w * scale, window.h)
        return _Layout(Box(window.x, window.y - covered * scale, window.w, area.h * scale), window, graph, notes)

    def build(self, area: Box) -> Iterator[Widget]:
        # The better play stands up in the hand.
        lifted = (mistake.better.cards for mistake in self.shown if mistake.move == self.move)
        self.board.picker.selected = set(next(lifted, ()))
        self.board.arrange()
        layout = self._layout()
        yield from self._notes(layout.notes)
        buttons, graph = layout.graph.split_right(210, _GAP)
        yield from self._graph(graph)
        yield from column(
            buttons.centred(buttons.w, _GRAPH_HEIGHT), [self.take_over_button(), *self.viewpoint()], gap=_GAP
        )
        yield from self.top_bar()

    def take_over_button(self) -> Widget:
        # Practice would take the player out of a network room, where the others are waiting.
        in_company = any(link.state and not link.state.room.private for link in self.app.session.links)
        button = super().take_over_button()
        return button.enabled_if(button.enabled and not in_company)

    def _graph(self, box: Box) -> Iterator[Widget]:
        reviewer, last = self.reviewer, self.reel.last_move
        ending = [] if reviewer.is_running or reviewer.failure else [Chance(last, self.finished.scores[self.seat] > 0)]
        points = curve([*reviewer.chances, *ending], self.shown)
        heading, plot = box.inset(16, 8).split_top(32)
        yield Panel(theme.WELL, theme.RADIUS).at(box)
        reading, title = heading.split_right(90)
        words = _("Winning chance, from what {name} could see").format(name=self.board.players[self.seat].name)
        yield Label(words, theme.SMALL, theme.TEXT_SOFT, ellipsis=True).at(title)
        if self.move < last and (reached := [point for point in points if point.move <= self.move]):
            yield Label(percent(reached[-1].value), theme.BODY, theme.GOLD, align="right", bold=True).at(reading)
        yield ChanceGraph(points, self.shown, self._moves, self.move, self.go_to).at(plot)

    def _notes(self, box: Box) -> Iterator[Widget]:
        yield Panel(theme.WELL, theme.RADIUS).at(box)
        heading, rest = box.inset(10).split_top(38, 4)
        yield Label(self._summary(), theme.BODY, theme.GOLD, bold=True).at(heading.inset(8, 0))
        for number, mistake in enumerate(self.shown, 1):
            place, rest = rest.split_top(_NOTE_HEIGHT, 8)
            paint = partial(draw_note, number, mistake, self.board.players, self.app.settings.four_colours)
            go_there = partial(self.go_to, mistake.move)
            yield Tile(title_of(mistake), go_there, paint, mistake.move == self.move, theme.SECTION).at(place)
        if not self.shown:
            yield from self._verdict(rest.centred(rest.w - 60, 320))

    def _summary(self) -> str:
        count = len(self.reviewer.mistakes)
        if self.reviewer.is_running:
            return _("The coach is thinking...")
        if self.reviewer.failure:
            return _("The review stopped short")
        if count > MOST_SHOWN:
            return _("The {shown} costliest of {n} mistakes").format(shown=MOST_SHOWN, n=count)
        return ngettext("{n} move to look at", "{n} moves to look at", count).format(n=count) if count else _("Coach")

    def _verdict(self, box: Box) -> Iterator[Widget]:
        """In place of the mistakes, while there are none."""
        if self.reviewer.is_running:
            icon, title, text = "clock", "", _("Each move is judged by what you could see at the time.")
        elif failure := self.reviewer.failure:
            icon, title, text = "warning", "", explain(failure)
        elif self.finished.scores[self.seat] > 0:
            icon, title, text = "star", _("Well played!"), _("A clean win: the coach found no clear mistake.")
        else:
            icon, title, text = "star", _("No clear mistakes"), _("Better luck in the next deal!")
        picture, rest = box.split_top(88, theme.GAP)
        headline, rest = rest.split_top(52 * bool(title), 4)
        yield Drawing(lambda canvas, place: canvas.icon(icon, place, theme.GOLD)).at(picture)
        yield Label(title, theme.HEADING, align="centre", bold=True).at(headline)
        yield Paragraph(text, theme.CONTROL_TEXT, theme.TEXT_SOFT, align="centre").at(rest)

    def draw(self, canvas: Canvas) -> None:
        layout = self._layout()
        canvas.surface.fill(theme.BACKDROP)
        table = Canvas(canvas.surface.subsurface(canvas.rect(layout.table)), canvas.large_text)
        table.cache = canvas.cache
        with table.clipped(table.area.split_top(self.board.places.top_bar.bottom)[1]):
            super().draw(table)
            super().draw_above(table)
        canvas.unfinished |= table.unfinished
        canvas.shape(layout.window.inset(-4), theme.TABLE_FRAME)

    def draw_above(self, canvas: Canvas) -> None:
        """The effects stay inside the table."""

    def on_press(self, point: Point) -> None:
        table = self._layout().table
        scale = table.w / self.app.canvas.area.w
        super().on_press(((point[0] - table.x) / scale, (point[1] - table.y) / scale))

    def on_key(self, key: Key) -> bool:
        if direction := {pygame.K_DOWN: 1, pygame.K_UP: -1}.get(key.code):
            self.go_to_mistake(direction)
            return True
        return super().on_key(key)
