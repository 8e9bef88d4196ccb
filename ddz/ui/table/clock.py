"""Counts down the host's turn clock. It wakes the window once a second, and no more."""

import math
from collections.abc import Callable

from ddz.ui.motion import Timer
from ddz.ui.scene import Scene


class Countdown:
    def __init__(self, scene: Scene, on_second: Callable[[int], object]) -> None:
        self._scene, self._on_second = scene, on_second
        self._timer: Timer | None = None

    def start(self, seconds: float) -> None:
        self.stop()
        self._tick(self._scene.app.timeline.now + seconds)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _tick(self, deadline: float) -> None:
        left = deadline - self._scene.app.timeline.now
        whole = max(0, math.ceil(round(left, 3)))
        self._on_second(whole)
        if whole:
            self._timer = self._scene.after(left - whole + 1, lambda: self._tick(deadline))
