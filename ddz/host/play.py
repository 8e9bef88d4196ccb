"""One deal in a room, and the timing of its turns."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from ddz.host.screen import Screen
from ddz.net.messages import Pace
from ddz.referee.deal import Deal
from ddz.referee.record import Action
from ddz.referee.turn import must_pass
from ddz.referee.view import View

#: The shortest and the longest wait, in seconds, before a computer's move.
THINKING: dict[Pace, tuple[float, float]] = {"relaxed": (1.4, 2.2), "normal": (0.7, 1.1), "instant": (0.0, 0.0)}
#: The same before a forced pass that other people can see: as long as a person might take, whatever the pace.
NATURAL_WAIT = (1.0, 3.0)
#: How long the host waits to hear that the cards have been dealt on a screen, and that a curtain has lifted.
DEALING_GRACE, CURTAIN_GRACE = 4.0, 30.0


@dataclass(frozen=True, eq=False)
class Thought:
    """A move for a computer player to find. The seed owes nothing to the cards."""

    room: str
    view: View
    level: str
    seed: int


@dataclass
class TurnTimer:
    began: float
    #: Where this turn's waits fall between their shortest and longest.
    luck: float
    #: The screens that are still dealing, and the one whose curtain is still down.
    dealing: set[Screen] = field(default_factory=set)
    curtain: Screen | None = None
    curtain_grace: float = math.inf
    dealt_at: float = field(init=False)
    lifted_at: float = field(init=False)

    def __post_init__(self) -> None:
        self.dealt_at = self.began + (DEALING_GRACE if self.dealing else 0)
        self.lifted_at = self.began + (self.curtain_grace if self.curtain else 0)

    @property
    def seen_at(self) -> float:
        """When the person on turn saw the hand, or will be taken to have."""
        return max(self.dealt_at, self.lifted_at)

    @property
    def gives_up_at(self) -> float:
        return self.seen_at if self.dealing or self.curtain else math.inf

    def stop_waiting(self, now: float) -> None:
        if now >= self.seen_at:
            self.dealing, self.curtain = set(), None

    def awaits(self, screen: Screen) -> bool:
        return screen in self.dealing or screen is self.curtain

    def shown(self, screen: Screen, now: float) -> None:
        self.dealing.discard(screen)
        if not self.dealing:
            self.dealt_at = min(self.dealt_at, now)
        if screen is self.curtain:
            self.curtain, self.lifted_at = None, min(self.lifted_at, now)

    def wait(self, span: tuple[float, float]) -> float:
        return span[0] + self.luck * (span[1] - span[0])


class Play:
    def __init__(self, id: str, deal: Deal, lineup: tuple[str, ...]) -> None:
        self.id, self.deal = id, deal
        #: Who was dealt in: player ids and computer levels, by seat.
        self.lineup = lineup
        self.timer = TurnTimer(0, 0)
        #: The computer's move that has been asked for and not yet made.
        self.thought: Thought | None = None
        #: How often a computer player has failed in this deal. Each time a plainer one takes over.
        self.failures = 0
        self._views: dict[int | None, View] = {}

    @property
    def turn_number(self) -> int:
        return len(self.deal.actions)

    @property
    def is_over(self) -> bool:
        return self.deal.result is not None

    def view(self, seat: int | None) -> View:
        if seat not in self._views:
            self._views[seat] = self.deal.view(seat)
        return self._views[seat]

    @cached_property
    def must_pass(self) -> bool:
        """Whether the seat on turn has nothing that beats the table."""
        prompt = self.deal.prompt
        return prompt is not None and must_pass(self.deal.game, self.view(prompt.seat))

    def apply(self, seat: int, action: Action) -> None:
        self.deal.apply(seat, action)
        self._views.clear()
        vars(self).pop("must_pass", None)
