"""How well imagined hands fit the moves that their seats have made, by a small network trained to spot the real ones.

The belief guesses each card's count alone, so its hands hang together less well than real ones: they hold cards that
would have lengthened a run already played, or that their seat would have used when it passed.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ddz.ai.learned.features import LEFT, THREATS, UP_TO, Encoder, Floats, join_fields, unpack
from ddz.ai.learned.network import Network
from ddz.ai.learned.situation import Situation, Trail
from ddz.ai.learned.weights import MODELS, read_weights
from ddz.rules.catalogue import LEAD, PASS
from ddz.rules.layout import Hands, Ints

LAYERS = {
    "scene": (96, 256),
    "move": (96, 64 * 6),
    "held1": (96, 64 * 2),
    "held2": (32, 96),
    "heed": (32, 96),
    "style": (32, 32),
    "fit": (1, 32),
}
#: Below 1, since other players do not play just as the network does.
_TRUST = 0.8
#: The inputs of so many pairs of a clue and a world stay in the processor's cache.
_PAIRS_AT_ONCE = 1024


class Clues(NamedTuple):
    """One for each move of a hidden seat, and one for what it holds now."""

    #: By clue: its situation, its seat as counted through all the situations, and the words that describe the move.
    owners: Ints
    seats: Ints
    moves: Ints
    #: By clue and world: the words that describe the hand that the move left.
    held: Ints


def _hidden_moves(encoder: Encoder, situation: Situation, trail: Trail) -> tuple[Trail, Hands]:
    """The moves of the hidden seats, seat after seat, each with the cards that every seat has played since."""
    seats = encoder.game.seats
    deals, each_seat = np.indices((len(situation.turn), seats)).reshape(2, -1)
    # Nobody can pass on a lead, so that stands for the present.
    present = Trail(deals, each_seat, np.full_like(deals, PASS), np.full_like(deals, LEAD), each_seat)
    moves = Trail(*np.concatenate([trail, present], axis=1))
    moves = moves.where(moves.deals.argsort(kind="stable"))
    played = (encoder.game.catalogue.cards[moves.rows, None] * (moves.seats[:, None] == np.arange(seats))).cumsum(0)
    since = played[moves.deals.searchsorted(moves.deals, "right") - 1] - played
    is_hidden = (moves.seats != situation.turn[moves.deals]) & (situation.left[moves.deals, moves.seats] > 0)
    order = np.lexsort((moves.seats, moves.deals))
    order = order[is_hidden[order]]
    return moves.where(order), since[order]


def _move_words(encoder: Encoder, situation: Situation, moves: Trail, since: Hands, in_play: Hands) -> Ints:
    game, catalogue = encoder.game, encoder.game.catalogue
    deals, seats, rows, tables, holders = moves
    left = (situation.left[deals] + game.layout.sizes(since))[encoder.seats_from_turn(seats)]
    flags = join_fields(
        (1 << encoder.kind[catalogue.body[rows]], 16),
        (1 << encoder.kind[tables], 16),
        (np.where(tables == LEAD, 0, 1 << (holders - seats) % game.seats), 4),
        (1 << (situation.memory.leader[deals] - seats) % game.seats, 4),
        (1 << (situation.turn[deals] - seats) % game.seats, 4),
        (LEFT[game.layout.sizes(since.sum(axis=1))], 15),
    )
    core = catalogue.family_core[catalogue.family[rows]]
    cards = game.layout.mask(np.array([core, catalogue.cards[rows] - core, in_play]))
    return np.stack([flags, encoder.by_seat(LEFT[left], 15), encoder.core[tables], *cards], axis=1)


def clues(encoder: Encoder, situation: Situation, trail: Trail, hands: Hands) -> Clues:
    """`hands` is by situation, world and seat."""
    game, catalogue = encoder.game, encoder.game.catalogue
    moves, since = _hidden_moves(encoder, situation, trail)
    deals, seats, rows, tables, _ = moves
    in_play = (situation.unseen(game) + situation.hand)[deals] + since.sum(axis=1) + catalogue.cards[rows]
    after = hands[deals, :, seats] + since[np.arange(len(seats)), seats, None]
    before = after + catalogue.cards[rows, None]

    # A hand changes only with a play, so it is split once before each of those and once for the present.
    is_split = (rows != PASS) | (tables == LEAD)
    split = game.splitter.of(before[is_split].ravel(), (in_play[:, None] - before)[is_split].ravel())
    counts, next_split = np.reshape(split, (2, -1, hands.shape[1])), is_split.cumsum() - is_split
    left_needs = counts[:, next_split + (rows != PASS)]
    saved = (counts[:, next_split] - left_needs + 4).clip(0)
    answers = catalogue.threats(catalogue.cores.held(before.ravel()), tables.repeat(hands.shape[1]))
    shape = join_fields(
        (UP_TO[12][left_needs[0]], 12),
        (UP_TO[10][left_needs[1]], 10),
        (UP_TO[7][saved[0]], 7),
        (UP_TO[7][saved[1]], 7),
        (THREATS[answers].reshape(after.shape), 8),
    )
    held = np.stack([game.layout.mask(after), shape], axis=2)
    is_present = (rows == PASS) & (tables == LEAD)
    return Clues(deals, is_present.cumsum() - is_present, _move_words(encoder, situation, moves, since, in_play), held)


@cache
def _network(game_name: str) -> Network:
    return Network(read_weights(MODELS / f"{game_name}-sieve.npz", LAYERS))


def log_odds(encoder: Encoder, situation: Situation, summary: Floats, trail: Trail, hands: Hands) -> Floats:
    """How much likelier each world of one situation is than the belief has it. `hands` is by world and seat."""
    network, found = _network(encoder.game.name), clues(encoder, situation, trail, hands[None])
    contexts = network.contexts(summary, unpack(found.moves), found.owners)
    parts = np.array_split(found.held, min(len(hands), found.held[..., 0].size // _PAIRS_AT_ONCE + 1), axis=1)
    fits = [network.fits(contexts, unpack(np.ascontiguousarray(part)), found.seats).sum(axis=0) for part in parts]
    odds: Floats = _TRUST * np.concatenate(fits)
    return odds
