"""Work in a process of its own, which lasts only as long as the work and never costs the window a frame."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from ddz.referee.refusal import Refusal
from ddz.words import N_

News = TypeVar("News")


class _Abandoned(BaseException):
    """Nobody is listening any more."""


class Job(Generic[News]):
    def __init__(self, work: Callable[[Callable[[News], None]], object]) -> None:
        """Starts at once. `work` must be picklable, and is given a function to send its news with."""
        self.is_running = True
        context = multiprocessing.get_context("spawn")
        self._inbox, outbox = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(work, outbox), daemon=True)
        with outbox:
            self._process.start()

    def news(self) -> Iterator[News]:
        """What has been sent since the last call, without waiting. Raises Refusal if the work stopped short."""
        try:
            while self.is_running and self._inbox.poll():
                if isinstance(news := self._inbox.recv(), Refusal):
                    self.abandon()
                    raise news
                if news is None:
                    self.abandon()
                else:
                    yield news
        except (EOFError, OSError):
            self.abandon()
            raise Refusal("interrupted", N_("The work was interrupted. Try again")) from None

    def abandon(self) -> None:
        """Stop listening. The work unwinds when it next has something to send."""
        self.is_running = False
        self._inbox.close()

    def kill(self) -> None:
        self.abandon()
        self._process.kill()
        self._process.join()


def _run(work: Callable[[Callable[[object], None]], object], outbox: Connection) -> None:
    def send(news: object) -> None:
        try:
            outbox.send(news)
        except OSError:
            raise _Abandoned from None

    # Ctrl+C reaches the whole group of processes, and the parent answers it.
    with suppress(_Abandoned, KeyboardInterrupt):
        try:
            work(send)
        except Refusal as refusal:
            send(refusal)
        else:
            send(None)
