"""Forced run-outs: hands that can be played to the end with nobody able to answer any play but the last."""

from collections.abc import Sequence

import numpy as np

from ddz.ai.knowledge import Knowledge, Other
from ddz.referee.tricks import Turns
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD, PASS
from ddz.rules.layout import Bools, Hands, Ints, Layout

#: How many plays the search may try to find a run-out, and before it stops looking for a better way to start one.
_TO_FIND, _TO_IMPROVE = 1000, 100


def beatable(knowledge: Knowledge, rows: Ints, others: Sequence[Other]) -> Bools:
    """Whether some hand that one of these seats could hold answers each row."""
    bodies = knowledge.game.catalogue.body[rows]
    standing = np.bincount(bodies).nonzero()[0].tolist()
    for other in others:
        standing = [body for body in standing if not other.threats.beat(body)]
    answered = np.ones(len(knowledge.game.catalogue.bodies), np.bool_)
    answered[standing] = False
    return answered[bodies]


class _Cover:
    """Divides a hand into safe plays and at most one other. Sets of plays are Python integers."""

    def __init__(self, layout: Layout, hand: int, safe: Hands, lasts: Hands) -> None:
        self._mask = layout.mask
        # Plays are tried from the end: the safe ones first, and the longest of those.
        plays = np.concatenate([lasts, safe[layout.sizes(safe).argsort(kind="stable")]])
        self._plays, self._lasts = plays.tolist(), len(lasts)
        bits = [1 << place for place in range(hand.bit_length() + 3) if layout.mask(hand) >> place & 1]
        flags = np.packbits(layout.mask(plays) & np.array(bits)[:, None] != 0, axis=1, bitorder="little")
        #: The plays that need each bit of the hand's mask.
        self._needing = [(bit, int.from_bytes(row.tobytes(), "little")) for bit, row in zip(bits, flags, strict=True)]
        #: The plays that take any card of each field.
        self._taking = [(bit, plays) for bit, plays in self._needing if (bit.bit_length() - 1) % layout.field_bits == 0]
        self.tries = 0
        self._searched: dict[tuple[int, bool], tuple[int, ...] | None] = {}

    def of(self, cards: int, last_is_free: bool = True) -> tuple[int, ...] | None:
        """The safe plays of one such division of some of the hand's cards, or None."""
        if not cards:
            return ()
        key = (cards, last_is_free)
        self.tries += 1
        if key not in self._searched:
            self._searched[key] = self._search(cards, last_is_free)
        return self._searched[key]

    def _search(self, cards: int, last_is_free: bool) -> tuple[int, ...] | None:
        held, barred = self._mask(cards), 0 if last_is_free else (1 << self._lasts) - 1
        for bit, plays in self._needing:
            if not held & bit:
                barred |= plays
        # Every card must go somehow, so only the ways out for the card that has the fewest are tried.
        fitting = ~barred
        ways = min([plays & fitting for bit, plays in self._taking if held & bit], key=int.bit_count)
        while ways and self.tries <= _TO_FIND:
            index = ways.bit_length() - 1
            ways -= 1 << index
            play, is_safe = self._plays[index], index >= self._lasts
            if (rest := self.of(cards - play, last_is_free and is_safe)) is not None:
                return (play, *rest) if is_safe else rest
        return None


def _totals(layout: Layout, plays: Hands, most: int) -> int:
    """A bit for each number of cards, up to `most`, that some of the plays add up to."""
    # Unless suits rank, a hand may make one play four times.
    totals, times = 1, 1 if layout.suits_rank else 4
    for size, count in enumerate(np.bincount(layout.sizes(plays))[1:].tolist(), 1):
        for _ in range(min(count * times, most // size)):
            totals |= totals << size
    return totals & (2 << most) - 1


def _cover(knowledge: Knowledge, safe_rows: Ints) -> _Cover | None:
    """A search over the plays that the hand could lead, unless it is plain that none would succeed."""
    game, hand = knowledge.game, knowledge.hand
    catalogue, layout = game.catalogue, game.layout
    lasts, safe = catalogue.cards[knowledge.rows], catalogue.cards[safe_rows]
    if not knowledge.leads or game.restrictions or knowledge.turn.required is not None:
        # The plays to come are not those of this turn, and a rule may forbid one unless it is the last.
        narrowing = [moves.rows for _, moves in game.narrowing(Turns(*np.array([[hand], [LEAD], [SEVERAL]])))]
        lasts, leads = catalogue.cards[narrowing[0]], narrowing[-1]
        safe = catalogue.cards[leads[~beatable(knowledge, leads, knowledge.others)]]
    # The cards that no safe play takes must all go in the last one.
    taken = layout.counts(np.bitwise_or.reduce(safe)) > 0
    lasts = lasts[layout.fits(layout.from_counts(layout.counts(hand) * ~taken), lasts) == 1]
    if len(lasts):
        size = len(knowledge.view.hand)
        lasts = lasts[_totals(layout, safe, size) >> size - layout.sizes(lasts) & 1 == 1]
    return _Cover(layout, hand, safe, lasts) if len(lasts) else None


def _best_first(knowledge: Knowledge, rows: Ints) -> Ints:
    """Nobody plays during a run-out, so only its bombs can change the score. Long plays end it sooner."""
    catalogue, traits = knowledge.game.catalogue, knowledge.traits
    breaking = traits.breaks_bomb(np.array([knowledge.hand]), rows)
    is_plain = catalogue.tier[catalogue.body[rows]] == 0
    return rows[np.lexsort((-catalogue.size[rows], traits.carries_top_card(rows), breaking, is_plain))]


def start_of_run_out(knowledge: Knowledge, rows: Ints) -> Ints:
    """The best of the legal rows that start a forced run-out, alone, or no row."""
    catalogue, hand = knowledge.game.catalogue, knowledge.hand
    safe: Ints = rows[(rows != PASS) & ~beatable(knowledge, rows, knowledge.others)]
    if not len(safe) or (cover := _cover(knowledge, safe)) is None or (found := cover.of(hand)) is None:
        return safe[:0]
    safe = _best_first(knowledge, safe)
    candidates = catalogue.cards[safe].tolist()
    budget = _TO_FIND if set(found).isdisjoint(candidates) else cover.tries + _TO_IMPROVE
    for place, cards in enumerate(candidates):
        if cards in found or (cover.tries <= budget and cover.of(hand - cards) is not None):
            return safe[place : place + 1]
    return safe[:0]
