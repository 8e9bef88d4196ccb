"""Every reason is checked against the real hands, by the rules as `naive` reads them."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from ddz.ai.coach.fewest_plays import fewest_plays
from ddz.ai.coach.findings import Reason, Why
from ddz.ai.coach.reasons import facts, reason_for
from ddz.ai.knowledge import Knowledge
from ddz.games import make_game
from ddz.referee.turn import play_event
from ddz.rules.cards import name_of
from tests.ai.positions import knowledge_of, position
from tests.games import naive
from tests.games.naive import without
from tests.games.spread import names, random_room

GAMES = [("doudizhu", {"no_shuffle": True}), ("paodekuai", {}), ("anpu", {}), ("duel", {"rocket": True})]
#: The naive rules try every subset of a hand.
SMALL_HAND = 6


def naive_fewest(game, hand):
    @cache
    def count(hand):
        plays = naive.moves(game.name, game.options, hand, None, 2) if hand else ()
        return min((1 + count(without(hand, play)) for play in plays), default=0)

    return count(hand)


def bombs(game, hand):
    """Anpu has none."""
    if game.name == "anpu":
        return set()
    return {cards for cards in [*((rank,) * 4 for rank in hand), ("B", "R")] if not Counter(cards) - Counter(hand)}


def height(game, card):
    return naive.anpu_value(card) if game.name == "anpu" else (naive.RANKS.index(card),)


def holds(reason, deal, played, better):
    game, seat, sides = deal.game, played.seat, deal.tricks.sides[0]
    hands = [names(game, hand) for hand in deal.table.hands]
    hand, made, best = hands[seat], names(game, played.cards), names(game, better.cards)
    others = [cards for other, cards in enumerate(hands) if other != seat]
    table, is_partner, left = deal.table.to_beat, sides[reason.seat] == sides[seat], len(hands[reason.seat])
    top_unseen = max(height(game, card) for cards in others for card in cards)

    def opens_more(single, move):
        is_lower = len(move) != 1 or height(game, single[0]) < height(game, move[0])
        return len(single) == 1 and height(game, single[0]) < top_unseen and is_lower

    match reason.why:
        case Why.GOES_OUT:
            return best == hand
        case Why.LAST_CARD:
            return not is_partner and left == 1 and len(made) == 1 and opens_more(made, best)
        case Why.FEEDS_PARTNER:
            following = next(other for other in deal.table.seats_from(seat)[1:] if hands[other])
            return is_partner and left == 1 and reason.seat == following and not table and opens_more(best, made)
        case Why.PARTNERS_PLAY:
            return is_partner and table.seat == reason.seat and not best
        case Why.NEARLY_OUT:
            return not is_partner and table.seat == reason.seat and left == reason.number <= 3 and not made
        case Why.BREAKS_BOMB | Why.SAVES_BOMB:
            held = bombs(game, hand)
            as_said = (made in held) == (reason.why == Why.SAVES_BOMB)
            return as_said and bombs(game, without(hand, made)) < held == bombs(game, without(hand, best))
        case Why.FEWER_PLAYS:
            counts = tuple(naive_fewest(game, without(hand, move)) for move in (best, made))
            return counts == (reason.number, reason.instead_of) and reason.number < reason.instead_of
        case Why.UNBEATABLE:
            readings = naive.readings(game.name, game.options, best, last=best == hand)
            reading = next(each for each in readings if each[0] == better.cue)
            small = [cards[-SMALL_HAND:] for cards in others]
            return not any(any(naive.moves(game.name, game.options, cards, reading, 2)) for cards in small)
        case Why.SAVES_HIGH_CARD:
            (card,) = names(game, [reason.card])
            is_kept = all(height(game, other) < height(game, card) for other in best)
            return reason.card in played.cards and is_kept and name_of(reason.card)[0] not in "456789TJQK"


def event(knowledge, row):
    return play_event(knowledge.game, knowledge.seat, row, knowledge.turn.action(row).cards, knowledge.leads)


def test_every_reason_given_is_true_and_every_kind_is_given():
    rng, given = Random(1), set()

    def check(deal):
        view = deal.view(deal.prompt.seat)
        if deal.prompt.kind != "play" or len(view.hand) > SMALL_HAND:
            return
        knowledge = Knowledge(deal.game, view)
        if len(knowledge.rows) > 1:
            pair = [event(knowledge, row) for row in rng.sample(knowledge.rows.tolist(), 2)]
            for played, better in (pair, pair[::-1]):
                for reason in facts(knowledge, played, better, proved=False):
                    assert holds(reason, deal, played, better), (reason, view.hand, played, better)
                    given.add(reason.why)

    for name, options in GAMES:
        list(random_room(make_game(name, options), rng, 8 if name == "doudizhu" else 3, check))
    assert given >= set(Why) - {Why.PROVED, Why.MEASURED, Why.BREAKS_BOMB, Why.SAVES_BOMB, Why.FEEDS_PARTNER}


def reason(view, played, better):
    knowledge = knowledge_of(view)
    layout, catalogue = knowledge.game.layout, knowledge.game.catalogue
    rows = [catalogue.readings(layout.pack(layout.find(text, view.hand)))[0] for text in (played, better)]
    return reason_for(knowledge, *(event(knowledge, row) for row in rows), proved=False, tried=50)


@pytest.mark.parametrize(
    ("hands", "seat", "played", "better", "expected"),
    [
        ("34567K/99TT/JJ22", 0, "5", "34567", Reason(Why.FEWER_PLAYS, number=1, instead_of=5)),
        ("355559/TTQQ/JJ22", 0, "55", "3", Reason(Why.BREAKS_BOMB)),
        ("355559/TTQQ/JJ22", 0, "5555", "3", Reason(Why.SAVES_BOMB)),
        ("TTQQ/3559/K", 1, "55", "3", Reason(Why.FEEDS_PARTNER, seat=2)),
        ("3559/TTQQ/K", 0, "3", "55", Reason(Why.LAST_CARD, seat=2)),
        ("359/TTQQ/KK", 0, "5", "3", Reason(Why.MEASURED, number=50)),
    ],
)
def test_the_most_telling_fact_is_given_or_else_only_what_was_measured(hands, seat, played, better, expected):
    assert reason(position(hands, seat=seat), played, better) == expected


@pytest.mark.parametrize(("cards", "count"), [("333", 1), ("333777", 2), ("3337", 1), ("33379Q", 2)])
def test_a_play_that_is_allowed_only_as_the_last_is_counted_once(cards, count):
    game = make_game("paodekuai")
    hand = game.layout.find(cards, game.deck)
    assert fewest_plays(game, game.layout.pack(hand)) == naive_fewest(game, names(game, hand)) == count
