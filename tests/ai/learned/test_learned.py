"""The networks' inputs, the imagined worlds, the search and the weights."""

from collections import Counter
from itertools import islice, product
from random import Random

import numpy as np
import pytest

from ddz.ai.knowledge import Knowledge
from ddz.ai.learned.features import unpack
from ddz.ai.learned.imagine import draw_counts, imagine
from ddz.ai.learned.model import STAKE, WIN, model_for, read_model
from ddz.ai.learned.search import best_by_search
from ddz.ai.learned.sieve import clues, log_odds
from ddz.ai.learned.situation import ASKED, DECLINED, Memory, Playout, Situation, Trail
from ddz.ai.learned.weights import MODELS
from ddz.ai.match import play_room
from ddz.ai.players import choose
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.dealing import deal_many
from ddz.referee.hearsay import view_from_account
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.turn import row_of
from tests.games.spread import every_game, random_action, random_room


def card_play(game, seed):
    """A random deal at each turn of its card play, with a playout kept in step. Tribute is carried into it."""
    rng = Random(seed)
    *_, finished = random_room(game, rng, 2)
    deal = Deal(game, finished.record.setup)
    while deal.tricks is None:
        deal.apply(deal.prompt.seat, finished.actions[len(deal.actions)])
    kitty = np.array([game.layout.pack(deal.view(None).kitty)])
    playout = Playout(deal.tricks[np.array([0])], Memory.start(game.seats, deal.tricks.turn.copy(), kitty))
    for bid in (event for event in deal.table.log if event.stage == "bidding"):
        playout.memory.tells[0, bid.seat] |= ASKED if bid.choice else DECLINED
    while deal.prompt:
        yield deal, playout
        deal.apply(deal.prompt.seat, random_action(deal, rng))
        playout.apply(game.catalogue, np.array([row_of(game, deal.table.log[-1])]))


@every_game
def test_a_player_is_shown_just_what_the_network_was_trained_on(game):
    encoder = model_for(game).encoder
    for deal, playout in card_play(game, 1):
        seen = Situation.seen_in(game, deal.view(deal.prompt.seat))
        assert encoder.state(seen).tolist() == encoder.state(playout.situation()).tolist()


@every_game
def test_the_sieve_is_shown_just_what_it_was_trained_on(game):
    encoder, turns = model_for(game).encoder, []
    for deal, playout in card_play(game, 1):
        view, hands = deal.view(deal.prompt.seat), playout.tricks.hands[None]
        turns.append(np.array(Trail.next_in(playout.tricks, np.array([0]))))
        if len(turns) % 5:
            continue
        trail = Trail(*np.concatenate(turns[:-1], axis=1))._replace(
            rows=np.array([row_of(game, it) for it in view.plays])
        )
        seen = clues(encoder, Situation.seen_in(game, view), Trail.seen_in(game, view), hands)
        trained = clues(encoder, playout.situation(), trail, hands)
        assert [part.tolist() for part in seen] == [part.tolist() for part in trained]


