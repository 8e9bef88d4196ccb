"""The sockets around the host, on loopback, against clients that misbehave."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing

import pytest

from ddz.cli.bench.visitor import Visitor
from ddz.host.server import Server
from ddz.net import limits, wire
from ddz.net import messages as m
from ddz.net.address import LOOPBACK
from ddz.net.remote import RemoteRoute
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.hosting import HostStore

GREETING = wire.encode(m.Hello(m.VERSION)) + wire.encode(m.LogIn("me", "Mallory"))


@asynccontextmanager
async def running(port=0):
    with Store() as store, closing(HostStore(store, "test")) as host_store:
        server = Server(host_store, 1)
        try:
            server.open("Test", LOOPBACK, port, announce=False)
            yield server
        finally:
            await server.close()


async def errors_after(server, data):
    """The codes that these bytes meet, and whether the connection lives to answer a ping."""
    reader, writer = await asyncio.open_connection(*server.door.address)
    writer.write(data)
    codes, has_pinged = [], False
    with closing(writer):
        while line := await reader.readline():
            reply = wire.decode_reply(line)
            if isinstance(reply, m.Ping):
                return codes, True
            if isinstance(reply, m.Error):
                codes.append(reply.code)
                if not (reply.final or has_pinged):
                    has_pinged = True
                    writer.write(wire.encode(m.Ping()))
    return codes, False


async def is_served(server):
    async with Visitor(RemoteRoute([server.door.address])) as visitor:
        return await visitor.expect(lambda event: isinstance(event, m.Lobby))


BAD_LINES = [
    b"hello",
    b"",
    b"\xff\xfe\x00",
    b'{"type": "Say", "text": "\xff"}',
    b'{"type": "Say", "text": "\\ud800"}',
    b'{"type": "Ping", "x": ' + b"[" * 7000 + b"]" * 7000 + b"}",
    b"[1, 2]",
    b'{"type": "Welcome"}',
    b'{"type": "Act", "deal": 3}',
    b'{"type": "SetSeat", "seat": -1}',
    b'{"type": "Say", "text": "' + b"a" * (limits.CHAT_LENGTH + 1) + b'"}',
]


def test_a_line_that_is_not_a_request_gets_an_error_and_ends_only_a_stranger():
    async def scenario():
        async with running() as server:
            for line in BAD_LINES:
                assert await errors_after(server, GREETING + line + b"\n") == (["bad_message"], True), line
                assert await errors_after(server, line + b"\n") == (["bad_message"], False), line

    asyncio.run(scenario())


def test_a_line_that_is_too_long_ends_that_one_connection():
    async def scenario():
        async with running() as server:
            assert await errors_after(server, GREETING + b"a" * limits.REQUEST_BYTES) == (["too_long"], False)
            assert await is_served(server)

    asyncio.run(scenario())


def test_a_flood_is_read_only_at_its_allowance_while_others_are_served(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.001)

    async def scenario():
        async with running() as server:
            reader, writer = await asyncio.open_connection(*server.door.address)
            writer.write(GREETING + wire.encode(m.Ping()) * 500_000)
            for _ in range(limits.REQUEST_BURST // 2):
                await reader.readline()
            assert await is_served(server)
            flooder = next(iter(server.peers.values()))
            while flooder._allowance.wait(flooder._allowance._at) == 0:
                await asyncio.sleep(0)
            assert not flooder.transport.is_reading()
            assert writer.transport.get_write_buffer_size() > 0
            writer.transport.abort()

    asyncio.run(scenario())


def test_a_client_that_never_reads_is_ended_before_its_backlog_grows(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 10_000)

    async def scenario():
        async with running() as server:
            with socket.create_connection(server.door.address) as deaf:
                deaf.sendall(GREETING)
                while not any(screen.players for screen in server.peers):
                    await asyncio.sleep(0.01)
                ((screen, peer),) = server.peers.items()
                while not peer.transport.is_closing():
                    assert peer.transport.get_write_buffer_size() < 2 * limits.UNREAD_BYTES
                    screen.send(m.Said("Ann", text="话" * limits.CHAT_LENGTH))
                    server.flush()
                assert await is_served(server)
                assert screen not in server.peers

    asyncio.run(scenario())


def test_replies_are_not_held_back_to_fill_a_packet():
    async def scenario():
        async with running() as server, Visitor(RemoteRoute([server.door.address])) as visitor:
            await visitor.expect(lambda event: isinstance(event, m.Lobby))
            (peer,) = server.peers.values()
            assert peer.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    asyncio.run(scenario())


def test_a_host_keeps_its_port_and_names_one_that_is_taken():
    async def scenario():
        async with running() as server:
            port = server.door.address.port
            with pytest.raises(Refusal, match=f"Another program is using port {port}"):
                async with running(port):
                    pass
        async with running() as server:
            assert server.door.address.port == port
        with socket.create_server((LOOPBACK, port)):
            async with running() as server:
                assert server.door.address.port != port

    asyncio.run(scenario())
