"""The client against made-up hosts on loopback."""

import asyncio
import socket

import pytest

from ddz.cli.bench.visitor import Visitor
from ddz.net import limits, remote, wire
from ddz.net import messages as m
from ddz.net.address import LOOPBACK, Address
from ddz.net.remote import RemoteRoute
from ddz.net.session import LinkChanged

WELCOME = wire.encode(m.Welcome("host", "realm", "Test", "challenge"))


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(remote, "_TRY_EVERY", 0.05)
    monkeypatch.setattr(remote, "_FIRST_PATIENCE", 30)


async def host_that_says(data):
    async def converse(reader, writer):
        writer.write(data)
        try:
            await reader.read()
        except ConnectionError:
            pass
        finally:
            writer.close()

    server = await asyncio.start_server(converse, LOOPBACK, 0)
    return server, Address(*server.sockets[0].getsockname())


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n", "bad_host"),
        (WELCOME + b"{]\n", "bad_host"),
        (WELCOME + b'{"type": "RoomState", "room": 3}\n', "bad_host"),
        (WELCOME + b'{"type": "Ping", "x": ' + b"[" * 100_000 + b"\n", "bad_host"),
        (WELCOME + b"a" * (limits.REPLY_BYTES + 1), "bad_host"),
        (wire.encode(m.Error("bad_version", "Another version", final=True)), "bad_version"),
        (WELCOME + wire.encode(m.Error("replaced", "Elsewhere", final=True)), "replaced"),
    ],
    ids=["not a host", "not JSON", "wrong shape", "too deep", "too long", "other version", "replaced"],
)
def test_the_link_ends_with_a_reason_and_does_not_retry(data, code):
    async def scenario():
        server, address = await host_that_says(data)
        async with server, Visitor(RemoteRoute([address])) as visitor:
            event, _ = await visitor.expect(lambda event: isinstance(event, LinkChanged) and event.state != "up")
            assert (event.state, event.why.code, (await visitor.link).code) == ("ended", code, code)

    asyncio.run(scenario())


def test_all_addresses_are_tried_at_once_and_only_the_wanted_host_will_do():
    async def scenario():
        welcomes = (b"", wire.encode(m.Welcome("impostor", "realm", "Test", "challenge")), WELCOME)
        hosts = [await host_that_says(data) for data in welcomes]
        line = await RemoteRoute([address for _, address in hosts], "host").dial()
        assert line.welcome.host == "host"
        line.close()
        for server, _ in hosts:
            server.close()

    asyncio.run(scenario())


def test_a_silent_host_is_dialled_again_and_a_vanished_one_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "PING_EVERY", 0.01)
    monkeypatch.setattr(RemoteRoute, "patience", 0.03)

    async def scenario():
        server, address = await host_that_says(WELCOME)
        async with Visitor(RemoteRoute([address])) as visitor:
            for state in ("up", "down", "up"):
                await visitor.expect(lambda event, state=state: event == LinkChanged(state))
            monkeypatch.setattr(limits, "SEAT_KEPT_FOR", 0.1)
            server.close()
            assert (await visitor.link).code == "host_gone"

    asyncio.run(scenario())


def test_nobody_at_the_address_is_said_plainly(monkeypatch):
    monkeypatch.setattr(remote, "_FIRST_PATIENCE", 0.1)

    async def scenario(address):
        async with Visitor(RemoteRoute([address])) as visitor:
            assert f"No game answers at {address}" in str(await visitor.link)

    with socket.socket() as bound:
        bound.bind((LOOPBACK, 0))
        asyncio.run(scenario(Address(*bound.getsockname())))
