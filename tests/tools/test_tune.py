import numpy as np

from ddz.ai.normal import UNTUNED
from ddz.games import make_game
from tools import tune


def test_tuning_unlearns_a_wish_to_keep_cards(monkeypatch):
    monkeypatch.setattr(tune, "DEALS", 40)
    tuner = tune.Tuner(make_game("paodekuai"), {"plays_left": 0.5}, np.random.default_rng(0))
    for _ in range(10):
        tuner.improve(tune.FIRST_STEP)
    assert tuner.weights["plays_left"] + tuner.weights["beatable_left"] < 0
    assert set(UNTUNED) < set(tuner.weights)
