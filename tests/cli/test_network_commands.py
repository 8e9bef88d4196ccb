"""`serve` and `join --headless` as real processes on loopback."""

import asyncio
import json
import socket
import subprocess

import pytest

from ddz.cli import main
from ddz.cli.bench import network
from ddz.cli.bench.lan import ON_LOOPBACK, serving
from ddz.cli.join import Bot
from ddz.net import messages as m
from ddz.net.child import own_command
from ddz.store import Store

DEALS = 4


def test_a_host_under_kill_9_loses_no_deal_and_settles_none_twice(tmp_path):
    async def join(address, name):
        arguments = ["join", str(address), "--headless", "--deals", str(DEALS), "--game", "duel", "--room", "擂台"]
        arguments += ["--name", name, "--data-dir", str(tmp_path / name)]
        return await asyncio.create_subprocess_exec(*own_command(), *arguments, stdout=subprocess.PIPE)

    async def scenario():
        async with asyncio.timeout(120), serving(tmp_path / "host", *ON_LOOPBACK) as first:
            ann, bo = [await join(first.address, name) for name in ("Ann", "Bo")]
            head = await ann.stdout.readline()
            await asyncio.sleep(0.02)
            first.process.kill()
            await first.process.wait()
            async with serving(tmp_path / "host", *ON_LOOPBACK) as second:
                outputs = [head + (await ann.communicate())[0], (await bo.communicate())[0]]
                second.process.terminate()
                assert [ann.returncode, bo.returncode, await second.process.wait()] == [0, 0, 0]
        return [[json.loads(line) for line in output.splitlines()] for output in outputs]

    printed = asyncio.run(scenario())
    with Store(tmp_path / "host") as store:
        settled = [(deal.id, list(deal.scores)) for deal in store.deals]
        balances = dict(store.database.query("SELECT name, balance FROM logins"))
    assert len(settled) == DEALS
    for name, lines in zip(("Ann", "Bo"), printed, strict=True):
        assert [(line["deal"], line["scores"]) for line in lines] == settled
        assert balances[name] == 1000 + sum(line["scores"][line["seat"]] for line in lines)
        with Store(tmp_path / name) as store:
            assert [(deal.id, list(deal.scores)) for deal in store.deals] == settled


def test_join_fills_the_table_and_comes_back_as_the_same_player(tmp_path, capsys):
    async def scenario():
        async with serving(tmp_path, *ON_LOOPBACK) as host:
            arguments = ["join", str(host.address), "--headless", "--deals", "1", "--fill", "--level", "Easy"]
            return [await asyncio.to_thread(main, [*arguments, "--game", game]) for game in ("doudizhu", "paodekuai")]

    assert asyncio.run(scenario()) == [0, 0]
    points = [json.loads(line)["scores"][0] for line in capsys.readouterr().out.splitlines()]
    with Store(tmp_path) as store:
        assert store.database.query("SELECT name, balance FROM logins") == [("Bot", 1000 + sum(points))]


def test_join_gives_up_a_seat_that_was_kept_for_another_game_or_room(tmp_path, data_folder):
    async def scenario():
        async with asyncio.timeout(60), serving(tmp_path / "host", *ON_LOOPBACK) as host:
            arguments = ["join", str(host.address), "--headless", "--deals", "1", "--fill", "--game", "duel"]
            for game, title in (("doudizhu", ""), ("anpu", "Old")):
                with Store() as store, Store(tmp_path / "host") as hosts:
                    profile = store.profiles.take_any() or store.profiles.create("Bot")
                    bot = Bot(store, profile, m.QuickMatch(m.Rules(game), (profile.id,), title), "easy", 1, False)
                    waiting = asyncio.create_task(bot.play_at(host.address))
                    while not hosts.database.query("SELECT 1 FROM rooms"):
                        await asyncio.sleep(0.01)
                    waiting.cancel()
                assert await asyncio.to_thread(main, arguments) == 0

    asyncio.run(scenario())
    with Store(data_folder) as store:
        assert [deal.record.game for deal in store.deals] == ["duel", "duel"]


@pytest.mark.parametrize(
    "line",
    [
        "serve --port 70000",
        "serve --bind everywhere",
        "rooms --wait nan",
        "join 127.0.0.1:1 --headless --deals 0",
        "join 127.0.0.1:1 --headless --deals 1 --name " + "n" * 25,
    ],
)
def test_bad_arguments_get_one_line(capsys, line):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*own_command(), "serve", *ON_LOOPBACK, "--port", str(port)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (1, f"ddz: error: Another program is using port {port}\n")


def test_the_tables_benchmark_times_every_action():
    figures = network.tables(count=3, seconds=1)
    assert 0 < figures["actions_per_second"] <= 6
    assert 0 < figures["median_ms"] <= figures["p99_ms"] <= figures["worst_ms"]
