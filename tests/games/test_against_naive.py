"""The catalogue and the referee agree with the rules as `naive` reads them."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from ddz.games import make_game
from ddz.referee.hearsay import row_played
from ddz.referee.refusal import Refusal
from ddz.referee.turn import Turn
from ddz.referee.view import PLAYING
from ddz.rules.catalogue import LEAD
from tests.games import naive
from tests.games.spread import every_game, names, random_room

SAMPLES = 40


def some_play(game, rng, kind=None):
    """Physical cards for a row of the catalogue. Each kind is as likely as another."""
    catalogue = game.catalogue
    kind = kind or rng.choice(catalogue.kinds[1:])
    body = rng.choice([number for number, body in enumerate(catalogue.bodies) if body.kind == kind])
    row = rng.choice(np.flatnonzero(catalogue.body == body))
    return game.layout.pick(int(catalogue.cards[row]), game.deck)


def near(game, rng, cards):
    """The cards with up to two taken away and up to two added, mostly of nearby ranks."""
    others = sorted(set(game.deck) - set(cards), key=lambda card: abs(card - rng.choice(cards)) + rng.randrange(12))
    changed = rng.sample(cards, max(1, len(cards) - rng.choice([0, 1, 2]))) + others[: rng.choice([0, 1, 2])]
    return tuple(changed[: game.hand_size + game.kitty_size])


def some_table(game, rng, kind):
    """A play that leaves its player cards, as the catalogue's body and the naive reading; or else a lead."""
    cards = some_play(game, rng, rng.choice([kind, kind, None]))
    readings = naive.readings(game.name, game.options, names(game, cards))
    if not readings or rng.random() < 0.25:
        return LEAD, None
    return int(game.catalogue.body[row_played(game, cards)]), readings[0]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("doudizhu", [15, 13, 13, 182, 156, 36, 52, 45, 21822, 2939, 1326, 858, 13, 1]),
        ("anpu", [52, 78, 10200, 5108, 3744, 624, 40]),
    ],
)
def test_each_kind_has_the_published_number_of_plays_with_one_reading_each(name, counts):
    catalogue = make_game(name).catalogue
    assert np.bincount(catalogue.kind[catalogue.body])[1:].tolist() == counts
    assert len(np.unique(catalogue.cards)) == len(catalogue.cards)


@every_game
def test_cards_take_the_same_kind_and_beat_the_same_plays(game):
    rng, verdicts = Random(1), Counter()
    for _ in range(5 * SAMPLES):
        kind = rng.choice(game.catalogue.kinds[1:])
        cards = some_play(game, rng, kind)
        cards = rng.choice([cards, near(game, rng, cards)])
        hand = cards + tuple(rng.sample(sorted(set(game.deck) - set(cards)), rng.randrange(2)))
        (table, naive_table), next_left = some_table(game, rng, kind), rng.choice([1, 2])
        wanted = naive.judge(game.name, game.options, names(game, cards), names(game, hand), naive_table, next_left)
        try:
            got = game.catalogue.body_of(Turn(game, hand, table, next_left).readings(cards)[0]).kind
        except Refusal:
            got = None
        assert got == (wanted and wanted[0]), (names(game, cards), names(game, hand), naive_table)
        verdicts[got is None] += 1
    assert min(verdicts[True], verdicts[False]) > SAMPLES


@every_game
def test_hands_have_the_same_legal_moves(game):
    rng = Random(2)
    for _ in range(SAMPLES // 3):
        kind = rng.choice(game.catalogue.kinds[1:])
        hand = tuple({*some_play(game, rng, kind)[:7], *rng.sample(game.deck, rng.randrange(3))})
        (table, naive_table), next_left = some_table(game, rng, kind), rng.choice([1, 2])
        turn = Turn(game, hand, table, next_left)
        moves = {names(game, turn.action(row).cards) for row in turn.legal_rows.tolist()}
        assert moves == naive.moves(game.name, game.options, names(game, hand), naive_table, next_left)


@every_game
def test_deals_take_the_same_turns_and_score_the_same(game):
    for deal in random_room(game, Random(3), SAMPLES // 6):
        table, options = deal.table, game.options
        hands = [names(game, (*table.played_by(seat, PLAYING), *hand)) for seat, hand in enumerate(table.hands)]
        actions = [names(game, event.cards) for event in deal.view(None).plays]
        plays, left = naive.follow(game.name, options, hands, table.leader, actions)
        assert [(seat, reading[0], led) for seat, _, reading, led in plays] == [
            (event.seat, event.cue, event.leads) for event in deal.view(None).plays if event.cards
        ]
        spoken = [(event.seat, event.choice, number >= game.seats) for number, event in enumerate(table.log)]
        scorers = {
            "doudizhu": (naive.doudizhu_scores, options, table.leader, spoken, plays),
            "paodekuai": (naive.paodekuai_scores, options, plays, left),
            "anpu": (naive.anpu_scores, hands, plays, left),
            "duel": (list, (-1 if hand else 1 for hand in left)),
        }
        scorer, *arguments = scorers[game.name]
        assert list(deal.result.scores) == scorer(*arguments)
