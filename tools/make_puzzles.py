"""Makes the endgame puzzles: deals small hands at random, and keeps those that the solver proves to be puzzles.

python tools/make_puzzles.py [GAME ...]
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

import msgspec

from ddz.ai.lookups import Budget, OutOfBudgetError
from ddz.ai.players import choose
from ddz.ai.puzzles import FOLDER, GRADES, Ending, Oracle, Puzzle
from ddz.ai.solver import Position, Solver
from ddz.ai.worlds import side_cards
from ddz.games import make_game
from ddz.referee.game import Game
from ddz.rules.cards import Cards, rank_of


class Recipe(NamedTuple):
    each_grade: int
    #: The sizes of the player's hand in an easy puzzle, and of the other hands.
    own: range
    others: range
    #: How many ranks the cards are drawn from. Fewer make more pairs and triples.
    ranks: range


RECIPES = {
    "doudizhu": Recipe(20, range(5, 8), range(3, 7), range(8, 14)),
    "paodekuai": Recipe(10, range(5, 8), range(3, 8), range(8, 13)),
    "anpu": Recipe(10, range(4, 7), range(2, 4), range(5, 9)),
    "duel": Recipe(10, range(5, 8), range(5, 10), range(7, 13)),
}
MORE_CARDS_EACH_GRADE = 2
FEWEST_FIRST_MOVES, MOST_WINNING_FIRST_MOVES = 5, 2
MOST_NUDGES = 10
#: The solver's nodes for finding a win, and for the whole best line. They keep the computer's answers prompt.
PROOF_NODES, LINE_NODES = 4_000, 40_000


def random_hands(game: Game, sizes: list[int], rank_count: int, rng: Random) -> list[Cards]:
    ranks = rng.sample(sorted({rank_of(card) for card in game.deck}), rank_count)
    needed = side_cards(game)
    pile = [card for card in game.deck if card not in needed]
    pile.sort(key=lambda card: (rank_of(card) not in ranks, rng.random()))
    cards = iter(rng.sample([*needed, *pile][: sum(sizes)], sum(sizes)))
    return [tuple(islice(cards, size)) for size in sizes]


def nudged(game: Game, hands: list[Cards], seat: int, up: bool, rng: Random) -> list[Cards]:
    """The hands with one of that seat's cards changed for a higher or a lower one that nobody holds."""
    order, spare = game.layout.order, sorted(set(game.deck).difference(*hands))
    swaps = [
        (old, new)
        for old in hands[seat]
        for new in spare
        if old not in side_cards(game) and (order(new) > order(old)) == up
    ]
    old, new = rng.choice(swaps or [(-1, -1)])
    return [tuple(new if card == old else card for card in hand) for hand in hands]


def find_puzzle(game: Game, hands: list[Cards], player: int, rng: Random) -> Puzzle | None:
    """Puzzles lie between the lost positions and the plainly won ones, so nudge the hands towards that edge."""
    for _ in range(MOST_NUDGES):
        ending = Ending(game, hands, player)
        start = ending.position
        solver = Solver(game, player, start.hands, Budget(PROOF_NODES))
        if len(ending.turn.legal_rows) < FEWEST_FIRST_MOVES or (won := solver.wins(start)) is None:
            return None
        if won:
            obvious = ending.turn.judge(choose(ending.view(player), "normal", 0))
            if not solver.wins_after(start, obvious):
                return proved(game, start, obvious)
        seat = rng.randrange(game.seats)
        hands = nudged(game, hands, seat, (start.sides[seat] == start.sides[player]) != won, rng)
    return None


def proved(game: Game, start: Position, obvious: int) -> Puzzle | None:
    """The puzzle, if few first plays win and the obvious row is not among them."""
    oracle = Oracle(game, start, Budget(LINE_NODES))
    try:
        winning = oracle.winning_rows(start)
        if obvious in winning or len(winning) > MOST_WINNING_FIRST_MOVES:
            return None
        difficulty = oracle.difficulty()
    except OutOfBudgetError:
        return None
    write = game.layout.write
    hands = tuple(map(write, start.hands))
    return Puzzle(game.name, hands, start.turn, write(int(game.catalogue.cards[obvious])), difficulty)


def make_puzzles(name: str) -> Iterator[Puzzle]:
    game, recipe, rng = make_game(name), RECIPES[name], Random(name)
    wanted = [recipe.each_grade] * len(GRADES)
    while any(wanted):
        # The seat that led the deal is the player in most puzzles.
        player = rng.choice([0, 0, *range(game.seats)])
        sizes = [rng.choice(recipe.others) for _ in range(game.seats)]
        sizes[player] = rng.choice(recipe.own) + MORE_CARDS_EACH_GRADE * rng.choices(range(len(GRADES)), wanted)[0]
        puzzle = find_puzzle(game, random_hands(game, sizes, rng.choice(recipe.ranks), rng), player, rng)
        if puzzle and wanted[puzzle.grade]:
            wanted[puzzle.grade] -= 1
            yield puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the endgame puzzles in assets/puzzles.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(RECIPES)}; all by default")
    names = parser.parse_args().games or list(RECIPES)
    if unknown := set(names) - set(RECIPES):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    for name in names:
        puzzles = sorted(make_puzzles(name), key=lambda puzzle: puzzle.difficulty)
        lines = (msgspec.json.format(msgspec.json.encode(puzzle), indent=0) + b"\n" for puzzle in puzzles)
        (FOLDER / f"{name}.jsonl").write_bytes(b"".join(lines))
        print(f"{name}: {len(puzzles)} puzzles, of {puzzles[0].difficulty} to {puzzles[-1].difficulty} bits")


if __name__ == "__main__":
    main()
