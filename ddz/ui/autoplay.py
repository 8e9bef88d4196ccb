"""Plays the user's seat at the real table, for `ddz --autoplay`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import pygame

from ddz.ai.players import HINT, choose
from ddz.net import messages as m
from ddz.net.session import Event, LinkChanged
from ddz.referee.finished import FinishedDeal
from ddz.referee.game import Game
from ddz.referee.refusal import Refusal
from ddz.referee.turn import is_passed_for
from ddz.referee.view import View
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.scene import Scene
from ddz.ui.scenes.new_game.draft import DEFAULT_LEVEL

#: The picture is of this turn of the player's. Those before it are taken too, in case the deal is shorter.
PICTURED_TURN = 3


class Autoplay(Scene):
    """Lies under the table. It quits after the last deal, and raises Refusal if the host fails it."""

    def __init__(
        self, app: App, game: Game, deals: int, report: Callable[[FinishedDeal], object], screenshot: Path | None = None
    ) -> None:
        super().__init__(app)
        self._game, self._deals_left, self._report, self._screenshot = game, deals, report, screenshot
        self._link = app.session.home
        self._answered: tuple[str, int] | None = None
        self._pictures = 0
        self._rng = Random()

    def on_enter(self) -> None:
        self._unsubscribe = self._link.subscribe(self._on_event)
        opponents = [m.Sitter(level=DEFAULT_LEVEL)] * (self._game.seats - 1)
        rules = m.Rules(self._game.name, self._game.options, counter=self._game.counter_by_default, pace="instant")
        self.app.session.play(rules, [m.Sitter(self.app.session.profile.id), *opponents])

    def on_leave(self) -> None:
        self._unsubscribe()

    def _on_event(self, event: Event) -> None:
        match event:
            case m.RoomState(deal=m.DealState() as deal) if (view := deal.views[0]).prompt:
                self._take_turn(deal.id, view)
            case m.Finished():
                self._finish(event.deal)
            case m.Error():
                raise event.refusal
            case LinkChanged(why=Refusal() as why):
                raise why

    def _take_turn(self, deal: str, view: View) -> None:
        assert view.prompt is not None
        is_play = view.prompt.kind == "play"
        if is_passed_for(self._game, view) or self._answered == (deal, view.turn_number):
            return
        self._answered = deal, view.turn_number
        answer = partial(self._link.send, m.Act(deal, view.turn_number, choose(view, HINT, self._rng.getrandbits(32))))
        if is_play and self._deals_left == 1 and self._pictures < PICTURED_TURN:
            self._take_picture(answer)
        else:
            answer()

    def _finish(self, deal: FinishedDeal) -> None:
        self._report(deal)
        self._deals_left -= 1
        if self._deals_left:
            self._link.send(m.Ready())
        elif self._pictures:
            self.app.quit()
        else:
            self._take_picture(self.app.quit)

    def _take_picture(self, then: Callable[[], object]) -> None:
        """As soon as the table has heard the news too, and its cards have landed."""

        def take() -> None:
            if self.app.timeline.moving:
                self.after(theme.FRAME, take)
                return
            if self._screenshot:
                self.app.draw()
                pygame.image.save(self.app.canvas.surface, self._screenshot)
            then()

        self._pictures += 1
        self.after(0, take)
