"""What only Anpu asks of a player: working out the hidden sides, and choosing cards in the tribute."""

from math import prod

import numpy as np

from ddz.games.anpu import BOSS_CARDS
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.view import View
from ddz.rules.cards import Card

#: In the tribute, holding the highest card in place of the lowest is worth so many plays saved.
_TOP_CARD_WORTH = 2.5


def _chance_dealt(view: View, card: Card, seat: int) -> float:
    """The chance that another seat was dealt a boss card. Boss cards never change hands."""
    if card in view.hand:
        return 0.0
    if any(card in other.known for other in view.seats):
        return float(card in view.seats[seat].known)
    for event in view.plays:
        if card in event.cards:
            return float(event.seat == seat)
    hidden = [0 if number == view.seat else other.left - len(other.known) for number, other in enumerate(view.seats)]
    return hidden[seat] / sum(hidden)


def alliance(view: View, seat: int) -> float:
    """The chance that `seat` is on the side of the view's own seat."""
    assert view.seat is not None
    role = view.seats[view.seat].role
    is_peasant = prod(1 - _chance_dealt(view, card, seat) for card in BOSS_CARDS)
    return 1 - is_peasant if role and role.crowned else is_peasant


def choose_tribute(game: Game, view: View) -> Action:
    """Take, or give back, the cards that leave the best hand: high, and in few plays."""
    assert view.prompt is not None
    layout, offered = game.layout, list(view.prompt.cards)
    sign = -1 if offered[0] in view.hand else 1
    hand, chosen = layout.pack(view.hand), []
    for _ in range(view.prompt.count):
        hands = hand + sign * np.array([layout.pack([card]) for card in offered])
        heights = np.array([layout.field_of(card) for card in offered]) / len(layout.names)
        worth = sign * _TOP_CARD_WORTH * heights**2 - game.splitter.of(hands, np.zeros_like(hands)).plays
        hand = int(hands[worth.argmax()])
        chosen.append(offered.pop(worth.argmax()))
    return Action(cards=layout.sorted(chosen))
