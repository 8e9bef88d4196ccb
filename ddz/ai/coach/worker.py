"""A review in a process of its own."""

from collections.abc import Callable
from functools import partial

from ddz.ai.coach.findings import Chance, Finding, Mistake
from ddz.job import Job
from ddz.referee.record import Record
from ddz.referee.refusal import Refusal


class Reviewer:
    """Starts at once. `poll` takes in what has been found since, and never waits."""

    def __init__(self, record: Record, seat: int) -> None:
        self.chances: list[Chance] = []
        self.mistakes: list[Mistake] = []
        #: Why the review stopped short, if it did.
        self.failure: Refusal | None = None
        self._job: Job[Finding] = Job(partial(_review, record, seat))

    @property
    def is_running(self) -> bool:
        return self._job.is_running

    def poll(self) -> None:
        try:
            for finding in self._job.news():
                if isinstance(finding, Chance):
                    self.chances.append(finding)
                else:
                    self.mistakes.append(finding)
        except Refusal as refusal:
            self.failure = refusal
        if not self.is_running:
            self.close()

    def close(self) -> None:
        self._job.kill()


def _review(record: Record, seat: int, send: Callable[[Finding], None]) -> None:
    from ddz.ai.coach.review import review  # The window has no use for the judge, only this process.

    for finding in review(record, seat):
        send(finding)
