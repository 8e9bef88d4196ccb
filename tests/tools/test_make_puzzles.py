from random import Random

from ddz.ai.players import choose
from ddz.ai.puzzles import Ending, Puzzle, puzzles_of
from ddz.games import make_game
from tools.make_puzzles import find_puzzle, proved, random_hands


def test_a_stored_puzzle_is_proved_again_as_it_stands():
    puzzle = puzzles_of("duel")[0]
    ending = Ending.of(puzzle)
    obvious = ending.turn.readings(ending.game.layout.find(puzzle.obvious, ending.turn.hand))[0]
    assert proved(ending.game, ending.position, obvious) == puzzle


def test_a_position_that_the_obvious_play_wins_is_no_puzzle():
    ending = Ending.of(Puzzle("duel", ("3R", "45"), 0))
    assert proved(ending.game, ending.position, int(ending.turn.legal_rows[-1])) is None


def test_the_obvious_play_of_a_new_puzzle_is_normals():
    game, rng = make_game("duel"), Random(0)
    puzzle = next(filter(None, (find_puzzle(game, random_hands(game, [6, 5], 9, rng), 0, rng) for _ in range(500))))
    action = choose(Ending.of(puzzle).view(0), "normal", 0)
    assert game.layout.write(game.layout.pack(action.cards)) == puzzle.obvious
