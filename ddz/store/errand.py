"""An import or export in a process of its own."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ddz.job import Job
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.records import Progress

Done = TypeVar("Done")
Work: TypeAlias = Callable[[Store, Path, Progress], Done]

_REPORT_INTERVAL = 0.05


class _Report(NamedTuple):
    done: int
    total: int


class Errand(Generic[Done]):
    def __init__(self, work: Work[Done], path: Path) -> None:
        self.done = self.total = 0
        self._job: Job[_Report | Done] = Job(partial(_run, work, path))

    def poll(self) -> Done | Refusal | None:
        """Bring `done` and `total` up to date, and return the outcome if there is one yet."""
        try:
            for news in self._job.news():
                if not isinstance(news, _Report):
                    return news
                self.done, self.total = news
        except Refusal as refusal:
            return refusal
        return None

    def close(self) -> None:
        """Work that is still going on gives up at its next report, and changes nothing."""
        self._job.abandon()


def _run(work: Work[Done], path: Path, send: Callable[[_Report | Done], None]) -> None:
    next_report = 0.0

    def report(done: int, total: int) -> None:
        nonlocal next_report
        if done == total or time.monotonic() >= next_report:
            send(_Report(done, total))
            next_report = time.monotonic() + _REPORT_INTERVAL

    with Store() as store:
        outcome = work(store, path, report)
    send(outcome)
