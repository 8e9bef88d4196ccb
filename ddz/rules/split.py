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
#: A batch may make half a million pairs of a hand and a part. Listing them all at once would take 20 MB.
_PAIRS_AT_ONCE = 40_000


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
    """Sets of runs taken out of a batch of hands: the rows of one array, so that sets are picked and joined at once."""

    owners: Ints
    last_run: Ints
    # These add up over a set's runs.
    cards: Hands
    runs: Ints
    beatable: Ints
    triples: Ints


_ADDED = slice(_Peeled._fields.index("cards"), None)


def best_of_each(owners: Ints, costs: Ints, limit: int) -> Ints:
    """The indices of each owner's `limit` cheapest entries, ascending. The owners must ascend."""
    # NumPy sorts narrow keys by counting, several times as fast.
    order = np.lexsort((costs.astype(np.int16), owners))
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
        self._shortest_run = int(self._layout.sizes(self._runs).min())
        self._has_rocket = "rocket" in catalogue.kinds
        self._has_bombs = "bomb" in catalogue.kinds
        has_triples = any(kind.startswith("triple") for kind in catalogue.kinds)
        self._plays_a_set = np.array([1, 1, 2 - has_triples, 2 - self._has_bombs], np.int8)[:, None]

    def after(self, hands: Hands, moves: Moves, unseen: Hands) -> Split:
        """The split of what each move leaves in its owner's hand. The pass leaves the whole hand."""
        peeled = _Peeled(*self._peel(hands, unseen))
        left = hands[moves.owners] - self._catalogue.cards[moves.rows]
        bounds = peeled.owners.searchsorted(np.arange(len(hands) + 1))
        move, which = self._within(left, peeled.cards, bounds[moves.owners], bounds[1:][moves.owners], len(hands))

        held = np.array(holding(self._layout.by_rank(left[move] - peeled.cards[which])))
        low = held & self._beatable_ranks(unseen).take(peeled.owners[which], axis=1)
        carriers = peeled.triples[which] + _count(held[2])
        plays = peeled.runs[which] + self._plays(held, carriers)
        beatable = peeled.beatable[which] + self._plays(low, carriers)
        # Every move has at least the empty set of runs.
        firsts = move.searchsorted(np.arange(len(moves.rows)))
        return Split(np.minimum.reduceat(plays, firsts), np.minimum.reduceat(beatable, firsts))

    def of(self, hands: Hands, unseen: Hands) -> Split:
        """The split of each whole hand."""
        return self.after(hands, Moves(np.arange(len(hands)), np.zeros(len(hands), np.int64)), unseen)

    def _within(self, rests: Hands, parts: Hands, starts: Ints, ends: Ints, hands: int) -> tuple[Ints, Ints]:
        """The indices of each rest, ascending, and of each part from its start to its end that it holds."""
        if hands == 1:
            # A hint's hand may make 100,000 such pairs, and a table of them all is far quicker than a list.
            lacking, needed = ~self._layout.mask(rests), self._layout.mask(parts)
            found = (lacking[:, None] & needed == 0).ravel().nonzero()[0]
            rest = found // len(parts)
            part = found - rest * len(parts)
            fit = part >= starts[rest]
        elif (counts := ends - starts).sum() > _PAIRS_AT_ONCE and (half := len(rests) // 2):
            rest, part = self._within(rests[:half], parts, starts[:half], ends[:half], hands)
            later_rest, later_part = self._within(rests[half:], parts, starts[half:], ends[half:], hands)
            return np.concatenate([rest, later_rest + half]), np.concatenate([part, later_part])
        else:
            rest, part = np.arange(len(rests)).repeat(counts), ranges(starts, counts)
            fit = self._layout.fits(parts[part], rests[rest]).nonzero()[0]
        return rest[fit], part[fit]

    def _beatable_ranks(self, unseen: Hands) -> Hands:
        """For singles, pairs, triples and fours: the ranks that an unseen set beats, other than as a bomb."""
        singles, pairs, threes, fours = holding(self._layout.by_rank(unseen))
        threes |= fours
        pairs |= threes
        marks = np.array([singles | pairs, pairs, threes, fours])
        for shift in (4, 8, 16, 32):
            marks |= marks >> shift
        marks >>= 4
        marks[3] = 0 if self._has_bombs else EACH_RANK
        return marks

    def _plays(self, sets: Hands, carriers: Ints) -> Ints:
        """The plays needed for these singles, pairs, triples and fours, when `carriers` triples take kickers."""
        counts = _count(sets)
        ones, twos = counts[0], counts[1]
        plays = (counts * self._plays_a_set).sum(axis=0, dtype=np.int8)
        if self._has_rocket:
            rockets = (sets[0] & JOKERS == JOKERS).view(np.int8)
            plays -= rockets
            ones = ones - rockets - rockets
        room = carriers * self._carrying.cards
        carried = np.minimum(ones, room)
        needed: Ints = plays - carried - np.minimum(twos, room - carried >> (not self._carrying.or_pair))
        return needed

    def _runs_held(self, hands: Hands) -> tuple[Ints, Ints]:
        if not self._layout.suits_rank:
            return FitIndex.members(self._index.held(hands))
        owners, rows = self._catalogue.legal(hands, np.zeros(len(hands), np.int64))
        runs = self._run_number[rows]
        return owners[runs >= 0], runs[runs >= 0]

    def _threats(self, unseen: Hands, owners: Ints, runs: Ints) -> Ints:
        held, bodies = self._catalogue.cores.held(unseen), self._run_body[runs]
        if not self._layout.suits_rank:
            return self._catalogue.threats(held[owners], bodies)
        # Hundreds of a hand's flushes may share one body.
        is_new = np.ones(len(owners), np.bool_)
        is_new[1:] = (owners[1:] != owners[:-1]) | (bodies[1:] != bodies[:-1])
        threats: Ints = self._catalogue.threats(held[owners[is_new]], bodies[is_new])[is_new.cumsum() - 1]
        return threats

    def _cost(self, hands: Hands, peeled: _Peeled) -> Ints:
        held = np.array(holding(self._layout.by_rank(hands[peeled.owners] - peeled.cards)))
        return peeled.runs + self._plays(held, peeled.triples + _count(held[2]))

    def _peel(self, hands: Hands, unseen: Hands) -> Ints:
        """The sets of runs worth taking out of each hand, the empty set included, by owner, as `_Peeled`."""
        empty = np.zeros((len(_Peeled._fields), len(hands)), np.int64)
        empty[0] = np.arange(len(hands))
        owners, runs = self._runs_held(hands)
        if not len(owners):
            return empty
        threats = self._threats(unseen, owners, runs)
        cards, position = self._runs[runs], np.arange(len(owners))
        first = np.array(
            _Peeled(owners, position, cards, np.ones_like(runs), np.minimum(threats, 1), self._run_triples[runs])
        )
        ends = owners.searchsorted(owners, "right")
        deepest = min(_DEEPEST, int(self._layout.sizes(hands).max()) // self._shortest_run)
        levels, level, limit = [empty], first, 2 * _SETS_FOLLOWED
        while level.size:
            sets = _Peeled(*level)
            if len(sets.owners) > limit and np.bincount(sets.owners).max() > limit:
                level = level.take(best_of_each(sets.owners, self._cost(hands, sets), limit), axis=1)
                sets = _Peeled(*level)
            levels.append(level)
            if len(levels) > deepest:
                break
            # Runs join in ascending order, so each set is made once.
            rests = hands[sets.owners] - sets.cards
            parent, added = self._within(rests, cards, sets.last_run, ends[sets.last_run], len(hands))
            parents, level = level, first.take(added, axis=1)
            level[_ADDED] += parents[_ADDED].take(parent, axis=1)
            limit = _SETS_FOLLOWED
        joined = np.concatenate(levels, axis=1)
        by_owner: Ints = joined.take(joined[0].argsort(kind="stable"), axis=1)
        return by_owner
