"""`ddz bench`: the benchmarks. Each is a function that returns its figures by name, imported only when it runs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from ddz.cli.arguments import add_json_argument, whole_number


class Benchmark(NamedTuple):
    module: str
    function: str
    help: str
    only_when_named: bool = False
    takes_minutes: bool = False


BENCHMARKS = {
    "launch": Benchmark("window", "launch", "from starting the program to its menu"),
    "first_card": Benchmark("window", "first_card", "from Play to the first card, clicked after a second and at once"),
    "frames": Benchmark("window", "frames", "a frame at 1920x1080 in each game, during dealing and every effect"),
    "idle": Benchmark("window", "idle", "the CPU of the window and its host while they wait for the player"),
    "memory": Benchmark("window", "memory", "the window, its host and its worker together, with master playing"),
    "history": Benchmark("history", "measure", "opening and filtering the history, with 100,000 deals stored"),
    "playouts": Benchmark("playouts", "measure", "batched random Dou Dizhu deals on one core, beside OpenSpiel's"),
    "hints": Benchmark("hints", "measure", "the hint button in each game, on ordinary hands and the worst"),
    "moves": Benchmark("moves", "measure", "a move of expert and of master in each game"),
    "discovery": Benchmark("network", "discovery", "a host entering and leaving the list, in a network namespace"),
    "reconnect": Benchmark("network", "reconnect", "back in the seat after a restart, a cut link or a new address"),
    "tables": Benchmark("network", "tables", "an action to every screen, with 100 tables at two actions a second"),
    "review": Benchmark("review", "measure", "the coach's first result and whole review, on the longest deals"),
    "coach": Benchmark("coach", "measure", "the coach's catches, false alarms and calibration", only_when_named=True),
    "soak": Benchmark("window", "soak", "500 deals in the window", only_when_named=True),
    "host_soak": Benchmark(
        "network", "soak", "100 busy tables whose players come and go", only_when_named=True, takes_minutes=True
    ),
    "ladder": Benchmark("ladder", "measure", "each level against the one below it", only_when_named=True),
    "bidding": Benchmark("bidding", "measure", "learned bidding against the rule of thumb", only_when_named=True),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        type=str.lower,
        metavar="NAME",
        help="default: all but the long ones",
    )
    add_json_argument(parser)
    parser.add_argument(
        "--minutes", type=whole_number(1), default=20, metavar="N", help="how long host_soak lasts (default: 20)"
    )
    parser.epilog = "benchmarks:\n" + "\n".join(
        f"  {name:12}{entry.help}{' (only when named)' * entry.only_when_named}" for name, entry in BENCHMARKS.items()
    )


def run(args: Namespace) -> int:
    for name in args.names:
        if name not in BENCHMARKS:
            raise ValueError(f"There is no benchmark '{name}'. Choose from: {', '.join(BENCHMARKS)}")
    results = {}
    for name in dict.fromkeys(args.names or (name for name, entry in BENCHMARKS.items() if not entry.only_when_named)):
        benchmark = BENCHMARKS[name]
        print(f"measuring {name}", file=sys.stderr)
        measure = getattr(import_module(f"{__name__}.{benchmark.module}"), benchmark.function)
        results[name] = measure(args.minutes) if benchmark.takes_minutes else measure()
    print(json.dumps(results) if args.json else "\n".join(_table(results)))
    return 0


def _table(figures: Mapping[str, object], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        label = indent + name.replace("_", " ")
        if isinstance(value, Mapping):
            yield label
            yield from _table(value, indent + "  ")
        else:
            yield f"{label:40} {value!s:>12}"
