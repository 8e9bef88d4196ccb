"""The plug that each game fills. A subclass states only how it differs from the plain shedding game here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import ClassVar, TypeAlias, TypeVar

import numpy as np

from ddz.referee.description import Kind, Section
from ddz.referee.options import Option, Preset, read_options
from ddz.referee.record import Action, Carry, Setup
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks, Turns
from ddz.referee.view import Event, Item, Prompt, Result, Role
from ddz.rules.cards import FULL_DECK, Card, Cards
from ddz.rules.catalogue import Catalogue, Moves
from ddz.rules.layout import BY_RANK, Bools, Hands, Ints, Layout
from ddz.rules.split import Carrying, Splitter
from ddz.words import N_

_Outcome = TypeVar("_Outcome")
#: Part of a deal, written as a script: it yields each prompt and is sent the answer, already checked.
Stage: TypeAlias = Generator[Prompt, Action, _Outcome]


@dataclass(frozen=True)
class Restriction:
    """A rule that forbids some of the plays that fit and beat. `allows` marks the moves that remain."""

    code: str
    reason: str
    allows: Callable[[Turns, Moves], Bools]


class Game(ABC):
    """A game with one set of options."""

    name: ClassVar[str]
    title: ClassVar[str]
    #: One line for the menu.
    summary: ClassVar[str]
    described_options: ClassVar[tuple[Option, ...]]
    #: The first is what a new player gets.
    presets: ClassVar[tuple[Preset, ...]] = (Preset(N_("Standard")),)
    described_kinds: ClassVar[tuple[Kind, ...]]
    layout: ClassVar[Layout] = BY_RANK
    #: For hand splitting: the kinds that span several ranks, and what a triple carries.
    run_kinds: ClassVar[tuple[str, ...]] = ("straight", "pair_run", "plane")
    carrying: ClassVar[Carrying] = Carrying()
    #: Whether a new room starts with the card counter on.
    counter_by_default: ClassVar[bool] = True

    seats: int
    hand_size: int
    deck: Cards = FULL_DECK
    #: How many cards the first leader takes beyond its hand, which the table shows as the kitty.
    kitty_size: int = 0
    #: Whether a seat that cannot beat the table is passed for.
    passes_unasked: bool = False

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        self.options = read_options(self.described_options, options or {})

    @abstractmethod
    def sections(self) -> Sequence[Section]:
        """The rule book's account of the game, worded for these options."""

    # The plays.

    @property
    @abstractmethod
    def catalogue(self) -> Catalogue: ...

    @cached_property
    def restrictions(self) -> Sequence[Restriction]:
        return ()

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """The kinds that these options allow, in the rule book's order."""
        return {kind.name: kind for kind in self.described_kinds if kind.name in self.catalogue.kinds}

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.catalogue, self.run_kinds, self.carrying)

    def narrowing(self, turns: Turns) -> Iterator[tuple[Restriction | None, Moves]]:
        """The moves that fit and beat, then what is left of them after each restriction."""
        moves = self.catalogue.legal(turns.hands, turns.tables)
        yield None, moves
        for restriction in self.restrictions:
            moves = moves.where(restriction.allows(turns, moves))
            yield restriction, moves

    def legal(self, turns: Turns) -> Moves:
        return list(self.narrowing(turns))[-1][1]

    def lay_out(self, row: int, cards: Cards) -> Cards:
        """A play as it lies on the table: the body first, and each part from high to low."""
        ordered = self.layout.sorted(cards)[::-1]
        body = self.layout.pick(int(self.catalogue.family_core[self.catalogue.family[row]]), ordered)
        return body + tuple(card for card in ordered if card not in body)

    # Before the first lead.

    def deal(self, rng: Random, previous: Table | None = None, carry: Carry | None = None) -> Setup:
        """Shuffle and deal. `previous` is how the room's last deal ended, and `carry` what it handed on."""
        return self.setup_from(rng.sample(self.deck, len(self.deck)), rng.randrange(self.seats), carry)

    def setup_from(self, pile: Sequence[Card], first: int, carry: Carry | None = None) -> Setup:
        size = self.hand_size
        hands = tuple(self.layout.sorted(pile[seat * size : (seat + 1) * size]) for seat in range(self.seats))
        return Setup(hands, self.layout.sorted(pile[self.seats * size :]), first, carry=carry)

    def opening(self, table: Table) -> Stage[None]:
        """The stages before the first lead. They settle `table.leader`, or leave it unset to throw the deal in."""
        table.leader = table.setup.first
        yield from ()

    def required_card(self, setup: Setup, hand: Cards) -> Card | None:
        """The card of the leader's hand that the first play must contain."""
        return None

    # Sides and scores.

    def sides(self, hands: Hands, leaders: Ints) -> Ints:
        """Each seat's side, for a batch of deals at their first lead."""
        return np.tile(np.arange(self.seats), (len(hands), 1))

    def role(self, table: Table, seat: int, in_full: bool) -> Role | None:
        """A seat's role as all can tell it, or `in_full` as that seat knows it."""
        return None

    @property
    def fewest_seats_in(self) -> int:
        """No deal goes on with fewer seats than this holding cards."""
        return self.seats

    def is_over(self, tricks: Tricks) -> Bools:
        over: Bools = np.bitwise_count(tricks.still_in) < self.fewest_seats_in
        return over

    @abstractmethod
    def points(self, tricks: Tricks) -> Ints:
        """Each seat's score in finished deals, as far as the play of the cards decides it."""

    @abstractmethod
    def settle(self, table: Table, tricks: Tricks) -> Result:
        """The result of one finished deal."""

    def stakes(
        self, log: Sequence[Event], leader: int | None, seat: int | None, result: Result | None
    ) -> tuple[Item, ...]:
        """What is being played for, from the log as `seat` sees it, and from the result once there is one."""
        return ()
