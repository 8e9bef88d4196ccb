"""Which puzzles one profile has solved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ddz.ai.puzzles import Puzzle
from ddz.store.profiles import Profile

if TYPE_CHECKING:
    from ddz.ui.app import App


class Progress:
    """If the store refuses, the player is told and can play on."""

    def __init__(self, app: "App", profile: Profile) -> None:
        self._session, self.profile = app.session, profile
        self._unaided: dict[str, bool] = {}
        self._session.attempt(lambda: self._unaided.update(self._session.store.puzzles.solved(profile)))

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self._unaided

    def is_starred(self, puzzle: Puzzle) -> bool:
        """Whether it was ever solved without a hint."""
        return self._unaided.get(puzzle.id, False)

    def count(self, puzzles: Sequence[Puzzle]) -> int:
        return sum(map(self.is_solved, puzzles))

    def note_solved(self, puzzle: Puzzle, unaided: bool) -> None:
        self._unaided[puzzle.id] = unaided or self.is_starred(puzzle)
        self._session.attempt(lambda: self._session.store.puzzles.mark_solved(self.profile, puzzle.id, unaided))
