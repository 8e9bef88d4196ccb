"""Slow computer players think in worker processes, so that no room waits for another."""

import asyncio
import logging

import msgspec

from ddz.host.play import Thought
from ddz.host.worker import Answer
from ddz.net.child import Child, start_child
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal

#: How long one move may take.
_PATIENCE = 20.0

_log = logging.getLogger(__name__)


class Workers:
    """Each is started when it is first needed."""

    def __init__(self, most: int) -> None:
        self._turns = asyncio.Semaphore(most)
        self.idle: list[Child] = []

    async def think(self, thought: Thought) -> Action | Refusal | None:
        """The move, the reason why there can be none, or None if the worker failed, hung or died."""
        async with self._turns:
            worker = None
            try:
                worker = await self._take()
                async with asyncio.timeout(_PATIENCE):
                    worker.writer.write(msgspec.json.encode((thought.view, thought.level, thought.seed)) + b"\n")
                    answer: Answer = msgspec.json.decode(await worker.reader.readline(), type=Answer)
                self.idle.append(worker)
                worker = None
            except (OSError, ValueError) as error:
                answer = repr(error)
            finally:
                if worker:
                    worker.kill()
        if isinstance(answer, str):
            _log.error("the %s player failed: %s", thought.level, answer)
            return None
        return Refusal(answer[0], answer[1], **answer[2]) if isinstance(answer, tuple) else answer

    def dismiss(self) -> None:
        """End the idle ones, which gives back their memory."""
        while self.idle:
            self.idle.pop().kill()

    async def _take(self) -> Child:
        while self.idle:
            worker = self.idle.pop()
            if worker.process.poll() is None:
                return worker
            worker.kill()
        return await start_child("worker")
