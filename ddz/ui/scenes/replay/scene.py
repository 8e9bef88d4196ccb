"""The replay: the table's own board under a row of transport controls.

    app.push(ReplayScene(app, finished, seat=1, move=12))

A subclass moves about with `go_to` and `look_from`, and adds its widgets to those of `build`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal
from ddz.referee.view import Result, View
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _, explain, pgettext
from ddz.ui.keys import Key
from ddz.ui.link import seat_name
from ddz.ui.motion import Timer
from ddz.ui.scene import Scene
from ddz.ui.scenes.replay.reel import Reel
from ddz.ui.scenes.replay.take_over import TakeOverDialog
from ddz.ui.table import gauges
from ddz.ui.table.board import Board
from ddz.ui.table.result import headline
from ddz.ui.table.seats import Player, draw_tag
from ddz.ui.widgets import Button, Drawing, IconButton, Label, Panel, Slider, Widget, column, row

if TYPE_CHECKING:
    from ddz.ui.app import App

SECONDS_A_MOVE = 1.1
_GAP = 14


def open_replay(app: "App", finished: FinishedDeal, seat: int) -> None:
    try:
        app.push(ReplayScene(app, finished, seat))
    except Refusal as refusal:
        app.toast(explain(refusal))


class ReplayScene(Scene):
    def __init__(self, app: "App", finished: FinishedDeal, seat: int = 0, move: int = 0, all_open: bool = True) -> None:
        super().__init__(app)
        self.finished, self.reel = finished, Reel(finished.record)
        #: The seat at the bottom, and how many actions have been made.
        self.seat, self.move = seat, move
        self.all_open = all_open
        self._autoplay: Timer | None = None
        self.board = Board(app, self.reel.game, [])
        self._show()

    @property
    def view(self) -> View:
        return (self.reel.open_view if self.all_open else self.reel.view)(self.move, self.seat)

    def go_to(self, move: int) -> None:
        self.pause()
        self._wind_to(move)

    def look_from(self, seat: int) -> None:
        self.seat = seat % self.reel.game.seats
        self._show()

    def open_hands(self, all_open: bool) -> None:
        self.all_open = all_open
        self._show()

    def play_or_pause(self) -> None:
        if self._autoplay:
            self.pause()
            return
        self._autoplay = self.after(SECONDS_A_MOVE, lambda: self._wind_to(self.move + 1), repeat=True)
        self._wind_to(0 if self.view.result else self.move + 1)

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay.cancel()
            self._autoplay = None

    def take_over(self) -> None:
        self.pause()
        level = next((player.level for player in self.finished.players if player.level), None)
        self.app.push(TakeOverDialog(self.app, self.reel.record_until(self.move), self.view, self.board.players, level))

    def review(self) -> None:
        """Hand the deal to the coach, for the seat at the bottom."""
        from ddz.ui.scenes.review import ReviewScene

        self.pause()
        self.app.push(ReviewScene(self.app, self.finished, self.seat))

    def _wind_to(self, move: int) -> None:
        move = max(0, min(move, self.reel.last_move))
        if move > self.move + 1:
            # A board announces all that happened since its last view, so a leap gets a new one.
            self.board.hush()
            self.board = Board(self.app, self.reel.game, [])
        elif move < self.move:
            self.board.hush()
        self.move = move
        if move == self.reel.last_move:
            self.pause()
        self._show()

    def _show(self) -> None:
        view, players = self.view, self.finished.players
        self.board.players = [
            Player(seat_name(players, seat), player.avatar, view.result.scores[seat] if view.result else None)
            for seat, player in enumerate(players)
        ]
        # Nobody is being asked anything here.
        self.board.show(replace(view, prompt=None), hands=self.reel.hands(self.move) if self.all_open else None)

    # The scene.

    def build(self, area: Box) -> Iterator[Widget]:
        self.board.arrange()
        places = self.board.places
        yield from self.top_bar()
        yield self.take_over_button().at(Box(places.top_bar.right - 260, places.buttons.bottom - 6, 260, 58))
        plates = [Button(_("Review"), self.review, "plate", icon="chart", size=theme.SMALL), *self.viewpoint()]
        yield from column(places.corner[0].split_right(152)[0].split_bottom(192)[0], plates, gap=12)

    def top_bar(self) -> Iterator[Widget]:
        places, game = self.board.places, self.reel.game
        corner, bar = places.top_bar.split_left(places.top_bar.h, _GAP)
        stakes, kitty = gauges.stakes_box(bar, self.view.stakes), gauges.kitty_box(bar, game)
        left = stakes.right + _GAP if stakes.w else bar.x
        right = kitty.x - _GAP if game.kitty_size else bar.right
        yield IconButton("back", _("Back"), self.back).at(corner)
        yield Drawing(partial(self.board.draw_gauges, counter=False)).at(bar)
        yield from self._transport(bar._replace(x=left, w=right - left))

    def take_over_button(self) -> Widget:
        return Button(_("Play from here"), self.take_over, "primary", default=True, enabled=not self.view.result)

    def viewpoint(self) -> list[Widget]:
        label = _("Hide hands") if self.all_open else _("Show hands")
        sight = Button(label, lambda: self.open_hands(not self.all_open), "plate", size=theme.SMALL)
        sight.tip = _("See only what this seat saw") if self.all_open else _("See every seat's cards")
        return [Button(_("Next seat"), lambda: self.look_from(self.seat + 1), "plate", size=theme.SMALL), sight]

    def _transport(self, box: Box) -> Iterator[Widget]:
        move, last = self.move, self.reel.last_move
        buttons, rest = box.inset(10, 9).split_left(5 * 52 + 4 * 8, theme.GAP)
        count, track = rest.split_right(104, 4)
        icon, label = ("pause", _("Pause")) if self._autoplay else ("play", pgettext("replay", "Play"))
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        steps = [
            IconButton("first", _("To the start"), partial(self.go_to, 0), "quiet"),
            IconButton("left", _("Previous move"), partial(self.go_to, move - 1), "quiet"),
            IconButton(icon, label, self.play_or_pause, "primary"),
            IconButton("right", _("Next move"), partial(self.go_to, move + 1), "quiet"),
            IconButton("last", _("To the end"), partial(self.go_to, last), "quiet"),
        ]
        yield from row(buttons, steps, gap=8)
        yield Slider(move, lambda value: self.go_to(round(value)), last, 1).at(track)
        yield Label(f"{move} / {last}", theme.CONTROL_TEXT, align="centre").at(count)

    def draw(self, canvas: Canvas) -> None:
        self.board.draw(canvas)
        if result := self.view.result:
            self._draw_result(canvas, result)

    def draw_above(self, canvas: Canvas) -> None:
        self.board.draw_above(canvas)

    def _draw_result(self, canvas: Canvas, result: Result) -> None:
        x, y = self.board.places.middle.centre
        canvas.layer += 1
        draw_tag(canvas, headline(self.view, result, self.board.players), (x, y + 68), theme.TOAST, size=theme.HEADING)

    def on_leave(self) -> None:
        self.board.hush()

    def on_press(self, point: Point) -> None:
        for seat in range(self.reel.game.seats):
            if self.board.place_of(seat).avatar.holds(point):
                self.look_from(seat)
                return

    def on_key(self, key: Key) -> bool:
        actions: dict[int, Callable[[], None]] = {
            pygame.K_LEFT: lambda: self.go_to(self.move - 1),
            pygame.K_RIGHT: lambda: self.go_to(self.move + 1),
            pygame.K_HOME: lambda: self.go_to(0),
            pygame.K_END: lambda: self.go_to(self.reel.last_move),
            pygame.K_UP: lambda: self.look_from(self.seat + 1),
            pygame.K_DOWN: lambda: self.look_from(self.seat - 1),
            pygame.K_SPACE: self.play_or_pause,
            pygame.K_h: lambda: self.open_hands(not self.all_open),
        }
        if action := actions.get(key.code):
            action()
        return action is not None
