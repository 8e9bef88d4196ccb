"""A host's way in from the network: the listening socket and its announcement."""

import asyncio
import errno
import socket
from collections.abc import Callable

from ddz.net import limits
from ddz.net.address import Address
from ddz.referee.refusal import Refusal
from ddz.words import N_


class Door:
    def __init__(self, bind: str, ports: list[int], make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        """Listen on the first of `ports` that is free. Raises Refusal if none is."""
        self._socket = _listen(bind, ports)
        # Connections inherit this. asyncio sets it only on sockets of its own making.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address = Address(*self._socket.getsockname()[:2])
        self.is_announced = False
        self._serving = asyncio.create_task(self._serve(make_protocol))
        self._announcing: asyncio.Task[None] | None = None

    def announce(self, host_id: str, name: str, on_change: Callable[[], None]) -> None:
        from ddz.net.discovery import announce

        def note(is_announced: bool) -> None:
            self.is_announced = is_announced
            on_change()

        self.is_announced = True  # Until that fails, so that a screen shows no warning meanwhile.
        self._announcing = asyncio.create_task(announce(host_id, name, self.address, note))

    async def close(self) -> None:
        tasks = [task for task in (self._serving, self._announcing) if task]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        self._socket.close()

    async def _serve(self, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(make_protocol, sock=self._socket, backlog=limits.STRANGERS_AN_ADDRESS // 2)
        try:
            await asyncio.Future()
        finally:
            server.close()


def _listen(bind: str, ports: list[int]) -> socket.socket:
    port, *others = ports
    try:
        return socket.create_server((bind, port))
    except OSError as error:
        if others:
            return _listen(bind, others)
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_in_use", N_("Another program is using port {port}"), port=str(port)) from error
        reason = N_("Cannot listen on {address}: {cause}")
        raise Refusal("cannot_listen", reason, address=f"{bind}:{port}", cause=error.strerror or str(error)) from error
