"""How few plays empty a hand: the measure of a good hand, and of a good play.

Runs are peeled off level by level across a batch, and what remains is counted by a closed form over its singles,
pairs, triples and fours. The count guides the computer players and never decides what is legal, so it trades a little
exactness for speed: only promising sets of runs are followed, and a plane's kickers need not match one another.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddz.rules.catalogue import Catalogue, FitIndex, Moves, ranges
from ddz.rules.layout import EACH_RANK, Hands, Ints, holding
from ddz.rules.shapes import JOKERS

_SETS_FOLLOWED = 32
_DEEPEST = 5


class Carrying(NamedTuple):
    """What a triple takes along in one game."""

    #: So many cards of any ranks.
    cards: int = 0
    #: Whether a pair may go in place of one card.
    or_pair: bool = False


class Split(NamedTuple):
    plays: Ints
    #: The fewest plays, in any split, that the unseen cards can answer without a bomb.
    beatable: Ints


class _Peeled(NamedTuple):
    """Sets of runs taken out of a batch of hands."""

    owners: Ints
    cards: Hands
    last_run: Ints
    runs: Ints
    beatable: Ints
    triples: Ints

    def where(self, keep: Ints) -> "_Peeled":
        return _Peeled(*(column[keep] for column in self))


def best_of_each(owners: Ints, costs: Ints, limit: int) -> Ints:
    """The indices of each owner's `limit` cheapest entries, ascending. The owners must ascend."""
    order = np.lexsort((costs, owners))
    return np.sort(order[np.arange(len(owners)) - owners.searchsorted(owners) < limit])


def _count(marks: Hands) -> NDArray[np.int8]:
    return np.bitwise_count(marks).view(np.int8)


