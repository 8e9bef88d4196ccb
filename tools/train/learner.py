"""Proximal policy optimisation of the policy, with the critic and the belief head trained beside it."""

from collections.abc import Iterator

import numpy as np
import torch
from torch.nn import functional

from ddz.ai.learned.features import RULE_OF_THUMB, unpack
from ddz.ai.learned.model import STAKE, WIN, belief_classes
from ddz.ai.learned.network import Backend, Network, layer_shapes
from ddz.ai.learned.weights import Layers
from ddz.referee.game import Game
from ddz.rules.catalogue import ranges
from ddz.rules.layout import Ints
from tools.train.selfplay import Examples
from tools.train.soap import Soap

TORCH = Backend(
    functional.linear,
    torch.relu_,
    lambda x, rows: x.index_select(0, rows),
    lambda x, groups: x.new_zeros(int(groups[-1]) + 1, *x.shape[1:]).index_add(0, groups, x),
)
MINIBATCH = 2048
CLIP = 0.2
BELIEF_WEIGHT = 0.5
#: Without these pulls the logits run into the thousands, and plays that fall behind are never tried again.
PULL_TO_UNIFORM, PULL_TO_ZERO = 5e-4, 1e-4
#: The share of the way that the saved average moves towards the live weights at each update.
AVERAGING = 0.004
_HEADS = ("gate", "belief", "outcome", "taste", "lean", "heed")


def first_weights(layers: Layers) -> Iterator[tuple[str, torch.Tensor]]:
    for name, (outputs, inputs) in layers.items():
        # The heads start at zero, so the untrained network plays by the rule of thumb.
        gain = 0.0 if name in _HEADS else 0.5 if name == "context" else 1.4
        weight = torch.randn(outputs, inputs) * gain / inputs**0.5
        if name in ("state1", "critic1"):
            # An option that training never changes must have no effect.
            weight[:, 51:64] = 0
        yield name, torch.tensor(RULE_OF_THUMB[None]) if name == "thumb" else weight
        yield f"{name}.bias", torch.zeros(outputs)


class Learner:
    def __init__(self, game: Game, device: str) -> None:
        self._layout, self._device = game.layout, device
        layers = layer_shapes(game.seats, belief_classes(game))
        self.weights = {name: weight.to(device).requires_grad_() for name, weight in first_weights(layers)}
        self.average = {name: weight.detach().clone() for name, weight in self.weights.items()}
        self.optimiser = Soap(list(self.weights.values()))
        self._network = Network(self.weights, TORCH)

    @torch.no_grad()
    def restore(self, weights: dict[str, torch.Tensor], average: dict[str, torch.Tensor]) -> None:
        for name, weight in self.weights.items():
            weight.copy_(weights[name])
            self.average[name].copy_(average[name])

    def learn(self, examples: Examples, rate: float, entropy_bonus: float, rng: np.random.Generator) -> np.ndarray:
        """One pass over the examples. Returns the mean entropy, critic's loss and belief's loss."""
        starts = examples.play_count.cumsum() - examples.play_count
        scale = (examples.advantage + examples.play_merit[starts + examples.taken]).std()
        examples = examples._replace(advantage=examples.advantage / scale, play_merit=examples.play_merit / scale)
        figures = []
        for chosen in np.array_split(rng.permutation(len(starts)), max(1, round(len(starts) / MINIBATCH))):
            gain, entropy, belief = self._policy_terms(examples, chosen, starts[chosen])
            critic = self._critic_loss(examples, chosen)
            self.optimiser.zero_grad()
            (critic - gain - entropy_bonus * entropy + BELIEF_WEIGHT * belief).backward()
            self.optimiser.advance(rate)
            with torch.no_grad():
                for name, weight in self.weights.items():
                    self.average[name].lerp_(weight, max(AVERAGING, 10 / (10 + self.optimiser.state[weight]["steps"])))
            figures.append([entropy.item(), critic.item(), belief.item()])
        return np.mean(figures, axis=0)

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)

    def _policy_terms(self, examples: Examples, chosen: Ints, starts: Ints) -> tuple[torch.Tensor, ...]:
        tensor, counts = self._tensor, examples.play_count[chosen]
        plays, owners = ranges(starts, counts), tensor(np.arange(len(chosen)).repeat(counts))
        summary = self._network.summary(tensor(unpack(examples.state[chosen])))
        words, figures = tensor(unpack(examples.play_words[plays])), tensor(examples.play_figures[plays])
        logits = self._network.logits(summary, words, figures, owners)

        zeros = logits.new_zeros(len(chosen))
        drift = logits.abs().mean()
        logits = logits - zeros.scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)[owners]
        log_chances = logits - zeros.index_add(0, owners, logits.exp()).log().index_select(0, owners)
        taken = log_chances.index_select(0, tensor(counts.cumsum() - counts + examples.taken[chosen]))
        ratio, advantage = (taken - tensor(examples.log_chance[chosen])).exp(), tensor(examples.advantage[chosen])
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        gain = gain + log_chances.exp() @ tensor(examples.play_merit[plays]) / len(chosen)
        gain = gain + PULL_TO_UNIFORM * log_chances.mean() - PULL_TO_ZERO * drift
        entropy = -(log_chances.exp() * log_chances).sum() / len(chosen)

        # Neighbouring choices hide much the same cards, so a part of them teaches the belief as much.
        part = len(chosen) // 4
        held = tensor(self._layout.counts(examples.hidden_hands[chosen[:part]]).ravel())
        return gain, entropy, functional.cross_entropy(self._network.belief(summary[:part]).view(len(held), -1), held)

    def _critic_loss(self, examples: Examples, chosen: Ints) -> torch.Tensor:
        guess = self._network.outcome(self._tensor(unpack(examples.open_table[chosen])))
        outcome = self._tensor(examples.outcome[chosen])
        winning = functional.binary_cross_entropy_with_logits(guess[..., WIN], outcome[..., WIN])
        return winning + 0.15 * functional.mse_loss(guess[..., STAKE], outcome[..., STAKE])
