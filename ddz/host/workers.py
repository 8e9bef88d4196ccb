"""Slow computer players think in worker processes, so that no room waits for another."""

import asyncio
import logging

import msgspec

from ddz.host.play import Thought
from ddz.net.child import Child, start_child
from ddz.referee.record import Action

#: How long one move may take, and how long an unused worker keeps its memory.
_PATIENCE, _IDLE_TIME = 20.0, 300.0

_log = logging.getLogger(__name__)


class Workers:
    """Each is started when it is first needed."""

    def __init__(self, most: int) -> None:
        self._turns = asyncio.Semaphore(most)
        self._idle: list[tuple[Child, asyncio.TimerHandle]] = []

    async def think(self, thought: Thought) -> Action | None:
        """The move, or None if the worker failed, hung or died."""
        async with self._turns:
            worker = None
            try:
                worker = await self._take()
                async with asyncio.timeout(_PATIENCE):
                    worker.writer.write(msgspec.json.encode((thought.view, thought.level, thought.seed)) + b"\n")
                    answer: Action | str = msgspec.json.decode(await worker.reader.readline(), type=Action | str)
                retirement = asyncio.get_running_loop().call_later(_IDLE_TIME, self._retire_oldest)
                self._idle.append((worker, retirement))
                worker = None
            except (OSError, ValueError) as error:
                answer = repr(error)
            finally:
                if worker:
                    worker.kill()
        if isinstance(answer, str):
            _log.error("the %s player failed: %s", thought.level, answer)
            return None
        return answer

    def close(self) -> None:
        while self._idle:
            self._retire_oldest()

    async def _take(self) -> Child:
        while self._idle:
            worker, retirement = self._idle.pop()
            retirement.cancel()
            if worker.process.poll() is None:
                return worker
            worker.kill()
        return await start_child("worker")

    def _retire_oldest(self) -> None:
        worker, retirement = self._idle.pop(0)
        retirement.cancel()
        worker.kill()
