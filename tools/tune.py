"""Tunes the weights of the `normal` player for one game by self-play, and writes them to assets/weights.

    python tools/tune.py doudizhu

Every seat draws its moves from a softmax over their merits. Each deal is played several times, and the weights take a
natural-gradient step towards the moves of the playings that scored above that deal's mean.
"""

import argparse
import json
from dataclasses import dataclass

import numpy as np
from tqdm import trange

from ddz.ai.features import Outlook, describe
from ddz.ai.normal import UNTUNED, weights_file
from ddz.ai.traits import Floats
from ddz.games import GAMES, make_game
from ddz.referee.dealing import deal_many
from ddz.referee.game import Game
from ddz.referee.tricks import Tricks
from ddz.rules.catalogue import LEAD, Moves
from ddz.rules.layout import Ints

DEALS, PLAYINGS = 200, 4
#: How far the first step moves a seat's play of a whole deal, in nats. Later steps shrink to nothing.
FIRST_STEP = 0.15
#: Weights shrink by this share at each step, which keeps every move in reach of the softmax and noise from piling up.
DECAY = 0.008


def outlook(game: Game, tricks: Tricks) -> Outlook:
    """What each seat on turn knows, taking the sides as open."""
    deals, turn = np.arange(len(tricks)), tricks.turn
    others = (turn + np.arange(1, game.seats)[:, None]) % game.seats
    hands = tricks.hands[deals, turn]
    unseen = tricks.hands[deals, others].sum(axis=0)
    return Outlook(
        hands=hands,
        unseen=unseen,
        tables=tricks.table,
        holders=np.where(tricks.table == LEAD, game.seats, (tricks.holder - turn - 1) % game.seats),
        pools=np.broadcast_to(unseen, others.shape),
        left=tricks.left[deals, others],
        alliance=(tricks.sides[deals, others] == tricks.sides[deals, turn]) * 1.0,
    )


@dataclass
class Tuner:
    game: Game
    weights: dict[str, float]
    rng: np.random.Generator

    def _draw(self, tricks: Tricks, moves: Moves) -> tuple[Ints, Floats]:
        """A row for each deal, and the gradient of the log of its chance."""
        seen = outlook(self.game, tricks)
        named = describe(self.game, seen, moves, self.game.splitter.after(seen.hands, moves, seen.unseen))
        self.weights = {name: self.weights.get(name, 0.0) for name in named}
        features = np.array(list(named.values()))
        merits = np.array(list(self.weights.values())) @ features
        firsts = moves.owners.searchsorted(np.arange(len(tricks)))
        odds = np.exp(merits - np.maximum.reduceat(merits, firsts)[moves.owners])
        chances = odds / np.add.reduceat(odds, firsts)[moves.owners]
        drawn = np.lexsort((-merits - self.rng.gumbel(size=len(merits)), moves.owners))[firsts]
        return moves.rows[drawn], (features[:, drawn] - np.add.reduceat(features * chances, firsts, axis=1)).T

    def play(self, tricks: Tricks) -> tuple[Floats, Floats]:
        """Play the deals out. Returns the points and the summed gradients, by deal and seat."""
        points, live, steps = np.zeros(tricks.hands.shape), np.arange(len(tricks)), []
        while len(live):
            rows, gradient = self._draw(tricks, self.game.legal(tricks.turns()))
            steps.append((live, tricks.turn, gradient))
            tricks.apply(self.game.catalogue, rows)
            over = self.game.is_over(tricks)
            if over.any():
                points[live[over]] = self.game.points(tricks[over])
                tricks, live = tricks[~over], live[~over]
        gradients = np.zeros((*points.shape, len(self.weights)))
        for deals, seats, gradient in steps:
            gradients[deals, seats] += gradient
        return points, gradients

    def improve(self, step: float) -> None:
        tricks = deal_many(self.game, DEALS, self.rng).at_first_lead(self.game)
        points, gradients = self.play(tricks[np.arange(DEALS).repeat(PLAYINGS)])
        # The root keeps a few huge stakes from drowning the rest.
        rewards = (np.sign(points) * np.sqrt(abs(points))).reshape(DEALS, PLAYINGS, -1)
        advantages = (rewards - rewards.mean(axis=1, keepdims=True)).ravel()
        gradients = gradients.reshape(len(advantages), -1)
        fisher = gradients.T @ gradients / len(advantages) + 5e-3 * np.eye(len(self.weights))
        slope = advantages @ gradients / len(advantages)
        direction = np.linalg.solve(fisher, slope)
        change = direction * np.sqrt(2 * step / (direction @ slope))
        tuned = np.array(list(self.weights.values())) * (1 - DECAY) + change
        self.weights = dict(zip(self.weights, tuned.tolist(), strict=True))


def tune(game: Game, steps: int, seed: int) -> dict[str, float]:
    tuner = Tuner(game, UNTUNED, np.random.default_rng(seed))
    for done in trange(steps, disable=None):
        tuner.improve(FIRST_STEP * (1 - done / steps) ** 2)
    return {name: round(weight, 2) for name, weight in tuner.weights.items() if round(weight, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--steps", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    weights = tune(make_game(args.game), args.steps, args.seed)
    weights_file(args.game).write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
