"""Likely worlds: ways that the hidden cards may lie, drawn as the belief head expects them."""

import numpy as np
from numpy.typing import NDArray

from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import unpack
from ddz.ai.learned.model import Model
from ddz.ai.learned.situation import Playout, Situation
from ddz.referee.tricks import Tricks
from ddz.referee.turn import row_of
from ddz.rules.layout import Hands, Ints

#: Below 1, the belief is trusted less than it was learned: other players do not play as the network does.
_TRUST = 0.85
#: The weight left to what a forced pass rules out, so that a world exists even after an account that breaks the rules.
_RULED_OUT = 1e-6


def draw_counts(weights: NDArray[np.float64], total: int, rng: np.random.Generator) -> Ints:
    """For each world, a count for every field, adding up to `total`. `weights` is by world, field and count."""
    worlds, fields, classes = weights.shape
    # `ways[field, world, n]` weighs all the ways for the fields from that one on to hold n. The last column stays 0.
    ways = np.zeros((fields + 1, worlds, total + 2))
    ways[fields, :, 0] = 1
    rest = np.maximum(np.arange(total + 1)[:, None] - np.arange(classes), -1)
    for field in reversed(range(fields)):
        ways[field, :, :-1] = np.einsum("wnc,wc->wn", ways[field + 1][:, rest], weights[:, field])
    counts, needed = np.zeros((worlds, fields), np.int64), np.full(worlds, total)
    each_world = np.arange(worlds)[:, None]
    for field, luck in enumerate(rng.random((fields, worlds, 1))):
        chances = (weights[:, field] * ways[field + 1][each_world, rest[needed]]).cumsum(axis=1)
        counts[:, field] = (chances[:, :-1] <= luck * chances[:, -1:]).sum(axis=1)
        needed -= counts[:, field]
    return counts


def _hands(model: Model, knowledge: Knowledge, situation: Situation, count: int, rng: np.random.Generator) -> Hands:
    """Every seat's hand in `count` worlds. The other seats are dealt in turn from what is left."""
    game, layout, network = model.game, model.game.layout, model.network
    logits = network.belief(network.summary(unpack(model.encoder.state(situation))))
    logits = logits.reshape(model.encoder.slots - 1, len(layout.names), -1).astype(np.float64)
    beliefs = np.exp(_TRUST * np.maximum(logits - logits.max(axis=2, keepdims=True), -8))
    number = np.arange(beliefs.shape[2])

    others = knowledge.others
    known = [layout.counts(layout.pack(knowledge.view.seats[other.seat].known)) for other in others]
    most = [layout.counts(other.pool) for other in others]
    all_dealt = sum(other.left for other in others) == layout.counts(knowledge.unseen).sum()
    hands = np.zeros((count, game.seats), np.int64)
    hands[:, knowledge.seat] = knowledge.hand
    pile = np.tile(layout.counts(knowledge.unseen), (count, 1))
    for index, other in enumerate(others):
        held = pile
        if other is not others[-1] or not all_dealt:
            possible = (number >= known[index][:, None]) & (number <= (pile - sum(known[index + 1 :]))[..., None])
            fewest = (pile - sum(most[index + 1 :])) * all_dealt
            plausible = (number >= fewest[..., None]) & (number <= most[index][:, None])
            belief = beliefs[(other.seat - knowledge.seat) % game.seats - 1]
            held = draw_counts(belief * possible * np.where(plausible, 1, _RULED_OUT), other.left, rng)
        hands[:, other.seat] = layout.from_counts(held)
        pile = pile - held
    return hands


def imagine(model: Model, knowledge: Knowledge, situation: Situation, count: int, rng: np.random.Generator) -> Playout:
    """About `count` deals that look to the seat just as the real one does."""
    game, memory = model.game, situation.memory
    hands = _hands(model, knowledge, situation, count, rng)
    dealt, copies = hands + memory.played, np.zeros(count, np.int64)
    sides = game.sides(dealt, memory.leader[copies])
    tricks = Tricks.start(game.catalogue, dealt[:1], sides[:1], memory.leader)
    for play in knowledge.view.plays:
        tricks.apply(game.catalogue, np.array([row_of(game, play)]))
    worlds = Playout(tricks, memory)[copies]
    worlds.tricks.hands, worlds.tricks.sides = hands, sides
    # Where sides are hidden, some ways of dealing them would have ended the deal already.
    return worlds[~game.is_over(worlds.tricks)]
