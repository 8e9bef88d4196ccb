"""What one seat may know. Screens, hints, the counter and the computer players take a view and nothing else.

Every `label`, `title` and `headline` is English text that the window translates.
"""

from typing import Literal

from msgspec import Struct

from ddz.referee.options import Options
from ddz.rules.cards import Card, Cards

PLAYING, OVER, REDEAL = "playing", "over", "redeal"


class Button(Struct, frozen=True):
    choice: str
    label: str
    #: Names the voice line, and tells apart buttons with one choice, such as a call and a rob.
    cue: str


class Prompt(Struct, frozen=True, omit_defaults=True):
    """What the seat on turn is asked: to press a button, to pick `count` of `cards`, or to play or pass."""

    seat: int
    stage: str
    kind: Literal["button", "pick", "play"]
    title: str = ""
    #: The one that declines comes first.
    buttons: tuple[Button, ...] = ()
    cards: Cards = ()
    count: int = 0
    #: A card that the play must contain.
    required: Card | None = None


class Event(Struct, frozen=True, omit_defaults=True):
    """Something done in the open: a button pressed, cards moved, a play or a pass."""

    seat: int
    stage: str
    #: For a play its kind, for a pass `pass`, for a button its cue.
    cue: str
    label: str
    choice: str = ""
    #: A play is laid out body first.
    cards: Cards = ()
    #: Whether this play opened a trick.
    leads: bool = False


class Role(Struct, frozen=True):
    name: str
    label: str
    #: Seats with the same side win together.
    side: int
    crowned: bool = False


class SeatView(Struct, frozen=True, omit_defaults=True):
    left: int
    #: Cards that everyone knows to be in this hand: the kitty, tribute, a shown hand, or all once the deal is over.
    known: Cards = ()
    #: Whether the hand lies face up.
    shown: bool = False
    role: Role | None = None
    #: 1 for the first seat out.
    place: int | None = None


class Item(Struct, frozen=True, omit_defaults=True):
    """One line of the stakes or of the score, for one seat or for all."""

    name: str
    label: str
    value: str
    seat: int | None = None


class Result(Struct, frozen=True):
    headline: str
    scores: tuple[int, ...]
    #: Empty for a draw.
    winners: tuple[int, ...]
    items: tuple[Item, ...]


class View(Struct, frozen=True):
    game: str
    options: Options
    #: None for a spectator, who knows only what is public.
    seat: int | None
    #: A stage of the game's own, then `playing`, then `over`; or `redeal` if the deal is thrown in.
    stage: str
    #: How many actions the deal has had. An action names the number that it answers.
    turn_number: int
    turn: int | None
    #: Only for the seat on turn.
    prompt: Prompt | None
    hand: Cards
    seats: tuple[SeatView, ...]
    #: Empty while it is face down.
    kitty: Cards
    #: Cards lying face up between the seats.
    pool: Cards
    log: tuple[Event, ...]
    #: The play on the table.
    to_beat: Event | None
    stakes: tuple[Item, ...]
    result: Result | None

    @property
    def plays(self) -> list[Event]:
        """Every play and pass since the first lead."""
        return [event for event in self.log if event.stage == PLAYING]
