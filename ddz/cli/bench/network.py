"""The network's benchmarks, each against a real `ddz serve`. Multicast happens only inside a namespace."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from ddz.ai.players import RANDOM, choose
from ddz.cli.bench.figures import Processes, spread
from ddz.cli.bench.lan import FAR, ON_LOOPBACK, Neighbour, can_isolate, isolated, serving
from ddz.cli.bench.visitor import Visitor
from ddz.games import DEFAULT_GAME, make_game
from ddz.net import messages as m
from ddz.net.address import Address
from ddz.net.discovery import browse
from ddz.net.found import FoundHost
from ddz.net.remote import RemoteRoute

_SKIPPED = {"skipped": "cannot make a network namespace here"}
_ROUNDS = 3
#: In seconds: too short for the link to be given up, just long enough, and long enough for both ends.
_OUTAGES = (2.0, 5.0, 12.0)
_ACTIONS_A_SECOND = 2
#: The soak reports in so many parts, and a table's players stay for about so many seconds.
_SOAK_PARTS, _STAY = 5, 40
_RULES = m.Rules(DEFAULT_GAME, {"bidding": "random"}, pace="instant")


def discovery() -> dict[str, object]:
    return dict(isolated(time_discovery) if can_isolate() else _SKIPPED)


def reconnect() -> dict[str, object]:
    return asyncio.run(_time_restart()) | (isolated(_time_outages) if can_isolate() else {"outages": _SKIPPED})


def tables(count: int = 100, seconds: float = 20) -> dict[str, float]:
    delays, elapsed = asyncio.run(_time_tables(count, seconds))
    return {
        "tables": count,
        "actions_per_second": round(len(delays) / max(seconds, elapsed), 1),
        "median_ms": round(1000 * median(delays), 2),
        "p99_ms": round(1000 * quantiles(delays, n=100, method="inclusive")[-1], 2),
        "worst_ms": round(1000 * max(delays), 2),
    }


def soak(minutes: float, count: int = 100) -> dict[str, object]:
    """What the host holds after each part of the time, and the delays of the players who left during it."""
    return asyncio.run(_soak(count, 60 * minutes))


async def time_discovery(rounds: int = _ROUNDS) -> dict[str, float]:
    """From a new host's "listening" to its place in the list, and from `kill -9` until it has left."""
    lists: asyncio.Queue[list[FoundHost]] = asyncio.Queue()

    async def seconds_until(is_listed: bool) -> float:
        started = time.perf_counter()
        while bool(await asyncio.wait_for(lists.get(), 60)) != is_listed:
            pass
        return round(time.perf_counter() - started, 3)

    appearing, leaving = [], []
    with Neighbour() as neighbour:
        browsing = asyncio.create_task(browse(lists.put_nowait, make_game))
        for _ in range(rounds):
            with TemporaryDirectory() as folder:
                async with serving(folder, prefix=neighbour.prefix):
                    appearing.append(await seconds_until(True))
                leaving.append(await seconds_until(False))
        browsing.cancel()
    return {"worst_appear_seconds": max(appearing), "worst_leave_seconds": max(leaving)}


async def _sit_down(visitor: Visitor) -> None:
    visitor.session.send(m.QuickMatch(_RULES, visitor.profiles))
    await visitor.expect_state()


async def _seconds_until_seated(visitor: Visitor) -> float:
    started = time.perf_counter()
    visitor.session.send(m.Look())
    _, arrived = await visitor.expect_state(lambda state: state.mine)
    return round(arrived - started, 3)


async def _time_restart() -> dict[str, object]:
    with TemporaryDirectory() as folder:
        async with serving(folder, *ON_LOOPBACK) as first, Visitor(RemoteRoute([first.address])) as visitor:
            await _sit_down(visitor)
            first.process.kill()
            await first.process.wait()
            async with serving(folder, *ON_LOOPBACK):
                return {"after_restart_seconds": await _seconds_until_seated(visitor)}


