"""Pao De Kuai's kinds of play, and the rules that forbid some of them."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from ddz.games import kinds
from ddz.referee.description import Kind
from ddz.referee.game import Restriction
from ddz.referee.tricks import Turns
from ddz.rules.cards import ACE
from ddz.rules.catalogue import BOMB_TIER, PASS, Body, Catalogue, Family, Moves
from ddz.rules.layout import BY_RANK, Bools
from ddz.rules.shapes import bombs, choices, of_rank, runs, sets
from ddz.words import N_

KINDS = (
    kinds.SINGLE,
    kinds.PAIR,
    kinds.STRAIGHT,
    kinds.BOMB,
    kinds.SHORT_PAIR_RUN,
    Kind(
        "triple_two",
        N_("Triple with two"),
        N_("triple with two"),
        N_("A triple and any two cards, or fewer as your last play."),
        "QQQ47",
    ),
    Kind(
        "plane", N_("Plane"), N_("plane"), N_("Two or more triples in a row, and any two cards for each."), "8889993457"
    ),
    Kind(
        "four_three",
        N_("Four with three"),
        N_("four with three"),
        N_("Four of a rank and any three cards. It is not a bomb."),
        "9999357",
    ),
)

#: The cards in a full play of these kinds, for each rank of its body.
_FULL_SIZES = {"triple_two": 5, "plane": 5, "four_three": 7}


@cache
def catalogue(deck: int, hand_size: int, four_three: bool, ace_bomb: bool) -> Catalogue:
    all_bombs = list(bombs(deck))
    if ace_bomb:
        all_bombs.append(Family(Body("bomb", 1, ACE, BOMB_TIER), of_rank(ACE, 3)))

    def carrying(families: Iterable[Family]) -> Iterator[Family]:
        """With every choice of kickers, from none to the full number. A bomb alone is never anything else."""
        for family in families:
            most = min(_FULL_SIZES[family.body.kind] * family.body.length, hand_size)
            counts = range(most - sum(BY_RANK.counts(family.core)) + 1)
            kickers = np.concatenate([choices(count, deck - family.core) for count in counts])
            if family.body.length == 1:
                kickers = kickers[~np.isin(family.core + kickers, [bomb.core for bomb in all_bombs])]
            yield Family(family.body, family.core, kickers)

    families = [
        *sets("single", 1, deck),
        *sets("pair", 2, deck),
        *runs("straight", 1, range(5, 13), deck),
        *all_bombs,
        *runs("pair_run", 2, range(2, hand_size // 2 + 1), deck),
        *carrying(sets("triple_two", 3, deck)),
        *carrying(runs("plane", 3, range(2, hand_size // 3 + 1), deck)),
        *carrying(sets("four_three", 4, deck) if four_three else ()),
    ]
    return Catalogue(BY_RANK, families)


def short_only_as_last_hand(plays: Catalogue) -> Restriction:
    full_size = np.array([_FULL_SIZES.get(body.kind, 0) * body.length for body in plays.bodies], np.int8)
    is_full = plays.size >= full_size[plays.body]

    def allows(turns: Turns, moves: Moves) -> Bools:
        allowed: Bools = is_full[moves.rows] | (plays.cards[moves.rows] == turns.hands[moves.owners])
        return allowed

    return Restriction("too_few_kickers", N_("Only your last play may carry too few cards"), allows)


def highest_single_before_last_card(plays: Catalogue) -> Restriction:
    def allows(turns: Turns, moves: Moves) -> Bools:
        # A hand with no card of a higher rank is less than one such card, as an integer.
        is_highest = turns.hands[moves.owners] < plays.cards[moves.rows] << 4
        allowed: Bools = (plays.size[moves.rows] != 1) | (turns.next_left[moves.owners] != 1) | is_highest
        return allowed

    return Restriction("not_highest", N_("The next player has one card, so a single must be your highest"), allows)


def _passes_only_if_stuck(turns: Turns, moves: Moves) -> Bools:
    allowed: Bools = (moves.rows != PASS) | (moves.counts(len(turns.hands))[moves.owners] == 1)
    return allowed


MUST_BEAT = Restriction("must_beat", N_("You can beat that, so you must"), _passes_only_if_stuck)
