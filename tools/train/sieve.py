"""Once the policy and the belief are done, the sieve learns to pick the real hidden hands out of a line-up."""

from collections.abc import Callable

import numpy as np
import torch
from tqdm import trange

from ddz.ai.learned.features import unpack
from ddz.ai.learned.model import Model
from ddz.ai.learned.network import Network
from ddz.ai.learned.sieve import LAYERS
from ddz.ai.learned.situation import Playout
from ddz.referee.game import Game
from tools.train.learner import TORCH, first_weights
from tools.train.lineups import Lineups, line_up
from tools.train.soap import Soap

DEALS_PER_ROUND, RATE = 384, 3e-3


def _loss(network: Network, lineups: Lineups) -> torch.Tensor:
    summary, owners, seats = map(torch.from_numpy, (lineups.summary, lineups.clues.owners, lineups.clues.seats))
    moves, held = (torch.from_numpy(unpack(words)) for words in (lineups.clues.moves, lineups.clues.held))
    fits = network.fits(network.contexts(summary, moves, owners), held, seats)
    seat_owners = owners[torch.searchsorted(seats, torch.arange(len(fits)))]
    return -TORCH.sum_rows(fits, seat_owners).log_softmax(1)[:, 0].mean()


def learn_to_sieve(
    models: list[Model], deal: Callable[[Game, int, np.random.Generator], Playout], rounds: int, seed: int
) -> dict[str, torch.Tensor]:
    """`models` are one network at the tables to play in rotation."""
    torch.manual_seed(seed)
    weights = {name: weight.requires_grad_() for name, weight in first_weights(LAYERS)}
    network, optimiser, rng = Network(weights, TORCH), Soap(list(weights.values())), np.random.default_rng(seed)
    for number in (progress := trange(rounds, desc="sieve", unit="round")):
        model, losses = models[number % len(models)], []
        for lineups in line_up(model, deal(model.game, DEALS_PER_ROUND, rng), rng):
            optimiser.zero_grad()
            (loss := _loss(network, lineups)).backward()
            optimiser.advance(RATE * min(1 - number / rounds, (number + 1) / 3))
            losses.append(loss.item())
        progress.set_postfix(loss=np.mean(losses), refresh=False)
    return weights
