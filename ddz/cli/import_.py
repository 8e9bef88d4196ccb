"""`ddz import FILE`: add a file of records to the history, unless any of it is bad."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ddz.cli.progress import progress_bar
from ddz.games import make_game
from ddz.store import Store
from ddz.store.records import import_records


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file that `ddz export` or the window wrote")


def run(args: Namespace) -> int:
    with Store() as store, progress_bar("deal") as progress:
        imported = import_records(store, args.file.expanduser(), progress, make_game)
    print(f"Deals imported: {imported.new} new, {imported.known} already here")
    return 0
