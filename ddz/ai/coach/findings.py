"""What the coach has to say. A `move` counts the actions made before the one in question."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from ddz.referee.view import Event
from ddz.rules.cards import Card


class Why(Enum):
    """A fact about the better play and the one made. `reasons.py` says exactly when each holds."""

    GOES_OUT = auto()
    LAST_CARD = auto()
    PROVED = auto()
    FEEDS_PARTNER = auto()
    PARTNERS_PLAY = auto()
    NEARLY_OUT = auto()
    BREAKS_BOMB = auto()
    SAVES_BOMB = auto()
    FEWER_PLAYS = auto()
    UNBEATABLE = auto()
    SAVES_HIGH_CARD = auto()
    MEASURED = auto()


class Reason(NamedTuple):
    why: Why
    #: The other seat, the card and the numbers that it speaks of, if any.
    seat: int = 0
    card: Card = 0
    number: int = 0
    instead_of: int = 0


class Chance(NamedTuple):
    """The seat's chance of ending the deal with a positive score, on its turn."""

    move: int
    value: float


class Mistake(NamedTuple):
    move: int
    played: Event
    better: Event
    #: The winning chance after each of the two.
    played_chance: float
    better_chance: float
    #: Whether the better play is proved to win, and the one made is proved to lose in some way that the cards may lie.
    proved: bool
    reason: Reason

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance


Finding: TypeAlias = Chance | Mistake
