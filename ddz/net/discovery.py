"""Hosts on the local network, by zeroconf. Each job here runs until it is cancelled."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from zeroconf import DNSQuestionType, ServiceStateChange
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ddz.net.address import EVERYWHERE, Address, own_addresses
from ddz.net.found import FoundHost
from ddz.net.line import Race
from ddz.net.vetting import MakeGame, vet
from ddz.referee.refusal import Refusal

SERVICE = "_ddz._tcp.local."

_POLL = 1.0
_MOST_HOSTS, _MOST_ADDRESSES = 64, 16


async def announce(host_id: str, name: str, at: Address, on_change: Callable[[bool], None]) -> None:
    """`on_change` hears whether the host is announced, at the start and whenever this computer's addresses change."""

    async def register(zeroconf: AsyncZeroconf) -> None:
        info = AsyncServiceInfo(
            SERVICE,
            f"{host_id}.{SERVICE}",
            port=at.port,
            properties={"name": name},
            server=_server_of(host_id),
            parsed_addresses=list(own_addresses(at.host)),
        )
        # The id is random, so there is no need to wait and see whether the name is taken.
        await zeroconf.async_register_service(info, cooperating_responders=True)
        on_change(True)

    await _on_each_network(register, at.host, lambda: on_change(False))


async def follow_host(host_id: str, on_addresses: Callable[[tuple[Address, ...]], None]) -> None:
    """Keep asking where a host is."""

    async def ask(zeroconf: AsyncZeroconf) -> None:
        while True:
            _forget(zeroconf, host_id)
            if addresses := await _resolve(zeroconf, host_id):
                on_addresses(addresses)
                await asyncio.sleep(_POLL / 2)

    await _on_each_network(ask)


async def browse(on_hosts: Callable[[list[FoundHost]], object], make_game: MakeGame) -> None:
    """Keep a list of the hosts that answer over TCP, since one that was killed stays announced for minutes."""
    found: dict[str, FoundHost] = {}

    def note(host_id: str, host: FoundHost | None) -> None:
        if found.get(host_id) != host:
            found.pop(host_id, None)
            found.update({host_id: host} if host else {})
            on_hosts(sorted(found.values(), key=lambda host: (host.name, host.id)))

    async def watch(zeroconf: AsyncZeroconf, host_id: str) -> None:
        try:
            while True:
                note(host_id, await _probe(host_id, await _resolve(zeroconf, host_id), make_game))
                if host_id not in found:
                    _forget(zeroconf, host_id)
                await asyncio.sleep(_POLL if host_id in found else _POLL / 2)
        finally:
            note(host_id, None)

    async def listen(zeroconf: AsyncZeroconf) -> None:
        watchers: dict[str, asyncio.Task[None]] = {}

        def on_service(name: str, state_change: ServiceStateChange, **_: object) -> None:
            host_id = name.removesuffix(f".{SERVICE}")
            if state_change is ServiceStateChange.Removed and host_id in watchers:
                watchers.pop(host_id).cancel()
            elif state_change is ServiceStateChange.Added and host_id not in watchers and len(watchers) < _MOST_HOSTS:
                watchers[host_id] = group.create_task(watch(zeroconf, host_id))

        async with (
            asyncio.TaskGroup() as group,
            AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [on_service], question_type=DNSQuestionType.QM),
        ):
            await asyncio.Future()

    await _on_each_network(listen)


async def _probe(host_id: str, addresses: tuple[Address, ...], make_game: MakeGame) -> FoundHost | None:
    with Race(probe=True) as race:
        race.enter(addresses, host_id)
        while not (winner := await race.winner(_POLL / 4)):
            if not race.is_running:
                # Listed all the same, so that a click can say what is wrong.
                is_other_version = race.refusal and race.refusal.code == "bad_version"
                return FoundHost(host_id, addresses[0].host, addresses, ()) if is_other_version else None
    address, line = winner
    line.close()
    with suppress(Refusal):
        vet(line.welcome, make_game)
        return FoundHost(host_id, line.welcome.name, tuple(dict.fromkeys((address, *addresses))), line.welcome.rooms)
    return None


async def _resolve(zeroconf: AsyncZeroconf, host_id: str) -> tuple[Address, ...]:
    try:
        info = AsyncServiceInfo(SERVICE, f"{host_id}.{SERVICE}")
    except ZeroconfError:
        await asyncio.sleep(_POLL)
        return ()
    # A multicast answer reaches every program on this computer; a unicast one reaches only one of them.
    await info.async_request(zeroconf.zeroconf, _POLL * 1000, DNSQuestionType.QM)
    return tuple(Address(host, info.port or 0) for host in sorted(info.parsed_addresses())[:_MOST_ADDRESSES])


def _forget(zeroconf: AsyncZeroconf, host_id: str) -> None:
    """Drop what was heard of a host, so that the next look-up asks the network."""
    cache = zeroconf.zeroconf.cache
    for name in (f"{host_id}.{SERVICE}", _server_of(host_id)):
        cache.async_remove_records(cache.entries_with_name(name))


def _server_of(host_id: str) -> str:
    return f"ddz-{host_id}.local."


async def _on_each_network(
    job: Callable[[AsyncZeroconf], Coroutine[Any, Any, None]],
    bound_to: str = EVERYWHERE,
    without_network: Callable[[], None] = lambda: None,
) -> None:
    """Run `job` afresh whenever this computer's addresses change, which zeroconf does not notice by itself."""
    while True:
        addresses = own_addresses(bound_to)
        try:
            async with _zeroconf_on(addresses) as zeroconf, asyncio.TaskGroup() as group:
                running = group.create_task(job(zeroconf))
                await _change_from(addresses, bound_to)
                running.cancel()
        except* (OSError, RuntimeError, ZeroconfError) as errors:
            logging.getLogger(__name__).info("no multicast on %s: %r", addresses, errors.exceptions)
            without_network()
            await _change_from(addresses, bound_to)


@asynccontextmanager
async def _zeroconf_on(addresses: tuple[str, ...]) -> AsyncIterator[AsyncZeroconf]:
    if not addresses:
        raise OSError("no network")
    async with AsyncZeroconf(interfaces=list(addresses)) as zeroconf:
        yield zeroconf


async def _change_from(addresses: tuple[str, ...], bound_to: str) -> None:
    while own_addresses(bound_to) == addresses:
        await asyncio.sleep(_POLL / 2)
