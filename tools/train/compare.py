"""Play one file of weights against another: `python -m tools.train.compare GAME FIRST SECOND`. It needs no torch."""

import argparse
from pathlib import Path

import numpy as np

from ddz.ai.learned.model import Model, read_model, real_choices
from ddz.ai.learned.situation import Playout
from ddz.games import GAMES, make_game
from ddz.referee.dealing import deal_many


def duplicate_match(first: Model, second: Model, count: int, seed: int) -> tuple[float, float]:
    """`first`'s share of wins and its mean stake, taking the leader's side and then the others on the same deals."""
    game, results = first.game, []
    for first_leads in (True, False):
        playout = Playout.start(game, deal_many(game, count, np.random.default_rng(seed)))
        while len(playout):
            tricks = playout.tricks
            with_leader = tricks.sides == tricks.sides[np.arange(len(tricks)), playout.memory.leader][:, None]
            is_first = with_leader == first_leads
            rows, free, moves = real_choices(game.legal(tricks.turns()), len(tricks))
            if len(free):
                opinions = [model.opinion(playout.situation()[free], moves) for model in (first, second)]
                own, other = (opinion.plays.moves.rows[opinion.best()] for opinion in opinions)
                rows[free] = np.where(is_first[free, tricks.turn[free]], own, other)
            playout.apply(game.catalogue, rows)
            over = game.is_over(tricks)
            seats = is_first[over, :, None]
            results.append((first.final(tricks[over]) * seats).sum(axis=1) / seats.sum(axis=1))
            playout = playout[~over]
    wins, stake = np.concatenate(results).mean(axis=0)
    return float(wins), float(stake)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train.compare", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("weights", type=Path, nargs=2)
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    first, second = (read_model(make_game(arguments.game), path) for path in arguments.weights)
    wins, stake = duplicate_match(first, second, arguments.deals, arguments.seed)
    print(f"the first wins {wins:.3f} of its games, and {stake:+.3f} stakes a game")


if __name__ == "__main__":
    main()
