"""The two lives of a host: on its own, and as a window's child."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, closing, suppress
from logging.handlers import RotatingFileHandler
from random import Random

from ddz.ai import players
from ddz.games import usual_game
from ddz.host.room import PLAIN_LEVEL
from ddz.host.server import Peer, Server
from ddz.net import wire
from ddz.net.address import Address
from ddz.net.messages import Error
from ddz.net.parent import connect_to_parent
from ddz.paths import data_dir
from ddz.referee.deal import Deal
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.hosting import HostStore

LOG_NAME = "host.log"
_MOST_WORKERS = 4


def run_host(life: Coroutine[object, None, None]) -> None:
    """Windows' usual loop reads past a protocol's buffer, and stops listening if a caller hangs up too soon."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(life)


async def serve(name: str, bind: str, port: int | None, announce: bool, on_ready: Callable[[Address], None]) -> None:
    """Until the process is told to stop."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows ends a process without asking.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with _server("serve", min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))) as server:
        on_ready(server.open(name, bind, port, announce).address)
        await stop.wait()


async def serve_window() -> None:
    """Until the window that started this process has ended."""
    with connect_to_parent() as lifeline:
        try:
            # One worker, since the window, its host and the workers must stay small together.
            async with _server("window", 1) as server:
                loop = asyncio.get_running_loop()
                _, window = await loop.create_connection(lambda: Peer(server, is_owner=True), sock=lifeline)
                await window.ended.wait()
        except Refusal as refusal:
            _report_to_window(lifeline, refusal)


def _report_to_window(lifeline: socket.socket, refusal: Refusal) -> None:
    # Closing with its hello unread would reset the connection, and the reason might never be read.
    lifeline.recv(1024)
    lifeline.sendall(wire.encode(Error.of(refusal, final=True)))


@asynccontextmanager
async def _server(kind: str, most_workers: int) -> AsyncIterator[Server]:
    with Store() as store, closing(HostStore(store, kind)) as host_store:
        log = RotatingFileHandler(
            data_dir() / LOG_NAME, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
        )
        logging.basicConfig(handlers=[log], format="%(asctime)s %(name)s: %(message)s")
        _warm_up()
        server = Server(host_store, most_workers)
        try:
            yield server
        except Exception as error:
            if not isinstance(error, Refusal):
                logging.getLogger(__name__).exception("the host stopped")
            raise
        finally:
            await server.close()


def _warm_up() -> None:
    """Build what the first deal needs while the menu is still showing."""
    game = usual_game()
    deal = Deal(game, game.deal(Random()))
    assert deal.prompt is not None
    players.choose(deal.view(deal.prompt.seat), PLAIN_LEVEL, 0)
    # None of that is ever garbage, and looking through it would pause every table.
    gc.freeze()
