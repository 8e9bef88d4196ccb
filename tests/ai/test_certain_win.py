import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from ddz.ai.certain_win import certain_wins
from ddz.ai.lookups import Budget
from ddz.ai.players import choose
from ddz.ai.puzzles import Ending, Puzzle
from ddz.ai.solver import Position, Solver
from ddz.ai.worlds import Worlds
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.hearsay import view_from_account
from ddz.referee.turn import Turn

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases/endgames.jsonl").read_text("utf-8").splitlines()]


def seen(case):
    ask = case["ask"]
    game = make_game(ask["game"])
    return game, view_from_account(game, ask["seat"], ask["hand"], ask["history"], ask.get("kitty", ""))


def written(game, rows):
    return {game.layout.write(int(game.catalogue.cards[row])) for row in rows}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ask"]["hand"])
def test_known_endgames(case):
    game, view = seen(case)
    found = written(game, certain_wins(game, view))
    assert found
    assert found <= set(case["want"]["move_in"])


def test_nothing_is_claimed_without_the_budget_to_prove_it():
    assert certain_wins(*seen(CASES[0]), budget=1) == []


def test_the_worlds_are_every_split_of_the_unseen_cards():
    game, view = seen(CASES[1])
    worlds = Worlds(game, view, 0)
    splits = {game.layout.pack(cards) for cards in combinations(worlds.unseen, view.seats[1].left)}
    assert sorted(world.hands[1] for world in worlds.every()) == sorted(splits)
    assert set(worlds.likely_worst()) <= set(worlds.every())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("doudizhu", {"bidding": "random", "loose_kickers": True}),
        ("paodekuai", {}),
        ("paodekuai", {"seats": 2, "must_beat": False}),
        ("anpu", {}),
        ("duel", {}),
    ],
)
def test_a_certain_win_wins_in_the_true_world(name, options):
    game, rng, confirmed = make_game(name, options), Random(4), 0
    for _ in range(4):
        deal = Deal(game, game.deal(rng))
        while deal.prompt:
            view, position = deal.view(deal.prompt.seat), Position.of(deal.tricks)
            assert position.sides in Worlds(game, view, Turn.seen_in(game, view).table).possible_sides
            for row in certain_wins(game, view, budget=2000):
                wins = Solver(game, view.seat, position.hands, Budget(20_000)).wins_after(position, row)
                assert wins is not False
                confirmed += bool(wins)
            deal.apply(view.seat, choose(view, "normal", 0))
    assert confirmed >= 4


def test_a_whole_hand_that_runs_out_is_seen_at_the_first_lead():
    game = make_game("doudizhu")
    view = view_from_account(game, 0, "3456789TJQKAAA2222BR", [], kitty="345")
    assert written(game, certain_wins(game, view))


def test_a_bomb_is_played_whole_where_that_risks_nothing():
    ending = Ending.of(Puzzle("doudizhu", ("3AAAA22", "45", "67"), 0))
    game = ending.game
    found = written(game, certain_wins(game, ending.view(0)))
    assert found
    assert all(play.count("A") == 0 or play == "AAAA" for play in found)
