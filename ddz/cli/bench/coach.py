"""Whether the coach is right: what it catches, what it wrongly flags, and whether its chances come true.

The sample sizes are for each game. The same sizes and weights give the same figures.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np
from tqdm import tqdm

from ddz.ai import certain_win
from ddz.ai.coach.findings import Chance
from ddz.ai.coach.judge import Judge
from ddz.ai.coach.review import review, steps
from ddz.ai.lookups import Budget
from ddz.ai.match import play_room
from ddz.ai.solver import Position, Solver
from ddz.cli.bench.review import choices
from ddz.games import GAMES, usual_game
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.record import Record
from ddz.referee.turn import Turn, play_event

MASTER_DEALS, EXPERT_DEALS = 8, 600
#: Random moves planted at a turn with a certain win, and the share of `expert`'s turns whose chance is checked.
PLANTS, TURN_SHARE = 4, 0.1
#: The solver that sets the test has more nodes than the coach to prove a win from the view.
_VIEW_NODES, _OPEN_NODES = 2 * certain_win.BUDGET, 4000
#: Moves are not planted while more cards than this are held, as next to nothing can be proved there.
_MOST_CARDS = 36

#: For each kind of move, whether the coach flagged each one.
Flags: TypeAlias = dict[str, list[bool]]


class Forecast(NamedTuple):
    #: Forecasts of one deal share their luck.
    deal: Record
    chance: float
    won: bool


def _deals(game: Game, level: str, count: int, seed: int) -> Iterable[Deal]:
    deals = islice(play_room(game, [level] * game.seats, Random(seed)), count)
    return tqdm(deals, f"{game.name}: {level}", count, leave=False, disable=None)


def _won(deal: Deal, seat: int) -> bool:
    assert deal.result is not None
    return deal.result.scores[seat] > 0


def planted_moves(game: Game, record: Record, plants: int, rng: Random) -> Iterator[tuple[str, bool]]:
    """For each random move that throws a win away: how sure that win was, and whether the coach flags the move.

    `certain`: proved from the seat's view. `open_hand`: won with the real cards face up, seen by the seat or not.
    Either way, the solver shows that the planted move loses with the real cards.
    """
    for view, played in steps(game, record):
        turn = Turn.seen_in(game, view)
        if len(rows := turn.legal_rows.tolist()) == 1 or sum(seat.left for seat in view.seats) > _MOST_CARDS:
            continue
        tricks = Deal.replay(game, record, view.turn_number).tricks
        assert tricks is not None
        position, budget = Position.of(tricks), Budget(_OPEN_NODES * (1 + plants))
        solver = Solver(game, played.seat, position.hands, budget)
        with budget.at_most(_OPEN_NODES):
            if (open_win := solver.wins(position)) is False:
                continue
        is_certain = bool(certain_win.certain_wins(game, view, _VIEW_NODES))
        if not (is_certain or open_win):
            continue
        for number, row in enumerate(rng.sample(rows, min(len(rows), plants if is_certain else 1))):
            with budget.at_most(_OPEN_NODES):
                if solver.wins_after(position, row) is not False:
                    continue
            planted = play_event(game, played.seat, row, turn.action(row).cards, played.leads)
            flagged = Judge(game, view).mistake(planted) is not None
            # Only the first plant counts among the open-hand wins, so that every such turn weighs the same.
            if number == 0:
                yield "open_hand", flagged
            if is_certain:
                yield "certain", flagged


def reviewed(deal: Deal) -> tuple[list[bool], list[Forecast]]:
    """From every seat's review: a flag for each move that was not forced, and the graphs' points."""
    record, mistakes, forecasts = deal.record, 0, []
    for seat in range(deal.game.seats):
        for finding in review(record, seat):
            if isinstance(finding, Chance):
                forecasts.append(Forecast(record, finding.value, _won(deal, seat)))
            else:
                mistakes += 1
    return [number < mistakes for number in range(choices(deal.game, record))], forecasts


def sampled_forecasts(deal: Deal, share: float, rng: Random) -> Iterator[Forecast]:
    """The graph's points at a share of the turns. So many from each deal would favour those that end early."""
    record = deal.record
    for view, played in steps(deal.game, record):
        if rng.random() < share and (chance := Judge(deal.game, view).chance()) is not None:
            yield Forecast(record, chance, _won(deal, played.seat))


def calibration(forecasts: Sequence[Forecast]) -> dict[str, object]:
    """The Brier score against always saying the base rate, and in each tenth what happened less what was said."""
    numbers: dict[int, int] = {}
    deals = np.array([numbers.setdefault(id(each.deal), len(numbers)) for each in forecasts])
    chances, wins = np.array([(each.chance, each.won) for each in forecasts]).T
    errors, tenth = wins - chances, np.minimum(10 * chances, 9).astype(int)
    gaps, tenths = [], {}
    for number in np.unique(tenth):
        inside = tenth == number
        gaps.append(gap := errors[inside].mean())
        standard_error = np.linalg.norm(np.bincount(deals[inside], errors[inside] - gap)) / inside.sum()
        tenths[f"{10 * number}-{10 * number + 10} %"] = f"{gap:+.3f} ± {standard_error:.3f} of {inside.sum()}"
    return {**_scores(forecasts), "worst_tenth": round(float(max(map(abs, gaps))), 3), **tenths}


def _scores(forecasts: Sequence[Forecast]) -> dict[str, object]:
    chances, wins = np.array([(each.chance, each.won) for each in forecasts]).T
    return {
        "brier_below_base": round(float(1 - np.mean((wins - chances) ** 2) / wins.var()), 3),
        "mean_gap": round(float(np.mean(wins - chances)), 3),
    }


def _shares(flags: Flags) -> dict[str, object]:
    return {f"{kind}_flagged": f"{fmean(found):.1%} of {len(found)}" for kind, found in sorted(flags.items())}


def measure(
    master_deals: int = MASTER_DEALS,
    expert_deals: int = EXPERT_DEALS,
    plants: int = PLANTS,
    turn_share: float = TURN_SHARE,
    games: Iterable[str] = tuple(GAMES),
    seed: int = 1,
) -> dict[str, object]:
    """Calibration takes thousands of deals to measure, so it is measured on those of `expert`, which are quick."""
    figures: dict[str, object] = {}
    totals: Flags = defaultdict(list)
    pooled: dict[str, list[Forecast]] = defaultdict(list)
    for name in games:
        game, rng = usual_game(name), Random(seed)
        flags: Flags = defaultdict(list)
        for deal in _deals(game, "master", master_deals, seed):
            for kind, flagged in planted_moves(game, deal.record, plants, rng):
                flags[f"planted_{kind}"].append(flagged)
            own_flags, forecasts = reviewed(deal)
            flags["master"] += own_flags
            pooled["master"] += forecasts
        quick_deals = _deals(game, "expert", expert_deals, seed)
        forecasts = [each for deal in quick_deals for each in sampled_forecasts(deal, turn_share, rng)]
        pooled["expert"] += forecasts
        figures[name] = _shares(flags) | (_scores(forecasts) if forecasts else {})
        for kind, found in flags.items():
            totals[kind] += found
    figures["all"] = _shares(totals)
    return figures | {f"chances_in_{level}_deals": calibration(found) for level, found in pooled.items() if found}
