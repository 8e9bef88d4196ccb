"""The networks' forward passes, written once for NumPy, which plays, and torch, which trains."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

#: A NumPy array or a torch tensor.
Tensor: TypeAlias = Any


@dataclass(frozen=True)
class Backend:
    #: `linear(inputs, weight, bias)`, with the weight's rows as outputs.
    linear: Callable[[Tensor, Tensor, Tensor], Tensor]
    relu: Callable[[Tensor], Tensor]
    take_rows: Callable[[Tensor, Tensor], Tensor]
    #: `sum_rows(inputs, groups)`, where the groups count up from 0 and skip none.
    sum_rows: Callable[[Tensor, Tensor], Tensor]


def _linear(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    outputs = inputs @ weight.T
    outputs += bias
    return outputs


def _sum_rows(inputs: Tensor, groups: Tensor) -> Tensor:
    members = np.arange(groups[-1] + 1)[:, None] == groups
    return np.tensordot(members.astype(inputs.dtype), inputs, 1)


NUMPY = Backend(_linear, lambda x: np.maximum(x, 0, out=x), lambda x, rows: x.take(rows, axis=0), _sum_rows)


def layer_shapes(slots: int, belief_classes: int) -> dict[str, tuple[int, int]]:
    """Each layer's (outputs, inputs) for a table of `slots` seats. `belief_classes` counts one hand's guesses."""
    return {
        "state1": (256, 64 * (6 + 3 * (slots - 1))),
        "state2": (256, 256),
        "context": (128, 256),
        "gate": (48, 256),
        "belief": ((slots - 1) * belief_classes, 256),
        "play1": (128, 64 * 3),
        "play2": (48, 128),
        "thumb": (1, 5),
        "critic1": (352, 64 * (4 + slots)),
        "critic2": (352, 352),
        "critic3": (128, 352),
        "outcome": (2 * slots, 128),
    }


@dataclass(frozen=True)
class Network:
    #: Each layer's weight under its name, and its bias under `name.bias`.
    weights: Mapping[str, Tensor]
    backend: Backend = NUMPY

    def _layer(self, name: str, inputs: Tensor) -> Tensor:
        return self.backend.linear(inputs, self.weights[name], self.weights[f"{name}.bias"])

    def _hidden(self, name: str, inputs: Tensor) -> Tensor:
        return self.backend.relu(self._layer(name, inputs))

    def summary(self, state: Tensor) -> Tensor:
        """What the policy and the belief both start from."""
        first = self._hidden("state1", state)
        return first + self._hidden("state2", first)

    def logits(self, summary: Tensor, plays: Tensor, figures: Tensor, owners: Tensor) -> Tensor:
        """A score for each play; `owners` says which summary it belongs to."""
        context, gate = (self.backend.take_rows(self._layer(name, summary), owners) for name in ("context", "gate"))
        hidden = self._hidden("play2", self.backend.relu(self._layer("play1", plays) + context))
        return (hidden * gate).sum(-1) + self._layer("thumb", figures)[:, 0]

    def belief(self, summary: Tensor) -> Tensor:
        """Logits for how many of each card every other seat holds."""
        return self._layer("belief", summary)

    def outcome(self, open_table: Tensor) -> Tensor:
        """For each seat from the one on turn: the logit of its winning, and its expected stake."""
        first = self._hidden("critic1", open_table)
        hidden = self._hidden("critic3", first + self._hidden("critic2", first))
        return self._layer("outcome", hidden).reshape(len(hidden), -1, 2)

    def contexts(self, summary: Tensor, moves: Tensor, owners: Tensor) -> Tensor:
        """What each move of a hidden seat asks of its hand; `owners` says which summary it belongs to."""
        return self._layer("move", moves) + self.backend.take_rows(self._layer("scene", summary), owners)

    def fits(self, contexts: Tensor, held: Tensor, seats: Tensor) -> Tensor:
        """By hidden seat and world: the log odds of its hand. `held` is by move and world; `seats` groups the moves.

        A seat's moves are judged together, so that a player who strays at every turn is held to less.
        """
        moves, worlds, _ = held.shape
        pairs = self._layer("held1", held.reshape(moves * worlds, -1)).reshape(moves, worlds, -1) + contexts[:, None]
        traits = self._hidden("held2", self.backend.relu(pairs.reshape(moves * worlds, -1))).reshape(moves, worlds, -1)
        totals = self.backend.sum_rows(traits * self._layer("heed", contexts)[:, None], seats)
        totals = totals.reshape(-1, totals.shape[2])
        return self._layer("fit", totals + self._hidden("style", totals)).reshape(-1, worlds)

    def bids(self, hands: Tensor, talks: Tensor) -> Tensor:
        """Points by hand, talk and choice. What has been said sets how each choice weighs the traits of a hand."""
        traits = self._hidden("hand2", self._hidden("hand1", hands))
        heard = self._hidden("talk2", self._hidden("talk1", talks))
        tastes, leans = self._layer("taste", heard).reshape(-1, traits.shape[1]), self._layer("lean", heard)
        return self.backend.linear(traits, tastes, leans.reshape(-1)).reshape(len(hands), len(talks), -1)
