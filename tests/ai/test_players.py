"""The levels and the hint button."""

from random import Random

import pytest

from ddz.ai.match import play_deal
from ddz.ai.players import LEVELS, choose, hints, is_slow
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.refusal import Refusal
from ddz.referee.sight import build_view
from ddz.referee.turn import Turn
from ddz.rules.catalogue import PASS
from tests.ai.positions import move, position, written
from tests.games.spread import every_game, random_room
from tests.games.test_random_play import reshuffled


def offers(view):
    return [written(view, action) for action in hints(view, "normal")]


def test_the_best_play_comes_first_then_low_to_high_with_bombs_last():
    assert offers(position("3556677TJJJJ2/4KKR/33A", (2, "4"))) == [*"T567J2", "JJJJ"]


def test_a_bomb_comes_first_when_it_is_best():
    assert offers(position("55667788T2222/4KR/33A", (2, "4"))) == ["2222", *"5678T2"]


def test_each_body_is_offered_once_with_its_best_kickers():
    assert sorted(offers(position("466888QQQK2/4KR/33A", (2, "3555")))) == ["4888", "4QQQ"]


def test_a_play_is_offered_even_where_a_pass_is_best():
    view = position("4TTR/35/672", (1, "A"), seat=2)
    assert (move(view), offers(view)) == ("", ["2"])


def test_the_pass_is_offered_when_nothing_beats():
    assert offers(position("34/5K/6A", (2, "2"))) == [""]


@every_game
def test_hints_offer_every_legal_body_once(game):
    def check(deal):
        if deal.prompt.kind != "play":
            return
        view = deal.view(deal.prompt.seat)
        turn, catalogue = Turn.seen_in(game, view), game.catalogue
        offered = list(hints(view, "normal"))
        if not turn.can_play:
            assert [action.cards for action in offered] == [()]
            return
        bodies = [catalogue.body[turn.judge(action)] for action in offered]
        assert PASS not in bodies
        assert len({(action.cards, action.reading) for action in offered}) == len(offered)
        if view.to_beat is None:
            assert sorted(bodies) == sorted(set(catalogue.body[turn.legal_rows]))
            assert bodies[1:] == sorted(bodies[1:], key=lambda body: (catalogue.tier[body], body))
        if (best := choose(view, "normal", 0)).cards:
            assert offered[0] == best

    assert len(list(random_room(game, Random(3), 1, check))) == 1


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_legal_and_the_same_wherever_the_hidden_cards_are(game, level):
    rng, kinds = Random(7), set()

    def check(deal):
        prompt = deal.prompt
        if prompt.kind in kinds and rng.random() > (0.01 if is_slow(level) else 0.1):
            return
        kinds.add(prompt.kind)
        seed, table = rng.getrandbits(32), reshuffled(deal, prompt.seat, rng)
        action = choose(deal.view(prompt.seat), level, seed)
        other = build_view(game, table, prompt.seat, deal.stage, len(deal.actions), prompt, None)
        assert choose(other, level, seed) == action
        Deal.replay(game, deal.record).apply(prompt.seat, action)

    list(random_room(game, rng, 2, check))
    assert "play" in kinds


def test_an_unknown_level_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"no level 'genius'.*easy, normal"):
        choose(position("34/5K/6A"), "genius", 0)


def test_easy_sometimes_slips_but_never_into_a_bomb():
    view = position("3579JJJJK/4KR/33A", (2, "4"))
    assert {move(view, "easy", seed) for seed in range(40)} <= set("579K")
    assert len({move(view, "easy", seed) for seed in range(40)}) > 1
    assert len({move(view, "normal", seed) for seed in range(10)}) == 1


def test_only_normal_remembers_that_its_king_is_the_top_card():
    assert move(position("3K/4TQ/67J")) == "K"
    assert "3" in {move(position("3K/4TQ/67J"), "easy", seed) for seed in range(10)}


def test_normal_keeps_a_straight_whole():
    assert move(position("345679TJQKA2/44KK55R/3366AA8")) in ("34567", "9TJQKA")


def test_normal_never_pays_for_both_losers():
    game = make_game("paodekuai", {"last_card": "pays"})
    assert move(position("57AA/K/468", (2, "4"), game="paodekuai", last_card="pays")) == "A"
    rng = Random(8)
    for _ in range(15):
        result = play_deal(game, game.deal(rng), ["normal"] * 3, rng).result
        assert "covers" not in [item.name for item in result.items]
