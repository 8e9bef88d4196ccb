"""Deals played by the network against itself, gathered as training examples."""

from typing import NamedTuple

import numpy as np

from ddz.ai.learned.features import Floats
from ddz.ai.learned.model import Model, real_choices
from ddz.ai.learned.situation import Playout
from ddz.referee.dealing import deal_many
from ddz.rules.layout import Ints

# How far back a real outcome is trusted over the critic, for each choice in between.
ADVANTAGE_LAMBDA, VALUE_LAMBDA = 0.6, 0.8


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
    # By choice again.
    advantage: Floats
    #: For each seat from the one on turn.
    outcome: Floats


def gather(model: Model, count: int, rng: np.random.Generator) -> Examples:
    game, encoder = model.game, model.encoder
    playout, deals = Playout.start(game, *deal_many(game, count, rng)), np.arange(count)
    final = np.zeros((count, game.seats, 2), np.float32)
    inputs, judgements = [], []
    while len(deals):
        rows, free, moves = real_choices(game.legal(playout.tricks.turns()), len(deals))
        if len(free):
            choosing = playout[free]
            opinion = model.opinion(choosing.situation(), moves)
            plays = opinion.plays
            taken = opinion.best(rng.gumbel(size=len(opinion.logits)))
            rows[free] = plays.moves.rows[taken]
            counts = plays.moves.counts(len(free))
            open_table, turn = encoder.open_table(choosing), choosing.tricks.turn
            choice = (counts, taken - (counts.cumsum() - counts), opinion.log_chances()[taken])
            inputs.append(
                (opinion.state, open_table, encoder.hidden_hands(choosing), *choice, plays.words, plays.figures)
            )
            judgements.append((deals[free], turn, model.expected(open_table, turn)))
        playout.apply(game.catalogue, rows)
        if (over := game.is_over(playout.tricks)).any():
            final[deals[over]] = model.final(playout.tricks[over])
            playout, deals = playout[~over], deals[~over]

    for_advantage, for_value = final.copy(), final
    targets = []
    for deals, turn, expected in reversed(judgements):
        advantage = (model.aim.worth(for_advantage[deals]) - model.aim.worth(expected))[np.arange(len(deals)), turn]
        outcome = for_value[deals][encoder.seats_from_turn(turn)]
        targets.append((advantage, np.pad(outcome, ((0, 0), (0, encoder.slots - game.seats), (0, 0)))))
        for_advantage[deals] = expected + ADVANTAGE_LAMBDA * (for_advantage[deals] - expected)
        for_value[deals] = expected + VALUE_LAMBDA * (for_value[deals] - expected)
    columns = [*zip(*inputs, strict=True), *zip(*reversed(targets), strict=True)]
    return Examples(*map(np.concatenate, columns))
