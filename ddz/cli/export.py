"""`ddz export FILE`: every profile and finished deal, as a file of records."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ddz.cli.progress import progress_bar
from ddz.store import Store
from ddz.store.records import export_records


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the file to write; only an earlier export is replaced")


def run(args: Namespace) -> int:
    with Store() as store, progress_bar("deal") as progress:
        count = export_records(store, args.file.expanduser(), progress)
    print(f"Deals exported to {args.file}: {count}")
    return 0
