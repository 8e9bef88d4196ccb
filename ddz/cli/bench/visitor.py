"""A real client that keeps nothing on disk, and can be waited on."""

import asyncio
import time
from collections.abc import Callable
from typing import Self

from ddz.net import messages as m
from ddz.net.client import Client, Route
from ddz.net.session import Event, Session
from ddz.referee.finished import FinishedDeal
from ddz.store.profiles import Profile

_PATIENCE = 60.0


class MemoryKeeper:
    def __init__(self) -> None:
        self.tokens: dict[tuple[str, str], str] = {}
        self.deals: dict[str, FinishedDeal] = {}

    def token(self, profile: str, realm: str) -> str | None:
        return self.tokens.get((profile, realm))

    def keep_token(self, profile: str, realm: str, token: str) -> None:
        self.tokens[profile, realm] = token

    def keep_deal(self, deal: FinishedDeal) -> None:
        self.deals[deal.id] = deal


class Visitor:
    def __init__(self, route: Route, name: str = "Visitor") -> None:
        self.profiles, self.keeper = (name,), MemoryKeeper()
        self.session = Session([Profile(name, name, 0)], self.keeper, self._note)
        self._client = Client(route, self.session, None)
        self._waits: list[tuple[Callable[[Event], object], asyncio.Future[tuple[Event, float]]]] = []

    async def __aenter__(self) -> Self:
        self.link = asyncio.create_task(self._client.run())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.link.cancel()
        await asyncio.wait([self.link])

    def expect(self, test: Callable[[Event], object]) -> asyncio.Future[tuple[Event, float]]:
        """The next event that passes the test, with the `perf_counter` time at which it came."""
        loop = asyncio.get_running_loop()
        arrival: asyncio.Future[tuple[Event, float]] = loop.create_future()
        alarm = loop.call_later(_PATIENCE, lambda: arrival.set_exception(TimeoutError("the host did not answer")))
        arrival.add_done_callback(lambda _: alarm.cancel())
        self._waits.append((test, arrival))
        return arrival

    def expect_state(self, test: Callable[[m.RoomState], object] = bool) -> asyncio.Future[tuple[Event, float]]:
        return self.expect(lambda event: isinstance(event, m.RoomState) and test(event))

    def _note(self, event: Event) -> None:
        for test, arrival in self._waits:
            if not arrival.done() and test(event):
                arrival.set_result((event, time.perf_counter()))
        self._waits = [wait for wait in self._waits if not wait[1].done()]
