"""An import or export in a process of its own, so that a large one never costs the window a frame."""

import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.records import Progress
from ddz.words import N_

Done = TypeVar("Done")
Work: TypeAlias = Callable[[Store, Path, Progress], Done]

_REPORT_INTERVAL = 0.05


class _Report(NamedTuple):
    done: int
    total: int


class _Cancelled(Exception):  # noqa: N818 - not an error
    pass


class Errand(Generic[Done]):
    def __init__(self, work: Work[Done], path: Path) -> None:
        self.done = self.total = 0
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        context.Process(target=_run, args=(work, path, sender), daemon=True).start()
        sender.close()

    def poll(self) -> Done | Refusal | None:
        """Bring `done` and `total` up to date, and return the outcome if there is one yet."""
        try:
            while self._news.poll():
                news: _Report | Done | Refusal = self._news.recv()
                if not isinstance(news, _Report):
                    return news
                self.done, self.total = news
        except (EOFError, BrokenPipeError):
            return Refusal("interrupted", N_("The work was interrupted. Try again"))
        return None

    def close(self) -> None:
        """Stop listening. Work that is still going on gives up at its next report, and changes nothing."""
        self._news.close()


def _run(work: Work[object], path: Path, sender: Connection) -> None:
    next_report = 0.0

    def send(news: object) -> None:
        try:
            sender.send(news)
        except OSError:
            raise _Cancelled from None

    def report(done: int, total: int) -> None:
        nonlocal next_report
        if done == total or time.monotonic() >= next_report:
            send(_Report(done, total))
            next_report = time.monotonic() + _REPORT_INTERVAL

    with suppress(_Cancelled):
        try:
            with Store() as store:
                send(work(store, path, report))
        except Refusal as refusal:
            send(refusal)
