"""The exact endgame with every hand open: can one seat's side force a win, whatever all the others do?

>>> position = Position.of(deal.tricks)
>>> solver = Solver(game, position.turn, position.hands, Budget(50_000))
>>> solver.wins(position)            # True, False, or None if the budget ran out first
>>> solver.verdicts(position)        # the same for each legal row

A win is the referee's: in Pao De Kuai going out first, whatever the bombs pay, and in Anpu more than a draw.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ddz.ai.lookups import PASSING, Budget, Moment, OutOfBudgetError, Play, Sides, Stock, course_of
from ddz.referee.game import Game
from ddz.referee.tricks import Tricks, Turns
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD


class Position(NamedTuple):
    """A deal that is not over, with packed hands."""

    hands: tuple[int, ...]
    sides: Sides
    turn: int
    #: The body to beat, and who played it.
    table: int = LEAD
    holder: int = 0
    #: The seats that are out, in their order.
    finished: tuple[int, ...] = ()

    @classmethod
    def of(cls, tricks: Tricks, deal: int = 0) -> Self:
        places = tricks.places[deal].tolist()
        return cls(
            tuple(tricks.hands[deal].tolist()),
            tuple(tricks.sides[deal].tolist()),
            int(tricks.turn[deal]),
            int(tricks.table[deal]),
            int(tricks.holder[deal]),
            tuple(places.index(place) for place in range(1, max(places) + 1)),
        )


class Solver:
    """Solves for `seat` any positions in which each hand lies within that seat's `stocks`. They share one memo."""

    def __init__(self, game: Game, seat: int, stocks: Sequence[int], budget: Budget) -> None:
        self.game, self.seat, self.budget = game, seat, budget
        shared = {cards: Stock(game, cards, budget) for cards in set(stocks)}
        self.stocks = [shared[cards] for cards in stocks]
        # Only a restriction looks at the size of the next hand.
        self._sizes = {0: 0} | {game.layout.pack([card]): 1 for card in game.deck} if game.restrictions else {}
        self._moves: dict[tuple[int, int, int], list[Play]] = {}
        self._memo: dict[tuple[object, ...], bool] = {}
        self._hands: list[int] = []

    def wins(self, position: Position) -> bool | None:
        try:
            return self._search(position.table, self._enter(position))
        except OutOfBudgetError:
            return None

    def wins_after(self, position: Position, row: int) -> bool | None:
        """Whether the seat wins once whoever is on turn has made that legal move."""
        try:
            return self._try(self.stocks[position.turn].by_row[row], position.table, self._enter(position))
        except OutOfBudgetError:
            return None

    def verdicts(self, position: Position) -> dict[int, bool | None]:
        """`wins_after` for each legal row. A card that a deal's first play must contain is not asked for."""
        hands, turn = np.array(position.hands), position.turn
        next_left = self.game.layout.sizes(hands[[(turn + 1) % len(hands)]])
        rows = self.game.legal(Turns(hands[[turn]], np.array([position.table]), next_left)).rows
        return {row: self.wins_after(position, row) for row in rows.tolist()}

    def after(self, position: Position, row: int) -> Position | bool:
        """The position after a legal move, or whether the seat has won if that ends the deal."""
        play, moment, hands = self.stocks[position.turn].by_row[row], self._enter(position), self._hands
        hands[position.turn] -= play.cards
        following: Moment | bool
        if play is PASSING:
            following, trick_ends = moment.after_pass
            table = LEAD if trick_ends else position.table
        else:
            following, table = moment.after_play if hands[position.turn] else moment.after_going_out, play.body
        if isinstance(following, bool):
            return following
        return Position(tuple(hands), position.sides, following.turn, table, following.holder, following.finished)

    def _enter(self, position: Position) -> Moment:
        self._hands = list(position.hands)
        holder = position.turn if position.table == LEAD else position.holder
        course = course_of(self.game, self.seat, frozenset([position.sides]))
        return course.moment(position.finished, position.turn, holder)

    def _try(self, play: Play, table: int, moment: Moment) -> bool:
        if play is PASSING:
            moment, trick_ends = moment.after_pass
            return self._search(LEAD if trick_ends else table, moment)
        hands, turn = self._hands, moment.turn
        hand = hands[turn]
        hands[turn] = rest = hand - play.cards
        following = moment.after_play if rest else moment.after_going_out
        won = following if isinstance(following, bool) else self._search(play.body, following)
        hands[turn] = hand
        return won

    def _search(self, table: int, moment: Moment) -> bool:
        hands, known_moves = self._hands, self._moves
        while True:
            situation = hands[moment.turn], table, self._sizes.get(hands[moment.following], SEVERAL)
            if (moves := known_moves.get(situation)) is None:
                moves = known_moves[situation] = self.stocks[moment.turn].legal(*situation)
            if len(moves) > 1 or moves[0] is not PASSING:
                break
            moment, trick_ends = moment.after_pass
            if trick_ends:
                table = LEAD

        key = (table, moment, *hands)
        if (won := self._memo.get(key)) is not None:
            return won
        self.budget.spend(1)
        wanted = moment.ours
        for play in moves:
            if self._try(play, table, moment) is wanted:
                # What worked for this hand on this table is likely to work against the next hands too.
                if play is not moves[0]:
                    known_moves[situation] = [play, *[other for other in moves if other is not play]]
                self._memo[key] = wanted
                return wanted
        self._memo[key] = not wanted
        return not wanted
