"""The sockets, the timer and the workers around a `Host`."""

import asyncio
import time
from collections.abc import Coroutine
from random import SystemRandom
from typing import Any, cast

from ddz.host.door import Door
from ddz.host.host import Host
from ddz.host.play import Thought
from ddz.host.room import Dice
from ddz.host.screen import Allowance, Screen
from ddz.host.workers import Workers
from ddz.net import limits, wire
from ddz.net import messages as m
from ddz.net.address import EVERYWHERE, USUAL_PORT, own_addresses
from ddz.referee.refusal import Refusal
from ddz.store.hosting import HostStore
from ddz.words import N_

#: What a request that may write much, or make a room, counts as.
_HEAVY_REQUEST = 10
#: How long the last words to a connection may take to leave.
_PARTING_TIME = 2.0


class Server:
    def __init__(self, store: HostStore, most_workers: int) -> None:
        self.host = Host(store, Dice(SystemRandom(), SystemRandom()), time.time())
        self.peers: dict[Screen, Peer] = {}
        self.door: Door | None = None
        self._store, self._workers = store, Workers(most_workers)
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer = asyncio.get_running_loop().call_later(0, self._tick)
        self._timer_due = 0.0
        self._owner: Screen | None = None
        self._hosting = m.Hosting()

    def open(self, name: str, bind: str = EVERYWHERE, port: int | None = None, announce: bool = True) -> Door:
        """With no port, or with 0, the last one is used again if it is free."""
        if self.door is None:
            kept = [self._store.port] if self._store.port else []
            ports = [port] if port else [*kept, 0] if port == 0 else [*kept, USUAL_PORT, 0]
            self.door = Door(bind, ports, lambda: Peer(self))
            self.host.open(name, time.time())
            if announce:
                self.door.announce(self._store.host_id, self.host.name, self._report_hosting)
            self._store.keep_port(self.door.address.port)
        return self.door

    async def close(self) -> None:
        """Guests are told nothing, so that they come back when the host does."""
        self._timer.cancel()
        for peer in list(self.peers.values()):
            peer.transport.abort()
        self.peers.clear()
        for task in self._tasks:
            task.cancel()
        self._workers.dismiss()
        if self.door:
            await self.door.close()

    def receive(self, screen: Screen, request: m.Request | Refusal) -> None:
        if screen.is_owner and isinstance(request, m.Open | m.Close):
            self._owner = screen
            self._open_or_close(screen, request)
        else:
            self.host.receive(screen, request, time.time())
        self.flush()

    def flush(self) -> None:
        """Carry out all that the host has asked for."""
        last, line = None, b""
        for screen, reply in self.host.outbox:
            if peer := self.peers.get(screen):
                if reply is None:
                    self.peers.pop(screen).part()
                    continue
                # The lobby's list goes to many screens, and is long.
                last, line = reply, line if reply is last else wire.encode(reply)
                peer.write(line)
        self.host.outbox.clear()
        while self.host.thoughts:
            self._start(self._think(self.host.thoughts.pop(0)))
        if self._workers.idle and not self.host.has_slow_players:
            self._workers.dismiss()
        if (due := self.host.next_due) < self._timer_due:
            self._timer.cancel()
            self._timer, self._timer_due = asyncio.get_running_loop().call_later(due - time.time(), self._tick), due

    def _tick(self) -> None:
        self._timer_due = float("inf")
        self.host.tick(time.time())
        self.flush()
        if self._owner and self.host.guests_playing != self._hosting.guests_playing:
            self._report_hosting()

    def _open_or_close(self, owner: Screen, request: m.Open | m.Close) -> None:
        if isinstance(request, m.Open):
            try:
                self.open(request.name, port=request.port or None)
            except Refusal as refusal:
                owner.refuse(refusal)
        elif door := self.door:
            self.door = None
            self.host.close(time.time())
            self._start(door.close())
        self._report_hosting()

    def _report_hosting(self) -> None:
        door, host = self.door, self.host
        self._hosting = m.Hosting()
        if door:
            self._hosting = m.Hosting(
                door.address.port, host.name, own_addresses(), door.is_announced, host.guests_playing
            )
        if self._owner:
            self._owner.send(self._hosting)
            self.flush()

    async def _think(self, thought: Thought) -> None:
        action = await self._workers.think(thought)
        self.host.answer(thought, action, time.time())
        self.flush()

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class Peer(asyncio.BufferedProtocol):
    """One connection. It is read no faster than its allowance, into a buffer that never grows."""

    def __init__(self, server: Server, is_owner: bool = False) -> None:
        self.ended = asyncio.Event()
        self._server, self._is_owner = server, is_owner
        self._buffer, self._filled = bytearray(limits.REQUEST_BYTES), 0
        self._allowance = Allowance(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        address = (transport.get_extra_info("peername") or ("",))[0]
        self._screen = self._server.host.connect(address, time.time(), self._is_owner)
        self._server.peers[self._screen] = self
        self._server.flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()
        if self._server.peers.pop(self._screen, None):
            self._server.host.drop(self._screen)
            self._server.flush()

    def get_buffer(self, sizehint: int) -> memoryview:
        return memoryview(self._buffer)[self._filled :]

    def buffer_updated(self, nbytes: int) -> None:
        self._filled += nbytes
        self._take_line()

    def write(self, line: bytes) -> None:
        if self.transport.get_write_buffer_size() > limits.UNREAD_BYTES and not self._is_owner:
            self.transport.abort()
        if not self.transport.is_closing():
            self.transport.write(line)

    def part(self) -> None:
        self.transport.close()
        asyncio.get_running_loop().call_later(_PARTING_TIME, self._abort_unless_ended)

    def _abort_unless_ended(self) -> None:
        if not self.ended.is_set():
            self.transport.abort()

    def _take_line(self) -> None:
        """One line a turn of the loop, so that a burst from one client never holds up the others."""
        if self.transport.is_closing():
            return
        if end := self._buffer.find(b"\n", 0, self._filled) + 1:
            line, rest = bytes(self._buffer[:end]), self._buffer[end : self._filled]
            self._buffer[: len(rest)], self._filled = rest, len(rest)
            self._take(line)
        elif self._filled == len(self._buffer):
            reason = N_("A message was longer than {most} bytes")
            self._server.host.drop(
                self._screen, Refusal("too_long", reason, most=str(limits.REQUEST_BYTES)), final=True
            )
            self._server.flush()
        wait = 0 if self._is_owner else self._allowance.wait(time.monotonic())
        if wait or (end and self._filled):
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._take_line)
        else:
            self.transport.resume_reading()

    def _take(self, line: bytes) -> None:
        try:
            request: m.Request | Refusal = wire.decode_request(line)
        except Refusal as refusal:
            request = refusal
        is_heavy = isinstance(request, m.LobbyRequest | m.LoginRequest | m.Configure | m.Look)
        self._allowance.spend(_HEAVY_REQUEST if is_heavy else 1)
        self._server.receive(self._screen, request)
