"""Dou Dizhu 斗地主: a landlord against two peasants."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace

from ddz.games.doudizhu import book, plays, stages
from ddz.games.doudizhu.stakes import Stakes
from ddz.referee.description import Section
from ddz.referee.game import Game, Stage
from ddz.referee.options import Option, Preset, switch
from ddz.referee.record import Carry, Setup
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.view import Event, Item, Result, Role
from ddz.rules.cards import Card
from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import Bools, Hands, Ints
from ddz.rules.split import Carrying
from ddz.words import N_

PEASANT, LANDLORD = Role("peasant", N_("Peasant"), 0), Role("landlord", N_("Landlord"), 1, crowned=True)
MOST_REDEALS = 3
_PACKETS = (6, 6, 5)


class DouDizhu(Game):
    name = "doudizhu"
    title = N_("Dou Dizhu")
    summary = N_("One landlord against two peasants")
    described_options = (
        Option(
            "bidding",
            N_("Bidding"),
            N_("How the landlord is chosen."),
            {"rob": N_("Call and rob"), "points": N_("Bid points"), "random": N_("Random")},
        ),
        Option(
            "doubling",
            N_("Doubling"),
            N_("Stakes may be doubled after the kitty. In competition the landlord only answers a peasant's double."),
            {"off": N_("Off"), "open": N_("Open to all"), "competition": N_("Competition")},
        ),
        Option(
            "cap",
            N_("Cap"),
            N_("The most that one peasant wins or loses in a deal."),
            {0: N_("No cap"), 16: "16", 32: "32", 64: "64", 128: "128"},
            most=1_000_000_000,
        ),
        switch("show_hand", N_("Show hand"), N_("Play face up: ×5 before the deal, or ×2 on taking the kitty.")),
        switch("no_shuffle", N_("No shuffle"), N_("The cards are only gathered and cut, so bombs are common.")),
        switch("loose_kickers", N_("Loose kickers"), N_("Any cards may be carried, even both jokers or a bomb.")),
    )
    presets = (
        Preset(N_("Casual"), {"bidding": "rob", "loose_kickers": True}),
        Preset(N_("Competition"), {"bidding": "points", "doubling": "competition"}),
    )
    described_kinds = plays.KINDS
    carrying = Carrying(cards=1, or_pair=True)
    seats = 3
    hand_size = 17
    kitty_size = 3

    def sections(self) -> Sequence[Section]:
        return book.sections(self.options)

    @property
    def catalogue(self) -> Catalogue:
        return plays.catalogue(bool(self.options["loose_kickers"]))

    def deal(self, rng: Random, previous: Table | None = None, carry: Carry | None = None) -> Setup:
        if previous and self.options["no_shuffle"]:
            setup = self.setup_from(self._gather(rng, previous), rng.randrange(self.seats))
        else:
            setup = super().deal(rng)
        thrown_in = previous is not None and previous.leader is None
        return replace(setup, redeals=previous.setup.redeals + 1 if previous and thrown_in else 0)

    def _gather(self, rng: Random, previous: Table) -> list[Card]:
        """The last deal's cards, gathered play by play, cut, and dealt in packets; hand after hand, then the kitty."""
        pile = [card for event in previous.log for card in event.cards]
        pile += [card for hand in previous.hands for card in self.layout.sorted(hand)]
        pile += [card for card in previous.setup.kitty if card not in pile]
        cut = rng.randrange(len(pile))
        stream = iter(pile[cut:] + pile[:cut])
        rounds = [[[next(stream) for _ in range(size)] for _ in range(self.seats)] for size in _PACKETS]
        return [card for seat in range(self.seats) for packets in rounds for card in packets[seat]] + list(stream)

    def opening(self, table: Table) -> Stage[None]:
        if self.options["show_hand"]:
            yield from stages.show_unseen(table)
        landlord: int | None = table.setup.first
        if self.options["bidding"] != "random":
            landlord = yield from (stages.call_and_rob if self.options["bidding"] == "rob" else stages.bid_points)(
                table
            )
        if landlord is None:
            if table.setup.redeals < MOST_REDEALS:
                return
            landlord = table.setup.first
        table.leader = landlord
        table.give_openly(landlord, table.setup.kitty)
        if self.options["show_hand"]:
            yield from stages.show_as_landlord(table, landlord)
        if self.options["doubling"] != "off":
            yield from stages.double(table, landlord, self.options["doubling"] == "competition")

    def sides(self, hands: Hands, leaders: Ints) -> Ints:
        return np.where(np.arange(self.seats) == leaders[:, None], LANDLORD.side, PEASANT.side)

    def role(self, table: Table, seat: int, in_full: bool) -> Role | None:
        return None if table.leader is None else LANDLORD if seat == table.leader else PEASANT

    def points(self, tricks: Tricks) -> Ints:
        landlord_won, spring = _outcome(tricks)
        stake = np.where(landlord_won, 1, -1) << tricks.bombs + spring
        return np.where(tricks.sides == LANDLORD.side, 2 * stake[:, None], -stake[:, None])

    def stakes(
        self, log: Sequence[Event], leader: int | None, seat: int | None, result: Result | None
    ) -> tuple[Item, ...]:
        stakes = Stakes.read(log, leader, self.options)
        stakes.spring = result is not None and any(item.name == "spring" for item in result.items)
        return Item("base", N_("Base"), str(stakes.base)), Item(
            "multiplier", N_("Multiplier"), f"×{stakes.multiplier(seat)}"
        )

    def settle(self, table: Table, tricks: Tricks) -> Result:
        assert table.leader is not None
        landlord, *peasants = table.seats_from(table.leader)
        stakes = Stakes.read(table.log, landlord, self.options)
        landlord_won, stakes.spring = (bool(flags[0]) for flags in _outcome(tricks))
        items = list(stakes.items())
        shares = stakes.shares(cap := int(self.options["cap"]))
        if shares != stakes.shares():
            items.append(Item("cap", N_("Cap"), str(cap)))
        scores = [share if landlord_won else -share for share in shares]
        if landlord_won:
            return Result(N_("The landlord wins"), tuple(scores), (landlord,), tuple(items))
        return Result(N_("The peasants win"), tuple(scores), tuple(sorted(peasants)), tuple(items))


def _outcome(tricks: Tricks) -> tuple[Bools, Bools]:
    """Whether the landlord won each deal, and whether it was a spring."""
    is_landlord = tricks.sides == LANDLORD.side
    won, plays_made = tricks.left[is_landlord] == 0, tricks.plays[is_landlord]
    return won, np.where(won, tricks.plays.sum(axis=1) == plays_made, plays_made == 1)
