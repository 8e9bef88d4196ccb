"""A review in a process of its own, which lasts only as long as the work."""

import multiprocessing
from contextlib import suppress
from multiprocessing.connection import Connection

from ddz.ai.coach.findings import Chance, Mistake
from ddz.ai.coach.review import review
from ddz.referee.record import Record
from ddz.referee.refusal import Refusal
from ddz.words import N_


class Reviewer:
    """Starts at once. `poll` takes in what has been found since, and never waits."""

    def __init__(self, record: Record, seat: int) -> None:
        self.chances: list[Chance] = []
        self.mistakes: list[Mistake] = []
        self.is_running = True
        #: Why the review stopped short, if it did.
        self.failure: Refusal | None = None
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(record, seat, sender), daemon=True)
        with sender:
            self._process.start()

    def poll(self) -> None:
        try:
            while self.is_running and self._news.poll():
                match self._news.recv():
                    case Chance() as chance:
                        self.chances.append(chance)
                    case Mistake() as mistake:
                        self.mistakes.append(mistake)
                    case ending:
                        self.failure = ending
                        self.close()
        except (EOFError, OSError):
            self.failure = Refusal("interrupted", N_("The work was interrupted. Try again"))
            self.close()

    def close(self) -> None:
        self.is_running = False
        self._process.kill()
        self._process.join()
        self._news.close()


def _work(record: Record, seat: int, sender: Connection) -> None:
    """Sends each finding, and then None or a Refusal."""
    # Nobody is listening any more, or Ctrl+C has reached the whole group.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            for finding in review(record, seat):
                sender.send(finding)
        except Refusal as refusal:
            sender.send(refusal)
        else:
            sender.send(None)
