"""Pao De Kuai 跑得快: each seat for itself, and whoever can beat the table must."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from msgspec.structs import replace

from ddz.games.paodekuai import book, plays
from ddz.games.paodekuai.scoring import Score, score
from ddz.referee.description import Section
from ddz.referee.game import Game, Restriction
from ddz.referee.options import Option, Preset, switch
from ddz.referee.record import Carry, Setup
from ddz.referee.refusal import Refusal
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.view import Item, Result
from ddz.rules.cards import BLACK_JOKER, Card, Cards, card_named, name_of, rank_of
from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import Ints
from ddz.rules.split import Carrying
from ddz.words import N_

_LEFT_OUT = {16: "As 2c 2h 2s", 15: "As 2c 2h 2s Ah Ac Ks"}


def _lowness(card: Card) -> tuple[int, int]:
    """♠3 first, then the cards that stand in for it: by rank, then ♠ ♥ ♣ ♦."""
    return rank_of(card), -card


class PaoDeKuai(Game):
    name = "paodekuai"
    title = N_("Pao De Kuai")
    summary = N_("Everyone for themselves: run out first")
    described_options = (
        Option(
            "first_lead",
            N_("First lead"),
            N_("Who leads a deal. With no winner yet, the holder of ♠3 does."),
            {"spade_3": N_("Holder of ♠3"), "winner": N_("Last winner"), "random": N_("Random")},
        ),
        switch("must_play_spade_3", N_("Must play ♠3"), N_("A lead earned by ♠3 must contain it.")),
        Option("hand_size", N_("Cards each"), N_("With 15, two aces and a king are taken out."), {16: "16", 15: "15"}),
        Option("seats", N_("Number of players"), N_("With two, the third hand stays face down."), {3: "3", 2: "2"}),
        switch("must_beat", N_("Must beat"), N_("Whoever can beat the table must."), default=True),
        Option(
            "last_card",
            N_("Before a last card"),
            N_("When the next player has one card: play your highest single, or pay for both if a lower one loses."),
            {"highest": N_("Highest single"), "pays": N_("Pay for both")},
        ),
        switch("four_three", N_("Four with three"), N_("Four of a rank may carry three cards."), default=True),
        switch("ace_bomb", N_("Three aces bomb"), N_("Three aces alone are the highest bomb.")),
    )
    presets = (
        Preset(N_("Classic")),
        Preset(N_("15 cards"), {"hand_size": 15}),
        Preset(N_("Two players"), {"seats": 2}),
    )
    described_kinds = plays.KINDS
    carrying = Carrying(cards=2)

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.seats, self.hand_size = int(self.options["seats"]), int(self.options["hand_size"])
        self.deck = tuple(card for card in range(BLACK_JOKER) if name_of(card) not in _LEFT_OUT[self.hand_size].split())
        self.passes_unasked = bool(self.options["must_beat"])
        if self.options["ace_bomb"] and card_named("Ah") not in self.deck:
            reason = N_(
                "The 15-card deck has only one ace. Play with 16 cards (hand_size), or without the ace bomb (ace_bomb)"
            )
            raise Refusal("bad_option", reason)

    def sections(self) -> Sequence[Section]:
        return book.sections(self.options)

    @cached_property
    def catalogue(self) -> Catalogue:
        four_three, ace_bomb = bool(self.options["four_three"]), bool(self.options["ace_bomb"])
        return plays.catalogue(self.layout.pack(self.deck), self.hand_size, four_three, ace_bomb)

    @cached_property
    def restrictions(self) -> Sequence[Restriction]:
        restrictions = [plays.short_only_as_last_hand(self.catalogue)]
        if self.options["last_card"] == "highest":
            restrictions.append(plays.highest_single_before_last_card(self.catalogue))
        return [*restrictions, plays.MUST_BEAT] if self.options["must_beat"] else restrictions

    def _lead_is_earned(self, setup: Setup) -> bool:
        """Whether ♠3 decides who leads."""
        return self.options["first_lead"] == "spade_3" or (self.options["first_lead"] == "winner" and not setup.carry)

    def deal(self, rng: Random, previous: Table | None = None, carry: Carry | None = None) -> Setup:
        setup = super().deal(rng, carry=carry if self.options["first_lead"] == "winner" else None)
        if self._lead_is_earned(setup):
            return replace(setup, first=min(range(self.seats), key=lambda seat: min(map(_lowness, setup.hands[seat]))))
        return replace(setup, first=setup.carry.order[0]) if setup.carry else setup

    def required_card(self, setup: Setup, hand: Cards) -> Card | None:
        return min(hand, key=_lowness) if self.options["must_play_spade_3"] and self._lead_is_earned(setup) else None

    def _score(self, tricks: Tricks) -> Score:
        return score(self.catalogue, tricks, self.options["last_card"] == "pays")

    def points(self, tricks: Tricks) -> Ints:
        return self._score(tricks).total

    def settle(self, table: Table, tricks: Tricks) -> Result:
        cards, shut_out, covers, bombs, total = (part[0].tolist() for part in self._score(tricks))
        items = []
        for seat, hand in enumerate(table.hands):
            if hand:
                label = N_("Cards left") if cards[seat] else N_("One card left is free")
                items.append(Item("cards", label, str(-cards[seat]), seat))
            if shut_out[seat]:
                items.append(Item("shut_out", N_("Shut out"), "×2", seat))
            if covers[seat]:
                items.append(Item("covers", N_("Pays for both"), str(-covers[seat]), seat))
            if bombs[seat]:
                items.append(Item("bombs", N_("Bombs"), f"+{bombs[seat]}", seat))
        return Result(N_("First out wins"), tuple(total), (table.finished[0],), tuple(items))
