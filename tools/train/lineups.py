"""What the sieve learns from: turns of self-play, with the real hidden hands beside some guessed ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz.ai.learned.features import RULE_OF_THUMB, Floats, unpack
from ddz.ai.learned.imagine import Bounds, draw_hands
from ddz.ai.learned.model import Model, Opinion, real_choices
from ddz.ai.learned.sieve import Clues, clues
from ddz.ai.learned.situation import Playout, Situation, Trail
from ddz.ai.traits import traits_of
from ddz.referee.game import Game
from ddz.rules.catalogue import PASS, ranges
from ddz.rules.layout import Ints

GUESSES, TURNS_PER_BATCH = 3, 512
#: Neighbouring turns hide much the same cards, so only this share is used.
SHARE_USED = 0.5
#: Most seats draw from the policy, at a temperature up to this.
HOTTEST = 2.0
#: The others play as beginners do, each with habits of its own: low cards first, many at once, and seldom a pass.
SHARE_OF_BEGINNERS = 0.3
#: The most weight that a beginner gives to each of `_leanings`.
BEGINNERS_MOST = np.array([0.3, 1, 1, 20, 2, 12])


class Lineups(NamedTuple):
    summary: Floats
    #: Each turn's first world is the real one.
    clues: Clues


def _styles(seats: tuple[int, ...], rng: np.random.Generator) -> NDArray[np.float64]:
    """By deal and seat: a weight for each of `_leanings`."""
    regular = np.zeros((*seats, len(BEGINNERS_MOST)))
    regular[..., 0], regular[..., 1] = 1, rng.uniform(0, HOTTEST, seats)
    beginner = BEGINNERS_MOST * rng.random(regular.shape) ** 2
    return np.where(rng.random((*seats, 1)) < SHARE_OF_BEGINNERS, beginner, regular)


def _leanings(game: Game, opinion: Opinion, rng: np.random.Generator) -> NDArray[np.float64]:
    """By play: the policy, luck, the rule of thumb, lowness, size, and whether it is no pass."""
    catalogue, rows = game.catalogue, opinion.plays.moves.rows
    bodies = catalogue.body[rows]
    lowness = (rows != PASS) * (1 - traits_of(catalogue).height[bodies]) * (catalogue.tier[bodies] == 0)
    thumb, luck = opinion.plays.figures @ RULE_OF_THUMB, rng.gumbel(size=len(rows))
    return np.stack([opinion.logits, luck, thumb, lowness, catalogue.size[rows], rows != PASS], axis=1)


def _play(model: Model, playout: Playout, rng: np.random.Generator) -> tuple[Playout, Trail, Ints, Ints]:
    """Every real choice, every move by deal, and for each choice where its deal's moves start and how many it saw."""
    game, deals = model.game, np.arange(len(playout))
    styles = _styles(playout.tricks.hands.shape, rng)
    choices, places, moves_made = [], [], []
    while len(deals):
        rows, free, moves = real_choices(game.legal(playout.tricks.turns()), len(deals))
        if len(free):
            choices.append(choosing := playout[free])
            places.append((deals[free], np.full_like(free, len(moves_made))))
            opinion = model.opinion(choosing.situation(), moves)
            owners, candidates = opinion.plays.moves
            liking = (styles[deals[free], choosing.tricks.turn][owners] * _leanings(game, opinion, rng)).sum(axis=1)
            rows[free] = candidates[opinion._replace(logits=liking).best()]
        moves_made.append(np.array(Trail.next_in(playout.tricks, rows)._replace(deals=deals)))
        playout.apply(game.catalogue, rows)
        goes_on = ~game.is_over(playout.tricks)
        playout, deals = playout[goes_on], deals[goes_on]
    trail = Trail(*np.concatenate(moves_made, axis=1))
    trail = trail.where(trail.deals.argsort(kind="stable"))
    deals, moves_seen = np.concatenate(places, axis=1)
    return Playout.joined(choices), trail, trail.deals.searchsorted(deals), moves_seen


def _bounds(model: Model, situation: Situation) -> Bounds:
    """In training, nothing is known of a hand but what is left of the kitty."""
    game, others = model.game, model.encoder.seats_from_turn(situation.turn)[1][:, 1:]
    known = situation.kitty_held()[:, None] * (others == situation.memory.leader[:, None])
    most = situation.unseen(game)[:, None].repeat(game.seats - 1, axis=1)
    return Bounds(game.layout.counts(known), game.layout.counts(most))


def line_up(model: Model, playout: Playout, rng: np.random.Generator) -> Iterator[Lineups]:
    """Plays the deals out, which uses `playout` up."""
    choices, trail, starts, lengths = _play(model, playout, rng)
    used = rng.permutation(len(choices))[: round(SHARE_USED * len(choices))]
    for chosen in np.array_split(used, len(used) // TURNS_PER_BATCH + 1):
        real = choices[chosen]
        situation = real.situation()
        summary = model.network.summary(unpack(model.encoder.state(situation)))
        guessed = draw_hands(model, situation, summary, _bounds(model, situation), GUESSES, rng)
        seen = trail.where(ranges(starts[chosen], lengths[chosen]))
        seen = seen._replace(deals=np.arange(len(chosen)).repeat(lengths[chosen]))
        hands = np.concatenate([real.tricks.hands[:, None], guessed], axis=1)
        yield Lineups(summary, clues(model.encoder, situation, seen, hands))
