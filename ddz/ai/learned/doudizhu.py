"""Bidding and doubling in Dou Dizhu, by what the critic expects of each landlord in many ways the cards may lie."""

import numpy as np

from ddz.ai.learned.features import Floats
from ddz.ai.learned.model import STAKE, model_for
from ddz.ai.learned.situation import Playout
from ddz.games.doudizhu.stages import BIDDING, BIDS, DOUBLING
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.view import View

#: How the others are taken to bid: the stake at which a seat is as likely as not to ask for the kitty, what more it
#: wants for each seat that has asked before it, and how loosely it judges a deal of which it sees one hand.
_TO_ASK, _PER_RIVAL, _LOOSENESS = -0.05, 0.2, 0.4
#: Doubling needs this much expected stake, as the other side may double too.
_TO_DOUBLE = 0.1
_POINTS = {button.choice: points for points, button in enumerate(BIDS, 1)}


def _landlord_stakes(game: Game, view: View, worlds: int, rng: np.random.Generator) -> Floats:
    """By seat and world: what that seat, as the landlord, expects to win from each peasant."""
    layout, model = game.layout, model_for(game)
    known = [
        set(view.hand if seat == view.seat else other.known) - set(view.kitty) for seat, other in enumerate(view.seats)
    ]
    hidden = [layout.pack([card]) for card in game.deck if card not in set(view.kitty).union(*known)]
    piles = rng.permuted(np.tile(np.array(hidden, np.int64), (worlds, 1)), axis=1)
    *dealt, kitties = np.split(piles, np.cumsum([game.hand_size - len(cards) for cards in known]), axis=1)
    hands = np.stack([pile.sum(axis=1) + layout.pack(cards) for pile, cards in zip(dealt, known, strict=True)], axis=1)

    landlords = np.arange(game.seats).repeat(worlds)
    hands, kitty = np.tile(hands, (game.seats, 1)), np.tile(kitties.sum(axis=1) + layout.pack(view.kitty), game.seats)
    each_landlord = np.arange(len(landlords)), landlords
    hands[each_landlord] += kitty
    open_table = model.encoder.open_table(Playout.start(game, hands, landlords, kitty))
    return model.expected(open_table, landlords)[each_landlord][:, STAKE].reshape(game.seats, worlds)


def _chance_to_ask(stakes: Floats, rivals: int) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh((stakes - _TO_ASK - _PER_RIVAL * rivals) / (2 * _LOOSENESS)), np.float32)


class _Auction:
    """The worlds, weighed by how well they explain the bidding so far."""

    def __init__(self, game: Game, view: View, worlds: int, rng: np.random.Generator) -> None:
        assert view.seat is not None
        self._seat, self._stakes = view.seat, _landlord_stakes(game, view, worlds, rng)
        self._weights = np.ones(worlds)
        self._spoken = [event for event in view.log if event.stage == BIDDING]
        self.raises = [event for event in self._spoken if event.choice]
        rivals = 0
        for event in self._spoken:
            if event.seat != view.seat:
                chance = _chance_to_ask(self._stakes[event.seat], rivals)
                self._weights *= chance if event.choice else 1 - chance
            rivals += bool(event.choice)

    def _payoff(self, landlord: int | None) -> Floats:
        """This seat's points in each world, at a stake of 1."""
        if landlord is None:
            return np.zeros_like(self._stakes, shape=len(self._weights))
        payoff: Floats = self._stakes[landlord] * (2 if landlord == self._seat else -1)
        return payoff

    def expected(self, landlord: int) -> float:
        return float(np.average(self._payoff(landlord), weights=self._weights))

    def value_of(self, choice: str) -> float:
        """This seat's expected points after a bid, when each seat yet to speak may still outbid it."""
        bids = [event.choice for event in self.raises] + [choice] * bool(choice)
        landlord = self._seat if choice else self.raises[-1].seat if self.raises else None
        stake = _POINTS.get(bids[-1], 2 ** (len(bids) - 1)) if bids else 0
        outbid = stake + 1 if not bids or bids[-1] in _POINTS else 2 * stake
        points = stake * self._payoff(landlord)
        if not (bids and bids[-1] == BIDS[-1].choice):
            seats = len(self._stakes)
            for step in range(1, seats - len(self._spoken)):
                rival = (self._seat + step) % seats
                points += _chance_to_ask(self._stakes[rival], len(bids)) * (outbid * self._payoff(rival) - points)
        return float(np.average(points, weights=self._weights))


def bid(game: Game, view: View, worlds: int, rng: np.random.Generator) -> Action:
    assert view.prompt is not None
    return Action(
        max((button.choice for button in view.prompt.buttons), key=_Auction(game, view, worlds, rng).value_of)
    )


def double(game: Game, view: View, worlds: int, rng: np.random.Generator) -> Action:
    assert view.prompt is not None
    landlord = next(seat for seat, other in enumerate(view.seats) if other.role and other.role.crowned)
    # A peasant who doubled holds more than the worlds suppose.
    against = sum(event.stage == DOUBLING and bool(event.choice) for event in view.log)
    is_worth_it = _Auction(game, view, worlds, rng).expected(landlord) > _TO_DOUBLE + 0.8 * against
    return Action(view.prompt.buttons[-1].choice if is_worth_it else "")
