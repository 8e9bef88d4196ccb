"""A game's network put to use: which move it likes, and how it expects a deal to end."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz.ai.learned.features import Encoder, Floats, Plays, unpack
from ddz.ai.learned.network import Network, layer_shapes
from ddz.ai.learned.situation import Playout, Situation
from ddz.ai.learned.weights import MODELS, read_weights
from ddz.referee.game import Game
from ddz.referee.tricks import Tricks
from ddz.rules.catalogue import Moves
from ddz.rules.layout import Bools, Ints
from ddz.rules.split import Split

#: An outcome is a pair along the last axis: the chance of a positive score, and the stake won or lost.
WIN, STAKE = 0, 1
_LARGEST_STAKE = 8


class Aim(NamedTuple):
    """What a player tries for."""

    #: The points that count as one stake. A seat that plays alone wins them from each of the others.
    unit: float
    #: How much the size of the stake matters beside winning at all, from 0 to 1.
    greed: float

    def worth(self, outcomes: Floats) -> Floats:
        return (1 - self.greed) * (2 * outcomes[..., WIN] - 1) + self.greed * outcomes[..., STAKE]


class Opinion(NamedTuple):
    """The policy on a batch of situations."""

    state: Ints
    plays: Plays
    logits: Floats

    def best(self, noise: NDArray[np.float64] | float = 0.0) -> Ints:
        """The index of each situation's highest play. With Gumbel noise, that is a draw from the policy."""
        owners, scores = self.plays.moves.owners, self.logits + noise
        firsts = owners.searchsorted(np.arange(len(self.state)))
        tops = (scores == np.maximum.reduceat(scores, firsts)[owners]).nonzero()[0]
        best: Ints = tops[tops.searchsorted(firsts)]
        return best

    def log_chances(self) -> Floats:
        owners = self.plays.moves.owners
        firsts = owners.searchsorted(np.arange(len(self.state)))
        shifted = self.logits - np.maximum.reduceat(self.logits, firsts)[owners]
        chances: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), firsts))[owners]
        return chances


def belief_classes(game: Game) -> int:
    """How many guesses the belief head weighs for one hand: every count of every field."""
    return len(game.layout.names) * (game.layout.field_bits + 1)


def real_choices(moves: Moves, deals: int) -> tuple[Ints, Ints, Moves]:
    """Each deal's first move, the deals with more than one, and the moves of those deals alone."""
    counts = moves.counts(deals)
    is_free = counts > 1
    free = moves.where(is_free[moves.owners])
    return (
        moves.rows[counts.cumsum() - counts],
        is_free.nonzero()[0],
        Moves((is_free.cumsum() - 1)[free.owners], free.rows),
    )


@dataclass(frozen=True)
class Model:
    encoder: Encoder
    network: Network
    aim: Aim

    @property
    def game(self) -> Game:
        return self.encoder.game

    def opinion(self, situation: Situation, moves: Moves, split: Split | None = None) -> Opinion:
        state, plays = self.encoder.state(situation), self.encoder.plays(situation, moves, split)
        summary = self.network.summary(unpack(state))
        return Opinion(
            state, plays, self.network.logits(summary, unpack(plays.words), plays.figures, plays.moves.owners)
        )

    def expected(self, playout: Playout, open_table: Ints | None = None) -> Floats:
        """The critic's outcome for each deal and seat. `open_table` is the encoder's, if already known."""
        open_table = self.encoder.open_table(playout) if open_table is None else open_table
        outcomes: Floats = self.network.outcome(unpack(open_table))[:, : self.game.seats]
        outcomes[..., WIN] = 0.5 + 0.5 * np.tanh(outcomes[..., WIN] / 2)
        return outcomes[self.encoder.seats_from_turn(-playout.tricks.turn)]

    def final(self, tricks: Tricks) -> Floats:
        """The outcome of finished deals, for each seat. A seat that plays alone against several wins one stake."""
        points = self.game.points(tricks)
        allies = (tricks.sides[:, :, None] == tricks.sides[:, None, :]).sum(axis=2)
        stakes = points / (self.aim.unit * np.maximum(1, (self.game.seats - allies) / allies))
        return np.stack([points > 0, stakes.clip(-_LARGEST_STAKE, _LARGEST_STAKE)], axis=2, dtype=np.float32)

    def play_on(self, playout: Playout, plies: int, drawn: Bools, rng: np.random.Generator) -> Floats:
        """The outcomes after the policy has made `plies` moves for every seat in turn. This uses `playout` up.

        It plays its best, or by chance in the `drawn` deals. The critic has learned only from real choices, so it is
        asked at the first one after those moves.
        """
        game = self.game
        outcomes = np.zeros((len(playout), game.seats, 2), np.float32)
        deals = np.arange(len(playout))
        while True:
            if (over := game.is_over(playout.tricks)).any():
                outcomes[deals[over]] = self.final(playout.tricks[over])
                playout, deals = playout[~over], deals[~over]
            if not len(deals):
                return outcomes
            rows, free, moves = real_choices(game.legal(playout.tricks.turns()), len(deals))
            if len(free) and plies > 0:
                opinion = self.opinion(playout.situation()[free], moves)
                owners, candidates = opinion.plays.moves
                rows[free] = candidates[opinion.best(rng.gumbel(size=len(owners)) * drawn[deals[free]][owners])]
            elif len(free):
                outcomes[deals[free]] = self.expected(playout[free])
                forced = np.delete(np.arange(len(deals)), free)
                playout, deals, rows = playout[forced], deals[forced], rows[forced]
            playout.apply(game.catalogue, rows)
            plies -= 1

    def play_out(self, playout: Playout) -> Floats:
        """The outcomes when every seat plays the policy's best to the end. This uses `playout` up."""
        longest = self.game.seats * len(self.game.deck)
        return self.play_on(playout, longest, np.zeros(len(playout), np.bool_), np.random.default_rng(0))


def read_model(game: Game, path: Path) -> Model:
    """Raises Refusal if the file is missing, damaged or made for another network."""
    encoder = Encoder(game)
    weights = _weights(path, encoder.slots, belief_classes(game))
    return Model(encoder, Network(weights), Aim(*weights["aim"].tolist()))


@cache
def _weights(path: Path, slots: int, classes: int) -> dict[str, Floats]:
    return read_weights(path, layer_shapes(slots, classes), aim=(2,))


@lru_cache(maxsize=16)
def model_for(game: Game) -> Model:
    return read_model(game, MODELS / f"{game.name}.npz")
