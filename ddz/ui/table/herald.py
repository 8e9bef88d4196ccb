"""Marks the step from one view to the next with sounds, voices and effects."""

from typing import TYPE_CHECKING

from ddz.referee.game import Game
from ddz.referee.view import Event, View
from ddz.ui.i18n import _
from ddz.ui.motion import Timer
from ddz.ui.sound import has_line
from ddz.ui.table import story
from ddz.ui.table.effects import Effects
from ddz.ui.table.gauges import stakes_box
from ddz.ui.table.places import ALIGNMENT, Places, SeatPlaces, around, fan

if TYPE_CHECKING:
    from ddz.ui.app import App

FEW_CARDS_LINES = {1: "one_left", 2: "two_left"}
LINE_TIME = 0.8
#: A new multiplier waits for what is in the middle of the table.
AFTER_PLAY, AFTER_CROWN = 0.25, 0.55


class Herald:
    def __init__(self, app: "App", game: Game) -> None:
        self._app, self._game = app, game
        self.effects = Effects(app.timeline)
        self._next_line: Timer | None = None

    def announce(self, before: View, view: View, places: Places, seats: list[SeatPlaces]) -> None:
        events = story.events_since(before, view)
        if not events:
            return
        for event in events[-self._game.seats :]:
            self._mark(event, places, seats[event.seat])
        self._say(story.voice_line(self._game, events[-1]))
        if view.result and (spring := next((item for item in view.result.items if item.name == "spring"), None)):
            self._app.sound.effect("spring")
            self.effects.play("spring", places.middle)
            self.effects.banner(f"{_(spring.label)} {spring.value}", places.middle.moved(0, -40).centre)
            self._say_next("spring")
            return
        if events[-1] == view.to_beat and (line := FEW_CARDS_LINES.get(view.seats[events[-1].seat].left)):
            self._app.sound.effect("alarm")
            self._say_next(line)
        if before.seat == view.seat:
            crowns = [seat.role for seat in before.seats] != [seat.role for seat in view.seats]
            self._mark_stakes(before, view, places, AFTER_CROWN if crowns else AFTER_PLAY)

    def hush(self) -> None:
        self.effects.clear()
        if self._next_line:
            self._next_line.cancel()

    def _mark(self, event: Event, places: Places, seat: SeatPlaces) -> None:
        flourish = story.flourish(self._game, event)
        self._app.sound.effect(flourish or ("play" if event.cards else "pass"))
        if flourish == "run":
            self.effects.play(flourish, around(fan(seat.spot, len(event.cards), ALIGNMENT[seat.side])))
        elif flourish:
            self.effects.play(flourish, places.middle)

    def _mark_stakes(self, before: View, view: View, places: Places, delay: float) -> None:
        for old, new in zip(before.stakes, view.stakes, strict=True):
            if old != new and new.name == "multiplier":
                x, y = places.middle.centre
                plate = stakes_box(places.gauges, view.stakes).columns(len(view.stakes))[view.stakes.index(new)]
                self.effects.banner(new.value, (x, y + 20), plate.centre, delay)
                self._app.sound.effect("multiplier")

    def _say(self, line: str) -> None:
        if has_line(line):
            self._app.sound.say(line, self._app.settings.voice)

    def _say_next(self, line: str) -> None:
        if self._next_line:
            self._next_line.cancel()
        self._next_line = self._app.timeline.after(LINE_TIME, lambda: self._say(line))
