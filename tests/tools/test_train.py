"""The parts of training that need no torch."""

import numpy as np
import pytest

from ddz.ai.doudizhu import count_points
from ddz.ai.learned.model import WIN, model_for
from ddz.ai.learned.situation import ASKED
from ddz.games import GAMES, make_game
from tools.train.calibrate import fit
from tools.train.deals import random_deals, some_bid_for
from tools.train.lineups import line_up
from tools.train.selfplay import gather


def test_a_landlord_who_bid_holds_more_than_one_drawn_by_lot():
    game = make_game()
    deals = some_bid_for(game, 1000, np.random.default_rng(0))
    landlords = np.arange(1000), deals.memory.leader
    assert (deals.tricks.hands.sum(axis=1) == game.layout.pack(game.deck)).all()
    assert (deals.tricks.left[landlords] == 20).all()
    points, has_bid = count_points(game, deals.tricks.hands[landlords]), deals.memory.tells[landlords] & ASKED > 0
    assert points[has_bid].mean() > points[~has_bid].mean() + 4


@pytest.mark.parametrize("name", GAMES)
def test_self_play_judges_the_plays_against_one_another(name):
    game, rng = make_game(name), np.random.default_rng(0)
    examples = gather(model_for(game), random_deals(game, 12, rng), rng)
    starts = examples.play_count.cumsum() - examples.play_count
    best, worst = (pick.reduceat(examples.play_merit, starts) for pick in (np.maximum, np.minimum))
    assert (best > 0.01).any()
    assert best.min() > -1e-4
    assert worst.max() < 1e-4
    assert 0.2 < examples.outcome[..., WIN].mean() < 0.8


@pytest.mark.parametrize("name", ["doudizhu", "paodekuai", "anpu"])
def test_a_line_up_has_different_hands_of_the_same_sizes(name):
    game, rng = make_game(name), np.random.default_rng(0)
    lineups = next(line_up(model_for(game), random_deals(game, 12, rng), rng))
    masks = lineups.clues.held[..., 0]
    assert set(lineups.clues.owners) == set(range(len(lineups.summary)))
    assert (np.bitwise_count(masks) == np.bitwise_count(masks[:, :1])).all()
    assert (masks[:, 1:] != masks[:, :1]).mean() > 0.7


def test_calibration_finds_the_line_that_made_the_outcomes():
    rng = np.random.default_rng(0)
    log_odds, crowned = rng.uniform(-3, 3, 40_000), rng.integers(2, size=40_000)
    won = rng.logistic(size=40_000) < 1.5 * log_odds + np.where(crowned, 0.3, -0.5)
    assert fit(1 / (1 + np.exp(-log_odds)), crowned, won) == pytest.approx((1.5, -0.5, 0.3), abs=0.07)
