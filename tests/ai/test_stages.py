"""The computer players' bidding, doubling, showing and tribute."""

from random import Random

import pytest

from ddz.ai.players import LEVELS, choose
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Carry
from tests.games.spread import act

STRONG, WEAK = "34567999KKAA222BR", "3445778899TJJQQKK"


def deal_with(hand, seat=0, **options):
    game = make_game("doudizhu", options)
    held = game.layout.find(hand, game.deck)
    rest = [card for card in game.deck if card not in held]
    return Deal(game, game.setup_from([*rest[: 17 * seat], *held, *rest[17 * seat :]], 0))


def answer(deal, level="normal"):
    return choose(deal.view(deal.prompt.seat), level, 0)


@pytest.mark.parametrize(
    ("hand", "bidding", "choice"),
    [(STRONG, "rob", "call"), (WEAK, "rob", ""), (STRONG, "points", "bid 3"), (WEAK, "points", "")],
)
def test_only_a_good_hand_bids(hand, bidding, choice):
    assert answer(deal_with(hand, bidding=bidding)).choice == choice


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_calls_on_a_strong_hand_and_not_on_a_weak_one(level):
    assert [answer(deal_with(hand), level).choice for hand in (STRONG, WEAK)] == ["call", ""]


def test_a_rob_takes_more_than_a_call():
    hand = "34457789TJJQKA22B"
    assert answer(act(deal_with(hand, 2), "", "")).choice == "call"
    assert answer(act(deal_with(hand, 2), "call", "call")).choice == ""


@pytest.mark.parametrize("doubling", ["open", "competition"])
@pytest.mark.parametrize(("hand", "choice"), [(STRONG, "double"), (WEAK, "")])
def test_only_a_good_hand_doubles(doubling, hand, choice):
    assert answer(deal_with(hand, 1, bidding="random", doubling=doubling)).choice == choice
    assert answer(act(deal_with(hand, bidding="random", doubling=doubling), "double", "")).choice == choice


@pytest.mark.parametrize("level", LEVELS)
def test_the_hand_is_never_shown(level):
    deal = deal_with(STRONG, bidding="random", show_hand=True)
    assert answer(deal, level).choice == ""
    assert answer(act(deal, "", "", ""), level).choice == ""


def test_in_the_tribute_high_cards_are_taken_and_low_ones_given():
    game, rng = make_game("anpu"), Random(1)
    taken, offered, given = [], [], []
    for _ in range(8):
        deal = Deal(game, game.deal(rng, carry=Carry((2, 2, -2, -2), (0, 1, 2, 3))))
        while (prompt := deal.prompt).kind == "pick":
            action = answer(deal)
            heights = [game.layout.field_of(card) for card in action.cards]
            if prompt.count == 1:
                taken += heights
                offered.append(sum(map(game.layout.field_of, prompt.cards)) / len(prompt.cards))
            else:
                given += heights
            deal.apply(prompt.seat, action)
    assert sum(taken) > sum(offered)
    assert sum(given) / len(given) < len(game.deck) / 3
