import json
import os

import pytest

from ddz import __version__
from ddz.cli import COMMANDS, bench, main, sim
from ddz.cli.bench import playouts
from ddz.games import GAMES
from ddz.paths import data_dir


@pytest.fixture
def ddz(capsys):
    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_version(ddz):
    assert ddz("--version") == (0, f"{__version__}\n", "")


def test_help_lists_the_commands_and_the_windows_flags(ddz):
    status, out, _ = ddz("--help")
    assert status == 0
    assert all(word in out for word in (*COMMANDS, "--autoplay", "--data-dir"))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(ddz, command):
    status, out, _ = ddz(command, "--help")
    assert (status, out.split()[:3]) == (0, ["usage:", "ddz", command])


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("fly", "no command 'fly'. Choose from: engine"),
        ("sim", "--deals"),
        ("sim --deals 0", "not a whole number of 1 or more"),
        ("sim --deals 1 --game go", "no game 'go'"),
        ("sim --deals 1 --option cap", "NAME=VALUE"),
        ("sim --deals 1 --option bidding=x", "Choose from: rob, points, random"),
        ("sim --deals 1 --levels easy,easy", "3 for the seats of doudizhu, not 2"),
        ("sim --deals 1 --levels god", "no level 'god'"),
        ("bench speed", "no benchmark 'speed'. Choose from: "),
    ],
)
def test_bad_input_gets_one_line(ddz, words, why):
    status, out, err = ddz(*words.split())
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert why in err


@pytest.mark.parametrize(
    ("failure", "ending"),
    [
        (KeyboardInterrupt(), (130, "", "")),
        (OSError("a\nb"), (1, "", "ddz: error: a b\n")),
        (ExceptionGroup("tasks", [OSError("why")]), (1, "", "ddz: error: why\n")),
    ],
)
def test_a_command_never_ends_in_a_traceback(ddz, monkeypatch, failure, ending):
    def fail(args):
        raise failure

    monkeypatch.setattr(sim, "run", fail)
    assert ddz("sim", "--deals", "1") == ending


@pytest.mark.parametrize("place", [0, 1, 3])
def test_the_data_folder_may_be_named_anywhere(ddz, monkeypatch, tmp_path, place):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    monkeypatch.setattr(sim, "run", lambda args: print(data_dir(), os.environ["OMP_NUM_THREADS"]) or 0)
    words = ["sim", "--deals", "1"]
    assert ddz(*words[:place], "--data-dir", str(tmp_path), *words[place:]) == (0, f"{tmp_path} 1\n", "")


@pytest.mark.parametrize("game", GAMES)
def test_sim_repeats_itself_for_a_seed(ddz, game):
    words = ["sim", "--deals", "３", "--game", game.upper(), "--levels", "Random", "--seed", "1", "--json"]
    first, second = (json.loads(ddz(*words)[1]) | {"seconds": 0} for _ in range(2))
    assert first == second
    assert (first["deals"], sum(first["points"])) == (3, 0)
    assert 0 < max(first["wins"]) <= 3


def test_sim_takes_options_and_prints_a_table(ddz):
    _, out, _ = ddz("sim", "--deals=1", "--game=paodekuai", "--option", "Seats = 2", "--levels", "easy， random")
    assert [line.split()[:2] for line in out.splitlines()[1:]] == [["seat", "level"], ["0", "easy"], ["1", "random"]]


def test_bench_runs_all_but_those_that_must_be_named(ddz, monkeypatch):
    monkeypatch.setattr(playouts, "BATCH", 8)
    monkeypatch.setattr(playouts, "SECONDS_A_ROUND", 0.001)
    entry = bench.BENCHMARKS["playouts"]
    monkeypatch.setattr(bench, "BENCHMARKS", {"playouts": entry, "long": entry._replace(only_when_named=True)})
    results = json.loads(ddz("bench", "--json")[1])
    assert list(results) == ["playouts"]
    assert results["playouts"]["deals_per_second"] > 0
    assert ddz("bench", "long")[1].startswith("long\n  deals per second")
