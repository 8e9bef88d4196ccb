"""How many uniformly random Dou Dizhu deals one core plays out in a second of its own time, dealing included."""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

from ddz.games import make_game
from ddz.referee.dealing import deal_many
from ddz.referee.game import Game
from ddz.rules.layout import Ints

BATCH = 4096
#: The engines take turns, so that a change in the machine's speed falls on both.
ROUNDS, SECONDS_A_ROUND = 5, 0.4


def play_out(game: Game, count: int, rng: np.random.Generator) -> Ints:
    """The scores of `count` deals in which every move is drawn uniformly from the legal ones."""
    catalogue, tricks = game.catalogue, deal_many(game, count, rng).at_first_lead(game)
    scores = []
    while len(tricks):
        moves = game.legal(tricks.turns())
        counts = moves.counts(len(tricks))
        drawn = (rng.random(len(tricks)) * counts).astype(np.int64)
        tricks.apply(catalogue, moves.rows[counts.cumsum() - counts + drawn])
        if (over := game.is_over(tricks)).any():
            scores.append(game.points(tricks[over]))
            tricks = tricks[~over]
    return np.concatenate(scores)


def _our_deals() -> Callable[[], int]:
    game, rng = make_game("doudizhu"), np.random.default_rng(0)
    return lambda: len(play_out(game, BATCH, rng))


def _openspiel_deals() -> Callable[[], int]:
    import pyspiel

    game, rng = pyspiel.load_game("dou_dizhu"), random.Random(0)

    def one_deal() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return 1

    return one_deal


def _rate(play: Callable[[], int]) -> float:
    deals, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS_A_ROUND:
        deals += play()
    return deals / spent


def measure() -> dict[str, float]:
    engines = [_our_deals(), _openspiel_deals()] if find_spec("pyspiel") else [_our_deals()]
    for play in engines:
        play()
    ours, *theirs = np.median([[_rate(play) for play in engines] for _ in range(ROUNDS)], axis=0).tolist()
    figures = {"deals_per_second": round(ours), "batch": BATCH}
    if theirs:
        figures |= {"openspiel_deals_per_second": round(theirs[0]), "times_openspiel": round(ours / theirs[0], 2)}
    return figures
