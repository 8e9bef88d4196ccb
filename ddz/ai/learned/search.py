"""Trying moves in likely worlds: the policy plays on for every seat, and the critic judges where that leads."""

import numpy as np

from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import Floats
from ddz.ai.learned.imagine import imagine
from ddz.ai.learned.model import Model
from ddz.ai.learned.situation import Playout, Situation
from ddz.rules.layout import Ints

PLIES = 8
#: The policy's favourites are tried in a few worlds, and those still in the race share a budget of further trials.
CANDIDATES, FIRST_WORLDS, FURTHER_TRIALS = 5, 32, 320
#: Where suits rank, worlds are slower to draw and proofs slower to fail.
_FURTHER_WITH_SUITS = 160
_LEAST_LOG_CHANCE = -8
#: Fewer than this are too few to judge by.
FEWEST_WORLDS = 6
#: What the policy's opinion counts beside the trials, for each unit of log chance.
_POLICY_WEIGHT = 0.007
#: A move stays in the race while it is within so many standard errors of the leader.
_DOUBT = 1.5
#: Where every hand is known there is less to average over, and the hands may be long and slow to play.
_THRIFT = 3


def thrift_for(worlds: Playout) -> int:
    """How many times fewer trials will do in these worlds."""
    return _THRIFT if (worlds.tricks.hands == worlds.tricks.hands[:1]).all() else 1


def trials(model: Model, worlds: Playout, rows: Ints, rng: np.random.Generator, plies: int = PLIES) -> Floats:
    """The outcome for the seat on turn, by row and world."""
    seat = worlds.tricks.turn[0]
    # The policy's best line is played once in each distinct world. Repeats draw from the policy, and so add something.
    is_repeat = np.ones(len(worlds), np.bool_)
    is_repeat[np.unique(worlds.tricks.hands, axis=0, return_index=True)[1]] = False
    copies = np.tile(np.arange(len(worlds)), len(rows))
    playout = worlds[copies]
    playout.apply(model.game.catalogue, rows.repeat(len(worlds)))
    return model.play_on(playout, plies, is_repeat[copies], rng)[:, seat].reshape(len(rows), len(worlds), 2)


def best_by_search(
    model: Model, knowledge: Knowledge, situation: Situation, rows: Ints, log_chances: Floats, rng: np.random.Generator
) -> int:
    """The index of the best of `rows`. The work is counted in trials, so the generator fixes the answer."""
    race = np.argsort(-log_chances, kind="stable")[:CANDIDATES]
    race = race[log_chances[race] > _LEAST_LOG_CHANCE]
    if len(race) == 1:
        return int(race[0])
    worlds = imagine(model, knowledge, situation, FIRST_WORLDS, rng)
    if len(worlds) < FEWEST_WORLDS:
        return int(race[0])
    thrift = thrift_for(worlds)

    def merits(tried: Playout) -> Floats:
        return model.aim.worth(trials(model, tried, rows[race], rng)) + _POLICY_WEIGHT * log_chances[race, None]

    found = merits(worlds[np.arange(len(worlds))[::thrift]])
    behind = found[found.mean(axis=1).argmax()] - found
    in_doubt = behind.mean(axis=1) <= _DOUBT * behind.std(axis=1) / np.sqrt(found.shape[1])
    race, found = race[in_doubt], found[in_doubt]
    further = (_FURTHER_WITH_SUITS if model.game.layout.suits_rank else FURTHER_TRIALS) // thrift // len(race)
    if len(race) > 1 and len(worlds := imagine(model, knowledge, situation, further, rng)):
        found = np.concatenate([found, merits(worlds)], axis=1)
    return int(race[found.mean(axis=1).argmax()])
