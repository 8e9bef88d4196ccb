"""`ddz child`: how a window starts its host, and a host its workers, from source and as an executable alike."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("role", choices=("host", "worker"))


def run(args: Namespace) -> int:
    # The parent has gone, which is how a child is meant to end.
    with suppress(ConnectionError):
        if args.role == "host":
            from ddz.host.run import run_host, serve_window

            run_host(serve_window())
        else:
            from ddz.host.worker import work

            work()
    return 0
