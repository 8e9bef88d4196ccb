from random import Random

import pytest
from msgspec.structs import replace

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Action, Carry
from ddz.referee.refusal import Refusal
from ddz.referee.sight import unseen_cards
from tests.games.spread import act, random_room

GAME = make_game("doudizhu")
# In the deck's order: seat 0 holds 3333 to 6666 and a 7, and the kitty is a 2 and the jokers.
SETUP = GAME.setup_from(GAME.deck, first=0)
LED = ("call", "", "")


@pytest.mark.parametrize(
    ("before", "seat", "action", "code"),
    [
        ((), 1, Action("call"), "not_your_turn"),
        ((), 0, Action("bid 1"), "no_such_choice"),
        ((), 0, Action("call", cards=(0,)), "no_such_choice"),
        (LED, 0, Action("call"), "no_such_choice"),
        (LED, 0, Action(), "must_lead"),
        (LED, 0, Action(cards=(0, 0)), "not_held"),
        (LED, 0, Action(cards=(30,)), "not_held"),
        (LED, 0, Action(cards=(-1, 999)), "not_held"),
        (LED, 0, Action(cards=(0, 4)), "no_such_play"),
        (LED, 0, Action(cards=(0,), reading="pair"), "no_such_reading"),
        ((*LED, "R"), 1, Action(cards=(17,)), "too_low"),
        ((*LED, "34567"), 1, Action(cards=(17, 18)), "wrong_kind"),
        ((*LED, "334455"), 1, Action(cards=(17, 18, 20, 21, 24, 25, 28, 29)), "wrong_length"),
        (("", "", ""), 0, Action(), "deal_over"),
    ],
)
def test_a_refused_action_has_a_code_and_changes_nothing(before, seat, action, code):
    deal = act(Deal(GAME, SETUP), *before)
    views = [deal.view(each) for each in range(3)]
    with pytest.raises(Refusal) as refused:
        deal.apply(seat, action)
    assert refused.value.code == code
    assert [deal.view(each) for each in range(3)] == views


def test_a_refusal_reads_as_a_sentence():
    with pytest.raises(Refusal, match=r"^A pair cannot answer a straight$"):
        act(Deal(GAME, SETUP), *LED, "34567", "88")


@pytest.mark.parametrize(
    "change",
    [
        {"hands": SETUP.hands[:2]},
        {"hands": (SETUP.hands[0],) * 3},
        {"kitty": (51, 52, 54)},
        {"first": 3},
        {"redeals": -1},
        {"carry": Carry((1, 1, 1), (0, 1, 2))},
        {"carry": Carry((0, 0, 0), (0, 0, 1))},
    ],
)
def test_an_impossible_setup_is_refused(change):
    with pytest.raises(Refusal) as refused:
        Deal(GAME, replace(SETUP, **change))
    assert refused.value.code == "bad_setup"


def test_a_record_replays_to_any_point():
    seen = []
    (deal,) = random_room(make_game("duel"), Random(0), 1, lambda deal: seen.append(deal.view(1)))
    for count in (0, 1, len(seen) - 1):
        assert Deal.replay(deal.game, deal.record, count).view(1) == seen[count]


def test_the_counter_counts_what_is_neither_held_nor_played():
    deal = act(Deal(GAME, SETUP), *LED, "3333")
    assert unseen_cards(GAME, deal.view(1)) == (*range(4, 17), *range(34, 54))
