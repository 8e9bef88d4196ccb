"""A profile's results as arrays: filtered, added up, and traced over time.

>>> results = Results.load(store.database, profile).matching(Filter(game="doudizhu"))
>>> results.tally().win_rate, results.by("role"), results.streaks().longest_winning
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ddz.store import ledger
from ddz.store.database import Database
from ddz.store.profiles import Profile

_ENTRY = np.dtype([(field, f"<{code}") for field, code in ledger.FIELDS.items()])


class Filter(NamedTuple):
    """None lets everything through. The first four are the fields of `ledger.Category`."""

    game: str | None = None
    role: str | None = None
    opponents: str | None = None
    mode: str | None = None
    verdict: int | None = None
    since: float | None = None

    def admits(self, category: ledger.Category) -> bool:
        return all(wanted in (None, value) for wanted, value in zip(self, category, strict=False))


class Tally(NamedTuple):
    deals: int
    wins: int
    points: int
    bombs: int
    springs: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.deals if self.deals else 0


class Streaks(NamedTuple):
    """A draw ends a streak of either kind."""

    #: Wins in a row up to the last deal, or losses as a negative number.
    current: int = 0
    longest_winning: int = 0
    longest_losing: int = 0


class Standing(NamedTuple):
    """The running total after so many deals, the last of which ended at `time`."""

    deals: int
    time: int
    points: int


@dataclass(frozen=True)
class Results:
    """One array for each of `ledger.FIELDS`, the oldest deal first."""

    columns: Mapping[str, NDArray[Any]]
    categories: Mapping[int, ledger.Category]

    @classmethod
    def load(cls, database: Database, profile: Profile) -> Self:
        return cls.unpack(*ledger.read(database, profile.id))

    @classmethod
    def unpack(cls, packed: bytes, categories: Mapping[int, ledger.Category]) -> Self:
        entries = np.frombuffer(packed, _ENTRY)
        # An import, or a deal that ended while the player was away, is entered out of order.
        order = np.lexsort((entries["deal"], entries["time"]))
        return cls({field: entries[field][order] for field in ledger.FIELDS}, categories)

    def __len__(self) -> int:
        return len(self.columns["deal"])

    def deal_number(self, age: int) -> int:
        """The number in the store of the latest deal, or of the one `age` before it."""
        return int(self.columns["deal"][-1 - age])

    def occurring(self) -> list[ledger.Category]:
        return [self.categories[code] for code in np.flatnonzero(np.bincount(self.columns["category"])).tolist()]

    def matching(self, wanted: Filter) -> "Results":
        admitted = [code for code, category in self.categories.items() if wanted.admits(category)]
        kept = np.isin(self.columns["category"], admitted)
        if wanted.verdict is not None:
            kept &= self.columns["verdict"] == wanted.verdict
        if wanted.since is not None:
            kept &= self.columns["time"] >= wanted.since
        rows = np.flatnonzero(kept)
        return Results({field: column[rows] for field, column in self.columns.items()}, self.categories)

    def tally(self) -> Tally:
        return Tally(*(int(addend.sum()) for addend in self._addends()))

    def by(self, field: str) -> dict[str, Tally]:
        """A tally for each game, role, kind of opponents or mode that occurs."""
        codes = self.columns["category"]
        sums = np.column_stack([np.bincount(codes, addend) for addend in self._addends()])
        groups: dict[str, list[int]] = {}
        for code in np.flatnonzero(sums[:, 0]).tolist():
            groups.setdefault(getattr(self.categories[code], field), []).append(code)
        return {value: Tally(*map(int, sums[group].sum(axis=0))) for value, group in groups.items()}

    def streaks(self) -> Streaks:
        verdicts = self.columns["verdict"]
        if not len(self):
            return Streaks()
        ends = np.append(np.flatnonzero(np.diff(verdicts)), len(self) - 1)
        runs = np.diff(ends, prepend=-1) * verdicts[ends]
        return Streaks(int(runs[-1]), int(runs.max(initial=0)), -int(runs.min(initial=0)))

    def standings(self, most: int) -> list[Standing]:
        """The running total from nothing on, at up to `most` evenly spaced deals."""
        if not len(self):
            return []
        deals = np.linspace(0, len(self), min(most, len(self) + 1)).round().astype(int)
        times = self.columns["time"][np.maximum(deals - 1, 0)]
        totals = np.append(0, self.columns["score"].cumsum())[deals]
        return list(map(Standing, deals.tolist(), times.tolist(), totals.tolist()))

    def _addends(self) -> tuple[NDArray[Any], ...]:
        """What each deal adds to each field of a `Tally`."""
        columns = self.columns
        return np.ones(len(self)), columns["verdict"] > 0, columns["score"], columns["bombs"], columns["spring"]
