from functools import cache
from random import Random

import numpy as np

from ddz.referee.tricks import Turns
from ddz.rules.catalogue import LEAD
from ddz.rules.layout import holding
from tests.games.spread import every_game


def leads(game, hands):
    return game.legal(Turns(hands, np.full_like(hands, LEAD), np.full_like(hands, 2)))


def small_hands(game, count):
    """Eight cards of nearby ranks, so that they make runs and sets."""
    rng, deck = Random(0), game.layout.sorted(game.deck)
    lowest = [rng.randrange(len(deck) - 27) for _ in range(count)]
    return np.array([game.layout.pack(rng.sample(deck[low : low + 28], 8)) for low in lowest])


@every_game
def test_the_split_of_a_small_hand_is_the_fewest_plays_that_empty_it(game):
    @cache
    def fewest(hand):
        plays = game.catalogue.cards[leads(game, np.array([hand])).rows].tolist()
        return 1 + min(fewest(hand - play) for play in plays) if hand else 0

    hands = small_hands(game, 20)
    # The splitter keeps a bomb whole, where carrying cards with it would save plays.
    hands = hands[holding(game.layout.by_rank(hands))[3] == 0]
    assert game.splitter.of(hands, 0 * hands).plays.tolist() == list(map(fewest, hands.tolist()))


@every_game
def test_the_split_after_a_move_is_that_of_the_hand_it_leaves(game):
    hands = small_hands(game, 10)
    unseen, moves = game.layout.pack(game.deck) - hands, leads(game, hands)
    left = hands[moves.owners] - game.catalogue.cards[moves.rows]
    assert np.array_equal(game.splitter.after(hands, moves, unseen), game.splitter.of(left, unseen[moves.owners]))


@every_game
def test_a_batch_taken_in_pieces_splits_as_it_does_whole(game, monkeypatch):
    hands = small_hands(game, 10)
    unseen, moves = game.layout.pack(game.deck) - hands, leads(game, hands)
    whole = game.splitter.after(hands, moves, unseen)
    monkeypatch.setattr("ddz.rules.split._PAIRS_AT_ONCE", 7)
    assert np.array_equal(game.splitter.after(hands, moves, unseen), whole)
