"""A deal as it is stored: the options, the set-up and the actions. All else follows by replaying them."""

from msgspec import Struct

from ddz.referee.options import Options
from ddz.rules.cards import Cards


class Action(Struct, frozen=True, omit_defaults=True):
    """One answer to a prompt. The empty action passes, declines or does not double."""

    #: The button pressed.
    choice: str = ""
    #: The physical cards played or picked.
    cards: Cards = ()
    #: The kind that a leader means, where the cards can be read as several.
    reading: str = ""


class Carry(Struct, frozen=True):
    """What a deal hands on to the next one with the same players."""

    scores: tuple[int, ...]
    #: The seats in the order that they went out, then the others.
    order: tuple[int, ...]


class Setup(Struct, frozen=True, omit_defaults=True):
    hands: tuple[Cards, ...]
    #: The cards dealt to nobody.
    kitty: Cards = ()
    #: Who speaks or leads first.
    first: int = 0
    #: How many deals in a row were thrown in just before this one.
    redeals: int = 0
    carry: Carry | None = None


class Record(Struct, frozen=True):
    game: str
    options: Options
    setup: Setup
    actions: tuple[Action, ...]
