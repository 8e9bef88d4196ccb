"""Which puzzles one profile has solved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ddz.ai.puzzles import Puzzle
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.profiles import Profile
from ddz.ui.i18n import explain

if TYPE_CHECKING:
    from ddz.ui.app import App


class Progress:
    """If the store refuses, the player is told and can play on."""

    def __init__(self, app: "App", profile: Profile) -> None:
        self._app, self.profile = app, profile
        self._unaided: dict[str, bool] = {}
        with self._telling_refusals(), Store() as store:
            self._unaided = store.puzzles.solved(profile)

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self._unaided

    def is_starred(self, puzzle: Puzzle) -> bool:
        """Whether it was ever solved without a hint."""
        return self._unaided.get(puzzle.id, False)

    def count(self, puzzles: Sequence[Puzzle]) -> int:
        return sum(map(self.is_solved, puzzles))

    def note_solved(self, puzzle: Puzzle, unaided: bool) -> None:
        self._unaided[puzzle.id] = unaided or self.is_starred(puzzle)
        with self._telling_refusals(), Store() as store:
            store.puzzles.mark_solved(self.profile, puzzle.id, unaided)

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._app.toast(explain(refusal))
