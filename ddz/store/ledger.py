"""Each profile's results as packed entries, many to a row.

SQLite needs about a microsecond for each row that it hands over, and streaks and plots need every result under any
filter. Packed, 100,000 results are read in a few milliseconds, and `statistics` works on them as arrays.
"""

import sqlite3
import struct
from typing import NamedTuple

from ddz.referee.finished import FinishedDeal
from ddz.store.database import Database

#: The `opponents` of a deal against any person, and of one against computer players of several levels.
PEOPLE, MIXED = "people", "mixed"
#: An entry's fields, with their codes for `struct` and NumPy.
FIELDS = {"deal": "q", "time": "q", "score": "q", "category": "I", "verdict": "b", "bombs": "B", "spring": "?"}

_ENTRY = struct.Struct("<" + "".join(FIELDS.values()))
_PAGE_BYTES = 128 * _ENTRY.size


class Category(NamedTuple):
    """All that results are filtered and grouped by."""

    game: str
    role: str
    opponents: str
    mode: str


def category_of(deal: FinishedDeal, seat: int) -> Category:
    own = deal.outcomes[seat]
    levels = {player.level for player, other in zip(deal.players, deal.outcomes, strict=True) if other.side != own.side}
    opponents = PEOPLE if None in levels else MIXED if len(levels) != 1 else str(*levels)
    return Category(deal.record.game, own.role, opponents, deal.mode)


def enter(db: sqlite3.Connection, profile: str, number: int, deal: FinishedDeal, seat: int) -> None:
    """Add one seat's result, in the deal stored under `number`, to a profile's ledger."""
    category, outcome = category_of(deal, seat), deal.outcomes[seat]
    db.execute("INSERT OR IGNORE INTO ledger_categories VALUES (NULL, ?, ?, ?, ?)", category)
    sql = "SELECT number FROM ledger_categories WHERE (game, role, opponents, mode) = (?, ?, ?, ?)"
    (code,) = db.execute(sql, category).fetchone()
    entry = _ENTRY.pack(number, deal.time, deal.scores[seat], code, outcome.verdict, outcome.bombs, outcome.spring)

    sql = "SELECT page, entries FROM ledger_pages WHERE profile = ? ORDER BY page DESC LIMIT 1"
    page, entries = db.execute(sql, (profile,)).fetchone() or (0, b"")
    if len(entries) >= _PAGE_BYTES:
        page, entries = page + 1, b""
    db.execute("REPLACE INTO ledger_pages VALUES (?, ?, ?)", (profile, page, entries + entry))


def read(database: Database, profile: str) -> tuple[bytes, dict[int, Category]]:
    """A profile's entries, and the categories that they name."""
    pages = database.query("SELECT entries FROM ledger_pages WHERE profile = ? ORDER BY page", profile)
    categories = {number: Category(*rest) for number, *rest in database.query("SELECT * FROM ledger_categories")}
    return b"".join(entries for (entries,) in pages), categories
