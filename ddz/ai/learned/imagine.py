"""Likely worlds: ways that the hidden cards may lie, drawn by the belief head and then sieved."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import Floats, unpack
from ddz.ai.learned.model import Model
from ddz.ai.learned.sieve import log_odds
from ddz.ai.learned.situation import Playout, Situation, Trail
from ddz.referee.tricks import Tricks
from ddz.referee.turn import row_of
from ddz.rules.layout import Hands, Ints

#: Below 1, the belief is trusted less than it was learned: other players do not play as the network does.
_TRUST = 0.85
#: The weight left to what a forced pass rules out, so that a world exists even after an account that breaks the rules.
_RULED_OUT = 1e-6
_DRAWN_FOR_EACH_KEPT = 3


class Bounds(NamedTuple):
    """How many of each card a seat surely holds, and may hold: by situation, seat from the next one on, and field."""

    known: Ints
    most: Ints


def draw_counts(weights: NDArray[np.float64], totals: Ints, rng: np.random.Generator) -> Ints:
    """A count for every field, adding up to each of `totals`, which is by row and draw.

    `weights` is by row, field and count.
    """
    rows, fields, classes = weights.shape
    # `ways[field, row, n]` weighs all the ways for the fields from that one on to hold n. The last column stays 0.
    ways = np.zeros((fields + 1, rows, totals.max() + 2))
    ways[fields, :, 0] = 1
    rest = np.maximum(np.arange(totals.max() + 1)[:, None] - np.arange(classes), -1)
    for field in reversed(range(fields)):
        ways[field, :, :-1] = np.einsum("wnc,wc->wn", ways[field + 1][:, rest], weights[:, field])
    counts, needed = np.zeros((*totals.shape, fields), np.int64), totals.copy()
    each_row = np.arange(rows)[:, None, None]
    for field, luck in enumerate(rng.random((fields, *totals.shape, 1))):
        chances = (weights[:, None, field] * ways[field + 1][each_row, rest[needed]]).cumsum(axis=2)
        counts[..., field] = (chances[..., :-1] <= luck * chances[..., -1:]).sum(axis=2)
        needed -= counts[..., field]
    return counts


def draw_hands(
    model: Model, situation: Situation, summary: Floats, bounds: Bounds, count: int, rng: np.random.Generator
) -> Hands:
    """Hands by situation, world and seat, as the belief expects them. The other seats are dealt in turn."""
    game, layout = model.game, model.game.layout
    logits = model.network.belief(summary).reshape(len(summary), model.encoder.slots - 1, len(layout.names), -1)
    beliefs = np.exp(_TRUST * np.maximum(logits - logits.max(axis=3, keepdims=True), -8), dtype=np.float64)
    number = np.arange(beliefs.shape[3])
    deals, seats = model.encoder.seats_from_turn(situation.turn)
    lefts = situation.left[deals, seats[:, 1:]]

    # Until a seat has been dealt, all the worlds of a situation share one pile.
    pile = layout.counts(situation.unseen(game))[:, None]
    all_dealt = (lefts.sum(axis=1) == pile.sum(axis=(1, 2))).all()
    hands = np.zeros((len(summary), count, game.seats), np.int64)
    hands[deals, :, seats[:, :1]] = situation.hand[:, None, None]
    for other, left in enumerate(lefts.T):
        held = pile
        if other < game.seats - 2 or not all_dealt:
            known, most = (bound[:, None, other, :, None] for bound in bounds)
            known_later, most_later = (bound[:, None, other + 1 :].sum(axis=2) for bound in bounds)
            possible = (number >= known) & (number <= (pile - known_later)[..., None])
            plausible = (number >= ((pile - most_later) * all_dealt)[..., None]) & (number <= most)
            weights = beliefs[:, None, other] * possible * np.where(plausible, 1, _RULED_OUT)
            totals = left.repeat(count).reshape(len(pile) * pile.shape[1], -1)
            held = draw_counts(weights.reshape(-1, *weights.shape[2:]), totals, rng).reshape(len(pile), count, -1)
        hands[deals[:, 0], :, seats[:, other + 1]] = layout.from_counts(held)
        pile = pile - held
    return hands


def _bounds(knowledge: Knowledge) -> Bounds:
    game = knowledge.game
    packed = np.zeros((2, 1, game.seats - 1), np.int64)
    for other in knowledge.others:
        known = game.layout.pack(knowledge.view.seats[other.seat].known)
        packed[:, 0, (other.seat - knowledge.seat) % game.seats - 1] = known, other.pool
    return Bounds(*game.layout.counts(packed))


def _likely_hands(
    model: Model, knowledge: Knowledge, situation: Situation, count: int, rng: np.random.Generator
) -> Hands:
    """Every seat's hand in `count` worlds: more are drawn, and those that fit the moves seen are the likelier kept."""
    summary = model.network.summary(unpack(model.encoder.state(situation)))
    drawn: Hands = draw_hands(model, situation, summary, _bounds(knowledge), _DRAWN_FOR_EACH_KEPT * count, rng)[0]
    hands, times_drawn = np.unique(drawn, axis=0, return_counts=True)
    if len(hands) == 1:
        return drawn[:count]
    odds = log_odds(model.encoder, situation, summary, Trail.seen_in(model.game, knowledge.view), hands)
    weights = np.exp(odds - odds.max())
    # The cap keeps one lucky draw from crowding out all the others.
    shares = (times_drawn * np.minimum(weights, weights @ times_drawn / np.sqrt(len(drawn)))).cumsum()
    # Evenly spaced picks repeat a world no more often than its share demands.
    kept: Hands = hands[shares.searchsorted((rng.permutation(count) + rng.random()) / count * shares[-1])]
    return kept


def imagine(model: Model, knowledge: Knowledge, situation: Situation, count: int, rng: np.random.Generator) -> Playout:
    """About `count` deals that look to the seat just as the real one does."""
    game, memory = model.game, situation.memory
    hands = _likely_hands(model, knowledge, situation, count, rng)
    dealt, copies = hands + memory.played, np.zeros(count, np.int64)
    sides = game.sides(dealt, memory.leader[copies])
    tricks = Tricks.start(game.catalogue, dealt[:1], sides[:1], memory.leader)
    for play in knowledge.view.plays:
        tricks.apply(game.catalogue, np.array([row_of(game, play)]))
    worlds = Playout(tricks, memory)[copies]
    worlds.tricks.hands, worlds.tricks.sides = hands, sides
    # Where sides are hidden, some ways of dealing them would have ended the deal already.
    return worlds[~game.is_over(worlds.tricks)]
