"""Forced run-outs: hands that can be played to the end with nobody able to answer any play but the last."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ddz.ai.knowledge import Knowledge, Other
from ddz.referee.tricks import Turns
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD, PASS, FitIndex
from ddz.rules.layout import Bools, Hands, Ints, Layout


def unbeatable(knowledge: Knowledge, bodies: Ints, others: Iterable[Other]) -> Bools:
    """Whether each body is safe from every hand that these seats could hold, bombs included."""
    catalogue, traits = knowledge.game.catalogue, knowledge.traits
    distinct, places = np.unique(bodies, return_inverse=True)
    safe = np.ones(len(distinct), np.bool_)
    for other in others:
        pool = np.array([other.pool])
        families = FitIndex.members(catalogue.cores.held(pool))[1]
        families = families[(traits.least_size[families] <= other.left) & (families != PASS)]
        threats = catalogue.beats[distinct][:, catalogue.family_body[families]]
        # Kickers are many, so a family is opened only while it threatens something, the widest threat first.
        while (reach := threats[safe].sum(axis=0)).any():
            widest = reach.argmax()
            rows = traits.rows_of(families[widest])
            if (catalogue.layout.fits(catalogue.cards[rows], pool) & (catalogue.size[rows] <= other.left)).any():
                safe &= ~threats[:, widest]
            threats[:, widest] = False
        if not safe.any():
            break
    return safe[places]


class _Cover:
    """Tells whether cards divide into safe plays and at most one other, by covering the lowest card first."""

    def __init__(self, layout: Layout, safe: Hands, lasts: Hands) -> None:
        self._layout = layout
        self._known: dict[tuple[int, bool], bool] = {}
        self._by_lowest: defaultdict[tuple[int, bool], list[tuple[int, int]]] = defaultdict(list)
        for plays, is_last in ((safe, False), (np.setdiff1d(lasts, safe), True)):
            for cards, mask in dict(zip(plays.tolist(), layout.mask(plays).tolist(), strict=True)).items():
                self._by_lowest[mask & -mask, is_last].append((cards, mask))

    def divides(self, cards: int, last_is_free: bool = True) -> bool:
        if not cards:
            return True
        if (key := (cards, last_is_free)) not in self._known:
            held = self._layout.mask(cards)
            self._known[key] = any(
                self.divides(cards - play, last_is_free and not is_last)
                for is_last in (False, True)[: 1 + last_is_free]
                for play, mask in self._by_lowest[held & -held, is_last]
                if mask & held == mask
            )
        return self._known[key]


def runs_out(knowledge: Knowledge, rows: Ints) -> Bools:
    """Whether each legal row starts a forced run-out."""
    game, hand = knowledge.game, knowledge.hand
    catalogue, layout = game.catalogue, game.layout
    starts = (rows != PASS) & unbeatable(knowledge, catalogue.body[rows], knowledge.others)
    if not starts.any():
        return starts

    # A rule may forbid a play that is not the last, such as a triple short of kickers.
    narrowing = [moves.rows for _, moves in game.narrowing(Turns(*np.array([[hand], [LEAD], [SEVERAL]])))]
    lasts, leads = catalogue.cards[narrowing[0]], narrowing[-1]
    safe = catalogue.cards[leads[unbeatable(knowledge, catalogue.body[leads], knowledge.others)]]
    # The cards that no safe play takes must all go in the last one.
    stranded = layout.counts(hand) * ~layout.counts(safe).any(axis=0)
    lasts = lasts[layout.fits(layout.from_counts(stranded), lasts) == 1]
    if not len(lasts) or not (cover := _Cover(layout, safe, lasts)).divides(hand):
        return np.zeros_like(starts)
    starts[starts] = [cover.divides(hand - cards) for cards in catalogue.cards[rows[starts]].tolist()]
    return starts
