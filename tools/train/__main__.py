"""Train one game's network by self-play: `python -m tools.train GAME`. Run it again to resume."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from ddz.ai.learned.features import Encoder
from ddz.ai.learned.model import Aim, Model, read_model
from ddz.ai.learned.network import Network
from ddz.ai.learned.weights import MODELS
from ddz.games import make_game
from ddz.referee.options import Options
from tools.train.bidding import learn_to_bid
from tools.train.deals import random_deals, some_bid_for
from tools.train.learner import Learner
from tools.train.selfplay import gather
from tools.train.sieve import learn_to_sieve

DEALS_PER_ROUND = 768
SAVE_EVERY_SECONDS = 60


class Course(NamedTuple):
    aim: Aim
    #: The rounds after which the learning rate has fallen to almost nothing. It rises again for the next stretch.
    stretches: tuple[int, ...]
    #: The learning rate at the start. A short course bears a higher one.
    rate: float
    #: The tables played, in rotation.
    options: list[Options]
    #: None are needed where the other hands can be worked out.
    sieve_rounds: int = 0
    has_bidding: bool = False


COURSES = {
    "doudizhu": Course(
        Aim(unit=1, greed=0.35), (2500, 4400), 1.5e-3, [{}, {"loose_kickers": True}], sieve_rounds=300, has_bidding=True
    ),
    "paodekuai": Course(
        Aim(unit=5, greed=0.8),
        (540,),
        2e-3,
        [
            {},
            {"seats": 2},
            {"hand_size": 15, "four_three": False},
            {"must_beat": False, "last_card": "pays", "ace_bomb": True},
            {"last_card": "pays", "ace_bomb": True},
            {"seats": 2, "hand_size": 15, "must_beat": False},
        ],
        sieve_rounds=200,
    ),
    "anpu": Course(Aim(unit=1.5, greed=0.9), (260,), 2e-3, [{}, {"style": "zhanjiang"}], sieve_rounds=50),
    "duel": Course(Aim(unit=1, greed=0), (150,), 2.5e-3, [{}, {"rocket": True}]),
}


def _arrays(weights: dict[str, torch.Tensor]) -> dict[str, np.ndarray]:
    return {name: weight.detach().cpu().numpy() for name, weight in weights.items()}


def _write_weights(path: Path, weights: dict[str, torch.Tensor], **others: np.ndarray) -> None:
    halves = {name: weight.astype(np.float16) for name, weight in _arrays(weights).items()}
    np.savez(scratch := path.with_suffix(".part.npz"), **others, **halves)
    scratch.replace(path)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--rounds", type=int, help=f"of {DEALS_PER_ROUND} deals each; default: the game's course")
    parser.add_argument("--rate", type=float, help="the learning rate at the start, in place of the course's")
    parser.add_argument("--start-from", type=Path, help="weights to go on from, in place of random ones")
    parser.add_argument("--checkpoint", type=Path, help="default: runs/GAME.pt")
    parser.add_argument("--output", type=Path, help="default: the game's weights in assets/models")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    arguments = _arguments()
    course, game = COURSES[arguments.game], make_game(arguments.game)
    stretches = (arguments.rounds,) if arguments.rounds else course.stretches
    rounds = stretches[-1]
    checkpoint = arguments.checkpoint or Path("runs") / f"{game.name}.pt"
    output = arguments.output or MODELS / f"{game.name}.npz"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    # Tiny second moments would otherwise slow the arithmetic many times over.
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    learner = Learner(game, "cuda" if torch.cuda.is_available() else "cpu")

    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        learner.restore(saved["weights"], saved["average"])
        learner.optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    elif arguments.start_from:
        start = {
            name: torch.tensor(weight)
            for name, weight in read_model(game, arguments.start_from).network.weights.items()
        }
        learner.restore(start, start)

    def save(done: int) -> None:
        """Each file is replaced whole, so that an interruption loses nothing."""
        state = {"weights": learner.weights, "average": learner.average, "optimiser": learner.optimiser.state_dict()}
        torch.save({**state, "done": done}, scratch := checkpoint.with_suffix(".part"))
        scratch.replace(checkpoint)
        _write_weights(output, learner.average, aim=np.array(course.aim))

    encoders = [Encoder(make_game(game.name, options)) for options in course.options]
    deal, saved_at = some_bid_for if course.has_bidding else random_deals, time.monotonic()
    for number in (progress := tqdm(range(done, rounds), initial=done, total=rounds, unit="round")):
        rng = np.random.default_rng([arguments.seed, number])
        to_go = 1 - number / next(end for end in stretches if end > number)
        model = Model(encoders[number % len(encoders)], Network(_arrays(learner.weights)), course.aim)
        examples = gather(model, deal(model.game, DEALS_PER_ROUND, rng), rng)
        rate = (arguments.rate or course.rate) * min(0.03 + to_go, (number + 1) / 3)
        entropy, critic, belief = learner.learn(examples, rate, 0.025 + 0.15 * to_go, rng)
        progress.set_postfix(choices=len(examples.state), entropy=entropy, critic=critic, belief=belief, refresh=False)
        if number + 1 == rounds or time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
            save(number + 1)
            saved_at = time.monotonic()
    if course.sieve_rounds:
        models = [read_model(encoder.game, output) for encoder in encoders]
        sieve = learn_to_sieve(models, deal, min(course.sieve_rounds, rounds), arguments.seed)
        _write_weights(output.with_stem(f"{output.stem}-sieve"), sieve)
    if course.has_bidding:
        bidding = learn_to_bid(read_model(game, output), arguments.seed)
        _write_weights(output.with_stem(f"{output.stem}-bidding"), bidding)


if __name__ == "__main__":
    main()
