"""A whole deal, reviewed for one seat.

>>> for finding in review(record, seat):   # the winning chance at each of its turns, and then its mistakes
...     print(finding)
"""

from collections.abc import Iterator
from typing import NamedTuple

from ddz.ai.coach.findings import Chance, Finding
from ddz.ai.coach.judge import Judge
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.record import Record
from ddz.referee.view import Event, View

#: A review has the work for so many verdicts. A seat that had more choices shares it among them.
FULL_VERDICTS = 16


class Step(NamedTuple):
    """A turn of the card play, as the seat that had it saw it."""

    view: View
    played: Event


def steps(game: Game, record: Record, seat: int | None = None) -> Iterator[Step]:
    """The turns of one seat, or of all. Raises Refusal if the record is not legal."""
    deal = Deal(game, record.setup)
    for action in record.actions:
        prompt = deal.prompt
        view = deal.view(prompt.seat) if prompt and prompt.kind == "play" and seat in (prompt.seat, None) else None
        deal.push(action)
        if view:
            yield Step(view, deal.table.log[-1])


def review(record: Record, seat: int, seed: int = 0) -> Iterator[Finding]:
    game = make_game(record.game, record.options)
    choices = []
    for view, played in steps(game, record, seat):
        judge = Judge(game, view, seed)
        if (chance := judge.chance()) is not None:
            yield Chance(view.turn_number, chance)
        if judge.has_choice:
            choices.append((judge, played))
    for judge, played in choices:
        if mistake := judge.mistake(played, effort=min(1, FULL_VERDICTS / len(choices))):
            yield mistake
