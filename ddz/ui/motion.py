"""Timers and eased movement, on a clock that tests can replace.

    flight = app.timeline.progress(theme.MOVE, delay=0.1)    # 0 to 1
    canvas.image(card, start.towards(end, flight.value))
    lift = app.timeline.tween(0); lift.to(30)                # may be redirected at any moment

The window draws frames while any tween runs, and sleeps otherwise.
"""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from ddz.ui import theme
from ddz.ui.geometry import clamp, mix

Ease = Callable[[float], float]


def linear(share: float) -> float:
    return share


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def ease_in_out(share: float) -> float:
    return share * share * (3 - 2 * share)


def overshoot(share: float) -> float:
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


@dataclass(order=True)
class Timer:
    due: float
    serial: int  # timers that are due together fire in the order in which they were set
    callback: Callable[[], object] = field(compare=False)
    period: float | None = field(compare=False)
    pending: bool = field(default=True, compare=False)

    def cancel(self) -> None:
        self.pending = False


class Timeline:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._timers: list[Timer] = []
        self._serial = 0
        self._moving_until = -math.inf
        self.now = clock()  # stands still within a frame
        self.reduced_motion = False

    def after(self, delay: float, callback: Callable[[], object], repeat: bool = False) -> Timer:
        self._serial += 1
        timer = Timer(self.now + delay, self._serial, callback, delay if repeat else None)
        heapq.heappush(self._timers, timer)
        return timer

    def tween(self, value: float) -> "Tween":
        return Tween(self, value)

    def progress(self, duration: float = theme.MOVE, delay: float = 0, ease: Ease = ease_out) -> "Tween":
        return self.tween(0).to(1, duration, delay, ease)

    def animate(self, duration: float) -> None:
        """Keep drawing frames for so long, for what is drawn straight from `now`."""
        self._moving_until = max(self._moving_until, self.now + duration)

    @property
    def moving(self) -> bool:
        return self.now < self._moving_until

    def time_to_next_timer(self) -> float:
        return self._timers[0].due - self._clock() if self._timers else math.inf

    def advance(self) -> bool:
        """Read the clock and fire the timers that are due. Tells whether there were any."""
        self.now = self._clock()
        due = []
        while self._timers and self._timers[0].due <= self.now:
            due.append(heapq.heappop(self._timers))
        for timer in due:
            if not timer.pending:
                continue
            if timer.period is None:
                timer.pending = False
            else:
                timer.due = self.now + timer.period
                heapq.heappush(self._timers, timer)
            timer.callback()
        return bool(due)


class Tween:
    """A number that glides to its target, or jumps there at once under reduced motion."""

    def __init__(self, timeline: Timeline, value: float) -> None:
        self._timeline = timeline
        self._origin = self.target = value
        self._start = self._end = -math.inf
        self._ease: Ease = ease_out

    def to(self, target: float, duration: float = theme.MOVE, delay: float = 0, ease: Ease = ease_out) -> "Tween":
        if target != self.target:
            if self._timeline.reduced_motion:
                duration = delay = 0
            self._origin, self.target, self._ease = self.value, target, ease
            self._start = self._timeline.now + delay
            self._end = self._timeline.now + (delay + duration)
            self._timeline.animate(delay + duration)
        return self

    @property
    def started(self) -> bool:
        return self._timeline.now >= self._start

    @property
    def done(self) -> bool:
        return self._timeline.now >= self._end

    @property
    def value(self) -> float:
        if self.done:
            return self.target
        if not self.started:
            return self._origin
        share = clamp((self._timeline.now - self._start) / (self._end - self._start), 0, 1)
        return mix(self._origin, self.target, self._ease(share))
