from random import Random

from ddz.games import make_game
from tests.games.spread import random_room


def test_the_first_leader_is_random_and_then_the_lead_alternates():
    game = make_game("duel")
    assert {game.deal(Random(seed)).first for seed in range(8)} == {0, 1}
    assert [deal.table.leader for deal in random_room(game, Random(0), 4)] in ([0, 1, 0, 1], [1, 0, 1, 0])
