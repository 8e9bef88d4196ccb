import asyncio
from random import Random

import psutil
from msgspec.structs import replace

from ddz.ai.players import choose
from ddz.cli.bench.lan import ON_LOOPBACK, serving
from ddz.cli.bench.visitor import Visitor
from ddz.games import make_game
from ddz.host import workers
from ddz.host.play import Thought
from ddz.net import messages as m
from ddz.net.remote import RemoteRoute
from ddz.referee.deal import Deal


def test_a_worker_starts_when_needed_survives_a_failure_and_is_replaced_when_it_dies(monkeypatch):
    game, started = make_game("duel"), []
    deal = Deal(game, game.deal(Random(0)))
    view = deal.view(deal.prompt.seat)
    thought = Thought("room", view, "random", 7)

    async def start_child(role, start=workers.start_child):
        started.append(await start(role))
        return started[-1]

    async def scenario():
        pool = workers.Workers(1)
        assert not started
        assert await pool.think(thought) == choose(view, "random", 7)
        assert await pool.think(Thought("room", replace(view, prompt=None), "random", 7)) is None
        assert "no game 'snap'" in str(await pool.think(Thought("room", replace(view, game="snap"), "random", 7)))
        assert len(started) == 1
        started[0].kill()
        assert await pool.think(thought) == choose(view, "random", 7)
        # This is all that a worker notices of its host's death.
        started[1].writer.close()
        assert await asyncio.to_thread(started[1].process.wait, 30) == 0
        pool.dismiss()

    monkeypatch.setattr(workers, "start_child", start_child)
    asyncio.run(scenario())


def test_a_worker_ends_with_the_last_room_that_needs_one(tmp_path):
    async def scenario():
        async with serving(tmp_path, *ON_LOOPBACK) as host, Visitor(RemoteRoute([host.address])) as visitor:
            workers_of_host, send = psutil.Process(host.process.pid).children, visitor.session.send
            send(m.QuickMatch(m.Rules("duel", pace="instant"), visitor.profiles))
            send(m.Fill("master"))
            send(m.Auto(True))
            await visitor.expect_state(lambda state: state.deal and state.deal.public.result)
            assert len(workers_of_host()) == 1
            send(m.Leave())
            await visitor.expect(lambda event: isinstance(event, m.Lobby))
            send(m.Look())
            await visitor.expect(lambda event: isinstance(event, m.Lobby))
            assert not workers_of_host()

    asyncio.run(scenario())
