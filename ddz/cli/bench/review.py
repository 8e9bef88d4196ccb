"""How long the coach takes on each game's longest deals, from the start of its process."""

import time
from itertools import islice
from random import Random

from ddz.ai.coach.review import steps
from ddz.ai.coach.worker import Reviewer
from ddz.ai.match import play_room
from ddz.ai.players import RANDOM
from ddz.games import GAMES, usual_game
from ddz.referee.game import Game
from ddz.referee.record import Record
from ddz.referee.turn import Turn

DEALS = 30


def choices(game: Game, record: Record, seat: int | None = None) -> int:
    """How many moves of a seat, or of all, were not forced."""
    return sum(len(Turn.seen_in(game, step.view).legal_rows) > 1 for step in steps(game, record, seat))


def hardest(game: Game, deals: int = DEALS) -> tuple[Record, int]:
    """The deal and seat with the most choices. Random play drags on, and most of its moves need a full verdict."""
    records = [deal.record for deal in islice(play_room(game, [RANDOM] * game.seats, Random(0)), deals)]
    longest = sorted(records, key=lambda record: len(record.actions))[-3:]
    return max(((record, seat) for record in longest for seat in range(game.seats)), key=lambda at: choices(game, *at))


def timed(record: Record, seat: int) -> dict[str, float]:
    started = time.perf_counter()
    reviewer, first = Reviewer(record, seat), 0.0
    while reviewer.is_running:
        time.sleep(0.005)
        reviewer.poll()
        if reviewer.chances and not first:
            first = time.perf_counter() - started
    if reviewer.failure:
        raise reviewer.failure
    return {"first_result_s": round(first, 2), "complete_s": round(time.perf_counter() - started, 2)}


def measure() -> dict[str, dict[str, float]]:
    figures = {}
    for name in GAMES:
        game = usual_game(name)
        record, seat = hardest(game)
        figures[name] = {"moves": len(record.actions), "choices": choices(game, record, seat), **timed(record, seat)}
    return figures
