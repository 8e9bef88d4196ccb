"""Named locks in the data folder. They end with the process that holds them, however it ends."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, TypeAlias

#: One holder at a time; any number at once; or one, and only while nobody shares it.
Sharing: TypeAlias = Literal["single", "shared", "alone"]

_STATEMENTS: dict[Sharing, str] = {
    "single": "BEGIN IMMEDIATE",
    "shared": "BEGIN; SELECT * FROM sqlite_master",
    "alone": "BEGIN EXCLUSIVE",
}


class Lock:
    """An open SQLite transaction on an empty file, which is a lock that works alike on every system."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def release(self) -> None:
        self._connection.close()


def acquire(folder: Path, name: str, wait: float, sharing: Sharing) -> Lock | None:
    """The lock, or None if another holder still has it after `wait` seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(folder / name, timeout=wait, isolation_level=None, check_same_thread=False)
    with ExitStack() as unless_locked:
        unless_locked.callback(connection.close)
        try:
            # Without a journal the lock writes nothing, and so can be had on a full disk.
            connection.execute("PRAGMA journal_mode = OFF")
            connection.executescript(_STATEMENTS[sharing])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
        unless_locked.pop_all()
    return Lock(connection)
