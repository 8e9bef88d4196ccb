"""One TCP connection to a host, from the greeting on."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Self

from ddz.net import limits, wire
from ddz.net.address import Address
from ddz.net.messages import VERSION, Error, Hello, Reply, Request, Welcome
from ddz.referee.refusal import Refusal
from ddz.words import N_

#: How long one try at one address may take.
GREETING_TIME = 4.0


def nonsense() -> Refusal:
    return Refusal("bad_host", N_("The host sent something that this game cannot understand"))


class Line:
    welcome: Welcome

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, address: Address, probe: bool = False) -> Self:
        """A greeted line. Raises OSError if nobody answers, and Refusal if the answer is no."""
        async with asyncio.timeout(GREETING_TIME):
            line = cls(*await asyncio.open_connection(*address, limit=limits.REPLY_BYTES))
            await line.greet(probe)
        return line

    async def greet(self, probe: bool = False) -> None:
        with ExitStack() as unless_welcome:
            unless_welcome.callback(self.close)
            self.write(Hello(VERSION, probe))
            reply = await self.read()
            if not isinstance(reply, Welcome):
                raise reply.refusal if isinstance(reply, Error) else nonsense()
            self.welcome = reply
            unless_welcome.pop_all()

    async def read(self) -> Reply:
        try:
            return wire.decode_reply(await self._reader.readuntil())
        except asyncio.IncompleteReadError as error:
            raise ConnectionResetError from error
        except (asyncio.LimitOverrunError, Refusal) as error:
            raise nonsense() from error

    def write(self, request: Request) -> None:
        if self._writer.transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            self.close()
        if not self._writer.is_closing():
            self._writer.write(wire.encode(request))

    def close(self) -> None:
        self._writer.transport.abort()


class Race:
    """Tries many addresses at once, since a host announces some that nobody can reach, and keeps the first line."""

    def __init__(self, probe: bool = False) -> None:
        self._probe = probe
        self._tries: set[asyncio.Task[None]] = set()
        self._won = asyncio.Event()
        self._winner: tuple[Address, Line] | None = None
        #: The last no that a host gave.
        self.refusal: Refusal | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        for attempt in self._tries:
            attempt.cancel()
        if failure and self._winner:
            self._winner[1].close()

    def enter(self, addresses: Iterable[Address], host_id: str = "") -> None:
        """Start a try at each address. With `host_id`, no other host will do."""
        for address in addresses:
            attempt = asyncio.create_task(self._try(address, host_id))
            self._tries.add(attempt)
            attempt.add_done_callback(self._tries.discard)

    async def winner(self, within: float) -> tuple[Address, Line] | None:
        waiting = asyncio.create_task(self._won.wait())
        try:
            await asyncio.wait([waiting], timeout=within)
        finally:
            waiting.cancel()
        return self._winner

    @property
    def is_running(self) -> bool:
        return bool(self._tries)

    async def _try(self, address: Address, host_id: str) -> None:
        try:
            line = await Line.to(address, self._probe)
        except (OSError, UnicodeError):
            return
        except Refusal as refusal:
            self.refusal = refusal
            return
        if self._winner or host_id not in ("", line.welcome.host):
            line.close()
        else:
            self._winner = address, line
            self._won.set()
