"""Child processes that end with their parent: the window's host, and a host's workers.

A child listens on no port. It connects back to its parent over loopback, proves itself with a secret from its
environment, and ends when that connection does, which the system sees to however the parent ends.
No standard stream is used, since a windowed Windows build has none.
"""

import asyncio
import os
import secrets
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import ddz
from ddz.net import limits
from ddz.net.address import LOOPBACK
from ddz.net.line import Line
from ddz.net.parent import PARENT_VARIABLE
from ddz.referee.refusal import Refusal
from ddz.words import N_

Role: TypeAlias = Literal["host", "worker"]
_Streams: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_START_TIME, _END_TIME = 30.0, 1.0
_MOST_STARTS_A_MINUTE = 5
_FROM_SOURCE = "import sys; sys.path.insert(0, sys.argv.pop(1)); from ddz.cli import main; sys.exit(main())"


@dataclass
class Child:
    process: subprocess.Popen[bytes]
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def end(self) -> None:
        """Hang up, and see that the process is gone and its locks are free."""
        self.writer.transport.abort()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_END_TIME):
                    await _exit_of(self.process)
        finally:
            self.kill()

    def kill(self) -> None:
        self.writer.transport.abort()
        _kill(self.process)


async def start_child(role: Role) -> Child:
    """Raises OSError if it does not come up."""
    secret = secrets.token_hex(16)
    arrival: asyncio.Future[_Streams | None] = asyncio.get_running_loop().create_future()

    async def admit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            offered = await asyncio.wait_for(reader.readexactly(len(secret)), _START_TIME)
            if secrets.compare_digest(offered, secret.encode()) and not arrival.done():
                return arrival.set_result((reader, writer))
        return writer.transport.abort()

    listener = await asyncio.start_server(admit, LOOPBACK, 0, limit=limits.REPLY_BYTES)
    try:
        process = _launch(role, f"{listener.sockets[0].getsockname()[1]} {secret}")
        death = asyncio.create_task(_exit_of(process))
        outcomes: list[asyncio.Future[Any]] = [arrival, death]
        try:
            await asyncio.wait(outcomes, timeout=_START_TIME, return_when=asyncio.FIRST_COMPLETED)
        finally:
            death.cancel()
            if not arrival.done():
                arrival.set_result(None)
                _kill(process)
    finally:
        listener.close()
    if streams := arrival.result():
        return Child(process, *streams)
    raise ChildProcessError(f"the {role} did not start")


class ChildRoute:
    """The route to the window's own host, which it starts, and starts again if it dies or hangs."""

    patience = limits.CLIENT_SILENCE

    def __init__(self) -> None:
        self.child: Child | None = None
        self._starts: deque[float] = deque(maxlen=_MOST_STARTS_A_MINUTE)

    async def dial(self) -> Line:
        while len(self._starts) < _MOST_STARTS_A_MINUTE or time.monotonic() - self._starts[0] > 60:
            await self.close()
            self._starts.append(time.monotonic())
            with suppress(OSError):
                self.child = await start_child("host")
                line = Line(self.child.reader, self.child.writer)
                await asyncio.wait_for(line.greet(), _START_TIME)
                return line
        raise Refusal("host_died", N_("The game's host keeps stopping. Its log is in the data folder"))

    async def close(self) -> None:
        if child := self.child:
            self.child = None
            await child.end()


def own_command() -> list[str]:
    """What runs this very `ddz`, be it an executable, a checkout or an installed package."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    return [sys.executable, "-P", "-c", _FROM_SOURCE, str(Path(ddz.__file__).parent.parent)]


def _launch(role: Role, parent: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*own_command(), "child", role],
        env=os.environ | {PARENT_VARIABLE: parent},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


async def _exit_of(process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None:
        await asyncio.sleep(0.02)


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
