from random import Random

import pytest

from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.hearsay import Pile
from ddz.referee.record import Action, Setup
from ddz.referee.refusal import Refusal
from ddz.referee.turn import Turn
from ddz.rules.cards import card_named, name_of, rank_of
from tests.games.spread import act, names, random_room

SPADE_3 = card_named("3s")


def start(*hands, **options):
    game = make_game("paodekuai", options)
    pile = Pile(game)
    return Deal(game, Setup(tuple(pile.take(hand, "hand") for hand in hands), tuple(pile.cards)))


@pytest.mark.parametrize(("size", "top"), [(16, "Kd Kc Kh Ks Ad Ac Ah 2d"), (15, "Kd Kc Kh Ad 2d")])
def test_the_deck(size, top):
    deck = make_game("paodekuai", {"hand_size": size}).deck
    assert len(deck) == 3 * size
    assert " ".join(map(name_of, deck[40:])) == top


def test_the_lowest_card_dealt_stands_in_for_the_spade_3():
    game, rng, stand_ins = make_game("paodekuai", {"seats": 2, "must_play_spade_3": True}), Random(0), set()
    for _ in range(40):
        deal = Deal(game, setup := game.deal(rng))
        lowest = min(sum(setup.hands, ()), key=lambda card: (rank_of(card), "shcd".index(name_of(card)[1])))
        assert deal.prompt.required == lowest
        assert lowest in setup.hands[deal.prompt.seat]
        stand_ins.add(name_of(lowest))
    assert {"3s", "3h", "3c"} <= stand_ins


def test_only_a_lead_earned_by_the_spade_3_must_contain_it():
    game, leads = make_game("paodekuai", {"first_lead": "winner", "must_play_spade_3": True}), []
    deals = list(random_room(game, Random(1), 4, lambda deal: deal.actions or leads.append(deal.prompt)))
    assert [prompt.required for prompt in leads] == [SPADE_3, None, None, None]
    assert SPADE_3 in deals[0].actions[0].cards
    assert [prompt.seat for prompt in leads[1:]] == [deal.result.winners[0] for deal in deals[:-1]]


def test_another_3_does_not_do_for_the_spade_3():
    deal = start("3333456789TJQKA2", "444555666777888A", "999TTTJJJQQQKKKA", must_play_spade_3=True)
    with pytest.raises(Refusal, match="The first play must contain ♠3"):
        deal.apply(0, Action(cards=(card_named("3h"),)))


def test_a_random_first_lead_falls_on_any_seat():
    game, rng = make_game("paodekuai", {"first_lead": "random"}), Random(2)
    setups = [game.deal(rng) for _ in range(20)]
    assert {setup.first for setup in setups if SPADE_3 not in setup.hands[setup.first]} == {0, 1, 2}


def test_three_triples_and_a_card_lie_as_a_plane_of_two_that_can_be_answered():
    deal = start("3334445556TJQKA2", "6667778889TJQKAA", "34578999TTJJQQKK")
    act(deal, "3334445556")
    turn = Turn.seen_in(deal.game, deal.view(1))
    assert tuple("6667778889") in {names(deal.game, turn.action(row).cards) for row in turn.legal_rows}
    assert act(deal, "6667778889").view(2).to_beat.cue == "plane"


def test_a_beaten_bomb_takes_nothing_and_the_result_says_who_paid():
    deal = start("3333556677889TJQ", "444456789TJQKKKA", "567899TTJJQQKAA2")
    result = act(deal, "3333", "4444", "", "", "56789TJQKA", "", "", "KK").result
    assert result.scores == (-12 - 10, 12 + 32 + 20, -32 - 10)
    assert [(item.name, item.value, item.seat) for item in result.items] == [
        ("cards", "-12", 0),
        ("bombs", "+20", 1),
        ("cards", "-16", 2),
        ("shut_out", "×2", 2),
    ]
