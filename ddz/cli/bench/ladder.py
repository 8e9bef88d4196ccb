"""Whether each level beats the one below it, on duplicate deals through the referee."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

from tqdm import trange

from ddz.ai.match import play_deal
from ddz.ai.players import LEVELS, RANDOM, is_slow
from ddz.games import GAMES, make_game, usual_game
from ddz.referee.game import Game

DEALS = 2000
#: A match is looked at this often, and stops at a lead of so many standard errors. Looking many times gives luck
#: more chances, so the bar is above the three that one look would need, or the two for a level that is slow to play.
LOOK_EVERY, CLEAR, CLEAR_IF_SLOW = 50, 5.0, 3.0


def _duplicates(game: Game, level: str, opponent: str, rng: Random) -> Iterator[tuple[float, float]]:
    """Plays each deal once with `level` in each seat and `opponent` in the others.

    Yields the level's mean points, and its wins less those of an average opponent. Between equals both average 0.
    """
    setup, seats = game.deal(rng), range(game.seats)
    while True:
        points, wins = [], []
        for seat in seats:
            deal = play_deal(game, setup, [level if other == seat else opponent for other in seats], rng)
            assert deal.result is not None
            won = seat in deal.result.winners
            points.append(deal.result.scores[seat])
            wins.append(won - (len(deal.result.winners) - won) / (game.seats - 1))
        yield fmean(points), fmean(wins)
        setup = deal.next_setup(rng)


def _standard_error(values: list[float]) -> float:
    return stdev(values) / sqrt(len(values))


def compare(
    game: Game, level: str, opponent: str, deals: int = DEALS, seed: int = 0, clear: float = inf
) -> dict[str, float]:
    """How far `level` is ahead in a game. Stops early once its points are `clear` standard errors from 0."""
    points: list[float] = []
    wins: list[float] = []
    playings = _duplicates(game, level, opponent, Random(seed))
    for done in trange(1, deals + 1, desc=f"{game.name}: {level} against {opponent}", disable=None, leave=False):
        scored, won = next(playings)
        points.append(scored)
        wins.append(won)
        if done % LOOK_EVERY == 0 and abs(fmean(points)) > clear * _standard_error(points):
            break
    return {
        "deals": len(points),
        "points": round(fmean(points), 3),
        "points_se": round(_standard_error(points), 3),
        "win_margin": round(fmean(wins), 3),
        "win_margin_se": round(_standard_error(wins), 3),
    }


def climb(game: Game) -> dict[str, dict[str, float]]:
    """Each level against the one below it."""
    return {
        f"{level}_over_{below}": compare(game, level, below, clear=CLEAR_IF_SLOW if is_slow(level) else CLEAR)
        for below, level in pairwise([RANDOM, *LEVELS])
    }


def measure() -> dict[str, dict[str, dict[str, float]]]:
    """Every game with its default options, and with the preset that a new player gets where that differs."""
    games = {make_game(name): name for name in GAMES}
    for name, game in GAMES.items():
        games.setdefault(usual_game(name), f"{name}_{game.presets[0].label.lower()}")
    return {name: climb(game) for game, name in games.items()}
