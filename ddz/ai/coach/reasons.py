"""Why one move is better than another: the first fact of a list that holds, from what the seat could see.

A fact is true of the position, but is not the proof: the verdict comes from the trials or the solver.
"""

from collections.abc import Iterator

import numpy as np

from ddz.ai.coach.fewest_plays import fewest_plays
from ddz.ai.coach.findings import Reason, Why
from ddz.ai.knowledge import Knowledge, Other
from ddz.ai.runout import beatable
from ddz.referee.turn import row_of
from ddz.referee.view import Event
from ddz.rules.cards import RANKS, rank_of

#: An opponent with no more cards than this is nearly out.
FEW_CARDS = 3


def reason_for(knowledge: Knowledge, played: Event, better: Event, proved: bool, tried: int) -> Reason:
    """For two legal moves. If no fact holds, all that is said is that `better` did better in `tried` trials."""
    return next(facts(knowledge, played, better, proved), Reason(Why.MEASURED, number=tried))


def facts(knowledge: Knowledge, played: Event, better: Event, proved: bool) -> Iterator[Reason]:
    """Every fact that speaks for `better`, the most telling first."""
    made, best = _Move(knowledge, played), _Move(knowledge, better)
    if not best.rest:
        yield Reason(Why.GOES_OUT)
    for other in knowledge.others:
        if other.alliance == 0 and other.left == 1 and made.opens_more_than(best, other) and not best.passes:
            yield Reason(Why.LAST_CARD, seat=other.seat)
    if proved:
        yield Reason(Why.PROVED)
    yield from _about_the_seats(knowledge, made, best)
    yield from _about_the_hand(knowledge, made, best)


class _Move:
    def __init__(self, knowledge: Knowledge, play: Event) -> None:
        catalogue, row = knowledge.game.catalogue, row_of(knowledge.game, play)
        self._knowledge, self._rows = knowledge, np.array([row])
        self.passes = not play.cards
        self.cards = knowledge.game.layout.sorted(play.cards)
        ranks = knowledge.game.layout.ranks
        self.top_rank = ranks.index(RANKS[rank_of(self.cards[-1])]) if self.cards else -1
        self.rest = knowledge.hand - int(catalogue.cards[row])
        self.body = catalogue.body_of(row)
        self.breaks_bomb = bool(knowledge.traits.breaks_bomb(np.array([knowledge.hand]), self._rows)[0])

    def may_be_beaten(self, others: list[Other]) -> bool:
        return bool(beatable(self._knowledge, self._rows, others)[0])

    def opens_more_than(self, move: "_Move", last_card: Other) -> bool:
        """Whether this is a single on which that last card might go out, and `move` is none or a higher one."""
        if len(self.cards) != 1 or not self.may_be_beaten([last_card]):
            return False
        return len(move.cards) != 1 or move.body.strength > self.body.strength


def _about_the_seats(knowledge: Knowledge, made: _Move, best: _Move) -> Iterator[Reason]:
    following, holder = knowledge.others[0], knowledge.holder
    if knowledge.leads and following.alliance == 1 and following.left == 1 and best.opens_more_than(made, following):
        yield Reason(Why.FEEDS_PARTNER, seat=following.seat)
    if holder and holder.alliance == 1 and best.passes:
        yield Reason(Why.PARTNERS_PLAY, seat=holder.seat)
    if holder and holder.alliance == 0 and holder.left <= FEW_CARDS and made.passes:
        yield Reason(Why.NEARLY_OUT, seat=holder.seat, number=holder.left)


def _about_the_hand(knowledge: Knowledge, made: _Move, best: _Move) -> Iterator[Reason]:
    if not (best.breaks_bomb or best.body.tier):
        if made.breaks_bomb:
            yield Reason(Why.BREAKS_BOMB)
        elif made.body.tier:
            yield Reason(Why.SAVES_BOMB)
    # Almost any play leaves fewer plays than a pass, which is no reason to make it.
    if not made.passes:
        count, instead_of = (fewest_plays(knowledge.game, move.rest) for move in (best, made))
        if count and instead_of and count < instead_of:
            yield Reason(Why.FEWER_PLAYS, number=count, instead_of=instead_of)
    others = knowledge.others
    if not best.passes and not best.may_be_beaten(others) and (made.passes or made.may_be_beaten(others)):
        yield Reason(Why.UNBEATABLE)
    if made.top_rank > best.top_rank and made.top_rank >= knowledge.game.layout.ranks.index("A"):
        yield Reason(Why.SAVES_HIGH_CARD, card=made.cards[-1])
