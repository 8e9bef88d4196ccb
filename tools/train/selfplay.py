"""Deals played by the network against itself, gathered as training examples.

With every hand known, the only luck left in a deal is which plays the policy draws. So wherever it is in two minds,
the critic judges each likely play. That teaches the policy about plays that it did not draw, and the luck of the draw
can be taken out of the outcomes that earlier choices learn from.
"""

from typing import NamedTuple

import numpy as np

from ddz.ai.learned.features import Floats
from ddz.ai.learned.model import Model, real_choices
from ddz.ai.learned.situation import Playout
from ddz.rules.catalogue import Moves
from ddz.rules.layout import Ints

# How far back a real outcome is trusted over the critic, for each choice in between.
ADVANTAGE_LAMBDA, VALUE_LAMBDA = 0.7, 0.8
#: The critic judges the plays that have this chance.
LIKELY = 0.04


class Examples(NamedTuple):
    # By choice.
    state: Ints
    open_table: Ints
    hidden_hands: Ints
    play_count: Ints
    #: The play taken, counted from the choice's first.
    taken: Ints
    log_chance: Floats
    # By play, choice after choice.
    play_words: Ints
    play_figures: Floats
    #: How much better than the policy's average the critic finds the play; 0 if it was not asked.
    play_merit: Floats
    # By choice again.
    #: How much better the play taken turned out than the critic had it.
    advantage: Floats
    #: For each seat from the one on turn.
    outcome: Floats


def _judge_plays(
    model: Model, playout: Playout, moves: Moves, chances: Floats, expected: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The policy's average outcome in each deal, and each play's outcome over that."""
    owners, average = moves.owners, expected.copy()
    is_likely = chances > LIKELY
    judged = np.flatnonzero(is_likely & (np.bincount(owners, is_likely)[owners] > 1))
    gains = np.zeros((len(owners), *expected.shape[1:]), np.float32)
    if len(judged):
        after = playout[owners[judged]]
        after.apply(model.game.catalogue, moves.rows[judged])
        outcomes = model.play_on(after, 0, np.zeros(len(judged), np.bool_), rng)
        deals, firsts = np.unique(owners[judged], return_index=True)
        weights = chances[judged, None, None]
        average[deals] = np.add.reduceat(weights * outcomes, firsts) / np.add.reduceat(weights, firsts)
        gains[judged] = outcomes - average[owners[judged]]
    return average, gains


def gather(model: Model, playout: Playout, rng: np.random.Generator) -> Examples:
    """Plays the deals out, which uses `playout` up."""
    game, encoder, worth = model.game, model.encoder, model.aim.worth
    deals = np.arange(len(playout))
    final = np.zeros((len(deals), game.seats, 2), np.float32)
    inputs, judgements = [], []
    while len(deals):
        rows, free, moves = real_choices(game.legal(playout.tricks.turns()), len(deals))
        if len(free):
            choosing = playout[free]
            opinion = model.opinion(choosing.situation(), moves)
            plays, log_chances = opinion.plays, opinion.log_chances()
            taken = opinion.best(rng.gumbel(size=len(log_chances)))
            rows[free] = plays.moves.rows[taken]
            open_table, turn = encoder.open_table(choosing), choosing.tricks.turn
            expected = model.expected(choosing, open_table)
            average, gains = _judge_plays(model, choosing, plays.moves, np.exp(log_chances), expected, rng)
            own_gains = gains[np.arange(len(gains)), turn[plays.moves.owners]]
            counts = plays.moves.counts(len(free))
            choice = (counts, taken - (counts.cumsum() - counts), log_chances[taken])
            by_play = (plays.words, plays.figures, worth(own_gains) - worth(np.zeros(2, np.float32)))
            inputs.append((opinion.state, open_table, encoder.hidden_hands(choosing), *choice, *by_play))
            judgements.append((deals[free], turn, expected, average, gains[taken]))
        playout.apply(game.catalogue, rows)
        if (over := game.is_over(playout.tricks)).any():
            final[deals[over]] = model.final(playout.tricks[over])
            playout, deals = playout[~over], deals[~over]

    for_advantage, for_value = final.copy(), final
    targets = []
    for deals, turn, expected, average, luck in reversed(judgements):
        for_advantage[deals] -= luck
        for_value[deals] -= luck
        advantage = (worth(for_advantage[deals]) - worth(average))[np.arange(len(deals)), turn]
        outcome = for_value[deals][encoder.seats_from_turn(turn)]
        targets.append((advantage, np.pad(outcome, ((0, 0), (0, encoder.slots - game.seats), (0, 0)))))
        for_advantage[deals] = expected + ADVANTAGE_LAMBDA * (for_advantage[deals] - expected)
        for_value[deals] = expected + VALUE_LAMBDA * (for_value[deals] - expected)
    columns = [*zip(*inputs, strict=True), *zip(*reversed(targets), strict=True)]
    return Examples(*map(np.concatenate, columns))
