"""The moves that win for certain, judged from one seat's view alone.

A move is certain if it wins in every way that the unseen cards can lie. Of the readings of that, the strictest that
can be proved is taken:

1. one plan wins everywhere, whatever a partner does;
2. one plan wins everywhere, if the partner only keeps out of the way;
3. each world is won with the hands open, the partner helping.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ddz.ai.blind_search import BlindSearch, RunOuts
from ddz.ai.lookups import Budget, OutOfBudgetError, Stock
from ddz.ai.solver import Solver
from ddz.ai.worlds import Worlds
from ddz.referee.game import Game
from ddz.referee.turn import Turn
from ddz.referee.view import View
from ddz.rules.catalogue import LEAD, PASS

#: Under a tenth of a second at the worst.
BUDGET = 20_000
#: An ending has at most this many cards unseen, and this many left in all.
_MOST_UNSEEN, _MOST_LEFT = 20, 30
#: Before the ending, a move is searched only if the hand then splits with no more beatable plays than this.
_MOST_BEATABLE = 2
_GLANCE_NODES, _FIRST_ROUND_NODES, _REFINING_NODES = 300, 100, 1000


def certain_wins(game: Game, view: View, budget: int = BUDGET) -> list[int]:
    """Legal rows that are proved to win, for a seat that is asked to play. Empty if `budget` nodes prove none.

    They are equally good, and there may be others. Going out at once is preferred, and then playing every bomb.
    """
    turn = Turn.seen_in(game, view)
    worlds, nodes = Worlds(game, view, turn.table), Budget(budget)
    stock = Stock(game, worlds.hand, nodes)
    run_outs = RunOuts(worlds, stock, nodes)
    legal = set(turn.legal_rows.tolist())
    rows = [row for row in (*(play.row for play in stock.plays), PASS) if row in legal]
    if len(worlds.unseen) > _MOST_UNSEEN or len(worlds.unseen) + len(view.hand) > _MOST_LEFT:
        with nodes.at_most(_GLANCE_NODES):
            promising = _promising(worlds, stock, run_outs, rows)
        rows = [row for row in rows if row in promising]
    return _Proof(worlds, run_outs, nodes).best(rows) if rows else []


def _promising(worlds: Worlds, stock: Stock, run_outs: RunOuts, rows: list[int]) -> set[int]:
    """The rows after which the hand nearly runs out by itself, as far as a glance shows."""
    found = set()
    with suppress(OutOfBudgetError):
        if worlds.table == LEAD:
            if not (split := run_outs.split(worlds.hand, _MOST_BEATABLE)):
                return set()
            found.add(split[0].row)
            found.update(play.row for play in run_outs.split(worlds.hand) or ())
        for play in map(stock.by_row.__getitem__, rows):
            if run_outs.split(worlds.hand - play.cards, _MOST_BEATABLE - run_outs.beatable[play.body]) is not None:
                found.add(play.row)
    return found


class _Proof:
    def __init__(self, worlds: Worlds, run_outs: RunOuts, budget: Budget) -> None:
        self._worlds, self._budget = worlds, budget
        game, unseen = worlds.game, worlds.game.layout.pack(worlds.unseen)
        stocks = [worlds.hand if seat == worlds.seat else unseen for seat in range(game.seats)]
        self._solver = Solver(game, worlds.seat, stocks, budget)
        self._blind = partial(BlindSearch, worlds, self._solver.stocks, run_outs, budget)
        #: The worlds to try each row in, the likeliest to refute it first.
        self._trials = worlds.likely_worst()
        self._listed, self._complete = worlds.surely_too_many, False

    def best(self, rows: list[int]) -> list[int]:
        plays = self._solver.stocks[self._worlds.seat].by_row
        going_out = [row for row in rows if plays[row].cards == self._worlds.hand]
        by_plan = self._blind(idle_partners=True)
        if going_out and by_plan.wins_after(going_out[0]):
            return going_out

        # No row may starve the others, so all get a little work, and then more. The memos keep what was done.
        to_plan, to_try, allowance = set(rows), set(rows), _FIRST_ROUND_NODES
        planned: list[int] = []
        won_in_each: list[int] = []
        while (to_plan or to_try) and not planned and self._budget.left > 0:
            for row in rows:
                if row in to_try and (won := self._within(allowance, self._wins_in_trials, row)) is not None:
                    to_try.remove(row)
                    if not won:
                        to_plan.discard(row)
                    elif self._complete:
                        won_in_each.append(row)
                if row in to_plan and (won := self._within(allowance, by_plan.wins_after, row)) is not None:
                    to_plan.remove(row)
                    if won:
                        planned.append(row)
            if self._listed and not self._complete:
                # Worlds can now only refute, which is worth no more than the first rounds.
                to_try &= to_plan if allowance < _REFINING_NODES // 4 else set()
            allowance *= 3
            if won_in_each and allowance > _REFINING_NODES:
                break
        return self._refined(planned, [row for row in rows if row in to_plan]) if planned else won_in_each

    def _refined(self, planned: list[int], undecided: list[int]) -> list[int]:
        """Of the rows that have a plan, or may have, those with the safest and then the best paid."""
        for idle_partners, keeping_bombs in ((False, True), (False, False), (True, True)):
            search = self._blind(idle_partners=idle_partners, keeping_bombs=keeping_bombs)
            rows = planned + undecided if search.has_bombs_to_keep else planned
            if better := [row for row in rows if self._within(_REFINING_NODES, search.wins_after, row)]:
                return better
        return planned

    def _within(self, nodes: int, question: Callable[[int], bool | None], row: int) -> bool | None:
        with self._budget.at_most(nodes):
            return question(row)

    def _wins_in_trials(self, row: int) -> bool | None:
        """Whether the row wins in the likely bad worlds, and then in all of them if they can be listed."""
        for world in self._trials:
            if not (won := self._solver.wins_after(world, row)):
                # The world that stops one row is likely to stop the next.
                self._trials = [world, *(other for other in self._trials if other is not world)]
                return won
        if self._listed:
            return True
        self._listed = True
        if every := self._worlds.every():
            self._budget.left -= len(every)
            self._trials, self._complete = list(dict.fromkeys(self._trials + every)), True
        return self._wins_in_trials(row)
