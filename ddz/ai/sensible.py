"""The blunders that people do not forgive in a partner. Every level chooses among the rows that are none of them.

Each rule marks the rows that it accepts. They apply in the order of `_RULES`, and one that accepts nothing is skipped.
A rule speaks of partners and opponents only once the side is certain.
"""

from itertools import takewhile

import numpy as np

from ddz.ai.knowledge import Knowledge, Other
from ddz.ai.runout import runs_out, unbeatable
from ddz.rules.catalogue import PASS
from ddz.rules.layout import Bools, Ints


def sensible_rows(knowledge: Knowledge) -> Ints:
    """The legal rows that are no blunder, ascending. There is always one."""
    rows = knowledge.rows
    for accepts in _RULES:
        if len(rows) > 1 and (accepted := accepts(knowledge, rows)).any():
            rows = rows[accepted]
    return rows


def _may_go_out_on(knowledge: Knowledge, other: Other, bodies: Ints) -> Bools:
    """Whether the seat's whole hand could be an answer of the same size to each body."""
    as_large: Bools = knowledge.traits.full_size[bodies] == other.left
    return as_large & ~unbeatable(knowledge, bodies, [other]) if as_large.any() else as_large


def _goes_out(knowledge: Knowledge, rows: Ints) -> Bools:
    whole_hand: Bools = knowledge.game.catalogue.cards[rows] == knowledge.hand
    return whole_hand


def _feeds_partners_last_card(knowledge: Knowledge, rows: Ints) -> Bools:
    """Lead the lowest single to a partner who is next and holds one card, unless that card is known to be too low."""
    game, partner = knowledge.game, knowledge.others[0]
    if not (knowledge.leads and partner.alliance == 1 and partner.left == 1):
        return np.ones(len(rows), np.bool_)
    is_lowest: Bools = game.catalogue.cards[rows] == game.layout.pack(knowledge.view.hand[:1])
    return is_lowest & _may_go_out_on(knowledge, partner, game.catalogue.body[rows])


def _guards_last_card(knowledge: Knowledge, rows: Ints) -> Bools:
    """Lead no single that an opponent's last card may beat, while there is a larger play to lead."""
    catalogue, accepted = knowledge.game.catalogue, np.ones(len(rows), np.bool_)
    if knowledge.leads and (catalogue.size[rows] > 1).any():
        for other in knowledge.others:
            if other.alliance == 0 and other.left == 1:
                accepted &= ~_may_go_out_on(knowledge, other, catalogue.body[rows])
    return accepted


def _spares_partner(knowledge: Knowledge, rows: Ints) -> Bools:
    """Neither bomb a partner nor overtake its high play, unless an opponent yet to answer may go out on it."""
    catalogue, holder, table = knowledge.game.catalogue, knowledge.holder, knowledge.turn.table
    yet_to_answer = takewhile(lambda other: other is not holder, knowledge.others)
    if (
        holder is None
        or holder.alliance < 1
        or any(other.alliance < 1 and _may_go_out_on(knowledge, other, np.array([table]))[0] for other in yet_to_answer)
    ):
        return np.ones(len(rows), np.bool_)
    accepted: Bools = rows == PASS if knowledge.traits.is_high[table] else catalogue.tier[catalogue.body[rows]] == 0
    return accepted


def _is_thrifty(knowledge: Knowledge, rows: Ints) -> Bools:
    """Spend no 2 or joker as a kicker, and break no bomb, while low cards would do.

    Low cards do if they leave a hand of no more plays. In place of a kicker they must go with the same core; in place
    of a broken bomb they must not be what an opponent may go out on.
    """
    catalogue, traits = knowledge.game.catalogue, knowledge.traits
    cards, families, bodies = catalogue.cards[rows], catalogue.family[rows], catalogue.body[rows]
    breaks_bomb = traits.breaks_bomb(np.array([knowledge.hand]), rows)
    dear_kicker = (cards - traits.cores(rows)) & traits.top_cards != 0
    frugal = ~breaks_bomb & ~dear_kicker & (rows != PASS) & (catalogue.tier[bodies] == 0)
    if not (frugal.any() and (breaks_bomb | dear_kicker).any()):
        return np.ones(len(rows), np.bool_)

    plays = knowledge.split.plays[knowledge.rows.searchsorted(rows)]
    fewest_by_family = np.full(len(catalogue.family_body), np.inf)
    np.minimum.at(fewest_by_family, families[frugal], plays[frugal])
    low = frugal & (cards & traits.top_cards == 0)
    for other in knowledge.others:
        if other.alliance < 1:
            low &= ~_may_go_out_on(knowledge, other, bodies)
    fewest = np.where(low, plays, np.inf).min()
    accepted: Bools = ~(dear_kicker & (fewest_by_family[families] <= plays) | breaks_bomb & (fewest <= plays))
    return accepted


_RULES = (_goes_out, runs_out, _feeds_partners_last_card, _guards_last_card, _spares_partner, _is_thrifty)
