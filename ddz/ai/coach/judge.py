"""One turn, judged from the view of the seat that had it. The seed and the view fix every answer."""

import numpy as np

from ddz.ai import certain_win
from ddz.ai.coach.calibration import corrected
from ddz.ai.coach.findings import Mistake
from ddz.ai.coach.reasons import reason_for
from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import Floats
from ddz.ai.learned.imagine import imagine
from ddz.ai.learned.levels import log_chances
from ddz.ai.learned.model import WIN, model_for
from ddz.ai.learned.search import FEWEST_WORLDS, thrift_for, trials
from ddz.ai.learned.situation import Playout, Situation
from ddz.ai.lookups import Budget
from ddz.ai.sensible import sensible_rows
from ddz.ai.solver import Position, Solver
from ddz.referee.game import Game
from ddz.referee.turn import play_event, row_of
from ddz.referee.view import Event, View
from ddz.rules.layout import Ints

#: A move is a mistake if another has this much more winning chance, which leaves room for the network's own errors,
#: and if that lead is so many standard errors of the trials.
LEAST_COST, LEAST_CLARITY = 0.08, 3.0

_CHANCE_WORLDS, _CHANCE_PLIES = 48, 4
#: The work of one verdict at full effort: worlds in which to pick a rival, worlds in which to test it, solver nodes.
_SCOUTING_WORLDS, _TESTING_WORLDS, _REFUTING_NODES = 20, 128, 12_000
_RIVALS = 3


class Judge:
    def __init__(self, game: Game, view: View, seed: int = 0) -> None:
        self._game, self._view, self._seed = game, view, seed
        self._model, self._situation = model_for(game), Situation.seen_in(game, view)
        self._knowledge = Knowledge(game, view)

    @property
    def has_choice(self) -> bool:
        return len(self._knowledge.rows) > 1

    def chance(self) -> float | None:
        """The seat's winning chance before it moves, or None if no world that fits the view was found."""
        rng = self._rng()
        if not len(worlds := self._imagine(_CHANCE_WORLDS, rng)):
            return None
        # What is saved in worlds goes into looking further ahead.
        thrift = thrift_for(worlds)
        worlds = worlds[np.arange(len(worlds))[::thrift]]
        outcomes = self._model.play_on(worlds, _CHANCE_PLIES * thrift, np.ones(len(worlds), np.bool_), rng)
        return self._mean_chance(outcomes[:, self._knowledge.seat])

    def mistake(self, played: Event, effort: float = 1) -> Mistake | None:
        """What was wrong with a legal move, if anything clearly was. `effort` scales the work."""
        row = row_of(self._game, played)
        wins = certain_win.certain_wins(self._game, self._view, round(effort * certain_win.BUDGET))
        if row in wins or not len(rivals := self._rivals(row, wins)):
            return None
        rng = self._rng()
        scouting, testing = self._worlds(effort, rng)
        if min(len(scouting), len(testing)) < FEWEST_WORLDS:
            return None

        if wins and (could_lose := self._could_lose(testing, row, round(effort * _REFUTING_NODES))) is not None:
            if not could_lose:
                return None
            chance = self._mean_chance(trials(self._model, testing, np.array([row]), rng))
            return self._report(played, int(rivals[0]), (chance, 1.0), proved=True, tried=len(testing))

        if (rival := self._best_rival(scouting, row, rivals, rng)) is None:
            return None
        # The rival was picked for doing well, perhaps by luck, so only fresh worlds count.
        outcomes = trials(self._model, testing, np.array([row, rival]), rng)
        own_worth, other_worth = self._model.aim.worth(outcomes).mean(axis=1)
        gains = outcomes[1, :, WIN] - outcomes[0, :, WIN]
        # Giving up some winning chance for more points is a choice, not a mistake.
        if gains.mean() < max(LEAST_COST, LEAST_CLARITY * _standard_error(gains)) or other_worth <= own_worth:
            return None
        chances = self._mean_chance(outcomes[0]), self._mean_chance(outcomes[1])
        return self._report(played, rival, chances, proved=False, tried=len(testing))

    def _mean_chance(self, outcomes: Floats) -> float:
        return corrected(self._view, float(outcomes[..., WIN].mean()))

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng([self._seed, self._view.turn_number])

    def _imagine(self, count: int, rng: np.random.Generator) -> Playout:
        return imagine(self._model, self._knowledge, self._situation, count, rng)

    def _worlds(self, effort: float, rng: np.random.Generator) -> tuple[Playout, Playout]:
        """Some to scout in, and others to test in."""
        scouting = self._imagine(_SCOUTING_WORLDS, rng)
        share = effort / thrift_for(scouting)
        few, many = (max(FEWEST_WORLDS, round(share * full)) for full in (_SCOUTING_WORLDS, _TESTING_WORLDS))
        # The sieve repeats likely worlds, so two parts of one draw would have some in common.
        return scouting[np.arange(len(scouting))[:few]], self._imagine(many, rng)

    def _rivals(self, row: int, wins: list[int]) -> Ints:
        """The policy's favourites other than `row`: among the certain wins, or else among the sensible moves."""
        rows = np.array(sorted(wins)) if wins else sensible_rows(self._knowledge)
        liking = log_chances(self._model, self._knowledge, self._situation, rows)
        ranked: Ints = rows[np.argsort(-liking, kind="stable")]
        rivals: Ints = ranked[ranked != row][:_RIVALS]
        return rivals

    def _best_rival(self, worlds: Playout, row: int, rivals: Ints, rng: np.random.Generator) -> int | None:
        """The one that a few trials favour, unless it already looks no better than `row`."""
        chances = trials(self._model, worlds, np.append(row, rivals), rng)[..., WIN]
        best = chances[1:].mean(axis=1).argmax()
        gains = chances[1 + best] - chances[0]
        return int(rivals[best]) if gains.mean() + _standard_error(gains) >= LEAST_COST else None

    def _could_lose(self, worlds: Playout, row: int, nodes: int) -> bool | None:
        """Whether the best defence beats `row` in one of these worlds, or None if the nodes did not suffice."""
        budget, distinct = Budget(nodes), _distinct(worlds)
        # No one world may take all the nodes from the rest.
        allowance, all_won = nodes // min(len(distinct), 4), True
        for world in distinct:
            if budget.left <= 0:
                return None
            position = Position.of(worlds.tricks, world)
            with budget.at_most(allowance):
                won = Solver(self._game, position.turn, position.hands, budget).wins_after(position, row)
            if won is False:
                return True
            all_won &= bool(won)
        return False if all_won else None

    def _report(self, played: Event, rival: int, chances: tuple[float, float], proved: bool, tried: int) -> Mistake:
        cards = self._knowledge.turn.action(rival, played.cards).cards
        better = play_event(self._game, played.seat, rival, cards, played.leads)
        reason = reason_for(self._knowledge, played, better, proved, tried)
        return Mistake(self._view.turn_number, played, better, *chances, proved, reason)


def _distinct(worlds: Playout) -> list[int]:
    """The index of each different world, the commonest first."""
    _, firsts, counts = np.unique(worlds.tricks.hands, axis=0, return_index=True, return_counts=True)
    return list(map(int, firsts[np.argsort(-counts, kind="stable")]))


def _standard_error(gains: Floats) -> float:
    return float(gains.std(ddof=1) / np.sqrt(len(gains)))
