"""The window's benchmarks. Each run is a new `ddz` at 1920x1080, with its own child host and an empty data folder.

The window is a real one where there is a display, and `video_driver` says "dummy" where there is none.
The sound is mixed but not played.
"""

import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from ddz.games import GAMES
from ddz.net.child import own_command

ROUNDS = 3
SOAK_DEALS = 500


def _run(script: str, *arguments: object) -> dict[str, Any]:
    """The figures of one of `scripts.SCRIPTS`."""
    has_display = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    drivers = {"SDL_AUDIODRIVER": "dummy"} | ({} if has_display else {"SDL_VIDEODRIVER": "dummy"})
    with TemporaryDirectory() as folder:
        command = [*own_command(), "--data-dir", folder, "--size", "1920x1080", "--probe", script, *map(str, arguments)]
        window = subprocess.run(command, env=os.environ | drivers, stdout=subprocess.PIPE, check=False)
    if window.returncode or not window.stdout:
        raise ChildProcessError(f"the window closed before the end of '{script}'")
    figures: dict[str, Any] = json.loads(window.stdout)
    return figures


def launch(rounds: int = ROUNDS) -> dict[str, object]:
    """Medians: until the menu's first frame, and the longest that it could not answer in the second after."""
    runs = [(time.time(), _run("launch")) for _ in range(rounds)]
    return {
        "video_driver": runs[0][1]["video_driver"],
        "seconds": round(median(run["shown_at"] - started for started, run in runs), 3),
        "longest_stall_ms": median(run["longest_stall_ms"] for _, run in runs),
    }


def first_card(rounds: int = ROUNDS) -> dict[str, object]:
    figures: dict[str, object] = {}
    for name, delay in (("after_a_second_seconds", 1), ("at_once_seconds", 0)):
        runs = [_run("first_card", delay) for _ in range(rounds)]
        figures |= {"video_driver": runs[0]["video_driver"], name: round(median(run["seconds"] for run in runs), 3)}
    return figures


def frames() -> dict[str, object]:
    return {name: _run("frames", name) for name in GAMES}


def idle() -> dict[str, object]:
    return {"no_clock": _run("idle", 0), "with_clock": _run("idle", 60)}


def memory() -> dict[str, object]:
    return _run("memory")


def soak(deals: int = SOAK_DEALS) -> dict[str, object]:
    return _run("soak", deals)
