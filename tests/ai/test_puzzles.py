from collections import Counter
from random import Random

import pytest

from ddz.ai.lookups import Budget, OutOfBudgetError
from ddz.ai.puzzles import GRADES, Ending, Oracle, Puzzle, puzzles_of
from ddz.games import GAMES
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal

PUZZLES = [puzzle for game in GAMES for puzzle in puzzles_of(game)]


def oracle_for(ending, nodes=40_000):
    return Oracle(ending.game, ending.position, Budget(nodes))


def written(ending, row):
    return ending.game.layout.write(int(ending.game.catalogue.cards[row]))


def play(ending, text):
    ending.apply(Action(cards=ending.game.layout.find(text, ending.turn.hand)))


def winners(ending):
    return ending.view(0).result.winners


def test_every_game_has_every_grade_in_order_and_no_puzzle_twice():
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) >= 100
    assert len(Counter((puzzle.game, puzzle.grade) for puzzle in PUZZLES)) == len(GAMES) * len(GRADES)
    for game in GAMES:
        difficulties = [puzzle.difficulty for puzzle in puzzles_of(game)]
        assert difficulties == sorted(difficulties)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_the_puzzle_is_won_by_few_plays_and_lost_by_the_obvious_one(puzzle):
    ending = Ending.of(puzzle)
    oracle = oracle_for(ending)
    winning = {written(ending, row) for row in oracle.winning_rows(ending.position)}
    assert 1 <= len(winning) <= 2
    assert puzzle.obvious in {written(ending, row) for row in ending.turn.legal_rows} - winning
    assert oracle.difficulty() == puzzle.difficulty
    while not ending.is_over:
        ending.apply(ending.turn.action(oracle.move(ending.position)))
    assert puzzle.player in winners(ending)


@pytest.mark.parametrize("puzzle", PUZZLES[::6], ids=lambda puzzle: puzzle.id)
def test_the_defence_never_lets_the_obvious_play_off(puzzle):
    ending, rng = Ending.of(puzzle), Random(0)
    oracle = oracle_for(ending, 10**6)
    play(ending, puzzle.obvious)
    while not ending.is_over:
        position, turn = ending.position, ending.turn
        row = rng.choice(turn.legal_rows.tolist()) if position.turn == puzzle.player else oracle.move(position)
        ending.apply(turn.action(row))
    assert puzzle.player not in winners(ending)


def test_a_lost_defence_leaves_the_player_a_way_to_go_wrong():
    # After the 4 one move in three wins, after the queen one in two, and after a pass both.
    ending = Ending.of(Puzzle("duel", ("35A", "4Q"), 0))
    oracle = oracle_for(ending)
    play(ending, "3")
    assert all(oracle.verdicts(ending.position).values())
    assert written(ending, oracle.move(ending.position)) == "4"


def test_an_answer_is_the_same_when_it_is_worked_out_in_slices():
    ending, budget = Ending.of(puzzles_of("doudizhu")[-1]), Budget(0)
    oracle, answer, slices = Oracle(ending.game, ending.position, budget), None, 0
    while answer is None:
        budget.left, slices = 300, slices + 1
        try:
            answer = oracle.winning_rows(ending.position)
        except OutOfBudgetError:
            continue
    assert slices > 1
    assert answer == oracle_for(ending).winning_rows(ending.position)


def test_the_games_restrictions_hold_and_a_refusal_changes_nothing():
    ending = Ending.of(Puzzle("paodekuai", ("39", "5", "77"), 0))
    before = ending.view(0)
    with pytest.raises(Refusal) as refused:
        play(ending, "3")
    assert refused.value.code == "not_highest"
    assert ending.view(0) == before
