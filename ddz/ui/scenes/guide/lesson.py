"""A lesson, which is a fixed deal and its steps, and its course through the referee. Nothing here draws.

A move is written as in the rules: a button's choice, the cards of a play, or `PASS`, which also declines.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ddz.games import usual_game
from ddz.referee.deal import Deal
from ddz.referee.game import Game
from ddz.referee.hearsay import Pile
from ddz.referee.record import Action, Setup
from ddz.rules.cards import Card, rank_of

LEARNER = 0
PASS = ""


class Part(Enum):
    HAND = auto()
    COUNTER = auto()
    STAKES = auto()
    KITTY = auto()
    HINT = auto()
    PLAY_TO_BEAT = auto()


#: What the teacher points at: a part of the table, a seat by its number, or cards of the learner's hand.
Target = Part | int | str


class Tell(NamedTuple):
    """Words to read, on the learner's turn or once the deal is over."""

    text: str
    points_at: tuple[Target, ...] = ()


class Ask(NamedTuple):
    """The learner makes `move`, whose cards or button are pointed at too. Then the next seats make their `replies`."""

    text: str
    move: str
    replies: tuple[str, ...] = ()
    points_at: tuple[Target, ...] = ()


class Lesson(NamedTuple):
    """The learner starts. The game is played as its first preset, as a newcomer's first real deal will be."""

    game: str
    hands: tuple[str, ...]
    steps: tuple[Tell | Ask, ...]


class Course:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.game = usual_game(lesson.game)
        self.deal = Deal(self.game, _setup(self.game, lesson.hands))
        self.steps_done = 0
        self._replies: list[str] = []

    @property
    def awaits_reply(self) -> bool:
        return bool(self._replies)

    @property
    def step(self) -> Tell | Ask | None:
        """What the learner is to read or do. None while the others reply, and after the last step."""
        steps = self.lesson.steps
        return None if self._replies or self.steps_done == len(steps) else steps[self.steps_done]

    def wanted(self, preferred: Iterable[Card] = ()) -> Action | None:
        """The move that the learner is asked for, with the `preferred` cards where suits leave a choice."""
        return self._action(self.step.move, preferred) if isinstance(self.step, Ask) else None

    def read_on(self) -> None:
        if isinstance(self.step, Tell):
            self.steps_done += 1

    def attempt(self, action: Action) -> bool:
        """Make the learner's move if it is the one asked for, and tell whether it was."""
        step, wanted = self.step, self.wanted(action.cards)
        if not isinstance(step, Ask) or wanted != Action(action.choice, action.cards):
            return False
        self.deal.apply(LEARNER, wanted)
        self.steps_done += 1
        self._replies = list(step.replies)
        return True

    def reply(self) -> None:
        """Make the next move of another seat."""
        self.deal.push(self._action(self._replies.pop(0)))

    def _action(self, move: str, preferred: Iterable[Card] = ()) -> Action:
        prompt, layout = self.deal.prompt, self.game.layout
        assert prompt is not None
        if prompt.kind == "button":
            return Action(move)
        hand = self.deal.table.hands[prompt.seat]
        cards = layout.find(move, dict.fromkeys((*preferred, *reversed(layout.sorted(hand)))))
        assert cards is not None, f"seat {prompt.seat} does not hold {move}"
        return Action(cards=layout.sorted(cards))


def _setup(game: Game, hands: tuple[str, ...]) -> Setup:
    pile = Pile(game)
    # Where a hand names only ranks, the suits are mixed, and ♠3 is the first three to be taken.
    pile.cards.sort(key=lambda card: (card + rank_of(card) + 1) % 4)
    dealt = [card for hand in hands for card in pile.take(hand, "a lesson's hand")]
    return game.setup_from(dealt + pile.cards, first=LEARNER)
