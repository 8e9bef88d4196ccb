"""How `expert` and `master` rate their plays."""

from random import Random

import numpy as np

from ddz.ai.certain_win import certain_wins
from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import Floats
from ddz.ai.learned.model import Model, model_for
from ddz.ai.learned.search import best_by_search
from ddz.ai.learned.situation import Situation
from ddz.rules.layout import Ints

#: How far a play that was too poor to be shown to the network ranks below the worst that was.
_UNWEIGHED = 20
#: The prover's nodes for one move. Only about one move in thirty needs more than a third of them.
_PROVING_NODES = 45_000


def log_chances(model: Model, knowledge: Knowledge, situation: Situation, rows: Ints) -> Floats:
    """How likely the policy is to choose each of some legal rows, among those."""
    opinion = model.opinion(situation, knowledge.moves, knowledge.split)
    logits = np.full(len(knowledge.rows), opinion.logits.min() - _UNWEIGHED, np.float32)
    logits[knowledge.rows.searchsorted(opinion.plays.moves.rows)] = opinion.logits
    logits = logits[knowledge.rows.searchsorted(rows)]
    chances: Floats = logits - np.logaddexp.reduce(logits)
    return chances


def expert(knowledge: Knowledge, rows: Ints, rng: Random) -> Floats:
    return log_chances(model_for(knowledge.game), knowledge, Situation.seen_in(knowledge.game, knowledge.view), rows)


def master(knowledge: Knowledge, rows: Ints, rng: Random) -> Floats:
    """The policy's order, with the search's choice put first."""
    model, situation = model_for(knowledge.game), Situation.seen_in(knowledge.game, knowledge.view)
    merits = log_chances(model, knowledge, situation, rows)
    merits[best_by_search(model, knowledge, situation, rows, merits, np.random.default_rng(rng.getrandbits(64)))] = 1
    return merits


def winning_rows(knowledge: Knowledge) -> Ints:
    """The rows that win for certain, if any can be proved to."""
    if len(knowledge.rows) == 1:
        return knowledge.rows
    return np.array(sorted(certain_wins(knowledge.game, knowledge.view, _PROVING_NODES)), np.int64)
