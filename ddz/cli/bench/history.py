"""How long the history takes to open on a long past: the real scene, from the title screen to its first frame."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from ddz.ai.match import play_deal
from ddz.ai.players import LEVELS
from ddz.games import GAMES, make_game
from ddz.paths import DATA_DIR_VARIABLE
from ddz.referee.finished import FinishedDeal, Player
from ddz.store import Store
from ddz.store.profiles import Profile
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.scenes.history import HistoryScene
from ddz.ui.scenes.title import TitleScene

DEALS = 100_000
_DIFFERENT_DEALS = 200
_SECONDS_APART = 600


def measure(deals: int = DEALS) -> dict[str, float]:
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, {DATA_DIR_VARIABLE: folder, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}),
    ):
        profile = _fill(deals)
        with closing(App()) as app:
            return {"deals": deals, **_timings(app, profile)}


def _fill(deals: int) -> Profile:
    rng, samples = Random(1), []
    with Store() as store, store.database.transaction():
        profile = store.profiles.create("Bench")
        for _, name in zip(range(_DIFFERENT_DEALS), cycle(GAMES)):
            game = make_game(name)
            deal = play_deal(game, game.deal(rng), ["easy"] * game.seats, rng)
            level = rng.choice([*LEVELS, None])
            players = [Player(profile.name, profile=profile.id), *[Player("Other", level=level)] * (game.seats - 1)]
            samples.append(FinishedDeal.of(deal, "", 0, "solo" if level else "network", players))
        start = int(time.time()) - deals * _SECONDS_APART
        for number in range(deals):
            store.deals.add(replace(rng.choice(samples), id=str(number), time=start + number * _SECONDS_APART))
    return profile


def _timings(app: App, profile: Profile) -> dict[str, float]:
    def to_frame(change: Callable[[], object]) -> float:
        start = time.perf_counter()
        change()
        app.refresh()
        app.draw()
        return round((time.perf_counter() - start) * 1000, 1)

    # As for a player, the title screen is up and the window's host has started.
    app.window.size = 1920, 1080
    app.push(TitleScene(app))
    while not (app.session.home.online or app.session.home.has_ended):
        app.step()
        time.sleep(theme.FRAME)

    openings = []
    for _ in range(5):
        app.go_home()
        openings.append(to_frame(lambda: app.push(HistoryScene(app, profile))))
    scene = app.scene
    assert isinstance(scene, HistoryScene)
    statistics = to_frame(partial(setattr, scene, "tab", "statistics"))
    filters = []
    for scene.tab in ("deals", "statistics"):
        for field, (_caption, choices) in scene.choices().items():
            filters += [to_frame(partial(scene.narrow, field, value)) for value in (*choices, None)]
    return {
        "first_open_ms": openings[0],
        "open_again_ms": round(median(openings[1:]), 1),
        "statistics_ms": statistics,
        "filter_median_ms": round(median(filters), 1),
        "filter_slowest_ms": max(filters),
    }
