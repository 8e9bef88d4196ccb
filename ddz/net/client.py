"""The client: a `Session` on a link that mends itself.

>>> client = Client(RemoteRoute([address]), Session([me], keeper, print), make_game)
>>> client.session.send(QuickMatch(Rules("doudizhu"), (me.id,)))
>>> await client.run()
"""

import asyncio
from typing import Protocol

from ddz.net import limits
from ddz.net.line import Line
from ddz.net.messages import Error, Ping, Reply
from ddz.net.session import Session
from ddz.net.vetting import MakeGame, vet
from ddz.referee.refusal import Refusal

#: The least time between two links, so that a host that hangs up at once is not hammered.
_REST = 0.25


class Route(Protocol):
    """A way to a host."""

    #: The silence, in seconds, after which a link on this route counts as lost.
    patience: float

    async def dial(self) -> Line:
        """A greeted line. Raises Refusal on giving up."""

    async def close(self) -> None: ...


class Client:
    def __init__(self, route: Route, session: Session, make_game: MakeGame | None) -> None:
        """With `make_game`, all that the host sends is checked against the rules before anyone sees it."""
        self.session = session
        self._route, self._make_game = route, make_game
        self._unanswered_pings = 0

    async def run(self) -> Refusal:
        """Keep the link up until that is hopeless, and say why."""
        try:
            while True:
                await self._converse(await self._route.dial())
                self.session.disconnected()
                await asyncio.sleep(_REST)
        except Refusal as refusal:
            self.session.ended(refusal)
            return refusal
        finally:
            await self._route.close()

    async def _converse(self, line: Line) -> None:
        self._unanswered_pings = 0
        heartbeat = asyncio.create_task(self._beat(line))
        try:
            self._vet(line.welcome)
            self.session.connected(line.welcome, line.write)
            while True:
                try:
                    reply = await line.read()
                except OSError:
                    return
                self._unanswered_pings = 0
                if isinstance(reply, Error) and reply.final:
                    raise reply.refusal
                self._vet(reply)
                self.session.receive(reply)
                # A host that floods must not starve the other links of this loop.
                await asyncio.sleep(0)
        finally:
            heartbeat.cancel()
            line.close()

    def _vet(self, reply: Reply) -> None:
        if self._make_game:
            vet(reply, self._make_game)

    async def _beat(self, line: Line) -> None:
        # Pings are counted, not seconds, so that waking from sleep does not look like a silence.
        while self._unanswered_pings * limits.PING_EVERY < self._route.patience:
            self._unanswered_pings += 1
            line.write(Ping())
            await asyncio.sleep(limits.PING_EVERY)
        line.close()
