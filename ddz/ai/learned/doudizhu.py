"""Bidding and doubling in Dou Dizhu, by a small network that has learned them in self-play."""

from functools import cache

import numpy as np

from ddz.ai.learned.features import UP_TO, Floats, unpack
from ddz.ai.learned.network import Network
from ddz.ai.learned.weights import MODELS, read_weights
from ddz.games.doudizhu.stages import BIDDING, BIDS, CALL, DOUBLING
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.view import View
from ddz.rules.layout import Hands

WEIGHTS = MODELS / "doudizhu-bidding.npz"
_BIDS = ["", CALL.choice, *(button.choice for button in BIDS)]
#: Every choice has an output of its own. The most that one prompt offers is to decline, or bid 1, 2 or 3.
CHOICES = 1 + len(BIDS)
#: The points that a raise must promise over declining. A bluff that gains next to nothing only looks foolish.
_LEAST_GAIN = 0.1
LAYERS = {
    "hand1": (96, 64 * 3),
    "hand2": (32, 96),
    "talk1": (96, 64),
    "talk2": (96, 96),
    "taste": (CHOICES * 32, 96),
    "lean": (CHOICES, 96),
}


def hand_inputs(game: Game, hands: Hands, kitties: Hands) -> Floats:
    """A kitty is empty while it lies face down."""
    split = game.splitter.of(hands, game.layout.pack(game.deck) - hands)
    shape = UP_TO[12][split.plays] | UP_TO[12][split.beatable] << 12
    return unpack(np.stack([game.layout.mask(hands), game.layout.mask(kitties), shape], axis=1))


def talk_inputs(view: View) -> Floats:
    """The rules in force, and all that the seat has heard. Its place at the table follows from that."""
    bids = [_BIDS.index(event.choice) for event in view.log if event.stage == BIDDING]
    doubles = [bool(event.choice) for event in view.log if event.stage == DOUBLING]
    flags = np.zeros((1, 64), np.float32)
    # A landlord whom nobody bid for is as good as one drawn by lot.
    if view.stage == BIDDING or any(bids):
        flags[0, [len(_BIDS) * place + bid for place, bid in enumerate(bids)]] = 1
        flags[0, 20 + (view.options["bidding"] == "points")] = 1
    flags[0, [24 + 2 * place + doubled for place, doubled in enumerate(doubles)]] = 1
    flags[0, 28:31] = view.stage == DOUBLING, view.options["doubling"] == "open", view.options["doubling"] == "off"
    return flags


@cache
def _network() -> Network:
    return Network(read_weights(WEIGHTS, LAYERS))


def answer(game: Game, view: View) -> Action:
    assert view.prompt is not None
    hand, kitty = (np.array([game.layout.pack(cards)]) for cards in (view.hand, view.kitty))
    points = _network().bids(hand_inputs(game, hand, kitty), talk_inputs(view))[0, 0]
    points[0] += _LEAST_GAIN
    return Action(view.prompt.buttons[points[: len(view.prompt.buttons)].argmax()].choice)
