"""The running rooms. Every change to one goes through `changing`, which commits it before anyone is told."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from ddz.host.room import Dice, Room, Snapshot
from ddz.host.screen import Screen
from ddz.net.messages import Finished, RoomInfo
from ddz.referee.refusal import Refusal
from ddz.store.hosting import HostStore
from ddz.words import N_

#: How long a room whose change failed, as on a full disk, waits before it tries again by itself.
RETRY_AFTER = 5.0


class Rooms:
    def __init__(self, store: HostStore, dice: Dice, on_settled: Callable[[Room, list[str]], None]) -> None:
        """`on_settled` hears of a room and the players whose balances it has just changed."""
        self._store, self._dice, self._on_settled = store, dice, on_settled
        self._rooms: dict[str, Room] = {}
        self._due: dict[str, float] = {}
        #: The network rooms, as the lobby lists them.
        self.listed: dict[str, RoomInfo] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def get(self, id: str) -> Room | None:
        return self._rooms.get(id)

    def seating(self, player: str) -> Room | None:
        """The network room in which a player has a seat."""
        return next((room for room in self if not room.seating.private and player in room.seating.people), None)

    @property
    def next_due(self) -> float:
        return min(self._due.values(), default=math.inf)

    def take_due(self, now: float) -> list[Room]:
        """The rooms that have something to do. One that then fails to do it is due again later."""
        rooms = [self._rooms[id] for id, due in self._due.items() if due <= now]
        self._due |= {room.id: now + RETRY_AFTER for room in rooms}
        return rooms

    def stored(self, owner: str, now: float) -> Iterator[Room]:
        """An owner's rooms as they were last committed, not yet running."""
        for json in self._store.rooms(owner):
            try:
                yield Room(msgspec.json.decode(json, type=Snapshot), self._dice, now)
            except (ValueError, Refusal):
                logging.getLogger(__name__).exception("a stored room is damaged, and is left where it is")

    def resume(self, room: Room, now: float) -> None:
        """Run a stored network room again. This writes nothing, so that it works on a full disk."""
        room.count_heads(now)
        self._run(room, now)

    @contextmanager
    def changing(self, room: Room, now: float) -> Iterator[None]:
        """Change a room, which runs from then on. If the change or its commit fails, nothing has happened."""
        before, screens, is_new = room.snapshot(), list(room.screens), room.id not in self._rooms
        was_playing = room.is_playing
        if is_new and room.seating.private and not self._store.claim(self._owner_of(room)):
            raise Refusal("game_in_use", N_("Another window is playing that game"))
        try:
            yield
            # Settled before the review, which may already clear a seat or deal again.
            if was_playing and room.play and room.play.is_over:
                self._settle(room, now)
                before = room.snapshot()
            else:
                room.review(now)
            if not (room.seating.people or room.is_playing):
                self.end(room)
                return
            if is_new or room.snapshot() != before:
                self._store.save_room(*self._row_of(room))
        except Exception:
            room.restore(before, now)
            room.screens = [screen for screen in room.screens if screen in screens]
            room.count_heads(now)
            if is_new:
                self._unlock(room)
            else:
                self._due[room.id] = min(self._due[room.id], max(room.due, now + RETRY_AFTER))
            raise
        self._run(room, now)

    def shelve(self, room: Room) -> None:
        """Stop running a room, and leave it in the store."""
        for screen in list(room.screens):
            self._show_out(room, screen)
        for table in (self._rooms, self._due, self.listed):
            table.pop(room.id, None)
        self._unlock(room)

    def end(self, room: Room) -> None:
        self._store.delete_room(room.id)
        self.shelve(room)

    def _settle(self, room: Room, now: float) -> None:
        deal = room.finished(now)
        players = {seat: sitter.player for seat, sitter in enumerate(room.seating.seats) if sitter.player}
        self._store.settle(deal, players, self._row_of(room))
        if room.seating.practice:
            for screen in room.screens:
                screen.send(Finished(deal, {}))
        else:
            self._on_settled(room, list(players.values()))

    def _run(self, room: Room, now: float) -> None:
        self._rooms[room.id], self._due[room.id] = room, room.due
        for screen in list(room.screens):
            if screen.watching_as is None and not room.seats_of(screen):
                if set(screen.players.values()) & set(room.seating.removed):
                    screen.refuse(Refusal("removed", N_("The room's master has removed you")))
                self._show_out(room, screen)
        info = room.info()
        if not info.private:
            self.listed[room.id] = info
        for screen in room.screens:
            screen.show(room.state_for(screen, info, now))

    def _show_out(self, room: Room, screen: Screen) -> None:
        room.screens.remove(screen)
        if screen.room is room:
            screen.room = screen.watching_as = None

    def _owner_of(self, room: Room) -> str:
        return room.seating.master if room.seating.private else self._store.host_id

    def _unlock(self, room: Room) -> None:
        owner = self._owner_of(room)
        if room.seating.private and all(self._owner_of(other) != owner for other in self):
            self._store.release(owner)

    def _row_of(self, room: Room) -> tuple[str, str, str | None, bytes]:
        shelf = "practice" if room.seating.practice else "game" if room.seating.private else None
        return room.id, self._owner_of(room), shelf, msgspec.json.encode(room.snapshot())
