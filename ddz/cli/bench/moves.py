"""How long the two strongest levels think, at the turns of ordinary deals."""

from ddz.ai.players import choose
from ddz.cli.bench.figures import timed
from ddz.cli.bench.hints import ordinary_views
from ddz.games import GAMES, usual_game
from ddz.referee.view import View

#: `master` is timed at about so many turns of each game, evenly spaced.
MASTER_TURNS = 60


def _timings(views: list[View], level: str) -> dict[str, float]:
    choose(views[0], level, 0)  # The first move also loads the weights.
    return timed(lambda view: choose(view, level, view.turn_number), views)


def measure() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name in GAMES:
        views = list(ordinary_views(usual_game(name)))
        some = views[:: max(1, len(views) // MASTER_TURNS)]
        figures[name] = {"expert": _timings(views, "expert"), "master": _timings(some, "master")}
    return figures