@pytest.mark.parametrize("name", ["doudizhu", "paodekuai", "anpu"])
def test_the_sieve_prefers_the_real_hands_to_those_that_the_belief_draws(name, monkeypatch):
    game, rng, ranks = make_game(name), np.random.default_rng(0), []
    model = model_for(game)
    monkeypatch.setattr("ddz.ai.learned.imagine.log_odds", lambda *arguments: np.zeros(len(arguments[-1])))
    for finished in islice(play_room(game, ["expert"] * game.seats, Random(0)), 30):
        deal = Deal(game, finished.record.setup)
        for action in finished.actions[: len(finished.actions) * 2 // 3]:
            deal.push(action)
        if deal.tricks:
            view = deal.view(deal.prompt.seat)
            situation = Situation.seen_in(game, view)
            drawn = imagine(model, Knowledge(game, view), situation, 20, rng).tricks.hands
            summary = model.network.summary(unpack(model.encoder.state(situation)))
            hands = np.concatenate([deal.tricks.hands, drawn])
            odds = log_odds(model.encoder, situation, summary, Trail.seen_in(game, view), hands)
            ranks.append((np.sign(odds[0] - odds[1:]).mean() + 1) / 2)
    assert np.mean(ranks) > 0.65


def test_a_seat_that_led_a_run_is_seldom_imagined_with_the_card_that_would_have_lengthened_it():
    game = make_game()
    view = view_from_account(game, 1, "3456699JJQQKKAA22", ["45678"], "K2B")
    worlds = imagine(
        model_for(game), Knowledge(game, view), Situation.seen_in(game, view), 200, np.random.default_rng(0)
    )
    landlord, partner = (game.layout.counts(worlds.tricks.hands[:, seat])[:, 0] for seat in (0, 2))
    assert (landlord == 1).mean() < (partner == 1).mean() / 4


@every_game
def test_every_imagined_world_looks_like_the_real_one(game):
    model, layout = model_for(game), game.layout
    for deal, _ in card_play(game, 2):
        if len(deal.actions) % 7:
            continue
        view = deal.view(deal.prompt.seat)
        situation = Situation.seen_in(game, view)
        worlds = imagine(model, Knowledge(game, view), situation, 24, np.random.default_rng(0))
        hands = worlds.tricks.hands
        assert len(worlds)
        assert (model.encoder.state(worlds.situation()) == model.encoder.state(situation)).all()
        assert (layout.sizes(hands) == [seat.left for seat in view.seats]).all()
        assert layout.fits(np.array([layout.pack(seat.known) for seat in view.seats]), hands).all()
        assert (layout.counts(hands).sum(axis=1) <= layout.counts(situation.unseen(game) + situation.hand)).all()


def test_counts_are_drawn_in_proportion_to_their_weights():
    weights = np.array([[1.0, 2, 3], [4, 1, 0], [1, 1, 2]])
    draws = draw_counts(weights[None], np.full((1, 20_000), 3), np.random.default_rng(0))
    drawn = Counter(map(tuple, draws[0].tolist()))
    exact = {counts: weights[[0, 1, 2], counts].prod() for counts in product(range(3), repeat=3) if sum(counts) == 3}
    assert set(drawn) <= set(exact)
    for counts, weight in exact.items():
        assert drawn[counts] / 20_000 == pytest.approx(weight / sum(exact.values()), abs=0.015)


def test_the_search_overrules_a_policy_that_would_break_up_a_winning_hand():
    game = make_game()
    view = view_from_account(game, 0, "3456789TJQKA222BR345", [], "345")
    knowledge = Knowledge(game, view)
    rows = np.array(
        [game.catalogue.readings(game.layout.pack(game.layout.find(it, view.hand)))[0] for it in ("9", "3456789TJQKA")]
    )
    situation, wrong_opinion = Situation.seen_in(game, view), np.array([-0.1, -2.4], np.float32)
    assert best_by_search(model_for(game), knowledge, situation, rows, wrong_opinion, np.random.default_rng(0)) == 1


def test_the_critic_foresees_who_wins():
    game, rng = make_game(), np.random.default_rng(0)
    model, playout = model_for(game), Playout.start(game, deal_many(game, 300, rng))
    foreseen = model.expected(playout)[..., WIN]
    won = model.play_out(playout)[..., WIN]
    assert ((foreseen - won) ** 2).mean() < 0.8 * won.var()


def test_the_critic_remembers_whose_bomb_has_been_paid_for():
    game, rng = make_game("paodekuai"), np.random.default_rng(0)
    model, playout = model_for(game), Playout.start(game, deal_many(game, 100, rng))
    for _ in range(6):
        moves = game.legal(playout.tricks.turns())
        playout.apply(game.catalogue, moves.rows[moves.owners.searchsorted(np.arange(100))])
    playout.tricks.bombs += 1
    points = []
    for bomber in (0, 1):
        playout.tricks.standing_bombs[:] = np.arange(3) == bomber
        expected = model.expected(playout)
        points.append(2 * model.aim.unit * expected[:, 0, STAKE].mean())
    assert points[0] - points[1] == pytest.approx(30, abs=6)


def test_a_peasant_who_robbed_is_imagined_with_the_missing_high_cards():
    game = make_game()
    low = game.layout.find("33445566778899TTJQKA", game.deck)
    setup = game.setup_from([*low[:17], *(card for card in game.deck if card not in low), *low[17:]], 0)
    jokers = []
    for bids in (["call", "call", "", "call"], ["call", "", "call", "call"]):
        deal = Deal(game, setup)
        for bid in bids:
            deal.push(Action(bid))
        view, rng = deal.view(0), np.random.default_rng(0)
        worlds = imagine(model_for(game), Knowledge(game, view), Situation.seen_in(game, view), 200, rng)
        jokers.append(game.layout.counts(worlds.tricks.hands[:, 1])[:, -2:].sum(axis=1).mean())
    assert jokers[0] > 1.2 > 0.8 > jokers[1]


@pytest.mark.parametrize(
    ("hand", "choice"), [("3456789TTAAA222BR", "bid 3"), ("33446678899JJQQKK", ""), ("3445677899TJJQQKA", "")]
)
@pytest.mark.parametrize("level", ["expert", "master"])
def test_learned_bidding_follows_the_hand(level, hand, choice):
    game = make_game("doudizhu", {"bidding": "points"})
    cards = game.layout.find(hand, game.deck)
    deal = Deal(game, game.setup_from([*cards, *(card for card in game.deck if card not in cards)], 0))
    assert choose(deal.view(0), level, 0).choice == choice


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: None,
        lambda whole: b"",
        lambda whole: b"not weights",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:5000] + bytes(64) + whole[5064:],
        lambda whole: (MODELS / "anpu.npz").read_bytes(),
    ],
    ids=["missing", "empty", "text", "cut", "overwritten", "another game's"],
)
def test_missing_or_damaged_weights_get_a_clear_message(tmp_path, damage):
    path = tmp_path / "doudizhu.npz"
    if (content := damage((MODELS / path.name).read_bytes())) is not None:
        path.write_bytes(content)
    with pytest.raises(Refusal, match=r"doudizhu\.npz.*missing or damaged"):
        read_model(make_game(), path)
