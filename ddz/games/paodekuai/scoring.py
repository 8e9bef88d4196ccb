"""Pao De Kuai's score, part by part, for a batch of finished deals."""

from typing import NamedTuple

import numpy as np

from ddz.referee.tricks import Tricks
from ddz.rules.catalogue import Catalogue
from ddz.rules.layout import Bools, Ints

BOMB_POINTS = 10


class Score(NamedTuple):
    """Each part is by deal and seat."""

    #: What the cards left cost, before a shut-out doubles it.
    cards: Ints
    shut_out: Bools
    #: The other loser's card points, where this seat let the winner out (包赔).
    covers: Ints
    #: What unbeaten bombs took from the others.
    bombs: Ints
    total: Ints


def score(catalogue: Catalogue, tricks: Tricks, careless_single_pays: bool) -> Score:
    seats = tricks.left.shape[1]
    cards = np.where(tricks.left > 1, tricks.left, 0)
    shut_out = tricks.plays == 0
    owed = cards << shut_out
    pot = owed.sum(axis=1, keepdims=True)

    at_fault = np.zeros_like(shut_out)
    if careless_single_pays:
        winner, seat = tricks.holder, tricks.beaten_seat
        single = catalogue.kinds.index("single")
        with_last_card = (catalogue.kind[tricks.beaten] == single) & (catalogue.kind[tricks.table] == single)
        held_higher = tricks.hands[np.arange(len(tricks)), seat] >> 4 * (catalogue.strength[tricks.beaten] + 1) > 0
        at_fault[np.arange(len(tricks)), seat] = with_last_card & held_higher & (winner == (seat + 1) % seats)
    paid = np.where(at_fault.any(axis=1, keepdims=True), at_fault * pot, owed)

    bombs = BOMB_POINTS * tricks.standing_bombs
    total = (tricks.left == 0) * pot - paid + seats * bombs - bombs.sum(axis=1, keepdims=True)
    return Score(cards, shut_out, at_fault * (pot - owed), (seats - 1) * bombs, total)
