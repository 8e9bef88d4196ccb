"""A worker process. It is kept apart from the host's side, whose imports would cost each worker 3 MB."""

from typing import TypeAlias

import msgspec

from ddz.ai import players
from ddz.net.parent import connect_to_parent
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.view import View

#: A move, the parts of a refusal, or a fault to log.
Answer: TypeAlias = Action | tuple[str, str, dict[str, str]] | str


def work() -> None:
    """A worker's whole life: a move, or what went wrong, for each line from the host."""
    with connect_to_parent() as lifeline, lifeline.makefile("rb") as lines:
        for line in lines:
            view, level, seed = msgspec.json.decode(line, type=tuple[View, str, int])
            try:
                answer: Answer = players.choose(view, level, seed)
            except Refusal as refusal:
                answer = refusal.code, refusal.reason, refusal.details
            except Exception as error:
                answer = repr(error)
            lifeline.sendall(msgspec.json.encode(answer) + b"\n")
