"""Which puzzles each profile has solved."""

from ddz.store.database import Database
from ddz.store.profiles import Profile


class PuzzleProgress:
    def __init__(self, database: Database) -> None:
        self._database = database

    def solved(self, profile: Profile) -> dict[str, bool]:
        """The ids of the solved puzzles, each with whether it was ever solved unaided."""
        rows = self._database.query("SELECT puzzle, unaided FROM solved_puzzles WHERE profile = ?", profile.id)
        return {puzzle: bool(unaided) for puzzle, unaided in rows}

    def mark_solved(self, profile: Profile, puzzle: str, unaided: bool) -> None:
        with self._database.transaction() as db:
            db.execute(
                "INSERT INTO solved_puzzles SELECT id, ?, ? FROM profiles WHERE id = ?"
                " ON CONFLICT (profile, puzzle) DO UPDATE SET unaided = unaided OR excluded.unaided",
                (puzzle, unaided, profile.id),
            )
