"""The duel 双人扑克: two seats, the whole deck, and no kickers."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from msgspec.structs import replace

from ddz.games import kinds
from ddz.games.duel import book
from ddz.referee.description import Section
from ddz.referee.game import Game
from ddz.referee.options import switch
from ddz.referee.record import Carry, Setup
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.view import Item, Result
from ddz.rules.cards import FULL_DECK
from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import BY_RANK, Ints
from ddz.rules.shapes import bombs, rocket, runs, sets
from ddz.words import N_


@cache
def _catalogue(with_rocket: bool) -> Catalogue:
    deck = BY_RANK.pack(FULL_DECK)
    families = [
        *sets("single", 1, deck),
        *sets("pair", 2, deck),
        *sets("triple", 3, deck),
        *runs("straight", 1, range(5, 13), deck),
        *runs("pair_run", 2, range(2, 13), deck),
        *runs("plane", 3, range(2, 10), deck),
        *bombs(deck),
    ]
    return Catalogue(BY_RANK, [*families, rocket()] if with_rocket else families)


class Duel(Game):
    name = "duel"
    title = N_("Duel")
    summary = N_("Two players with half the deck each")
    described_options = (switch("rocket", N_("Rocket"), N_("Both jokers are a play that beats every bomb.")),)
    described_kinds = (
        kinds.SINGLE,
        kinds.PAIR,
        kinds.TRIPLE,
        kinds.STRAIGHT,
        kinds.SHORT_PAIR_RUN,
        kinds.PLANE,
        kinds.BOMB,
        kinds.ROCKET,
    )
    # Here the counter would list the other hand.
    counter_by_default = False
    seats = 2
    hand_size = 27

    def sections(self) -> Sequence[Section]:
        return book.sections(self.options)

    @property
    def catalogue(self) -> Catalogue:
        return _catalogue(bool(self.options["rocket"]))

    def deal(self, rng: Random, previous: Table | None = None, carry: Carry | None = None) -> Setup:
        setup = super().deal(rng)
        return replace(setup, first=1 - previous.setup.first) if previous else setup

    def points(self, tricks: Tricks) -> Ints:
        return np.where(tricks.left == 0, 1, -1)

    def settle(self, table: Table, tricks: Tricks) -> Result:
        winner = table.finished[0]
        scores = tuple(self.points(tricks)[0].tolist())
        return Result(N_("First out wins"), scores, (winner,), (Item("win", N_("First out"), "+1", winner),))
