"""The ways that the cards a seat cannot see may lie, given the sizes of the hands and the cards known to be in them."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, islice, product
from math import factorial, prod
from random import Random

import numpy as np

from ddz.ai.lookups import Sides
from ddz.ai.solver import Position
from ddz.referee.game import Game
from ddz.referee.sight import unseen_cards
from ddz.referee.view import View
from ddz.rules.cards import Card, Cards
from ddz.rules.catalogue import LEAD

#: With more worlds than this, nothing is proved by trying them one by one.
_MOST_WORLDS = 600
_SHUFFLES = 6
#: Heaps of like cards: one of them packed, and how many there are.
_Piles = tuple[tuple[int, int], ...]


class Worlds:
    """For the seat on turn, which must beat the body `table`."""

    def __init__(self, game: Game, view: View, table: int) -> None:
        assert view.seat is not None, "a spectator has no turn"
        self.game, self.seat, self.table = game, view.seat, table
        self.hand = game.layout.pack(view.hand)
        self.unseen = unseen_cards(game, view)
        #: By seat: the cards known to be in its hand, and how many more it holds.
        self.known = tuple(view.hand if seat == view.seat else other.known for seat, other in enumerate(view.seats))
        self.hidden = tuple(other.left - len(known) for other, known in zip(view.seats, self.known, strict=True))
        #: The cards that may be anywhere, from low to high.
        self.pool = game.layout.sorted(set(self.unseen).difference(*self.known))
        self.holder = view.to_beat.seat if view.to_beat and table != LEAD else view.seat
        places = {other.place: seat for seat, other in enumerate(view.seats) if other.place}
        self.finished = tuple(places[place] for place in sorted(places))
        plays = view.plays
        self._leader = plays[0].seat if plays else view.seat
        self._played = np.array(
            [
                game.layout.pack(card for play in plays if play.seat == seat for card in play.cards)
                for seat in range(game.seats)
            ]
        )
        self._known = [game.layout.pack(cards) for cards in self.known]

    @cached_property
    def possible_sides(self) -> frozenset[Sides]:
        open_seats = [seat for seat, count in enumerate(self.hidden) if count]
        units = [self.game.layout.pack([card]) for card in side_cards(self.game) if card in self.pool]
        placings = [
            [sum(unit for unit, at in zip(units, seats, strict=True) if at == seat) for seat in range(self.game.seats)]
            for seats in product(open_seats, repeat=len(units))
        ]
        return frozenset(position.sides for position in self._positions(placings))

    def likely_worst(self) -> list[Position]:
        """A few worlds to refute a move with: the highest cards with each seat in turn, then some shuffles."""
        seats = [seat for seat, count in enumerate(self.hidden) if count] or [self.seat]
        rng = Random(0)
        piles = [self.pool[::-1]] * len(seats) + [
            tuple(rng.sample(self.pool, len(self.pool))) for _ in range(_SHUFFLES)
        ]
        deals = []
        for first, pile in enumerate(piles):
            cards, hands = iter(pile), [0] * self.game.seats
            for step in range(len(seats)):
                seat = seats[(first + step) % len(seats)]
                hands[seat] = self.game.layout.pack(islice(cards, self.hidden[seat]))
            deals.append(hands)
        return list(dict.fromkeys(self._positions(deals)))

    @cached_property
    def _piles(self) -> _Piles:
        fields = [list(cards) for _, cards in groupby(self.pool, self.game.layout.field_of)]
        return tuple((self.game.layout.pack(cards[:1]), len(cards)) for cards in fields)

    @property
    def surely_too_many(self) -> bool:
        """Whether even a low count of the worlds, which takes no listing, is too high for `every`."""
        orders_alike = [*self.hidden, len(self.pool) - sum(self.hidden), *(count for _, count in self._piles)]
        return factorial(len(self.pool)) > _MOST_WORLDS * prod(map(factorial, orders_alike))

    def every(self) -> list[Position] | None:
        """Every world, or None if there are too many."""
        deals = list(islice(_deals(self._piles, self.hidden), _MOST_WORLDS + 1))
        return self._positions(deals) if len(deals) <= _MOST_WORLDS else None

    def _positions(self, hidden_hands: Sequence[Sequence[int]]) -> list[Position]:
        hands = np.array(hidden_hands) + self._known
        sides = self.game.sides(hands + self._played, np.full(len(hands), self._leader))
        return [
            Position(tuple(world), tuple(its_sides), self.seat, self.table, self.holder, self.finished)
            for world, its_sides in zip(hands.tolist(), sides.tolist(), strict=True)
        ]


@lru_cache(maxsize=16)
def side_cards(game: Game) -> Cards:
    """The cards that change the side of whoever is dealt them."""
    hands = np.zeros((len(game.deck) + 1, game.seats), np.int64)
    hands[1:, 0] = [game.layout.pack([card]) for card in game.deck]
    sides = game.sides(hands, np.zeros(len(hands), np.int64))
    changes: list[Card] = np.array(game.deck)[(sides[1:] != sides[0]).any(axis=1)].tolist()
    return tuple(changes)


def _deals(piles: _Piles, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to deal packed hands of these sizes. Cards may be left over."""
    if not sizes:
        yield ()
        return
    for hand, rest in _draws(piles, sizes[0], sum(count for _, count in piles)):
        for others in _deals(rest, sizes[1:]):
            yield hand, *others


def _draws(piles: _Piles, size: int, total: int) -> Iterator[tuple[int, _Piles]]:
    """Every hand of `size` from the `total` cards in the piles, with what it leaves."""
    if not size:
        yield 0, piles
        return
    unit, count = piles[0]
    for taken in range(max(0, size - (total - count)), min(size, count) + 1):
        for hand, rest in _draws(piles[1:], size - taken, total - count):
            yield hand + taken * unit, ((unit, count - taken), *rest)
