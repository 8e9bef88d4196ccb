"""Whether each level beats the one below it, on duplicate deals through the referee."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

from tqdm import trange

from ddz.ai.match import play_deal
from ddz.ai.players import LEVELS, RANDOM
from ddz.games import GAMES, make_game, usual_game
from ddz.referee.game import Game

DEALS = 2000
#: A match is looked at this often, and stops at a lead of so many standard errors. Looking many times gives luck
#: more chances, so the bar is above the three that one look would need.
LOOK_EVERY, CLEAR = 50, 5.0


def _duplicates(
    game: Game, level: str, opponent: str, rng: Random, cards_by: str | None
) -> Iterator[tuple[float, float]]:
    """Plays each deal once with `level` in each seat and `opponent` in the others.

    Yields the level's mean points, and its wins less those of an average opponent. Between equals both average 0.
    """
    setup, seats = game.deal(rng), range(game.seats)
    while True:
        points, wins = [], []
        for seat in seats:
            deal = play_deal(game, setup, [level if other == seat else opponent for other in seats], rng, cards_by)
            assert deal.result is not None
            won = seat in deal.result.winners
            points.append(deal.result.scores[seat])
            wins.append(won - (len(deal.result.winners) - won) / (game.seats - 1))
        yield fmean(points), fmean(wins)
        setup = deal.next_setup(rng)


def _standard_error(values: list[float]) -> float:
    return stdev(values) / sqrt(len(values))


def compare(
    game: Game,
    level: str,
    opponent: str,
    deals: int = DEALS,
    seed: int = 0,
    clear: float = inf,
    cards_by: str | None = None,
) -> dict[str, float]:
    """How far `level` is ahead in a game. Stops early once its points are `clear` standard errors from 0."""
    points: list[float] = []
    wins: list[float] = []
    playings = _duplicates(game, level, opponent, Random(seed), cards_by)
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
        f"{level}_over_{below}": compare(game, level, below, clear=CLEAR)
        for below, level in pairwise([RANDOM, *LEVELS])
    }


def measure() -> dict[str, dict[str, dict[str, float]]]:
    """Every game with its default options, and with the preset that a new player gets where that differs."""
    games = {make_game(name): name for name in GAMES}
    for name, game in GAMES.items():
        games.setdefault(usual_game(name), f"{name}_{game.presets[0].label.lower()}")
    return {name: climb(game) for game, name in games.items()}


def bidding() -> dict[str, dict[str, float]]:
    """`expert`'s bidding and doubling against `normal`'s, with `expert` playing everyone's cards."""
    ways = [("rob", "off"), ("points", "off"), ("rob", "open"), ("points", "competition")]
    games = {"_".join(way): make_game("doudizhu", {"bidding": way[0], "doubling": way[1]}) for way in ways}
    return {name: compare(game, "expert", "normal", clear=CLEAR, cards_by="expert") for name, game in games.items()}
