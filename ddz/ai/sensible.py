"""The blunders that people do not forgive in a partner. Every level chooses among the rows that are none of them.

Each rule returns the rows that it accepts. They apply in the order of `_RULES`, and one that accepts nothing is
skipped. A rule speaks of partners and opponents only once the side is certain.
"""

from itertools import takewhile

import numpy as np

from ddz.ai.knowledge import Knowledge
from ddz.ai.runout import beatable, start_of_run_out
from ddz.rules.catalogue import PASS
from ddz.rules.layout import Ints


def sensible_rows(knowledge: Knowledge) -> Ints:
    """The legal rows that are no blunder, ascending. There is always one."""
    rows = knowledge.rows
    for rule in _RULES:
        if len(rows) > 1 and len(accepted := rule(knowledge, rows)):
            rows = accepted
    return rows


def _go_out(knowledge: Knowledge, rows: Ints) -> Ints:
    whole_hand: Ints = rows[knowledge.game.catalogue.cards[rows] == knowledge.hand]
    return whole_hand


def _feed_partner(knowledge: Knowledge, rows: Ints) -> Ints:
    """Lead the lowest single to a partner who is next and holds one card, unless that card is known to be too low."""
    game, partner = knowledge.game, knowledge.others[0]
    if not (knowledge.leads and partner.alliance == 1 and partner.left == 1):
        return rows
    lowest: Ints = rows[game.catalogue.cards[rows] == game.layout.pack(knowledge.view.hand[:1])]
    return lowest[beatable(knowledge, lowest, [partner])]


def _guard_last_card(knowledge: Knowledge, rows: Ints) -> Ints:
    """Lead no single that an opponent's last card may beat, while there is a larger play to lead."""
    on_last_card = [other for other in knowledge.others if other.alliance == 0 and other.left == 1]
    if not (knowledge.leads and on_last_card and (knowledge.game.catalogue.size[rows] > 1).any()):
        return rows
    return rows[~beatable(knowledge, rows, on_last_card)]


def _spare_partner(knowledge: Knowledge, rows: Ints) -> Ints:
    """Neither bomb a partner nor overtake its high play, unless an opponent yet to answer may go out on it."""
    catalogue, traits, holder, table = (
        knowledge.game.catalogue,
        knowledge.traits,
        knowledge.holder,
        knowledge.turn.table,
    )
    if holder is None or holder.alliance < 1:
        return rows
    for other in takewhile(lambda other: other is not holder, knowledge.others):
        if other.alliance < 1 and other.left == traits.full_size[table] and other.threats.beat(table):
            return rows
    accepted: Ints = rows[rows == PASS if traits.is_high[table] else catalogue.tier[catalogue.body[rows]] == 0]
    return accepted


def _plays_left(knowledge: Knowledge, rows: Ints) -> Ints:
    return knowledge.split.plays[knowledge.rows.searchsorted(rows)]


def _keep_bombs(knowledge: Knowledge, rows: Ints) -> Ints:
    """Break no bomb while low cards would do: they leave no more plays, and no opponent may go out on them."""
    catalogue, traits = knowledge.game.catalogue, knowledge.traits
    breaking = traits.breaks_bomb(np.array([knowledge.hand]), rows)
    if not breaking.any():
        return rows
    is_plain = (rows != PASS) & (catalogue.tier[catalogue.body[rows]] == 0)
    low = rows[is_plain & ~breaking & (catalogue.cards[rows] & traits.top_cards == 0)]
    for other in knowledge.others:
        if other.alliance < 1 and (as_large := catalogue.size[low] == other.left).any():
            low = low[~(as_large & beatable(knowledge, low, [other]))]
    if not len(low):
        return rows
    accepted: Ints = rows[~breaking | (_plays_left(knowledge, rows) < _plays_left(knowledge, low).min())]
    return accepted


def _keep_top_cards(knowledge: Knowledge, rows: Ints) -> Ints:
    """Carry no 2 or joker while low kickers would do: with the same core they leave no more plays."""
    catalogue, is_dear = knowledge.game.catalogue, knowledge.traits.carries_top_card(rows)
    if not is_dear.any():
        return rows
    families, plays = catalogue.family[rows], _plays_left(knowledge, rows)
    fewest = np.full(len(catalogue.family_body), len(knowledge.view.hand))
    np.minimum.at(fewest, families[~is_dear], plays[~is_dear])
    accepted: Ints = rows[~is_dear | (plays < fewest[families])]
    return accepted


_RULES = (_go_out, start_of_run_out, _feed_partner, _guard_last_card, _spare_partner, _keep_bombs, _keep_top_cards)
