"""The computer players and the hint button. Both work from one seat's view and nothing else.

>>> choose(view, "normal", seed)   # an answer to any prompt; the same seed gives the same one
>>> hints(view)                    # what the hint button offers, press by press
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ddz.ai import anpu, doudizhu, normal
from ddz.ai.knowledge import Knowledge
from ddz.ai.learned import doudizhu as learned_doudizhu
from ddz.ai.learned import levels as learned
from ddz.ai.sensible import sensible_rows
from ddz.games import make_game
from ddz.games.anpu.tribute import TRIBUTE
from ddz.games.doudizhu.stages import BIDDING, DOUBLING
from ddz.referee.game import Game
from ddz.referee.options import plain
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.turn import Turn
from ddz.referee.view import Prompt, View
from ddz.rules.catalogue import PASS, Catalogue
from ddz.rules.layout import Ints
from ddz.words import N_

#: The strongest level that is fast enough for the hint button, and a uniform choice among the legal actions.
HINT, RANDOM = "hint", "random"

#: The merit of each of some legal rows. The highest is played.
Rate: TypeAlias = Callable[[Knowledge, Ints, Random], NDArray[np.floating]]
Answer: TypeAlias = Callable[[Game, View], Action]

_RULES_OF_THUMB: dict[str, Answer] = {BIDDING: doudizhu.answer, DOUBLING: doudizhu.answer, TRIBUTE: anpu.choose_tribute}
_LEARNED_ANSWERS = _RULES_OF_THUMB | {BIDDING: learned_doudizhu.answer, DOUBLING: learned_doudizhu.answer}


@dataclass(frozen=True)
class Level:
    label: str
    rate: Rate
    #: Whether it remembers the cards that have been played.
    memory: bool = True
    #: The chance that it takes its second or third best play.
    slips: float = 0.0
    #: How it answers in each stage before the first lead.
    answers: Mapping[str, Answer] = field(default_factory=_RULES_OF_THUMB.copy)
    #: Whether it looks for a certain win before all else.
    solves: bool = False
    #: Whether it thinks for too long to run anywhere but in a worker.
    slow: bool = False

    def answer(self, game: Game, view: View, prompt: Prompt) -> Action:
        """Answer a button or pick prompt. A stage with no rule of its own, such as showing the hand, is declined."""
        rule = self.answers.get(prompt.stage)
        return rule(game, view) if rule else Action(cards=prompt.cards[: prompt.count])

    def shortlist(self, knowledge: Knowledge) -> tuple[Ints, Rate]:
        """The rows that it chooses among, and how. A certain win needs no search, and excuses a seeming blunder."""
        rows = sensible_rows(knowledge)
        if self.solves and len(winning := learned.winning_rows(knowledge)):
            both = np.intersect1d(rows, winning)
            return both if len(both) else winning, learned.expert
        return rows, self.rate


#: Weakest first.
_LEVELS = {
    "easy": Level(N_("Easy"), normal.rate, memory=False, slips=0.35),
    "normal": Level(N_("Normal"), normal.rate),
    "expert": Level(N_("Expert"), learned.expert, answers=_LEARNED_ANSWERS),
    "master": Level(N_("Master"), learned.master, answers=_LEARNED_ANSWERS, solves=True, slow=True),
}
LEVELS = {name: level.label for name, level in _LEVELS.items()}
#: All that `choose` takes, the strongest last.
LEVEL_NAMES = (RANDOM, HINT, *LEVELS)


def read_level(text: str, choices: Collection[str] = LEVEL_NAMES) -> str:
    """The level as someone typed it. Raises Refusal unless it is one of the choices."""
    if (name := plain(text)) not in choices:
        reason = N_("There is no level '{name}'. Choose from: {choices}")
        raise Refusal("bad_level", reason, name=name[:40], choices=", ".join(choices))
    return name


def _level(name: str) -> Level:
    if name == HINT:
        return [level for level in _LEVELS.values() if not level.slow][-1]
    return _LEVELS[read_level(name)]


def is_slow(level: str) -> bool:
    return level in _LEVELS and _LEVELS[level].slow


def choose(view: View, level: str, seed: int) -> Action:
    """The level's answer to the view's prompt."""
    assert view.prompt is not None, "only the seat on turn has a choice"
    game, rng = make_game(view.game, view.options), Random(seed)
    if level == RANDOM:
        return _any_action(game, view, view.prompt, rng)
    player = _level(level)
    if view.prompt.kind != "play":
        return player.answer(game, view, view.prompt)

    knowledge = Knowledge(game, view, player.memory)
    rows, rate = player.shortlist(knowledge)
    if len(rows) > 1:
        rows = rows[np.argsort(-rate(knowledge, rows, rng), kind="stable")]
        if rng.random() < player.slips and (runners_up := _runners_up(game.catalogue, rows)):
            return knowledge.turn.action(rng.choice(runners_up))
    return knowledge.turn.action(int(rows[0]))


def hints(view: View, level: str = HINT) -> Iterator[Action]:
    """The best play, then one play for each other body from low to high, with its best kickers and bombs last.

    The pass is offered only when no play is legal. The first press waits for the best play alone.
    """
    game, player = make_game(view.game, view.options), _level(level)
    knowledge, catalogue = Knowledge(game, view, player.memory), game.catalogue
    plays = knowledge.rows[knowledge.rows != PASS]
    if len(plays) < 2:
        yield knowledge.turn.action(int(knowledge.rows[-1]))
        return
    shortlist, rate = player.shortlist(knowledge)
    listed = shortlist[shortlist != PASS] if shortlist.any() else plays
    best = listed[rate(knowledge, listed, Random(0)).argmax() if len(listed) > 1 else 0]
    yield knowledge.turn.action(int(best))

    others = plays[catalogue.body[plays] != catalogue.body[best]]
    if len(others) > 1:
        others = others[np.lexsort((-rate(knowledge, others, Random(0)), ~np.isin(others, listed)))]
    offers = _best_of_each_body(catalogue, others)
    bodies = catalogue.body[offers]
    yield from map(knowledge.turn.action, offers[np.lexsort((bodies, catalogue.tier[bodies]))].tolist())


def _best_of_each_body(catalogue: Catalogue, ranked: Ints) -> Ints:
    """The first of the ranked rows of each body, still in their order."""
    return ranked[np.sort(np.unique(catalogue.body[ranked], return_index=True)[1])]


def _runners_up(catalogue: Catalogue, ranked: Ints) -> list[int]:
    """The second and third choices. Nobody passes or bombs by a slip."""
    rows = _best_of_each_body(catalogue, ranked)[1:3].tolist()
    return [row for row in rows if row and not catalogue.body_of(row).tier]


def _any_action(game: Game, view: View, prompt: Prompt, rng: Random) -> Action:
    if prompt.kind == "button":
        return Action(rng.choice(prompt.buttons).choice)
    if prompt.kind == "pick":
        return Action(cards=game.layout.sorted(rng.sample(prompt.cards, prompt.count)))
    turn = Turn.seen_in(game, view)
    return turn.action(rng.choice(turn.legal_rows.tolist()))
