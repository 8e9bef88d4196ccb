"""Endgame puzzles (残局): every hand lies open, the player leads, and the computer plays the other seats perfectly."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import log2
from random import Random

import msgspec
import numpy as np
from msgspec.structs import replace

from ddz.ai.lookups import Budget, OutOfBudgetError
from ddz.ai.solver import Position, Solver
from ddz.games import make_game
from ddz.paths import ASSETS
from ddz.referee.game import Game
from ddz.referee.hearsay import Pile
from ddz.referee.record import Action, Setup
from ddz.referee.sight import build_view
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.turn import Turn, play_event
from ddz.referee.view import OVER, PLAYING, Prompt, View
from ddz.rules.cards import Cards
from ddz.rules.catalogue import LEAD, PASS
from ddz.words import N_

FOLDER = ASSETS / "puzzles"
GRADES = (N_("Easy"), N_("Medium"), N_("Hard"))
#: The difficulty at which each grade after the first begins.
GRADE_STEPS = (5, 8)
#: What listing a position's moves costs, in the solver's nodes.
_LISTING_NODES = 40


class Puzzle(msgspec.Struct, frozen=True):
    """A position under the game's default options. Seat 0 led the deal, so in Dou Dizhu it is the landlord."""

    game: str
    #: In the rules' notation.
    hands: tuple[str, ...]
    player: int
    #: The natural first play, which loses.
    obvious: str = ""
    #: As `Oracle.difficulty` measures it.
    difficulty: float = 0

    @property
    def id(self) -> str:
        """Progress is kept under this, so it outlives any renumbering."""
        return f"{self.game}:{self.player}:{'/'.join(self.hands)}"

    @property
    def grade(self) -> int:
        return bisect(GRADE_STEPS, self.difficulty)


@cache
def puzzles_of(game: str) -> tuple[Puzzle, ...]:
    """From easy to hard."""
    return tuple(msgspec.json.Decoder(Puzzle).decode_lines((FOLDER / f"{game}.jsonl").read_bytes()))


class Ending:
    """The referee of a deal that is taken up at a lead, with all hands face up."""

    def __init__(self, game: Game, hands: Sequence[Cards], leader: int) -> None:
        self.game = game
        self.actions: list[Action] = []
        seats = set(range(game.seats))
        self._table = Table(Setup(tuple(hands)), [set(hand) for hand in hands], leader=0, shown=seats)
        packed = np.array([[game.layout.pack(hand) for hand in hands]])
        self._tricks = Tricks.start(game.catalogue, packed, game.sides(packed, np.array([0])), np.array([leader]))
        # The deal is well under way, so there is no spring and nobody is shut out.
        self._tricks.plays += 2

    @classmethod
    def of(cls, puzzle: Puzzle, actions: Sequence[Action] = ()) -> "Ending":
        game = make_game(puzzle.game)
        pile = Pile(game)
        # Where the notation names no suits, they are mixed, and the same every time.
        Random(puzzle.id).shuffle(pile.cards)
        ending = cls(game, [pile.take(hand, "hand") for hand in puzzle.hands], puzzle.player)
        for action in actions:
            ending.apply(action)
        return ending

    @property
    def is_over(self) -> bool:
        return bool(self.game.is_over(self._tricks)[0])

    @property
    def position(self) -> Position:
        return Position.of(self._tricks)

    @property
    def turn(self) -> Turn:
        """That of whichever seat is to move."""
        _, tables, next_left = self._tricks.turns()
        hand = self.game.layout.sorted(self._table.hands[self.position.turn])
        return Turn(self.game, hand, int(tables[0]), int(next_left[0]))

    def apply(self, action: Action) -> None:
        """Make the move of the seat on turn. Raises Refusal, and changes nothing, unless it is legal."""
        row = self.turn.judge(action)
        event = play_event(self.game, self.position.turn, row, action.cards, leads=self._table.to_beat is None)
        self._tricks.apply(self.game.catalogue, np.array([row]))
        self._table.note_play(event, self._tricks.table[0] == LEAD)
        self.actions.append(action)

    def view(self, seat: int) -> View:
        game, table = self.game, self._table
        result = game.settle(table, self._tricks) if self.is_over else None
        prompt = None if result else Prompt(self.position.turn, PLAYING, "play")
        view = build_view(game, table, seat, OVER if result else PLAYING, len(self.actions), prompt, result)
        seats = (replace(seen, role=game.role(table, other, in_full=True)) for other, seen in enumerate(view.seats))
        return replace(view, seats=tuple(seats))


class Oracle:
    """Perfect play for every seat of one puzzle, from `start`, where the player is on turn.

    A question raises OutOfBudgetError when `budget` runs out. Asked again with more, it goes on where it stopped, so
    a window can spread it over frames.
    """

    def __init__(self, game: Game, start: Position, budget: Budget) -> None:
        self._start, self._player, self._budget = start, start.turn, budget
        self._solver = Solver(game, start.turn, start.hands, budget)
        self._verdicts: dict[Position, dict[int, bool]] = {}
        self._chances: dict[Position, float] = {}

    def verdicts(self, position: Position) -> dict[int, bool]:
        """Whether the player wins after each legal row, with the most natural rows first."""
        if position not in self._verdicts:
            self._budget.spend(_LISTING_NODES)
            found = self._solver.verdicts(position)
            if None in found.values():
                raise OutOfBudgetError
            plays = self._solver.stocks[position.turn].plays
            rows = [*(play.row for play in plays), PASS]
            if position.table != LEAD and position.sides[position.holder] == position.sides[position.turn]:
                rows.insert(0, PASS)
            self._verdicts[position] = {row: bool(found[row]) for row in rows if row in found}
        return self._verdicts[position]

    def winning_rows(self, position: Position) -> list[int]:
        return [row for row, won in self.verdicts(position).items() if won]

    def move(self, position: Position) -> int:
        """The best row for the seat on turn. A lost defence leaves the player the most room to go wrong."""
        verdicts = self.verdicts(position)
        helps = self._helps(position)
        if good := [row for row, won in verdicts.items() if won == helps]:
            return good[0]
        return next(iter(verdicts)) if helps else min(verdicts, key=lambda row: self._chance_after(position, row))

    def difficulty(self) -> float:
        """Bits of luck: guessing at each turn of the best line stays on a winning move once in 2 ** this tries."""
        bits = 0.0
        position: Position | bool = self._start
        while isinstance(position, Position):
            if position.turn == self._player:
                bits -= log2(self._winning_share(position))
            position = self._solver.after(position, self.move(position))
        return round(bits, 1)

    def _helps(self, position: Position) -> bool:
        return position.sides[position.turn] == position.sides[self._player]

    def _winning_share(self, position: Position) -> float:
        return len(self.winning_rows(position)) / len(self.verdicts(position))

    def _chance_after(self, position: Position, row: int) -> float:
        """The share of winning moves at the player's next choice, in a position that it wins."""
        following = self._solver.after(position, row)
        if isinstance(following, bool) or not following.hands[self._player]:
            return 1
        if following not in self._chances:
            if following.turn == self._player and len(self.verdicts(following)) > 1:
                self._chances[following] = self._winning_share(following)
            else:
                self._chances[following] = self._chance_after(following, self.move(following))
        return self._chances[following]
