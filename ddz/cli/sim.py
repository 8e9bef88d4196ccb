"""`ddz sim`: computer players against each other."""

import json
import time
from argparse import ArgumentParser, Namespace
from random import Random, SystemRandom

from tqdm import trange

from ddz.ai.match import play_room
from ddz.ai.players import LEVEL_NAMES, read_level
from ddz.cli.arguments import add_game_arguments, add_json_argument, chosen_game, whole_number
from ddz.referee.options import plain


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--deals", type=whole_number(1), required=True, metavar="N", help="how many deals to finish")
    add_game_arguments(parser)
    parser.add_argument(
        "--levels",
        default="normal",
        metavar="A,B,C",
        help=f"a level for each seat, or one for all: {', '.join(LEVEL_NAMES)} (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="makes the run repeatable")
    add_json_argument(parser)


def run(args: Namespace) -> int:
    game = chosen_game(args)
    levels = [read_level(name) for name in plain(args.levels).replace(",", " ").split()]
    if len(levels) == 1:
        levels *= game.seats
    if len(levels) != game.seats:
        raise ValueError(f"--levels needs one level, or {game.seats} for the seats of {game.name}, not {len(levels)}")

    wins, points = [0] * game.seats, [0] * game.seats
    deals = play_room(game, levels, SystemRandom() if args.seed is None else Random(args.seed))
    started = time.perf_counter()
    for _ in trange(args.deals, unit="deal", leave=False, disable=None):
        result = next(deals).result
        assert result is not None
        for seat, score in enumerate(result.scores):
            wins[seat] += seat in result.winners
            points[seat] += score
    seconds = round(time.perf_counter() - started, 3)

    if args.json:
        print(json.dumps({"deals": args.deals, "seconds": seconds, "wins": wins, "points": points, "levels": levels}))
    else:
        print(f"game: {game.name}, deals: {args.deals}, seconds: {seconds:.1f}\nseat  level       wins    points")
        for seat, level in enumerate(levels):
            print(f"{seat:<6}{level:8}{wins[seat]:8}{points[seat]:+10}")
    return 0
