"""Forced run-outs: hands that can be played to the end with nobody able to answer any play but the last."""

from collections.abc import Sequence

import numpy as np

from ddz.ai.knowledge import Knowledge, Other
from ddz.referee.tricks import Turns
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD, PASS
from ddz.rules.layout import Bools, Hands, Ints, Layout

#: How many plays the search may try to find a run-out, and before it stops listing other ways to start one.
_TO_FIND, _TO_LIST = 1000, 200


def beatable(knowledge: Knowledge, rows: Ints, others: Sequence[Other]) -> Bools:
    """Whether some hand that one of these seats could hold answers each row."""
    bodies = knowledge.game.catalogue.body[rows]
    answered = np.zeros(len(knowledge.game.catalogue.bodies), np.bool_)
    for other in others:
        answered[list(filter(other.threats.beat, set(bodies.tolist())))] = True
    return answered[bodies]


class _Cover:
    """Divides cards into safe plays and at most one other, by covering the lowest card first."""

    def __init__(self, layout: Layout, safe: Hands, lasts: Hands) -> None:
        self._layout = layout
        self._plays = np.concatenate([safe, lasts])
        self._masks, self._safe = layout.mask(self._plays), len(safe)
        self.tries = 0
        self._searched: dict[tuple[int, bool], tuple[int, ...] | None] = {}

    def of(self, cards: int, last_is_free: bool = True) -> tuple[int, ...] | None:
        """The safe plays of one such division, or None."""
        if not cards:
            return ()
        key = (cards, last_is_free)
        self.tries += 1
        if key not in self._searched:
            self._searched[key] = self._search(cards, last_is_free)
        return self._searched[key]

    def _search(self, cards: int, last_is_free: bool) -> tuple[int, ...] | None:
        held = self._layout.mask(cards)
        lowest = held & -held
        masks = self._masks if last_is_free else self._masks[: self._safe]
        for index in (masks & (~held | lowest) == lowest).nonzero()[0].tolist():
            if self.tries > _TO_FIND:
                break
            play, is_safe = int(self._plays[index]), index < self._safe
            if (rest := self.of(cards - play, last_is_free and is_safe)) is not None:
                return (play, *rest) if is_safe else rest
        return None


def _cover(knowledge: Knowledge) -> _Cover | None:
    """A search over the plays that the hand could lead, unless it is plain that none would succeed."""
    game, hand = knowledge.game, knowledge.hand
    catalogue, layout = game.catalogue, game.layout
    # A rule may forbid a play unless it is the last, such as a triple short of kickers.
    narrowing = [moves.rows for _, moves in game.narrowing(Turns(*np.array([[hand], [LEAD], [SEVERAL]])))]
    lasts, leads = catalogue.cards[narrowing[0]], narrowing[-1]
    safe = catalogue.cards[leads[~beatable(knowledge, leads, knowledge.others)]]
    # The cards that no safe play takes must all go in the last one.
    taken = layout.counts(np.bitwise_or.reduce(safe)) > 0
    lasts = lasts[layout.fits(layout.from_counts(layout.counts(hand) * ~taken), lasts) == 1]
    return _Cover(layout, safe, lasts) if len(lasts) else None


def starts_of_run_outs(knowledge: Knowledge, rows: Ints) -> Ints:
    """Those of the legal rows that start a forced run-out."""
    catalogue, hand = knowledge.game.catalogue, knowledge.hand
    safe: Ints = rows[(rows != PASS) & ~beatable(knowledge, rows, knowledge.others)]
    if not len(safe) or (cover := _cover(knowledge)) is None or (found := cover.of(hand)) is None:
        return safe[:0]
    candidates = catalogue.cards[safe]
    starts = set(found).intersection(candidates.tolist())
    # Bombs are tried first: of two certain wins, theirs may score more.
    for cards in candidates[np.argsort(-catalogue.tier[catalogue.body[safe]], kind="stable")].tolist():
        if cover.tries > (_TO_LIST if starts else _TO_FIND):
            break
        if cover.of(hand - cards) is not None:
            starts.add(cards)
    return safe[[cards in starts for cards in candidates.tolist()]]
