"""What the player does in each of the window's benchmarks. A script starts once the menu's first frame is up.

What the menu has not loaded by then is imported late, so that the scripts neither slow nor help the window.
"""

import time
from collections.abc import Callable, Generator
from itertools import cycle, islice
from operator import itemgetter
from statistics import median
from typing import TYPE_CHECKING

from ddz.cli.bench.probe import Figures, Probe, Script, Steps
from ddz.games import DEFAULT_GAME, GAMES
from ddz.net.messages import Ready
from ddz.referee.turn import is_passed_for
from ddz.ui import theme
from ddz.ui.scenes.new_game.draft import Draft

if TYPE_CHECKING:
    from ddz.ui.table.live import TableScene

_IDLE_SECONDS = 8.0
#: The soak has five parts, each with as many deals of every game. The first fills the caches.
_SOAK_PARTS = 5


def launch(app: Probe) -> Script:
    shown_at = time.time()
    yield from app.wait(1)
    return {"shown_at": shown_at, "longest_stall_ms": round(max(app.frames[1:]))}


def first_card(app: Probe, delay: str) -> Script:
    yield from app.wait(float(delay))
    clicked = time.perf_counter()
    play = next(widget for widget in app.scene.built().widgets if widget.default)
    play.on_click(play.box.centre)
    app.refresh()
    table = yield from _table(app)
    yield from app.until(lambda: table.board.face_up)
    return {"seconds": time.perf_counter() - clicked}


def frames(app: Probe, name: str) -> Script:
    """A deal is dealt and played, and every effect goes off above it, each with a banner."""
    from ddz.cli.bench.figures import spread

    yield from app.wait(1)
    table = yield from _sit_down(app, name)
    from ddz.ui.table.effects import EFFECTS

    app.frames.clear()
    yield from app.wait(theme.DEAL_TIME)
    # As when a player looks at the hand. The table renders ahead meanwhile, with nothing moving.
    dealing = app.frames.copy()
    yield from app.until(lambda: app.is_at_rest)
    app.frames.clear()
    effects, middle = table.board.herald.effects, table.board.places.middle
    for number, (effect, (_, seconds)) in enumerate(EFFECTS.items()):
        _answer(table)
        effects.play(effect, middle)
        effects.banner(f"×{2 << number}", middle.centre, table.board.places.gauges.centre)
        yield from app.wait(seconds)
    return spread(dealing + app.frames, 99) | {"dealing_p99_ms": spread(dealing, 99)["p99_ms"]}


def idle(app: Probe, clock: str) -> Script:
    from ddz.cli.bench.figures import Processes

    app.change_settings(pace="instant")
    table = yield from _sit_down(app, DEFAULT_GAME, clock=int(clock))
    yield from app.until(lambda: table.view.prompt and app.is_at_rest)
    processes = Processes()
    spent, started = processes.cpu_seconds(), time.perf_counter()
    yield from app.wait(_IDLE_SECONDS)
    return {"percent": round(100 * (processes.cpu_seconds() - spent) / (time.perf_counter() - started), 1)}


def memory(app: Probe) -> Script:
    """After a deal against `master`, and the most after one of each game in turn."""
    from ddz.cli.bench.figures import Processes

    app.change_settings(pace="instant")
    readings = []
    for name in GAMES:
        yield from _play(app, name, 1, "master")
        # Still at the table, since the worker ends with its room.
        readings.append(Processes().holdings())
        yield from _leave(app)
    return {"one_game": readings[0], "every_game": max(readings, key=itemgetter("megabytes"))}


def soak(app: Probe, deals: str) -> Script:
    from ddz.cli.bench.figures import Processes

    app.change_settings(pace="instant")
    parts: list[Figures] = []
    each = -(-int(deals) // _SOAK_PARTS)
    for _ in range(_SOAK_PARTS):
        app.frames.clear()
        started = time.perf_counter()
        shares = list(islice(cycle(GAMES), each))
        for name in dict.fromkeys(shares):
            yield from _play(app, name, shares.count(name))
            yield from _leave(app)
        speed = {"seconds": round(time.perf_counter() - started, 1), "median_frame_ms": round(median(app.frames), 2)}
        parts.append(Processes().holdings() | speed)
    return {f"after_{each * number}_deals": part for number, part in enumerate(parts, 1)}


SCRIPTS: dict[str, Callable[..., Script]] = {
    script.__name__: script for script in (launch, first_card, frames, idle, memory, soak)
}


def _table(app: Probe) -> Generator[None, None, "TableScene"]:
    yield from app.until(lambda: (state := app.session.home.state) and state.deal)
    from ddz.ui.table.live import TableScene

    assert isinstance(app.scene, TableScene)
    return app.scene


def _sit_down(app: Probe, name: str, level: str = "normal", clock: int = 0) -> Generator[None, None, "TableScene"]:
    from ddz.ui.scenes.new_game.page import deal

    draft = Draft.remembered(app.settings, name)
    draft.change(seats=(level,) * len(draft.seats), turn_clock=clock)
    deal(app, draft)
    return (yield from _table(app))


def _answer(table: "TableScene") -> None:
    """Take the hint, if it is the player's turn and the host will not pass for them."""
    if table.view.prompt and not is_passed_for(table.game, table.view):
        table.submit(next(iter(table.hints())))


def _play(app: Probe, name: str, deals: int, level: str = "normal") -> Steps:
    table, link = (yield from _sit_down(app, name, level)), app.session.home

    def next_view() -> Steps:
        seen = table.view
        return app.until(lambda: table.view is not seen)

    def next_deal() -> Steps:
        # A deal that asks nothing of the player may be over by the next step.
        finished = table.deal.id
        return app.until(lambda: table.deal.id != finished)

    for left in reversed(range(deals)):
        while not table.view.result:
            _answer(table)
            yield from next_view()
        if left:
            link.send(Ready())
            yield from next_deal()


def _leave(app: Probe) -> Steps:
    app.session.home.leave()
    yield from app.until(lambda: app.session.home.state is None)
