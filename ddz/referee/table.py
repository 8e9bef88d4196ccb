"""Where the physical cards lie and what has been said. A game's stages act on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ddz.referee.record import Setup
from ddz.referee.view import Event
from ddz.rules.cards import Card, Cards


@dataclass
class Table:
    setup: Setup
    hands: list[set[Card]]
    #: Who makes the first lead, once that is settled.
    leader: int | None = None
    #: False while seats are asked something before they see their cards.
    picked_up: bool = True
    #: Cards that everyone has seen and can follow from hand to hand.
    exposed: set[Card] = field(default_factory=set)
    #: Seats whose hands lie face up.
    shown: set[int] = field(default_factory=set)
    pool: set[Card] = field(default_factory=set)
    log: list[Event] = field(default_factory=list)
    #: Places in the log whose choice only its own seat may know as yet.
    sealed: set[int] = field(default_factory=set)
    to_beat: Event | None = None
    #: Seats in the order that they went out.
    finished: list[int] = field(default_factory=list)

    def holder_of(self, card: Card) -> int:
        return next(seat for seat, hand in enumerate(self.setup.hands) if card in hand)

    def seats_from(self, first: int) -> list[int]:
        """Every seat once, in turn order."""
        return [(first + step) % len(self.hands) for step in range(len(self.hands))]

    def played_by(self, seat: int, stage: str) -> Cards:
        return tuple(card for event in self.log if (event.seat, event.stage) == (seat, stage) for card in event.cards)

    def give_openly(self, seat: int, cards: Iterable[Card]) -> None:
        """Add cards to a hand for all to see."""
        given = set(cards)
        self.pool -= given
        self.hands[seat] |= given
        self.exposed |= given

    def note_play(self, event: Event, trick_ends: bool) -> None:
        """Log a play or a pass, and take its cards out of the hand."""
        self.log.append(event)
        if event.cards:
            self.to_beat = event
            self.hands[event.seat].difference_update(event.cards)
            if not self.hands[event.seat]:
                self.finished.append(event.seat)
        if trick_ends:
            self.to_beat = None
