"""What the seat on turn knows, for a batch of deals: read from a view, or from deals being played out."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from ddz.games.doudizhu.stages import BIDDING
from ddz.referee.dealing import Dealt
from ddz.referee.game import Game
from ddz.referee.tricks import Batch, Tricks
from ddz.referee.turn import row_of
from ddz.referee.view import View
from ddz.rules.catalogue import LEAD, PASS, Catalogue
from ddz.rules.layout import EACH_RANK, Bools, Hands, Ints

#: Passes on singles take 11 bits and passes on pairs 9; the lowest ranks share one.
_PASS_BITS = {"single": (0, 11), "pair": (11, 9)}
_BITS_PER_HOLDER = 20
#: What a seat did in an auction. Both flags lie above its passes.
DECLINED, ASKED = 1 << 60, 1 << 61


@cache
def _pass_marks(catalogue: Catalogue) -> Ints:
    """For each body, the bits that say a seat passed on it, or on anything higher of its kind."""
    marks = np.zeros(len(catalogue.bodies), np.int64)
    ranks = catalogue.layout.by_rank(catalogue.family_core).tolist()
    for body, core in zip(catalogue.family_body, ranks, strict=True):
        if place := _PASS_BITS.get(catalogue.bodies[body].kind):
            start, width = place
            lowest = max((core.bit_length() - 1) // 4 - 4, 0)
            marks[body] = (1 << width) - (1 << lowest) << start
    return marks


class Trail(NamedTuple):
    """Moves, each deal's in order, with the body that each one faced and who had played that."""

    deals: Ints
    seats: Ints
    rows: Ints
    tables: Ints
    holders: Ints

    @classmethod
    def seen_in(cls, game: Game, view: View) -> Self:
        moves, table, holder = [], LEAD, 0
        for play in view.plays:
            if play.leads:
                table, holder = LEAD, play.seat
            moves.append((0, play.seat, row := row_of(game, play), table, holder))
            if row != PASS:
                table, holder = game.catalogue.body[row], play.seat
        return cls(*np.array(moves, np.int64).reshape(-1, 5).T)

    @classmethod
    def next_in(cls, tricks: Tricks, rows: Ints) -> Self:
        """One move in each deal, about to be made."""
        return cls(np.arange(len(rows)), tricks.turn, rows, tricks.table, tricks.holder)

    def where(self, keep: Bools | Ints) -> Self:
        return type(self)(*(column[keep] for column in self))


@dataclass
class Memory(Batch):
    """The public history of each deal, in summary."""

    # By deal and seat.
    played: Hands
    last_row: Ints
    #: Flags for the singles and pairs that the seat passed on, apart for each seat that played them, and for its bids.
    tells: Ints
    # By deal.
    leader: Ints
    kitty: Hands

    @classmethod
    def start(cls, seats: int, leaders: Ints, kitties: Hands) -> Self:
        played, last_row, tells = np.zeros((3, len(leaders), seats), np.int64)
        return cls(played, last_row, tells, leaders, kitties)

    def note(self, catalogue: Catalogue, moves: Trail) -> None:
        deals, seats, rows, tables, holders = moves
        np.add.at(self.played, (deals, seats), catalogue.cards[rows])
        self.last_row[deals, seats] = rows
        behind = (seats - holders - 1) % self.played.shape[1]
        marks = np.where(rows == PASS, _pass_marks(catalogue)[tables] << behind * _BITS_PER_HOLDER, 0)
        np.bitwise_or.at(self.tells, (deals, seats), marks)


@dataclass
class Situation(Batch):
    memory: Memory
    # By deal and seat.
    left: Ints
    places: Ints
    # By deal.
    turn: Ints
    hand: Hands
    side: Ints
    table: Ints
    holder: Ints
    bombs: Ints

    @classmethod
    def seen_in(cls, game: Game, view: View) -> Self:
        assert view.seat is not None
        catalogue, trail = game.catalogue, Trail.seen_in(game, view)
        leader = view.plays[0].seat if view.plays else view.seat
        memory = Memory.start(game.seats, np.array([leader]), np.array([game.layout.pack(view.kitty)]))
        memory.note(catalogue, trail)
        for event in view.log:
            if event.stage == BIDDING:
                memory.tells[0, event.seat] |= ASKED if event.choice else DECLINED
        role = view.seats[view.seat].role
        return cls(
            memory,
            left=np.array([[seat.left for seat in view.seats]]),
            places=np.array([[seat.place or 0 for seat in view.seats]]),
            turn=np.array([view.seat]),
            hand=np.array([game.layout.pack(view.hand)]),
            side=np.array([role.side if role else view.seat]),
            table=np.array([catalogue.body[row_of(game, view.to_beat)]], np.int64),
            holder=np.array([(view.to_beat or view).seat]),
            bombs=np.array([np.count_nonzero(catalogue.tier[catalogue.body[trail.rows]])]),
        )

    def kitty_held(self) -> Hands:
        """What the leader surely still holds of the kitty."""
        kitty, leader = self.memory.kitty, self.memory.leader
        # A subtraction that stops at zero in every rank.
        short = (kitty | 8 * EACH_RANK) - self.memory.played[np.arange(len(kitty)), leader] * (kitty > 0)
        held: Hands = np.bitwise_and(short, (short >> 3 & EACH_RANK) * 7)
        return held

    def unseen(self, game: Game) -> Hands:
        unseen: Hands = game.layout.pack(game.deck) - self.hand - self.memory.played.sum(axis=1)
        return unseen


@dataclass
class Playout(Batch):
    """Deals with every hand known, as in training and in a search's imagined worlds."""

    tricks: Tricks
    memory: Memory

    @classmethod
    def start(cls, game: Game, dealt: Dealt) -> Self:
        return cls(dealt.at_first_lead(game), Memory.start(game.seats, dealt.leaders, dealt.kitties))

    def __len__(self) -> int:
        return len(self.tricks)

    def situation(self) -> Situation:
        tricks = self.tricks
        on_turn = np.arange(len(tricks)), tricks.turn
        hand, side = tricks.hands[on_turn], tricks.sides[on_turn]
        return Situation(
            self.memory, tricks.left, tricks.places, tricks.turn, hand, side, tricks.table, tricks.holder, tricks.bombs
        )

    def apply(self, catalogue: Catalogue, rows: Ints) -> None:
        self.memory.note(catalogue, Trail.next_in(self.tricks, rows))
        self.tricks.apply(catalogue, rows)
