"""Fit a game's line in `ddz/ai/coach/calibration.py`: `python -m tools.train.calibrate GAME`. It needs no torch."""

import argparse
from itertools import islice
from random import Random

import numpy as np
from tqdm import tqdm

from ddz.ai.coach.calibration import CORRECTIONS, Correction
from ddz.ai.coach.judge import Judge
from ddz.ai.coach.review import steps
from ddz.ai.match import play_room
from ddz.games import GAMES, usual_game
from ddz.referee.game import Game

#: `ddz bench coach` checks the result on another seed.
SEED, TURN_SHARE = 2, 0.06


def forecasts(game: Game, deals: int) -> np.ndarray:
    """At some turns of deals between experts: the chance given, whether the seat wears a crown, and whether it won."""
    rng, found = Random(SEED), []
    for deal in tqdm(islice(play_room(game, ["expert"] * game.seats, rng), deals), total=deals, unit="deal"):
        for view, played in steps(game, deal.record):
            if rng.random() < TURN_SHARE and (chance := Judge(game, view).chance()) is not None:
                role = view.seats[played.seat].role
                found.append((chance, bool(role and role.crowned), deal.result.scores[played.seat] > 0))
    return np.array(found).T


def fit(chances: np.ndarray, crowned: np.ndarray, won: np.ndarray) -> Correction:
    """Logistic regression by Newton's method."""
    chances = chances.clip(0.005, 0.995)
    inputs, line = np.stack([np.log(chances / (1 - chances)), 1 - crowned, crowned]), np.zeros(3)
    for _ in range(20):
        said = 1 / (1 + np.exp(-line @ inputs))
        line += np.linalg.lstsq(inputs * said * (1 - said) @ inputs.T, inputs @ (won - said))[0]
    return Correction(*line.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train.calibrate", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--deals", type=int, default=1000)
    arguments = parser.parse_args()
    CORRECTIONS.clear()
    print(fit(*forecasts(usual_game(arguments.game), arguments.deals)))


if __name__ == "__main__":
    main()
