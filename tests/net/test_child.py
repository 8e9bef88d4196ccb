"""The window's own host, as a real child process."""

import asyncio
import queue
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ddz.cli.bench.visitor import Visitor
from ddz.games import make_game
from ddz.net import child
from ddz.net import messages as m
from ddz.net.address import LOOPBACK
from ddz.net.background import Background
from ddz.net.session import LinkChanged
from ddz.store import Store
from ddz.store.database import FILE_NAME
from ddz.store.keeper import open_keeper


@pytest.fixture
def launched(monkeypatch):
    processes = []

    def launch(role, parent, launch=child._launch):
        processes.append(launch(role, parent))
        return processes[-1]

    monkeypatch.setattr(child, "_launch", launch)
    return processes


def test_a_host_that_is_killed_comes_back_with_the_deal_and_ends_with_its_window(launched, data_folder):
    posted, events = queue.Queue(), []
    with Store() as store:
        ann = store.profiles.create("Ann")
    solo = m.Create(m.Rules("duel", pace="instant"), (m.Sitter(ann.id), m.Sitter(level="easy")), private=True)

    def until(test):
        events.clear()
        while not (events and test(events[-1])):
            posted.get(timeout=60)()
        return events[-1]

    def is_my_turn(event):
        return isinstance(event, m.RoomState) and event.deal.public.turn == 0

    with closing(Background(posted.put, make_game, open_keeper)) as network:
        network.own_host([ann], events.append).send(solo)
        before = until(is_my_turn)
        launched[0].kill()
        assert until(is_my_turn) == before
        assert [event.state for event in events if isinstance(event, LinkChanged)] == ["down", "up"]
    assert [process.poll() is not None for process in launched] == [True, True]
    # The last connection to close removes the log. Windows cannot delete a folder while one is open.
    assert not (data_folder / f"{FILE_NAME}-wal").exists()


def test_the_host_admits_no_stranger_and_ends_by_itself_when_its_window_vanishes(monkeypatch):
    strangers = []

    def launch(role, parent, launch=child._launch):
        strangers.append(socket.create_connection((LOOPBACK, int(parent.split()[0]))))
        strangers[0].sendall(b"0" * 32)
        return launch(role, parent)

    async def scenario():
        route = child.ChildRoute()
        line = await route.dial()
        line.close()
        assert await asyncio.to_thread(route.child.process.wait, 30) == 0

    monkeypatch.setattr(child, "_launch", launch)
    asyncio.run(scenario())
    with strangers[0] as stranger:
        assert stranger.recv(1) == b""


async def why_it_ends():
    async with Visitor(child.ChildRoute()) as visitor:
        return (await visitor.link).code


def test_a_host_that_keeps_dying_is_reported(monkeypatch):
    monkeypatch.setattr(child, "own_command", lambda: [sys.executable, "-S", "-c", "raise SystemExit(1)"])
    assert asyncio.run(why_it_ends()) == "host_died"


def test_a_host_that_cannot_open_its_data_says_why(data_folder):
    with closing(sqlite3.connect(data_folder / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 999")
    assert asyncio.run(why_it_ends()) == "newer_database"


def test_the_window_can_import_the_network_without_its_heavy_libraries():
    code = "import sys, ddz.net.background; print(*{'numpy', 'zeroconf', 'scramp'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
