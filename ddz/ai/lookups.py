"""The shared rules, asked once and kept as plain integers, for searches that visit one position at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from ddz.referee.game import Game
from ddz.referee.tricks import Tricks, Turns, next_turn
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD, PASS, Moves
from ddz.rules.layout import EACH_RANK

#: Each seat's side.
Sides: TypeAlias = tuple[int, ...]


class OutOfBudgetError(Exception):
    """Unwinds a search whose nodes are spent. All that it had settled stays in its memo."""


class Budget:
    """Work still allowed, in nodes: a position opened, or as much work in listing plays."""

    def __init__(self, nodes: int) -> None:
        self.left = nodes

    def spend(self, nodes: int) -> None:
        self.left -= nodes
        if self.left < 0:
            raise OutOfBudgetError

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """Keep back all but `nodes` for later."""
        kept = max(0, self.left - nodes)
        self.left -= kept
        try:
            yield
        finally:
            self.left += kept


class Play(NamedTuple):
    row: int
    cards: int
    body: int
    mask: int
    size: int


PASSING = Play(PASS, 0, LEAD, 0, 0)
_ROWS_A_NODE = 32
_RESTRICTING_NODES = 8
_STOCK_NODES = 30


class Stock:
    """The plays of some cards, taken from the catalogue once, and from them the plays of every hand among them."""

    def __init__(self, game: Game, cards: int, budget: Budget) -> None:
        self._game, self._budget = game, budget
        catalogue = game.catalogue
        rows = catalogue.legal(np.array([cards]), np.array([LEAD])).rows
        packed, bodies, sizes = catalogue.cards[rows], catalogue.body[rows], catalogue.size[rows]
        columns = np.stack([rows, packed, bodies, game.layout.mask(packed), sizes])
        order = np.lexsort((rows, -sizes, catalogue.tier[bodies]))
        #: Bombs last, and otherwise the longest and then the lowest first.
        self.plays = list(map(Play._make, columns.T[order].tolist()))
        self._bodies = bodies[order]
        self._answers: dict[int, list[Play]] = {LEAD: self.plays}
        self.by_row = {play.row: play for play in (PASSING, *self.plays)}
        self._mask: Callable[[int], int] = lru_cache(maxsize=None)(game.layout.mask)
        budget.left -= _STOCK_NODES + len(rows) // 2

    def _beating(self, table: int) -> list[Play]:
        """The stock's plays that beat `table`."""
        if (plays := self._answers.get(table)) is None:
            found = self._game.catalogue.beats[table].take(self._bodies).nonzero()[0].tolist()
            plays = self._answers[table] = [self.plays[index] for index in found]
            self._budget.spend(2 + len(self.plays) // _ROWS_A_NODE**2)
        return plays

    def fitting(self, hand: int, table: int, most: int = 99) -> list[Play]:
        """The plays of at `most` so many cards that `hand` holds and that beat `table`."""
        if not (plays := self._beating(table)):
            return plays
        self._budget.spend(1 + len(plays) // _ROWS_A_NODE)
        missing = ~self._mask(hand)
        return [play for play in plays if not play.mask & missing and play.size <= most]

    def legal(self, hand: int, table: int, next_left: int = SEVERAL) -> list[Play]:
        """The legal moves, the likeliest to win first, and a pass last."""
        plays = self.fitting(hand, table)
        if table != LEAD:
            plays = [*plays, PASSING]
        if len(plays) == 1:
            return plays
        if self._game.restrictions:
            plays = self._restricted(plays, Turns(*np.array([[hand], [table], [next_left]])))
        return sorted(plays, key=lambda play: (play is PASSING, self._ranks_in(hand - play.cards)))

    @staticmethod
    def _ranks_in(hand: int) -> int:
        """How many ranks are held: a quick guess at how many plays the hand needs."""
        return ((hand | hand >> 1 | hand >> 2 | hand >> 3) & EACH_RANK).bit_count()

    def _restricted(self, plays: list[Play], turns: Turns) -> list[Play]:
        self._budget.spend(_RESTRICTING_NODES)
        moves = Moves(np.zeros(len(plays), np.int64), np.array([play.row for play in plays]))
        for restriction in self._game.restrictions:
            moves = moves.where(restriction.allows(turns, moves))
        allowed = set(moves.rows.tolist())
        return [play for play in plays if play.row in allowed]


class Course:
    """Who acts when, and when `seat` has won or lost, in every one of the ways that the sides may lie."""

    def __init__(self, game: Game, seat: int, possible_sides: frozenset[Sides]) -> None:
        self.game, self.seat, self.possible_sides = game, seat, possible_sides
        self.moment = lru_cache(maxsize=None)(self._moment)
        self.verdict = lru_cache(maxsize=None)(self._verdict)

    def _moment(self, finished: tuple[int, ...], turn: int, holder: int) -> "Moment":
        """The seat on turn is the `holder` when it leads."""
        return Moment(self, finished, turn, holder)

    def _verdict(self, finished: tuple[int, ...]) -> bool | None:
        """Whether the seat has won once these seats are out, in this order; None while the deal may go on."""
        game, sides = self.game, np.array(list(self.possible_sides))
        tricks = Tricks.start(game.catalogue, np.zeros_like(sides), sides, np.zeros(len(sides), np.int64))
        tricks.left[:] = SEVERAL
        won, going_on = np.zeros(len(sides), np.bool_), np.ones(len(sides), np.bool_)
        for place, seat in enumerate(finished, 1):
            tricks.left[:, seat], tricks.places[:, seat] = 0, place
            tricks.still_in -= 1 << seat
            ends = going_on & game.is_over(tricks)
            won |= ends & (game.points(tricks)[:, self.seat] > 0)
            going_on &= ~ends
        if (~won & ~going_on).any():
            return False
        return None if going_on.any() else True


course_of = lru_cache(maxsize=256)(Course)


class Moment:
    """Whose turn it is, who holds the trick and who is out, linked to the moments that can follow."""

    def __init__(self, course: Course, finished: tuple[int, ...], turn: int, holder: int) -> None:
        self._course, self.finished, self.holder = course, finished, holder
        self.turn = turn
        self.following = (turn + 1) % course.game.seats
        #: Whether the seat on turn is known to be on the side that the search is for.
        self.ours = all(sides[turn] == sides[course.seat] for sides in course.possible_sides)

    def _next(self, finished: tuple[int, ...], holder: int) -> tuple["Moment", bool]:
        seats = self._course.game.seats
        still_in = sum(1 << seat for seat in range(seats) if seat not in finished)
        turn, trick_ends = next_turn(self.turn, holder, still_in, seats)
        return self._course.moment(finished, turn, turn if trick_ends else holder), trick_ends

    @cached_property
    def after_pass(self) -> tuple["Moment", bool]:
        """The next moment, and whether the pass ends the trick."""
        return self._next(self.finished, self.holder)

    @cached_property
    def after_play(self) -> "Moment":
        return self._next(self.finished, self.turn)[0]

    @cached_property
    def after_going_out(self) -> "Moment | bool":
        """The next moment, or whether the deal is won if that settles it."""
        finished = (*self.finished, self.turn)
        verdict = self._course.verdict(finished)
        return self._next(finished, self.turn)[0] if verdict is None else verdict