async def _time_outages() -> dict[str, float]:
    """From the moment that the cable is back in."""
    with Neighbour() as neighbour, TemporaryDirectory() as folder:
        async with (
            serving(folder, prefix=neighbour.prefix) as host,
            Visitor(RemoteRoute([Address(FAR, host.address.port)])) as visitor,
        ):

            async def outage(seconds: float, new_address: str = "") -> float:
                neighbour.plug(False)
                await asyncio.sleep(seconds)
                if new_address:
                    neighbour.move_to(new_address)
                neighbour.plug(True)
                return await _seconds_until_seated(visitor)

            await _sit_down(visitor)
            return {
                "worst_after_outage_seconds": max([await outage(seconds) for seconds in _OUTAGES]),
                "after_new_address_seconds": await outage(_OUTAGES[1], "10.77.0.9"),
            }


async def _fill_table(address: Address, stack: AsyncExitStack) -> list[Visitor]:
    """New players with a deal under way. Their connections end with `stack`."""
    seats = make_game(DEFAULT_GAME).seats
    table = [await stack.enter_async_context(Visitor(RemoteRoute([address]))) for _ in range(seats)]
    dealt = [visitor.expect_state(lambda state: state.room.playing) for visitor in table]
    for visitor in table:
        await _sit_down(visitor)
    await asyncio.gather(*dealt)
    return table


async def _soak(count: int, seconds: float) -> dict[str, object]:
    # Quick matches that were made together would mix the tables.
    seating = asyncio.Lock()
    delays: list[float] = []

    async def come_and_go(address: Address, rng: Random) -> None:
        while True:
            async with AsyncExitStack() as stack:
                async with seating:
                    table = await _fill_table(address, stack)
                delays.extend(await _play(table, rng.uniform(0.5, 1.5) * min(_STAY, seconds / _SOAK_PARTS / 2), rng))
                for visitor in table:
                    gone = visitor.expect(lambda event: isinstance(event, m.Lobby))
                    visitor.session.send(m.Leave())
                    await gone

    parts: dict[str, object] = {}
    with TemporaryDirectory() as folder:
        async with serving(folder, *ON_LOOPBACK) as host, asyncio.TaskGroup() as group:
            tasks = [group.create_task(come_and_go(host.address, Random(at))) for at in range(count)]
            for part in range(1, _SOAK_PARTS + 1):
                await asyncio.sleep(seconds / _SOAK_PARTS)
                while not delays:
                    await asyncio.sleep(1 / _ACTIONS_A_SECOND)
                speed = {"actions": len(delays), **spread([1000 * delay for delay in delays], 99)}
                parts[f"part_{part}"] = Processes(host.process.pid).holdings() | speed
                delays.clear()
            for task in tasks:
                task.cancel()
    return parts


async def _time_tables(count: int, seconds: float) -> tuple[list[float], float]:
    with TemporaryDirectory() as folder:
        async with serving(folder, *ON_LOOPBACK) as host, AsyncExitStack() as stack:
            tables = [await _fill_table(host.address, stack) for _ in range(count)]
            started = time.perf_counter()
            played = await asyncio.gather(*(_play(table, seconds, Random(at)) for at, table in enumerate(tables)))
            return [delay for delays in played for delay in delays], time.perf_counter() - started


async def _play(table: list[Visitor], seconds: float, rng: Random) -> list[float]:
    """For each action, the time from sending it until the last screen at the table has it."""
    delays, start = [], time.perf_counter() + rng.random() / _ACTIONS_A_SECOND
    for beat in range(round(seconds * _ACTIONS_A_SECOND)):
        await asyncio.sleep(start + beat / _ACTIONS_A_SECOND - time.perf_counter())
        visitor, deal, view = next(
            (visitor, state.deal, view)
            for visitor in table
            if (state := visitor.session.state) and state.deal
            for view in state.deal.views.values()
            if view.prompt
        )
        act = m.Act(deal.id, view.turn_number, choose(view, RANDOM, rng.getrandbits(32)))
        arrivals = [screen.expect_state(partial(_follows, act)) for screen in table]
        sent = time.perf_counter()
        visitor.session.send(act)
        delays.append(max(arrived for _, arrived in await asyncio.gather(*arrivals)) - sent)
        if (state := visitor.session.state) and not state.room.playing:
            for screen in table:
                screen.session.send(m.Ready())
            await asyncio.gather(*(screen.expect_state(lambda state: state.room.playing) for screen in table))
    return delays


def _follows(act: m.Act, state: m.RoomState) -> bool:
    return state.deal is not None and state.deal.public.turn_number > act.turn
