"""Announcing, browsing and finding a host again, only ever inside a network namespace."""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest

from ddz.cli.bench.lan import FAR, NEAR, Neighbour, can_isolate, isolated, serving
from ddz.cli.bench.visitor import Visitor
from ddz.games import make_game
from ddz.net import messages as m
from ddz.net.address import Address
from ddz.net.child import ChildRoute, own_command
from ddz.net.discovery import browse
from ddz.net.remote import RemoteRoute
from ddz.net.session import LinkChanged
from ddz.paths import data_dir

pytestmark = pytest.mark.skipif(not can_isolate(), reason="cannot make a network namespace here")

NEW_ADDRESS = "10.77.0.9"


async def follow_a_host():
    lists = asyncio.Queue()

    async def next_list(test):
        while not test(hosts := await asyncio.wait_for(lists.get(), 60)):
            pass
        return hosts

    # Browsing starts with no network at all, and has to notice the one that comes.
    browsing = asyncio.create_task(browse(lists.put_nowait, make_game))
    await asyncio.sleep(0.01)
    with Neighbour() as neighbour:
        async with serving(data_dir(), "--name", "客厅 😀", prefix=neighbour.prefix) as served:
            (host,) = await next_list(bool)
            async with Visitor(RemoteRoute(host.addresses, host.id)) as visitor:
                visitor.session.send(m.QuickMatch(m.Rules("duel"), visitor.profiles))
                before, _ = await visitor.expect_state()
                served.process.kill()
                await next_list(lambda hosts: not hosts)
                neighbour.move_to(NEW_ADDRESS)
                back = visitor.expect_state()
                async with serving(data_dir(), prefix=neighbour.prefix):
                    after, _ = await back
                    (moved,) = await next_list(lambda hosts: hosts and hosts[0].rooms)
        browsing.cancel()
    return host.name, host.addresses[0].host, moved.addresses[0].host, moved.id == host.id, after == before


def test_a_host_is_listed_while_it_answers_and_is_found_again_at_a_new_address():
    assert isolated(follow_a_host) == ["客厅 😀", FAR, NEW_ADDRESS, True, True]


async def host_from_a_window():
    def is_hosting(event):
        return isinstance(event, m.Hosting) and event.announced

    with Neighbour() as neighbour:
        route = ChildRoute()
        async with Visitor(route, "Ann") as owner:
            await owner.expect(lambda event: isinstance(event, m.Lobby))
            listeners_at_first = Path("/proc/net/tcp").read_text().split().count("0A")
            owner.session.send(m.Open("Ann's"))
            owner.session.send(m.QuickMatch(m.Rules("duel"), owner.profiles, "Duel"))
            (hosting, _), _ = await asyncio.gather(owner.expect(is_hosting), owner.expect_state())
            route.child.process.kill()
            reopened, _ = await owner.expect(is_hosting)
            command = [*neighbour.prefix, *own_command(), "rooms", "--json"]
            (found,) = json.loads(await asyncio.to_thread(subprocess.check_output, command))
            async with Visitor(RemoteRoute([Address(NEAR, hosting.port)])) as guest:
                await guest.expect(lambda event: event == LinkChanged("up"))
                owner.session.send(m.Close())
                why = await guest.link
            return (
                listeners_at_first,
                hosting.addresses,
                reopened == hosting,
                found["port"] == hosting.port,
                found,
                why.code,
            )


def test_a_window_opens_its_host_to_the_network_and_reopens_it_after_a_crash():
    listeners, addresses, is_reopened, is_same_port, found, goodbye = isolated(host_from_a_window)
    assert (listeners, addresses, is_reopened, is_same_port, goodbye) == (0, [NEAR], True, True, "host_closed")
    assert (found["name"], found["address"]) == ("Ann's", NEAR)
    assert [(room["title"], room["game"], room["players"]) for room in found["rooms"]] == [("Duel", "duel", ["Ann"])]
