from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.hearsay import Pile
from ddz.referee.record import Action, Setup
from ddz.referee.refusal import Refusal
from ddz.rules.cards import rank_of
from tests.games.spread import act, names, random_room

HANDS = ("3456789TJQKA2222B", "333444555666777TT", "888999TJJJQQQKKKA")
# Seat 0 as the landlord: a bomb, the rocket and a spring make 8.
SWEEP = ("3456789TJQKA", "", "", "2222", "", "", "BR", "", "", "AA")


def start(hands=HANDS, **options):
    game = make_game("doudizhu", options)
    pile = Pile(game)
    return Deal(game, Setup(tuple(pile.take(hand, "hand") for hand in hands), tuple(pile.cards)))


@pytest.mark.parametrize(
    ("bidding", "spoken", "landlord", "stakes"),
    [
        ("rob", ["", "", "call"], 2, ["1", "×1"]),
        ("rob", ["call", "call", "call", ""], 2, ["1", "×4"]),
        ("rob", ["call", "call", "call", "call"], 0, ["1", "×8"]),
        ("rob", ["", "call", "call", "call"], 1, ["1", "×4"]),
        ("points", ["bid 1", "bid 2", ""], 1, ["2", "×1"]),
        ("points", ["", "bid 3"], 1, ["3", "×1"]),
        ("random", [], 0, ["1", "×1"]),
    ],
)
def test_bidding_finds_the_landlord_who_takes_the_kitty_and_leads(bidding, spoken, landlord, stakes):
    view = act(start(bidding=bidding), *spoken).view(None)
    assert (view.stage, view.turn, view.seats[landlord].left) == ("playing", landlord, 20)
    assert view.seats[landlord].known == view.kitty != ()
    assert [item.value for item in view.stakes] == stakes


def test_a_bid_must_be_higher_than_the_last():
    deal = act(start(bidding="points"), "bid 2")
    assert [button.choice for button in deal.prompt.buttons] == ["", "bid 3"]
    with pytest.raises(Refusal, match="not one of the choices"):
        act(deal, "bid 2")


@pytest.mark.parametrize("bidding", ["rob", "points"])
def test_the_fourth_deal_that_all_decline_goes_to_its_first_speaker(bidding):
    rng, deal = Random(0), start(bidding=bidding)
    for _ in range(3):
        assert act(deal, "", "", "").stage == "redeal"
        assert deal.view(0).kitty == ()
        deal = Deal(deal.game, deal.next_setup(rng))
    assert act(deal, "", "", "").stage == "playing"
    assert deal.table.leader == deal.table.setup.first
    assert deal.next_setup(rng).redeals == 0


@pytest.mark.parametrize(
    ("options", "spoken", "scores"),
    [
        ({}, [], (16, -8, -8)),
        ({"doubling": "open"}, ["", "", "double"], (32, -16, -16)),
        ({"doubling": "competition"}, ["", ""], (16, -8, -8)),
        ({"doubling": "competition"}, ["", "double", "double"], (40, -8, -32)),
        ({"doubling": "open", "cap": 10}, ["double", "", ""], (18, -10, -8)),
        ({"show_hand": True}, ["", "", "", "show"], (32, -16, -16)),
        ({"show_hand": True}, ["", "show", "show", "show"], (80, -40, -40)),
        ({"show_hand": True, "cap": 30}, ["show", "", ""], (60, -30, -30)),
    ],
)
def test_the_stakes(options, spoken, scores):
    assert act(start(bidding="random", **options), *spoken, *SWEEP).result.scores == scores


def test_the_result_lists_what_made_the_score():
    deal = start(("333444555666777TT", "456789TJQKA2222BR", HANDS[2]), bidding="points", doubling="competition")
    result = act(deal, "bid 3", "double", "", "double", "3", "2222", "", "", "BR", "", "", "456789TJQKA").result
    assert (result.scores, result.winners) == ((-120, 96, 24), (1, 2))
    assert [(item.name, item.value, item.seat) for item in result.items] == [
        ("base", "3", None),
        ("bombs", "×4", None),
        ("spring", "×2", None),
        ("doubled", "×2", 1),
        ("doubled", "×2", 0),
    ]


@pytest.mark.parametrize("doubling", ["open", "competition"])
def test_a_peasants_double_is_sealed_until_both_have_chosen(doubling):
    doubled, declined = (act(start(bidding="random", doubling=doubling), choice) for choice in ("double", ""))
    assert [doubled.view(seat) == declined.view(seat) for seat in (0, 1, 2, None)] == [True, False, True, True]
    assert [event.choice for event in act(doubled, "").view(0).log] == ["double", ""]


def test_a_hand_is_shown_before_it_is_seen_and_then_lies_open():
    deal = act(start(show_hand=True), "", "show")
    assert deal.view(2).hand == deal.view(2).seats[1].known == ()
    seats = act(deal, "").view(2).seats
    assert [len(seat.known) for seat in seats] == [0, 17, 0]


def test_without_shuffling_bombs_are_far_commoner():
    def bombs_dealt(no_shuffle):
        game, rng = make_game("doudizhu", {"no_shuffle": no_shuffle, "bidding": "random"}), Random(1)
        hands = [hand for deal in random_room(game, rng, 8) for _ in range(20) for hand in deal.next_setup(rng).hands]
        return sum(list(Counter(map(rank_of, hand)).values()).count(4) for hand in hands)

    assert bombs_dealt(True) > 1.5 * bombs_dealt(False)


def test_a_leader_chooses_among_loose_readings():
    hands = ("33334444566778899", "555667788TTTTJJJJ", "99QQQQKKKKAAAA222")
    for reading, kind in ("", "plane_singles"), ("four_pairs", "four_pairs"):
        deal = start(hands, bidding="random", loose_kickers=True)
        deal.apply(0, Action(cards=tuple(range(8)), reading=reading))
        assert deal.view(1).to_beat.cue == kind
    assert names(deal.game, deal.view(1).to_beat.cards[:4]) == ("4",) * 4
    with pytest.raises(Refusal, match="as that kind"):
        Deal.replay(deal.game, replace(deal.record, actions=(replace(deal.actions[0], reading="bomb"),)))


def test_the_multiplier_on_the_table_ends_as_the_one_that_is_paid():
    view = act(start(bidding="random"), *SWEEP).view(1)
    assert (view.stakes[-1].value, view.result.scores[1]) == ("×8", -8)
