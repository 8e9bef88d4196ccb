"""The network on a thread of its own. A window calls it from its own thread, and `post` brings the answers back."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from functools import cache, partial
from typing import TypeAlias

from ddz.net.address import Address
from ddz.net.child import ChildRoute
from ddz.net.client import Client, Route
from ddz.net.found import FoundHost
from ddz.net.line import nonsense
from ddz.net.messages import Request
from ddz.net.remote import RemoteRoute
from ddz.net.session import Event, Keeper, LinkChanged, Person, Session
from ddz.net.vetting import MakeGame
from ddz.referee.refusal import Refusal

Post: TypeAlias = Callable[[Callable[[], None]], object]
OpenKeeper: TypeAlias = Callable[[], AbstractContextManager[Keeper]]

_CLOSING_TIME = 3.0


class Link:
    """One link to one host. After `close` it reports nothing more."""

    def __init__(self, loop: asyncio.AbstractEventLoop, post: Post, on_event: Callable[[Event], None]) -> None:
        self._loop, self._post, self._on_event = loop, post, on_event
        self._is_closed = False
        self._session: Session | None = None
        self._task: asyncio.Task[None] | None = None

    def send(self, request: Request, password: str = "") -> None:
        self._with_session(lambda session: session.send(request, password))

    def log_in(self, person: Person) -> None:
        self._with_session(lambda session: session.log_in(person))

    def close(self) -> None:
        self._with_session(lambda _: self._task and self._task.cancel())
        self._is_closed = True

    def start(
        self, route: Route, people: list[Person], open_keeper: Callable[[], Keeper], make_game: MakeGame | None
    ) -> None:
        """On the network's thread."""
        try:
            self._session = Session(people, open_keeper(), self._report)
        except Refusal as refusal:
            self._report(LinkChanged("ended", refusal))
        else:
            self._task = asyncio.create_task(self._run(Client(route, self._session, make_game)))

    async def _run(self, client: Client) -> None:
        try:
            await client.run()
        except Exception:
            # Whatever a host has caused, the window must hear that the link is over.
            logging.getLogger(__name__).exception("the link failed")
            self._report(LinkChanged("ended", nonsense()))

    def _with_session(self, use: Callable[[Session], object]) -> None:
        if not self._is_closed and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(lambda: self._session and use(self._session))

    def _report(self, event: Event) -> None:
        self._post(lambda: None if self._is_closed else self._on_event(event))


class Background:
    def __init__(self, post: Post, make_game: MakeGame, open_keeper: OpenKeeper) -> None:
        """`make_game` and `open_keeper` are called on the network's thread, the second only once."""
        self._post, self._make_game, self._opened = post, make_game, ExitStack()
        self._open_keeper = cache(lambda: self._opened.enter_context(open_keeper()))
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def own_host(self, people: Iterable[Person], on_event: Callable[[Event], None]) -> Link:
        """Start a child host, which lasts as long as the link."""
        return self._link(ChildRoute(), people, on_event, None)

    def connect(
        self,
        addresses: Iterable[Address],
        people: Iterable[Person],
        on_event: Callable[[Event], None],
        host_id: str = "",
    ) -> Link:
        return self._link(RemoteRoute(addresses, host_id), people, on_event, self._make_game)

    def browse(self, on_hosts: Callable[[list[FoundHost]], None]) -> Callable[[], object]:
        """Report the hosts on the network at each change, until the function returned is called."""

        async def watch() -> None:
            from ddz.net.discovery import browse

            await browse(lambda hosts: self._post(lambda: None if job.done() else on_hosts(hosts)), self._make_game)

        job = asyncio.run_coroutine_threadsafe(watch(), self._loop)
        return job.cancel

    def close(self) -> None:
        """End every link, and the child host with them."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(_CLOSING_TIME)

    def _link(
        self, route: Route, people: Iterable[Person], on_event: Callable[[Event], None], make_game: MakeGame | None
    ) -> Link:
        link = Link(self._loop, self._post, on_event)
        self._loop.call_soon_threadsafe(partial(link.start, route, list(people), self._open_keeper, make_game))
        return link

    def _run(self) -> None:
        with self._opened, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._closing.wait())
