from random import Random

import pytest

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.record import Carry, Setup
from ddz.referee.refusal import Refusal
from ddz.rules.cards import card_named, name_of
from tests.games.spread import act, random_room

GAME = make_game("anpu")


def start(carry=None, swap=()):
    """Seats 0 to 3 hold the diamonds, clubs, hearts and spades, but for the two cards swapped."""
    swapped = dict(zip(map(card_named, swap), map(card_named, swap[::-1]), strict=True))
    return Deal(GAME, Setup(tuple(tuple(swapped.get(c, c) for c in GAME.deck[s::4]) for s in range(4)), carry=carry))


def roles(deal, seat):
    return [other.role and other.role.name for other in deal.view(seat).seats]


def moves(deal):
    return [(event.seat, event.cue, " ".join(map(name_of, event.cards))) for event in deal.table.log]


def test_a_boss_is_known_only_once_its_card_is_played():
    deal = start(swap=("Ac", "As"))
    assert roles(deal, 0) == ["peasant", None, None, None]
    assert roles(deal, 1) == [None, "little_boss", None, None]
    assert roles(act(deal, "4d", "As"), None) == [None, "little_boss", None, None]
    assert roles(act(deal, "", "3s"), None) == ["peasant", "little_boss", "peasant", "big_boss"]


def test_a_double_boss_shows_only_the_half_that_it_has_played():
    deal = act(start(), "4d", "", "", "3s")
    assert roles(deal, 0) == ["peasant", None, None, "big_boss"]
    assert roles(deal, 3) == [None, None, None, "double_boss"]


def test_tribute_passes_over_the_boss_cards_and_goes_round_in_finishing_order():
    deal = start(Carry(scores=(2, 2, 2, -6), order=(2, 0, 1, 3)))
    assert moves(deal) == [(3, "pay", "9s Ts Js Qs Ks 2s")]
    assert len(deal.view(None).pool) == 6
    for card in ("2s", "9s", "Ks", "Qs", "Js"):
        act(deal, card)
    assert [seat for seat, cue, _ in moves(deal) if cue == "take"] == [2, 0, 1, 2, 0, 1]
    act(deal, "4h 2s")
    with pytest.raises(Refusal, match="Pick 2 of the cards on offer"):
        act(deal, "4d 5d")
    act(deal, "5d 6d")
    act(deal, "4c 5c")
    assert moves(deal)[-1] == (3, "take", "4c 4h 5d 5c 6d 2s")
    view = deal.view(None)
    assert (view.stage, view.turn, view.pool) == ("playing", 0, ())
    assert [seat.left for seat in view.seats] == [13] * 4
    assert [name_of(card) for card in view.seats[2].known] == ["Qs"]


def test_the_payer_of_the_highest_card_takes_back_first():
    deal = start(Carry(scores=(1, -1, -1, 1), order=(3, 1, 0, 2)))
    assert moves(deal) == [(1, "pay", "3c"), (2, "pay", "3h")]
    for card in ("3h", "4s", "5d", "5d"):
        act(deal, card)
    assert moves(deal)[-2:] == [(2, "take", "5d"), (1, "take", "4s")]


def test_a_draw_pays_no_tribute():
    assert start(Carry((0, 0, 0, 0), (0, 1, 2, 3))).stage == "playing"


@pytest.mark.parametrize("tribute", [True, False])
def test_only_with_tribute_do_the_points_carry_over(tribute):
    first, second = random_room(make_game("anpu", {"tribute": tribute}), Random(0), 2)
    assert any(first.result.scores)
    paid = {event.seat: -len(event.cards) for event in second.table.log if event.cue == "pay"}
    assert paid == {seat: score for seat, score in enumerate(first.result.scores) if tribute and score < 0}


def test_a_carry_that_no_deal_gives_is_refused():
    with pytest.raises(Refusal, match="does not start as any deal"):
        start(Carry((13, -13, 0, 0), (0, 1, 2, 3)))


@pytest.mark.parametrize(("cards", "laid"), [("Ad 2c 3h 4s 5d", "5432A"), ("Td Jc Qh Ks Ad", "AKQJT")])
def test_a_straight_lies_in_its_natural_order(cards, laid):
    cards = tuple(map(card_named, cards.split()))
    (row,) = GAME.catalogue.readings(GAME.layout.pack(cards))
    assert "".join(name_of(card)[0] for card in GAME.lay_out(row, cards)) == laid
