"""The people who use this computer, and the guest logins that hosts have given them."""

from uuid import uuid4

from msgspec import Struct

from ddz.referee.refusal import Refusal
from ddz.referee.text import player_name
from ddz.store.database import Database
from ddz.store.locks import Lock
from ddz.words import N_


class Profile(Struct, frozen=True):
    id: str
    name: str
    avatar: int


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: dict[str, Lock] = {}

    def all(self) -> list[Profile]:
        """Every profile, the last used first."""
        rows = self._database.query("SELECT id, name, avatar FROM profiles ORDER BY last_used DESC, rowid")
        return [Profile(*row) for row in rows]

    def create(self, name: str, avatar: int = 0) -> Profile:
        profile = Profile(uuid4().hex, player_name(name), avatar)
        self.adopt(profile)
        return profile

    def adopt(self, profile: Profile) -> None:
        """Keep a profile under the id that it has, unless that one is here already."""
        with self._database.transaction() as db:
            sql = "INSERT OR IGNORE INTO profiles (id, name, avatar) VALUES (?, ?, ?)"
            db.execute(sql, (profile.id, player_name(profile.name), profile.avatar))

    def change(self, profile: Profile, name: str, avatar: int) -> Profile:
        changed = Profile(profile.id, player_name(name), avatar)
        with self._database.transaction() as db:
            db.execute("UPDATE profiles SET name = ?, avatar = ? WHERE id = ?", (changed.name, avatar, profile.id))
        return changed

    def delete(self, profile: Profile) -> None:
        """Forget a profile with its logins, statistics and puzzles. Its deals stay, for the others who played them."""
        if not self._hold(profile):
            raise Refusal("profile_in_use", N_("Another window is using that profile"))
        with self._database.transaction() as db:
            db.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))
        self.release(profile)

    # One window at a time uses a profile, since a host lets a login have one connection.

    def take(self, profile: Profile) -> bool:
        """Hold a profile until `release`, as the last used. False if another window holds it."""
        if not self._hold(profile):
            return False
        if self.all()[:1] != [profile]:
            with self._database.transaction() as db:
                sql = "UPDATE profiles SET last_used = (SELECT max(last_used) + 1 FROM profiles) WHERE id = ?"
                db.execute(sql, (profile.id,))
        return True

    def take_any(self) -> Profile | None:
        """Hold the last used profile that is free, if there is one."""
        return next((profile for profile in self.all() if self._hold(profile)), None)

    def is_free(self, profile: Profile) -> bool:
        """Whether no other window holds it."""
        if profile.id in self._held:
            return True
        free = self._hold(profile)
        self.release(profile)
        return free

    def release(self, profile: Profile | None = None) -> None:
        """Let go of one profile, or of all."""
        for held in [held for held in self._held if profile is None or held == profile.id]:
            self._held.pop(held).release()

    def _hold(self, profile: Profile) -> bool:
        if profile.id not in self._held and (lock := self._database.lock(f"profile-{profile.id}")):
            self._held[profile.id] = lock
        return profile.id in self._held

    # Guest logins, by a profile's id.

    def token(self, profile: str, host: str) -> str | None:
        rows = self._database.query("SELECT token FROM profile_tokens WHERE profile = ? AND host = ?", profile, host)
        return rows[0][0] if rows else None

    def keep_token(self, profile: str, host: str, token: str) -> None:
        with self._database.transaction() as db:
            sql = "REPLACE INTO profile_tokens SELECT id, ?, ? FROM profiles WHERE id = ?"
            db.execute(sql, (host, token, profile))
