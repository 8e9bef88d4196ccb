from copy import deepcopy
from random import Random

import pytest

from ddz.ai.lookups import Budget
from ddz.ai.puzzles import Ending, Puzzle
from ddz.ai.solver import Position, Solver
from ddz.ai.worlds import side_cards
from ddz.games import make_game
from ddz.referee.deal import Deal
from ddz.referee.turn import Turn
from ddz.rules.cards import rank_of

GAMES = [
    ("doudizhu", {}),
    ("doudizhu", {"loose_kickers": True}),
    ("paodekuai", {}),
    ("paodekuai", {"must_beat": False, "last_card": "pays"}),
    ("paodekuai", {"seats": 2, "ace_bomb": True}),
    ("anpu", {}),
    ("anpu", {"style": "zhanjiang"}),
    ("duel", {"rocket": True}),
]


def after(ending, row):
    following = deepcopy(ending, {id(ending.game): ending.game} | {id(event): event for event in ending.view(0).log})
    following.apply(ending.turn.action(row))
    return following


def minimax(ending, seat, memo):
    """Plays every line through the referee, and reads the winners from its result."""
    if ending.is_over:
        return seat in ending.view(seat).result.winners
    position = ending.position
    if position not in memo:
        best = any if position.sides[position.turn] == position.sides[seat] else all
        memo[position] = best(minimax(after(ending, row), seat, memo) for row in ending.turn.legal_rows.tolist())
    return memo[position]


def small_ending(game, rng):
    """Few cards of few ranks, so that there are pairs, triples and bombs."""
    ranks = rng.sample(sorted({rank_of(card) for card in game.deck}), 4)
    pile = sorted(set(game.deck) - set(side_cards(game)), key=lambda card: (rank_of(card) not in ranks, rng.random()))
    cards = rng.sample([*side_cards(game), *pile][: 11 - game.seats], 11 - game.seats)
    cuts = [0, *sorted(rng.sample(range(1, len(cards)), game.seats - 1)), None]
    hands = [tuple(cards[cuts[seat] : cuts[seat + 1]]) for seat in range(game.seats)]
    return Ending(game, hands, rng.randrange(game.seats))


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_every_verdict_along_random_lines_is_the_referees(name, options):
    game, rng, seen = make_game(name, options), Random(1), set()
    for _ in range(8):
        ending, seat, memo = small_ending(game, rng), rng.randrange(game.seats), {}
        solver = Solver(game, seat, ending.position.hands, Budget(10**6))
        while not ending.is_over:
            position = ending.position
            expected = {row: minimax(after(ending, row), seat, memo) for row in ending.turn.legal_rows.tolist()}
            assert solver.verdicts(position) == expected
            assert solver.wins(position) == minimax(ending, seat, memo)
            seen.update(expected.values())
            row = rng.choice(list(expected))
            ending = after(ending, row)
            if isinstance(following := solver.after(position, row), Position):
                assert following._replace(holder=0) == ending.position._replace(holder=0)
            else:
                assert following == minimax(ending, seat, memo)
    assert seen == {True, False}


@pytest.mark.parametrize("name", ["doudizhu", "paodekuai", "anpu", "duel"])
def test_a_side_that_is_told_it_wins_does_win_a_real_deal(name):
    game, rng = make_game(name, {"bidding": "random"} if name == "doudizhu" else {}), Random(2)
    proofs = 0
    for _ in range(6):
        deal, solver = Deal(game, game.deal(rng)), None
        while deal.prompt:
            position, turn = Position.of(deal.tricks), Turn.seen_in(game, deal.view(deal.prompt.seat))
            rows = turn.legal_rows.tolist()
            if solver is None and deal.tricks.left.sum() <= 14:
                trial = Solver(game, position.turn, position.hands, Budget(10**6))
                solver = trial if trial.wins(position) else None
            if solver and position.sides[position.turn] == position.sides[solver.seat]:
                rows = [row for row, won in solver.verdicts(position).items() if won]
            deal.apply(position.turn, turn.action(rng.choice(rows)))
        if solver:
            proofs += 1
            assert solver.seat in deal.result.winners
    assert proofs


def test_an_empty_budget_says_unknown_and_more_goes_on_from_there():
    ending = Ending.of(Puzzle("duel", ("33557799JJK", "4466TTQQA"), 0))
    position, whole, budget = ending.position, Budget(10**6), Budget(0)
    expected = Solver(ending.game, 0, position.hands, whole).wins(position)
    solver, slices = Solver(ending.game, 0, position.hands, budget), 0
    while (won := solver.wins(position)) is None:
        budget.left, slices = 200, slices + 1
    assert won == expected
    assert 1 < slices <= 2 * (10**6 - whole.left) / 200
