"""What a host keeps: who it is, its logins, its rooms, and the finished deals that players have yet to collect."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple
from uuid import uuid4

from ddz.referee.finished import FinishedDeal
from ddz.store import Store
from ddz.store.locks import Lock

#: The row of `hosts` that names the data folder itself.
_REALM = "realm"


class Login(NamedTuple):
    player: str
    token: str
    name: str
    avatar: int
    balance: int
    account: str | None = None
    verifier: bytes | None = None


class HostStore:
    """Hosts that share a data folder share their logins, and each takes a *post* with an id and a port of its own."""

    def __init__(self, store: Store, kind: str) -> None:
        """Take the first free post of this `kind`, so that a restarted host is the same host."""
        self._deals, self._database = store.deals, store.database
        self._locks: dict[str, Lock] = {}
        self._post = next(post for post in (f"{kind}-{number}" for number in count()) if self.claim(post))
        self.realm, _ = self._identity(_REALM)
        self.host_id, self.port = self._identity(self._post)

    def keep_port(self, port: int) -> None:
        if port != self.port:
            self._write("UPDATE hosts SET port = ? WHERE post = ?", port, self._post)
            self.port = port

    def claim(self, owner: str) -> bool:
        """Lock an owner's rooms until `release`. False if another host runs them."""
        if owner not in self._locks and (lock := self._database.lock(f"rooms-{owner}")):
            self._locks[owner] = lock
        return owner in self._locks

    def release(self, owner: str) -> None:
        self._locks.pop(owner).release()

    def close(self) -> None:
        for owner in list(self._locks):
            self.release(owner)

    # Logins.

    def login(self, player: str) -> Login | None:
        return next(
            (Login(*row) for row in self._database.query("SELECT * FROM logins WHERE player = ?", player)), None
        )

    def account(self, name: str) -> Login | None:
        return next((Login(*row) for row in self._database.query("SELECT * FROM logins WHERE account = ?", name)), None)

    def add_login(self, login: Login) -> None:
        self._write("INSERT INTO logins VALUES (?, ?, ?, ?, ?, ?, ?)", *login)

    def rename(self, player: str, name: str, avatar: int) -> None:
        self._write("UPDATE logins SET name = ?, avatar = ? WHERE player = ?", name, avatar, player)

    def register(self, player: str, account: str, verifier: bytes) -> bool:
        """False if the account name is another player's."""
        sql = "UPDATE OR IGNORE logins SET account = ?, verifier = ? WHERE player = ?"
        return self._write(sql, account, verifier, player)

    # Rooms. A host owns its network rooms, and a player a private one.

    def rooms(self, owner: str) -> list[bytes]:
        return [
            json for (json,) in self._database.query("SELECT json FROM rooms WHERE owner = ? ORDER BY rowid", owner)
        ]

    def save_room(self, id: str, owner: str, shelf: str | None, json: bytes) -> None:
        """A room takes the place of any other that its owner has on the same `shelf`."""
        # An update leaves the indexes alone, so the log fills, and waits for the disk, far less often.
        if not self._write("UPDATE rooms SET json = ? WHERE id = ?", json, id):
            self._write("REPLACE INTO rooms VALUES (?, ?, ?, ?)", id, owner, shelf, json)

    def delete_room(self, id: str) -> None:
        self._write("DELETE FROM rooms WHERE id = ?", id)

    # Finished deals.

    def settle(self, deal: FinishedDeal, players: Mapping[int, str], room: tuple[str, str, str | None, bytes]) -> None:
        """In one commit, save the room, keep the deal and pay its `players`. A deal is paid only the first time."""
        with self._database.transaction() as db:
            self.save_room(*room)
            if self._deals.add(deal):
                for seat, player in players.items():
                    db.execute("UPDATE logins SET balance = balance + ? WHERE player = ?", (deal.scores[seat], player))
                    db.execute("INSERT INTO owed_deals VALUES (?, ?, ?)", (player, deal.id, seat))

    def owed(self, player: str, most: int) -> list[tuple[str, int]]:
        """The oldest deals that a player has not collected, each with the player's seat."""
        return self._database.query(
            "SELECT deal, seat FROM owed_deals WHERE player = ? ORDER BY rowid LIMIT ?", player, most
        )

    def deal(self, id: str) -> FinishedDeal | None:
        deal = self._deals.get(id)
        return deal and deal.played_by({})

    def collected(self, deal: str, players: Iterable[str]) -> None:
        with self._database.transaction() as db:
            db.executemany("DELETE FROM owed_deals WHERE player = ? AND deal = ?", [(who, deal) for who in players])

    def _identity(self, post: str) -> tuple[str, int]:
        sql = "SELECT id, port FROM hosts WHERE post = ?"
        if not self._database.query(sql, post):
            self._write("INSERT OR IGNORE INTO hosts (post, id) VALUES (?, ?)", post, uuid4().hex)
        id, port = self._database.query(sql, post)[0]
        return id, port

    def _write(self, sql: str, *values: object) -> bool:
        with self._database.transaction() as db:
            return db.execute(sql, values).rowcount > 0