class Splitter:
    def __init__(self, catalogue: Catalogue, run_kinds: tuple[str, ...], carrying: Carrying) -> None:
        self._catalogue, self._layout, self._carrying = catalogue, catalogue.layout, carrying
        # Where suits rank, a run is a whole play. Elsewhere it is a family's core, and kickers are counted later.
        if self._layout.suits_rank:
            rows = catalogue.rows_of_kind(*run_kinds)
            self._runs, self._run_body = catalogue.cards[rows], catalogue.body[rows]
            self._run_number = np.where(rows, rows.cumsum() - 1, -1)
        else:
            families = np.array([catalogue.bodies[body].kind in run_kinds for body in catalogue.family_body])
            self._runs, self._run_body = catalogue.family_core[families], catalogue.family_body[families]
            self._index = FitIndex(self._layout, self._runs)
        self._run_triples = _count(holding(self._layout.by_rank(self._runs))[2]).astype(np.int64)
        self._has_rocket = "rocket" in catalogue.kinds
        self._has_triples = any(kind.startswith("triple") for kind in catalogue.kinds)
        self._has_bombs = "bomb" in catalogue.kinds

    def after(self, hands: Hands, moves: Moves, unseen: Hands) -> Split:
        """The split of what each move leaves in its owner's hand. The pass leaves the whole hand."""
        peeled = self._peel(hands, unseen)
        per_hand = np.bincount(peeled.owners, minlength=len(hands))
        counts = per_hand[moves.owners]
        move = np.arange(len(moves.rows)).repeat(counts)
        which = ranges((per_hand.cumsum() - per_hand)[moves.owners], counts)
        left = (hands[moves.owners] - self._catalogue.cards[moves.rows])[move]
        taken = peeled.cards[which]
        fit = self._layout.fits(taken, left).nonzero()[0]
        move, which, rest = move[fit], which[fit], self._layout.by_rank(left[fit] - taken[fit])

        triples, owners = peeled.triples[which], peeled.owners[which]
        singles, pairs, threes, fours = holding(rest)
        low_singles, low_pairs, low_threes = (low[owners] for low in self._beatable_ranks(unseen))
        carriers = triples + _count(threes)
        plays = peeled.runs[which] + self._plays(singles, pairs, threes, fours, carriers)
        beatable = peeled.beatable[which] + self._plays(
            singles & low_singles, pairs & low_pairs, threes & low_threes, fours * (not self._has_bombs), carriers
        )
        # Every move has at least the empty set of runs.
        firsts = move.searchsorted(np.arange(len(moves.rows)))
        return Split(np.minimum.reduceat(plays, firsts), np.minimum.reduceat(beatable, firsts))

    def of(self, hands: Hands, unseen: Hands) -> Split:
        """The split of each whole hand."""
        return self.after(hands, Moves(np.arange(len(hands)), np.zeros(len(hands), np.int64)), unseen)

    def _beatable_ranks(self, unseen: Hands) -> list[Hands]:
        """For singles, pairs and triples: the ranks below the highest such set that is unseen."""
        singles, pairs, threes, fours = holding(self._layout.by_rank(unseen))
        marks = np.stack([singles | pairs | threes | fours, pairs | threes | fours, threes | fours])
        for shift in (4, 8, 16, 32):
            marks |= marks >> shift
        return list(marks >> 4 & EACH_RANK)

    def _plays(self, singles: Hands, pairs: Hands, threes: Hands, fours: Hands, carriers: Ints) -> Ints:
        """The plays needed for these sets, when `carriers` triples take kickers along."""
        ones, twos = _count(singles).astype(np.int64), _count(pairs)
        plays: Ints = ones + twos + _count(threes) * (2 - self._has_triples) + _count(fours) * (2 - self._has_bombs)
        if self._has_rocket:
            rockets = singles & JOKERS == JOKERS
            plays -= rockets
            ones -= 2 * rockets
        room = carriers * self._carrying.cards
        carried = np.minimum(ones, room)
        return plays - carried - np.minimum(twos, (room - carried) // (1 if self._carrying.or_pair else 2))

    def _runs_held(self, hands: Hands) -> tuple[Ints, Ints]:
        if not self._layout.suits_rank:
            return FitIndex.members(self._index.held(hands))
        owners, rows = self._catalogue.legal(hands, np.zeros(len(hands), np.int64))
        runs = self._run_number[rows]
        return owners[runs >= 0], runs[runs >= 0]

    def _cost(self, hands: Hands, peeled: _Peeled) -> Ints:
        singles, pairs, threes, fours = holding(self._layout.by_rank(hands[peeled.owners] - peeled.cards))
        return peeled.runs + self._plays(singles, pairs, threes, fours, peeled.triples + _count(threes))

    def _peel(self, hands: Hands, unseen: Hands) -> _Peeled:
        """The sets of runs worth taking out of each hand, the empty set included, by owner."""
        nothing = np.zeros(len(hands), np.int64)
        levels = [_Peeled(np.arange(len(hands)), nothing, nothing, nothing, nothing, nothing)]
        owners, runs = self._runs_held(hands)
        if not len(owners):
            return levels[0]
        threats = self._catalogue.threats(self._catalogue.cores.held(unseen)[owners], self._run_body[runs])
        position = np.arange(len(owners))
        first = _Peeled(
            owners, self._runs[runs], position, np.ones_like(runs), np.minimum(threats, 1), self._run_triples[runs]
        )
        ends = owners.searchsorted(np.arange(len(hands)), "right")
        level, limit = first, 2 * _SETS_FOLLOWED
        while len(level.owners) and len(levels) <= _DEEPEST:
            if len(level.owners) > limit and np.bincount(level.owners).max() > limit:
                level = level.where(best_of_each(level.owners, self._cost(hands, level), limit))
            levels.append(level)
            # Runs join in ascending order, so each set is made once.
            counts = ends[level.owners] - level.last_run
            parent, added = np.arange(len(counts)).repeat(counts), ranges(level.last_run, counts)
            fit = self._layout.fits(first.cards[added], (hands[level.owners] - level.cards)[parent]).nonzero()[0]
            old, new = level.where(parent[fit]), first.where(added[fit])
            level = _Peeled(
                old.owners,
                old.cards + new.cards,
                new.last_run,
                old.runs + 1,
                old.beatable + new.beatable,
                old.triples + new.triples,
            )
            limit = _SETS_FOLLOWED
        joined = _Peeled(*map(np.concatenate, zip(*levels, strict=True)))
        return joined.where(joined.owners.argsort(kind="stable"))
