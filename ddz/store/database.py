"""Opens and migrates the database, and turns its troubles into refusals that a player can act on."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ddz.referee.refusal import Refusal
from ddz.store.locks import Lock, Sharing, acquire
from ddz.store.migrations import MIGRATIONS
from ddz.words import N_

FILE_NAME = "ddz.sqlite3"
#: How long a write waits for another process's, in seconds.
PATIENCE = 30.0

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        #: What to tell the player, if a damaged database was put aside to open this one.
        self.notice: Refusal | None = None
        # Checking a whole database takes too long for a launch, so whoever meets damage leaves this mark.
        self._damage_mark = folder / f"{FILE_NAME}-damaged"
        opening = self._wait_for("opening", "single")
        try:
            self._connection = self._open_or_replace()
            self._in_use = self._wait_for("in-use", "shared")
        finally:
            opening.release()

    def close(self) -> None:
        self._connection.close()
        self._in_use.release()

    def lock(self, name: str, wait: float = 0, sharing: Sharing = "single") -> Lock | None:
        """A lock among all who use this data folder, or None if it is taken."""
        with self._refusing():
            return acquire(self.path.parent / "locks", name, wait, sharing)

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._refusing():
            return self._connection.execute(sql, values).fetchall()

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        """The rows one by one, for more than should be in memory at once."""
        with self._refusing():
            yield from iter(self._connection.execute(sql, values).fetchone, None)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Write all or nothing. Inside another transaction it is part of that one."""
        if self._connection.in_transaction:
            yield self._connection
            return
        with self._refusing(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def damaged(self) -> Refusal:
        """Have the database put aside once nobody uses it, and return the refusal that says so."""
        with suppress(OSError):
            self._damage_mark.touch()
        reason = N_("The saved games are damaged. Restart the game: it will keep that file aside and start afresh")
        return Refusal("damaged_database", reason)

    def _wait_for(self, name: str, sharing: Sharing) -> Lock:
        if lock := self.lock(name, PATIENCE, sharing):
            return lock
        raise _busy()

    def _open_or_replace(self) -> sqlite3.Connection:
        if (unused := self.lock("in-use", sharing="alone")) is None:
            # Were it put aside now, a running game would go on saving where nobody looks.
            return self._open()
        unused.release()
        if not self._damage_mark.exists():
            try:
                return self._open()
            except Refusal as refusal:
                if refusal.code != "damaged_database":
                    raise
        self._put_aside()
        return self._open()

    def _open(self) -> sqlite3.Connection:
        with self._refusing(), ExitStack() as unless_opened:
            connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
            unless_opened.callback(connection.close)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                reason = N_("{path} was saved by a newer version of the game. Update the game to use it")
                raise Refusal("newer_database", reason, path=str(self.path))
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
            # A launch needs the profiles, so damage to them has to be met here.
            connection.execute("SELECT * FROM profiles").fetchall()
            unless_opened.pop_all()
        return connection

    def _put_aside(self) -> None:
        with self._refusing():
            aside = Path(mkdtemp(prefix=f"damaged-{datetime.now():%Y-%m-%d}-", dir=self.path.parent))
            for part in (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm"):
                with suppress(FileNotFoundError):
                    self.path.with_name(part).rename(aside / part)
            self._damage_mark.unlink(missing_ok=True)
        reason = N_("The saved games were damaged, so the game has started afresh. The old file is kept in {path}")
        self.notice = Refusal("database_put_aside", reason, path=str(aside))
        logging.getLogger(__name__).warning("%s", self.notice)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise file_refusal(error, self.path) from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # A fault in the code, not in the player's disk.
        except sqlite3.DatabaseError as error:
            raise self._refusal_for(error) from error

    def _refusal_for(self, error: sqlite3.DatabaseError) -> Refusal:
        # An error without a code is Python's own, about stored text that it cannot decode.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code & 0xFF in _DAMAGED:
            return self.damaged()
        if code & 0xFF == sqlite3.SQLITE_BUSY:
            return _busy()
        return file_refusal(OSError(errno.ENOSPC if code in _FULL else errno.EIO, str(error)), self.path)


def file_refusal(error: OSError, path: Path) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Refusal("disk_full", N_("The disk is full. Free some space and try again"))
    return Refusal("bad_file", N_("Cannot use {path}: {cause}"), path=str(path), cause=error.strerror or str(error))


def _busy() -> Refusal:
    return Refusal("database_busy", N_("Another program is holding the saved games. Close it and try again"))
