"""The real window with a script in the player's chair, for `ddz --probe`. The script runs between the loop's steps."""

import json
import time
from collections.abc import Callable, Generator
from typing import Any, TypeAlias

from ddz.ui.app import App

Figures: TypeAlias = dict[str, Any]
#: It yields to let the window take a step.
Steps: TypeAlias = Generator[None, None, None]
Script: TypeAlias = Generator[None, None, Figures]

_PATIENCE = 60.0


class Probe(App):
    """When the script ends, it prints the figures that the script returned, and quits."""

    def __init__(self, script: Callable[["Probe"], Script], size: tuple[int, int] | None) -> None:
        super().__init__(size=size)
        #: The milliseconds of each step that drew a frame: its messages, timers, layout and drawing.
        self.frames: list[float] = []
        self._script = script(self)
        self._has_drawn = False

    def step(self) -> None:
        self._has_drawn, started = False, time.perf_counter()
        super().step()
        if self._has_drawn:
            self.frames.append(1000 * (time.perf_counter() - started))
        try:
            next(self._script)
        except StopIteration as end:
            print(json.dumps({"video_driver": self.video_driver, **end.value}), flush=True)
            self.quit()

    def draw(self) -> None:
        super().draw()
        self._has_drawn = True

    def until(self, condition: Callable[[], object]) -> Steps:
        patience = self.timeline.after(_PATIENCE, lambda: None)
        while not condition():
            if not patience.pending:
                raise TimeoutError(f"the window is stuck at {type(self.scene).__name__}")
            yield

    def wait(self, seconds: float) -> Steps:
        timer = self.timeline.after(seconds, lambda: None)
        while timer.pending:
            yield
