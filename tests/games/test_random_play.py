"""What must hold in every game, whatever is played."""

from copy import deepcopy
from random import Random

import msgspec
import numpy as np
from msgspec.structs import replace

from ddz.cli.bench.playouts import play_out
from ddz.referee.deal import Deal
from ddz.referee.hearsay import view_from_account
from ddz.referee.record import Record
from ddz.referee.sight import build_view
from ddz.referee.turn import Turn
from ddz.referee.view import PLAYING
from tests.games.spread import every_game, random_room


def check_cards_are_conserved(deal):
    game, table = deal.game, deal.table
    assert len(deal.actions) < 54 * game.seats + 30, "the deal must end"
    played = [card for seat in range(game.seats) for card in table.played_by(seat, PLAYING)]
    face_down = () if game.kitty_size and table.leader is not None else table.setup.kitty
    held = [card for hand in table.hands for card in hand]
    assert sorted([*played, *held, *table.pool, *face_down]) == sorted(game.deck)
    if deal.tricks:
        assert deal.tricks.hands[0].tolist() == [game.layout.pack(hand) for hand in table.hands]


@every_game
def test_deals_conserve_cards_end_at_zero_sum_and_replay(game):
    for deal in random_room(game, Random(4), 4, check_cards_are_conserved):
        check_cards_are_conserved(deal)
        assert sum(deal.result.scores) == 0
        record = msgspec.json.decode(msgspec.json.encode(deal.record), type=Record)
        assert Deal.replay(game, record).view(0) == deal.view(0)


@every_game
def test_batched_deals_end_at_zero_sum(game):
    scores = play_out(game, 50, np.random.default_rng(5))
    assert scores.shape == (50, game.seats)
    assert scores.any()
    assert not scores.sum(axis=1).any()


def reshuffled(deal, seat, rng):
    """The table with all the cards that `seat` has not seen in other places, as if they had been dealt so."""
    table = deepcopy(deal.table)
    places = [hand for other, hand in enumerate(table.hands) if other not in table.shown]
    if seat is not None and table.picked_up:
        places = [hand for hand in places if hand is not table.hands[seat]]
    hidden = sorted(set(table.setup.kitty).union(*places) - table.exposed)
    moved = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def move(cards):
        return tuple(moved.get(card, card) for card in cards)

    table.hands = [set(move(hand)) for hand in table.hands]
    table.setup = replace(table.setup, hands=tuple(map(move, table.setup.hands)), kitty=move(table.setup.kitty))
    return table


@every_game
def test_a_view_is_the_same_wherever_the_hidden_cards_are(game):
    rng, stages = Random(6), set()

    def check(deal):
        if deal.stage == PLAYING and rng.random() < 0.75:
            return
        stages.add(deal.stage)
        for seat in (None, *range(game.seats)):
            table = reshuffled(deal, seat, rng)
            other = build_view(game, table, seat, deal.stage, len(deal.actions), deal.prompt, None)
            assert msgspec.json.encode(other) == msgspec.json.encode(deal.view(seat))

    list(random_room(game, rng, 2, check))
    assert PLAYING in stages


@every_game
def test_a_seats_own_account_gives_it_the_same_moves(game):
    def written(cards):
        return game.layout.write(game.layout.pack(cards))

    def check(deal):
        if deal.stage != PLAYING or not (view := deal.view(deal.prompt.seat)).plays:
            return
        history, seat = [written(play.cards) for play in view.plays], (view.seat - deal.table.leader) % game.seats
        told = view_from_account(game, seat, written(view.hand), history, written(view.kitty))
        assert Turn.seen_in(game, told).legal_rows.tolist() == Turn.seen_in(game, view).legal_rows.tolist()
        assert [told.seats[(seat + step) % game.seats].left for step in range(game.seats)] == [
            view.seats[(view.seat + step) % game.seats].left for step in range(game.seats)
        ]

    assert len(list(random_room(game, Random(7), 1, check))) == 1
