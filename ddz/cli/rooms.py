"""`ddz rooms`: the hosts on the local network."""

import asyncio
import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any

from ddz.cli.arguments import add_json_argument
from ddz.games import make_game
from ddz.net.discovery import browse
from ddz.net.found import FoundHost
from ddz.net.messages import RoomInfo
from ddz.referee.options import plain
from ddz.referee.text import one_line

_LONGEST_WAIT = 600


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--wait", type=_seconds, default=2.0, metavar="SECONDS", help="how long to look (default: %(default)s)"
    )
    add_json_argument(parser)


def run(args: Namespace) -> int:
    hosts = asyncio.run(_look(args.wait))
    if args.json:
        print(json.dumps([_host_fields(host) for host in hosts], ensure_ascii=False))
        return 0
    for host in hosts:
        print(f"{host.addresses[0]}  {one_line(host.name)}")
        for room in host.rooms:
            seats = ", ".join(one_line(seat.name or seat.level) or "(empty)" for seat in room.seats)
            print(f"  {one_line(room.title) or '(quick match)'}{' (locked)' * room.locked}: {room.rules.game}; {seats}")
    if not hosts:
        print("No hosts found.")
    return 0


async def _look(seconds: float) -> list[FoundHost]:
    lists: list[list[FoundHost]] = [[]]
    browsing = asyncio.create_task(browse(lists.append, make_game))
    await asyncio.wait([browsing], timeout=seconds)
    found = lists[-1]
    browsing.cancel()
    with suppress(asyncio.CancelledError):
        await browsing
    return found


def _host_fields(host: FoundHost) -> dict[str, Any]:
    address, port = host.addresses[0]
    return {
        "name": host.name,
        "address": address,
        "port": port,
        "id": host.id,
        "rooms": [*map(_room_fields, host.rooms)],
    }


def _room_fields(room: RoomInfo) -> dict[str, Any]:
    return {
        "id": room.id,
        "title": room.title,
        "game": room.rules.game,
        "options": room.rules.options,
        "seats": len(room.seats),
        "players": [seat.name or seat.level for seat in room.seats if not seat.is_empty],
        "playing": room.playing,
        "locked": room.locked,
    }


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(plain(text))) <= _LONGEST_WAIT:
            return seconds
    raise ArgumentTypeError(f"'{text[:40]}' is not a number of seconds from 0 to {_LONGEST_WAIT}")
