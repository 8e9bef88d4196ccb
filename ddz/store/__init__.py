"""All that is kept between runs, in one SQLite database that several windows and their hosts may use at once.

>>> with Store() as store:
...     me = store.profiles.create("Ann")
...     store.deals.add(finished.played_by({0: me.id}))

Trouble with the database or the disk is raised as a `Refusal`. A `Store` belongs to the thread that opened it.
"""

from pathlib import Path
from typing import Self

from ddz.paths import data_dir
from ddz.store.database import Database
from ddz.store.deals import Deals
from ddz.store.profiles import Profiles
from ddz.store.puzzles import PuzzleProgress


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.database = Database(folder or data_dir())
        self.profiles = Profiles(self.database)
        self.deals = Deals(self.database)
        self.puzzles = PuzzleProgress(self.database)

    def close(self) -> None:
        self.profiles.release()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
