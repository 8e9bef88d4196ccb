"""The play of the cards, for a batch of deals at once. The referee uses a batch of one; search and training, many."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Literal, NamedTuple, Self

import numpy as np

from ddz.rules.catalogue import LEAD, Catalogue
from ddz.rules.layout import Bools, Hands, Ints


def next_turn(seat: int, holder: int, still_in: int, seats: int) -> tuple[int, bool]:
    """Who acts after `seat`, and whether the turn has come round to the `holder` of the trick, which ends it.

    `still_in` has a bit for each seat with cards. If the holder is out, the next seat that is in takes the lead.
    """
    trick_ends = False
    for _ in range(seats):
        seat = (seat + 1) % seats
        trick_ends |= seat == holder
        if still_in >> seat & 1:
            break
    return seat, trick_ends


@cache
def _next_turns(seats: int) -> Ints:
    """`next_turn` for every case, as two rows."""
    cases = np.ndindex(seats, seats, 1 << seats)
    return np.array([next_turn(seat, holder, still_in, seats) for seat, holder, still_in in cases]).T.copy()


class Turns(NamedTuple):
    """All that decides which plays are legal, for a batch of seats on turn."""

    hands: Hands
    tables: Ints
    #: How many cards the next seat holds.
    next_left: Ints


@dataclass
class Batch:
    """Arrays with one entry for each deal along their first axis."""

    def __getitem__(self, deals: Ints | Bools) -> Self:
        return self.take(deals.nonzero()[0] if deals.dtype == np.bool_ else np.asarray(deals, np.int64))

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        columns = {column.name: [getattr(batch, column.name) for batch in batches] for column in fields(cls)}
        return cls(**{name: getattr(parts[0], "joined", np.concatenate)(parts) for name, parts in columns.items()})

    def take(self, deals: Ints, axis: Literal[0] = 0) -> Self:
        """Those deals. A column is an array or another batch, and `take` copies rows far faster than indexing does."""
        return type(self)(**{column.name: getattr(self, column.name).take(deals, axis) for column in fields(self)})


@dataclass
class Tricks(Batch):
    # By deal and seat.
    hands: Hands
    left: Ints
    sides: Ints
    #: How many times the seat has played cards.
    plays: Ints
    #: The seat's bombs that nobody has beaten.
    standing_bombs: Ints
    #: 1 for the first seat out, and 0 for a seat that is still in.
    places: Ints
    # By deal.
    turn: Ints
    #: The body to beat, and who played it.
    table: Ints
    holder: Ints
    #: The body that the latest play beat, and who had played it.
    beaten: Ints
    beaten_seat: Ints
    #: Bombs and rockets played.
    bombs: Ints
    #: A bit for each seat with cards.
    still_in: Ints

    @classmethod
    def start(cls, catalogue: Catalogue, hands: Hands, sides: Ints, leaders: Ints) -> Self:
        count, seats = hands.shape
        return cls(
            hands=hands.copy(),
            left=catalogue.layout.sizes(hands),
            sides=sides,
            plays=np.zeros_like(hands),
            standing_bombs=np.zeros_like(hands),
            places=np.zeros_like(hands),
            turn=leaders.copy(),
            table=np.full(count, LEAD),
            holder=leaders.copy(),
            beaten=np.full(count, LEAD),
            beaten_seat=leaders.copy(),
            bombs=np.zeros(count, np.int64),
            still_in=np.full(count, (1 << seats) - 1),
        )

    def __len__(self) -> int:
        return len(self.turn)

    def turns(self) -> Turns:
        seats = self.hands.shape[1]
        first = np.arange(0, self.hands.size, seats)
        following = np.where(self.turn == seats - 1, 0, self.turn + 1)
        return Turns(self.hands.take(first + self.turn), self.table, self.left.take(first + following))

    def apply(self, catalogue: Catalogue, rows: Ints) -> None:
        """Make one legal play or pass in every deal."""
        seats = self.hands.shape[1]
        deals = rows.nonzero()[0]
        rows, seat = rows[deals], self.turn[deals]
        at = deals * seats + seat
        self.hands.reshape(-1)[at] -= catalogue.cards[rows]
        self.left.reshape(-1)[at] -= catalogue.size[rows]
        self.plays.reshape(-1)[at] += 1
        self.beaten[deals], self.beaten_seat[deals] = self.table[deals], self.holder[deals]
        self.table[deals] = bodies = catalogue.body[rows]
        self.holder[deals] = seat

        if len(bombed := deals[catalogue.tier[bodies] > 0]):
            self.bombs[bombed] += 1
            self.standing_bombs[bombed, self.turn[bombed]] += 1
            self.standing_bombs[bombed, self.beaten_seat[bombed]] -= catalogue.tier[self.beaten[bombed]] > 0
        if len(emptied := deals[self.left.take(at) == 0]):
            self.places[emptied, self.turn[emptied]] = self.places[emptied].max(axis=1) + 1
            self.still_in[emptied] -= 1 << self.turn[emptied]

        case = ((self.turn * seats + self.holder) << seats) + self.still_in
        following, trick_ends = _next_turns(seats)
        self.turn = following[case]
        self.table = np.where(trick_ends[case], LEAD, self.table)
