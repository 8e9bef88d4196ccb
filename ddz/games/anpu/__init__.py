"""Anpu 安铺打地主: four seats, ranked suits and hidden sides."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace

from ddz.games.anpu import book, plays
from ddz.games.anpu.tribute import BIG_BOSS_CARD, FIRST_CARD, LITTLE_BOSS_CARD, pay_tribute
from ddz.referee.description import Section
from ddz.referee.game import Game, Stage
from ddz.referee.options import Option, Preset, switch
from ddz.referee.record import Carry, Setup
from ddz.referee.refusal import Refusal
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.view import Item, Result, Role
from ddz.rules.cards import BLACK_JOKER, Card, Cards, name_of
from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import Bools, Hands, Ints
from ddz.words import N_

PEASANT = Role("peasant", N_("Peasant"), 0)
BOSS_CARDS = frozenset({BIG_BOSS_CARD, LITTLE_BOSS_CARD})
_ROLES = {
    frozenset(): PEASANT,
    frozenset({BIG_BOSS_CARD}): Role("big_boss", N_("Big boss"), 1, crowned=True),
    frozenset({LITTLE_BOSS_CARD}): Role("little_boss", N_("Little boss"), 1, crowned=True),
    BOSS_CARDS: Role("double_boss", N_("Double boss"), 1, crowned=True),
}

#: Points by finishing place, for each order of bosses (B) and peasants (P).
_POINTS = {
    "BPPP": (6, -2, -2, -2),
    "PBPP": (-1, 3, -1, -1),
    "PPBP": (1, 1, -3, 1),
    "PPPB": (2, 2, 2, -6),
    "BBPP": (2, 2, -2, -2),
    "PPBB": (2, 2, -2, -2),
    "BPBP": (1, -1, 1, -1),
    "PBPB": (1, -1, 1, -1),
    "BPPB": (0, 0, 0, 0),
    "PBBP": (0, 0, 0, 0),
}
_POINTS_BY_BITS = np.array(
    [_POINTS.get(f"{bits:04b}".replace("1", "B").replace("0", "P"), (0,) * 4) for bits in range(16)]
)
_PLACES = (N_("First out"), N_("Second out"), N_("Third out"))


class Anpu(Game):
    name = "anpu"
    title = N_("Anpu")
    summary = N_("Four players, and nobody knows the sides")
    described_options = (
        Option(
            "style",
            N_("House style"),
            N_("Zhanjiang adds triples, and lets a five-card kind beat the lesser ones."),
            {"anpu": N_("Anpu style"), "zhanjiang": N_("Zhanjiang style")},
        ),
        switch("tribute", N_("Tribute"), N_("Losers pay their highest cards before the next deal."), default=True),
    )
    presets = (Preset(N_("Anpu style")), Preset(N_("Zhanjiang style"), {"style": "zhanjiang"}))
    described_kinds = plays.KINDS
    layout = plays.LAYOUT
    run_kinds = plays.FIVE_CARD_KINDS
    seats = 4
    hand_size = 13
    deck = tuple(range(BLACK_JOKER))

    def sections(self) -> Sequence[Section]:
        return book.sections(self.options)

    @property
    def catalogue(self) -> Catalogue:
        return plays.catalogue(self.options["style"] == "zhanjiang")

    def lay_out(self, row: int, cards: Cards) -> Cards:
        if self.catalogue.body_of(row).kind not in ("straight", "straight_flush"):
            return super().lay_out(row, cards)
        ranks = {name_of(card)[0]: card for card in cards}
        order = plays.NATURAL_ORDER[1:] if "K" in ranks else plays.NATURAL_ORDER[:-1]
        return tuple(ranks[rank] for rank in reversed(order) if rank in ranks)

    def deal(self, rng: Random, previous: Table | None = None, carry: Carry | None = None) -> Setup:
        setup = super().deal(rng, carry=carry if self.options["tribute"] else None)
        return replace(setup, first=next(seat for seat, hand in enumerate(setup.hands) if FIRST_CARD in hand))

    def opening(self, table: Table) -> Stage[None]:
        if carry := table.setup.carry:
            if tuple(carry.scores[seat] for seat in carry.order) not in _POINTS.values():
                raise Refusal("bad_setup", N_("The deal does not start as any deal of this game can"))
            yield from pay_tribute(table, carry)
        table.leader = table.holder_of(FIRST_CARD)

    def required_card(self, setup: Setup, hand: Cards) -> Card | None:
        return FIRST_CARD if FIRST_CARD in hand else None

    def sides(self, hands: Hands, leaders: Ints) -> Ints:
        return np.where(hands & self.layout.pack(BOSS_CARDS), 1, 0)

    def role(self, table: Table, seat: int, in_full: bool) -> Role | None:
        # The boss cards never change hands, so those that no hand holds have been played.
        played = BOSS_CARDS.difference(*table.hands)
        dealt = BOSS_CARDS.intersection(table.setup.hands[seat])
        if in_full or played == BOSS_CARDS or not table.hands[seat]:
            return _ROLES[dealt]
        return _ROLES[dealt & played] if dealt & played else None

    @property
    def fewest_seats_in(self) -> int:
        return 2

    def is_over(self, tricks: Tricks) -> Bools:
        still_in = tricks.left > 0
        bosses_in = (still_in * tricks.sides).sum(axis=1)
        over: Bools = (bosses_in == 0) | (bosses_in == still_in.sum(axis=1))
        return over

    def points(self, tricks: Tricks) -> Ints:
        # The seats still in are of one side and score alike, so their order does not matter.
        places = np.where(tricks.places > 0, tricks.places, self.seats).argsort(axis=1).argsort(axis=1)
        points: Ints = _POINTS_BY_BITS[(tricks.sides << 3 - places).sum(axis=1, keepdims=True), places]
        return points

    def settle(self, table: Table, tricks: Tricks) -> Result:
        scores = tuple(self.points(tricks)[0].tolist())
        winners = tuple(seat for seat, score in enumerate(scores) if score > 0)
        labels = dict(zip(table.finished, _PLACES, strict=False))
        items = tuple(
            Item("place", labels.get(seat, N_("Still in")), f"{scores[seat]:+}" if scores[seat] else "0", seat)
            for seat in dict.fromkeys([*labels, *range(self.seats)])
        )
        if not winners:
            return Result(N_("A draw"), scores, winners, items)
        return Result(
            N_("The bosses win") if tricks.sides[0, winners[0]] else N_("The peasants win"), scores, winners, items
        )
