"""How long the two strongest levels think, at the turns of ordinary deals."""

import time

from ddz.ai.players import choose
from ddz.cli.bench.figures import spread
from ddz.cli.bench.hints import ordinary_views
from ddz.games import GAMES, make_game
from ddz.referee.view import View

#: `master` is timed at about so many turns of each game, evenly spaced.
MASTER_TURNS = 60


def _timings(views: list[View], level: str) -> dict[str, float]:
    choose(views[0], level, 0)  # The first move also loads the weights.
    milliseconds = []
    for seed, view in enumerate(views):
        started = time.perf_counter()
        choose(view, level, seed)
        milliseconds.append(1000 * (time.perf_counter() - started))
    return spread(milliseconds, 95)


def measure() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name, kind in GAMES.items():
        views = list(ordinary_views(make_game(name, kind.presets[0].options)))
        some = views[:: max(1, len(views) // MASTER_TURNS)]
        figures[name] = {"expert": _timings(views, "expert"), "master": _timings(some, "master")}
    return figures
