"""Whether a deal against other people is going on, in this window or in another that shares its data folder."""

from ddz.net.messages import RoomState
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.locks import Lock
from ddz.store.profiles import Profile


def is_contest(state: RoomState | None) -> bool:
    """Whether this window has a seat in a running deal with more than one person, at one screen or several."""
    if state is None or state.deal is None or state.deal.public.result or not state.mine:
        return False
    return sum(bool(seat.player) for seat in state.room.seats) > 1


class Contests:
    """A window in such a deal holds a lock named after its profile, which ends with the window however that ends."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock: Lock | None = None
        self.here = False

    def follow(self, here: bool, profile: Profile) -> None:
        self.here = here
        if here and not self._lock:
            self._lock = self._acquire(profile)
        elif self._lock and not here:
            self._lock.release()
            self._lock = None

    def anywhere(self) -> bool:
        """Raises Refusal if the data folder cannot be read."""
        return self.here or any(map(self._is_locked, self._store.profiles.all()))

    def _is_locked(self, profile: Profile) -> bool:
        if lock := self._store.database.lock(_lock_name(profile)):
            lock.release()
        return lock is None

    def _acquire(self, profile: Profile) -> Lock | None:
        try:
            return self._store.database.lock(_lock_name(profile))
        except Refusal:
            return None  # The deal matters more than the lock, which is tried again at the next message.


def _lock_name(profile: Profile) -> str:
    return f"contest-{profile.id}"
