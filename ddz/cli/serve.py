"""`ddz serve`: a host with no window."""

import ipaddress
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ddz.cli.arguments import short_text, whole_number
from ddz.host.run import run_host, serve
from ddz.net import limits
from ddz.net.address import EVERYWHERE, LOOPBACK, USUAL_PORT, Address
from ddz.referee.options import plain


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        metavar="P",
        help=f"0 picks a free one (default: the one used last time, or else {USUAL_PORT} if it is free)",
    )
    parser.add_argument(
        "--bind", type=_ipv4, default=EVERYWHERE, metavar="ADDR", help="listen on this address only (default: on all)"
    )
    parser.add_argument(
        "--name",
        type=short_text(limits.TITLE_LENGTH),
        default=socket.gethostname()[: limits.TITLE_LENGTH],
        metavar="TITLE",
        help="what the join screen calls this host (default: this computer's name)",
    )
    parser.add_argument("--no-announce", action="store_true", help="stay off the join screen: players type the address")


def run(args: Namespace) -> int:
    def report(address: Address) -> None:
        print(f"listening on {address}", flush=True)

    run_host(serve(args.name, args.bind, args.port, not args.no_announce, report))
    return 0


def _ipv4(text: str) -> str:
    try:
        return LOOPBACK if plain(text) == "localhost" else str(ipaddress.IPv4Address(plain(text)))
    except ValueError:
        raise ArgumentTypeError(f"'{text[:40]}' is not an address such as 192.168.1.20") from None
