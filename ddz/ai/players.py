"""The computer players and the hint button. Both work from one seat's view and nothing else."""

from random import Random

import numpy as np

from ddz.games import make_game
from ddz.referee.record import Action
from ddz.referee.turn import Turn
from ddz.referee.view import View
from ddz.rules.catalogue import Moves
from ddz.words import N_

LEVELS = {"easy": N_("Easy"), "normal": N_("Normal")}


def is_slow(level: str) -> bool:
    return False


def _ranked(turn: Turn) -> list[int]:
    rows, hands = turn.legal_rows, turn.batch.hands
    split = turn.game.splitter.after(hands, Moves(np.zeros_like(rows), rows), hands * 0)
    ranked: list[int] = rows[split.plays.argsort(kind="stable")].tolist()
    return ranked


def hints(view: View, level: str = "hint") -> list[Action]:
    turn = Turn.seen_in(make_game(view.game, view.options), view)
    return [turn.action(row) for row in _ranked(turn) if row or not turn.can_play]


def choose(view: View, level: str, seed: int) -> Action:
    prompt = view.prompt
    assert prompt is not None
    if prompt.kind == "button":
        return Action(Random(seed).choice(prompt.buttons).choice)
    if prompt.kind == "pick":
        return Action(cards=prompt.cards[: prompt.count])
    turn = Turn.seen_in(make_game(view.game, view.options), view)
    return turn.action(int(Random(seed).choice(turn.legal_rows)) if level == "random" else _ranked(turn)[0])
