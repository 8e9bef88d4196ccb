"""What a seat on turn can work out from its view: where the cards may be, and who is on its side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ddz.ai import anpu
from ddz.ai.threats import Threats
from ddz.ai.traits import traits_of
from ddz.games.anpu import Anpu
from ddz.referee.game import Game
from ddz.referee.sight import unseen_cards
from ddz.referee.turn import Turn, row_of
from ddz.referee.view import View
from ddz.rules.cards import Cards
from ddz.rules.catalogue import LEAD, Catalogue, Moves
from ddz.rules.layout import Ints
from ddz.rules.split import Split


@dataclass(frozen=True)
class Other:
    """Another seat that still holds cards."""

    seat: int
    left: int
    #: Every card that it may hold, packed.
    pool: int
    #: The chance that it is a partner: exactly 1 or 0 once that is certain.
    alliance: float
    threats: Threats


def _alliance_by_role(view: View, seat: int) -> float:
    assert view.seat is not None
    own, other = view.seats[view.seat].role, view.seats[seat].role
    return float(own is not None and other is not None and own.side == other.side)


#: For the games that hide their sides.
_DEDUCTIONS: dict[str, Callable[[View, int], float]] = {Anpu.name: anpu.alliance}


@lru_cache(maxsize=1024)
def _most_held(catalogue: Catalogue, table: int) -> Ints:
    """The most of each field that a hand can have if it cannot beat `table`."""
    cores = catalogue.layout.counts(catalogue.family_core[catalogue.beats[table, catalogue.family_body]])
    sets = cores[np.count_nonzero(cores, axis=1) == 1]
    most: Ints = np.where(sets > 0, sets - 1, 4).min(axis=0, initial=4)
    return most


class Knowledge:
    """Without `memory`, the seat forgets each play once it has left the table."""

    def __init__(self, game: Game, view: View, memory: bool = True) -> None:
        assert view.seat is not None, "a spectator has no turn"
        self.game, self.view, self.seat, self._memory = game, view, view.seat, memory
        self.traits = traits_of(game.catalogue)
        self.turn = Turn.seen_in(game, view)
        #: The legal rows, ascending.
        self.rows = self.turn.legal_rows
        self.moves = Moves(np.zeros(len(self.rows), np.int64), self.rows)
        self.hand = game.layout.pack(view.hand)

    @property
    def leads(self) -> bool:
        return self.turn.table == LEAD

    @cached_property
    def _unseen_cards(self) -> Cards:
        if self._memory:
            return unseen_cards(self.game, self.view)
        in_sight = {*self.view.hand, *(self.view.to_beat.cards if self.view.to_beat else ())}
        return tuple(card for card in self.game.deck if card not in in_sight)

    @cached_property
    def unseen(self) -> int:
        """The cards that are neither held nor played, packed."""
        return self.game.layout.pack(self._unseen_cards)

    @cached_property
    def others(self) -> list[Other]:
        """In the order that they act after this seat."""
        seats = ((self.seat + step) % self.game.seats for step in range(1, self.game.seats))
        return [self._other(seat) for seat in seats if self.view.seats[seat].left]

    @cached_property
    def holder(self) -> Other | None:
        """Whose play is on the table, unless that seat has gone out."""
        play = self.view.to_beat
        return next((other for other in self.others if play and other.seat == play.seat), None)

    @cached_property
    def split(self) -> Split:
        """What each of the legal rows leaves."""
        return self.game.splitter.after(self.turn.batch.hands, self.moves, np.array([self.unseen]))

    def _other(self, seat: int) -> Other:
        left, pool = self.view.seats[seat].left, self._pool(seat)
        alliance = _DEDUCTIONS.get(self.game.name, _alliance_by_role)(self.view, seat)
        return Other(seat, left, pool, alliance, Threats(self.game.catalogue, pool, left))

    def _pool(self, seat: int) -> int:
        layout, seats = self.game.layout, self.view.seats
        if len(seats[seat].known) == seats[seat].left:
            return layout.pack(seats[seat].known)
        pool = self.unseen - sum(
            layout.pack(other.known) for number, other in enumerate(seats) if number not in (seat, self.seat)
        )
        if not (self._memory and self.game.passes_unasked):
            return pool
        most = layout.counts(pool)
        for table in self._passed_on(seat):
            most = np.minimum(most, _most_held(self.game.catalogue, table))
        # An account from outside may hold a pass that the rules forbid, and then its passes say nothing.
        return int(layout.from_counts(most)) if most.sum() >= seats[seat].left else pool

    def _passed_on(self, seat: int) -> set[int]:
        """The bodies that the seat let stand."""
        passed, standing = set(), None
        for event in self.view.plays:
            if event.cards:
                standing = event
            elif event.seat == seat:
                passed.add(int(self.game.catalogue.body[row_of(self.game, standing)]))
        return passed
