"""The finished deals, each stored once."""

from collections.abc import Iterator

import msgspec

from ddz.referee.finished import FinishedDeal
from ddz.store import ledger
from ddz.store.database import Database

_SELECT = """
    SELECT json, (SELECT json_group_object(CAST(seat AS TEXT), profile) FROM deal_profiles WHERE deal = number)
    FROM deals
"""


class Deals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, deal: FinishedDeal) -> bool:
        """Keep a deal, and say whether it was new. Practice is not kept.

        A host and each window at its table may all offer the same deal, each naming only the profiles that it knows.
        Every profile is credited once, with the deal as it was first stored.
        """
        if deal.mode == "practice":
            return False
        with self._database.transaction() as db:
            values = deal.id, deal.time, msgspec.json.encode(deal.played_by({}))
            is_new = db.execute("INSERT OR IGNORE INTO deals VALUES (NULL, ?, ?, ?)", values).rowcount > 0
            number, json = db.execute("SELECT number, json FROM deals WHERE id = ?", (deal.id,)).fetchone()
            stored = deal if is_new else self._decoded(json, "{}")
            credit = "INSERT OR IGNORE INTO deal_profiles SELECT ?, ?, id FROM profiles WHERE id = ?"
            for seat, player in enumerate(deal.players[: len(stored.players)]):
                if player.profile and db.execute(credit, (number, seat, player.profile)).rowcount:
                    ledger.enter(db, player.profile, number, stored, seat)
        return is_new

    def get(self, id: str) -> FinishedDeal | None:
        return next((self._decoded(*row) for row in self._database.query(f"{_SELECT} WHERE id = ?", id)), None)

    def numbered(self, number: int) -> FinishedDeal:
        """The deal that a ledger entry names."""
        return self._decoded(*self._database.query(f"{_SELECT} WHERE number = ?", number)[0])

    def __len__(self) -> int:
        return int(self._database.query("SELECT count(*) FROM deals")[0][0])

    def __iter__(self) -> Iterator[FinishedDeal]:
        """Every deal, the oldest first."""
        return (self._decoded(*row) for row in self._database.stream(f"{_SELECT} ORDER BY time, number"))

    def _decoded(self, json: bytes, profiles: str) -> FinishedDeal:
        try:
            deal = msgspec.json.decode(json, type=FinishedDeal)
        except ValueError as error:  # SQLite does not notice damage inside a value.
            raise self._database.damaged() from error
        return deal.played_by(msgspec.json.decode(profiles, type=dict[int, str]))
