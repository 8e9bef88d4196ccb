"""What `normal` weighs in a move, each feature under its own name. Batched, so that tuning by self-play is quick."""

from dataclasses import dataclass

import numpy as np

from ddz.ai.traits import Floats, traits_of
from ddz.referee.game import Game
from ddz.rules.catalogue import LEAD, PASS, Moves
from ddz.rules.layout import BY_RANK, Bools, Hands, Ints
from ddz.rules.split import Split

Features = dict[str, Floats | Ints | Bools]

#: A seat's nearness to going out fades by this with each further card.
_NEARNESS = 0.8
#: A card's power fades by this with each unseen card above it.
_POWER = 0.7


@dataclass(frozen=True)
class Outlook:
    """What a batch of seats on turn know."""

    hands: Hands
    unseen: Hands
    tables: Ints
    #: Which of the other seats made the play on the table. Past the last of them on a lead, or if that seat is out.
    holders: Ints
    # By other seat, in the order that they act, and then by deal.
    pools: Hands
    left: Ints
    alliance: Floats


def describe(game: Game, outlook: Outlook, moves: Moves, split: Split) -> Features:
    """Each feature, for every move."""
    move = _Moves(game, outlook, moves, split)
    return move.hand_left() | move.cards_spent() | move.trick() | move.lead() | move.answer() | move.bomb()


class _Moves:
    """Every array runs over the moves along its last axis."""

    def __init__(self, game: Game, outlook: Outlook, moves: Moves, split: Split) -> None:
        self._catalogue = catalogue = game.catalogue
        self._layout, self._traits, self._outlook = game.layout, traits_of(catalogue), outlook
        self._owners, self._rows = owners, rows = moves
        self.plays, self.beatable = split
        self.hands, self.cards, self.size = outlook.hands[owners], catalogue.cards[rows], catalogue.size[rows]
        self.body, self.table = catalogue.body[rows], outlook.tables[owners]
        self.played, self.leads = rows != PASS, self.table == LEAD
        self.height = self._traits.height[self.body] * self.played

        # The other seats.
        self.left = outlook.left.take(owners, axis=1)
        self.partners = (outlook.alliance * (outlook.left > 0)).take(owners, axis=1)
        self.rivals = (self.left > 0) - self.partners
        self.nearness = (_NEARNESS ** (outlook.left - 1)).take(owners, axis=1)
        self.danger = (self.rivals * self.nearness).max(axis=0)
        self.has_partner = self.partners.max(axis=0)
        order, holders = np.arange(len(self.left))[:, None], outlook.holders[owners]
        self.is_holder = order == holders

        # After a pass the old play stands, and only the seats before its holder have yet to answer it.
        standing = np.where(self.played, self.body, self.table)
        spare_cards = self.left - self._traits.full_size[standing]
        answers = self._chances_to_beat(standing) * ((spare_cards >= 0) & (self.played | (order < holders)))
        self.goes_out = answers * ((spare_cards == 0) & (self.plays > 0))
        #: The chance that no rival answers.
        self.stands = (1 - self.rivals * answers).prod(axis=0)

        # For each rank: the share of the unseen cards above it, and its power.
        unseen = self._ranks(outlook.unseen)
        total = unseen.sum(axis=1, keepdims=True)
        above = total - unseen.cumsum(axis=1)
        self._lowness, self._power = (above / total).take(owners, axis=0), (_POWER**above).take(owners, axis=0)
        self.power_spent = np.vecdot(self._ranks(self.cards), self._power)

    def _ranks(self, cards: Hands) -> Ints:
        return BY_RANK.counts(self._layout.by_rank(cards))

    def _chances_to_beat(self, bodies: Ints) -> Floats:
        """For each other seat, a rough chance that it can answer each body without a bomb."""
        pools, owners = self._outlook.pools, self._owners
        held = self._catalogue.cores.held(pools.ravel()).reshape(*pools.shape, -1)
        threats = self._catalogue.threats(held.take(owners, axis=1), bodies)
        counts = self._layout.counts(pools)
        pool_sizes = counts.sum(axis=-1)
        # The chances that it holds a given card of its pool, and at least one of a given field.
        a_card = self._outlook.left / pool_sizes
        a_field = 1 - (1 - a_card) ** (pool_sizes / (counts > 0).sum(axis=-1))
        a_threat = a_field.take(owners, axis=1) ** self._traits.fields[bodies]
        a_threat *= a_card.take(owners, axis=1) ** self._traits.repeats[bodies]
        chances: Floats = 1 - (1 - a_threat) ** threats
        return chances

    def hand_left(self) -> Features:
        rest = self._ranks(self.hands - self.cards)
        return {
            "plays_left": self.plays,
            "beatable_left": self.beatable,
            "few_plays_left": 2 / (1 + self.plays),
            "few_beatable_left": 2 / (1 + np.maximum(self.beatable, 1)),
            "plays_left_in_danger": self.plays * self.danger,
            "beatable_left_in_danger": self.beatable * self.danger,
            "goes_out": self.plays == 0,
            "low_singles_left": np.vecdot(rest == 1, self._lowness),
            "low_pairs_left": np.vecdot(rest == 2, self._lowness),
            "breaks_bomb": self._traits.breaks_bomb(self.hands, self._rows),
        }

    def cards_spent(self) -> Features:
        kickers = self._ranks(self.cards - self._traits.cores(self._rows))
        return {
            "cards_spent": self.size / 4,
            "power_spent": self.power_spent,
            "power_spent_per_play_left": self.power_spent * self.plays / 4,
            "power_spent_in_danger": self.power_spent * self.danger,
            "kicker_height": np.vecdot(kickers, 1 - self._lowness),
            "kicker_power": np.vecdot(kickers, self._power),
        }

    def trick(self) -> Features:
        keeps_lead = self.stands * self.played
        is_lower_single = (self.size == 1) & (self.hands >= self.cards << self._layout.field_bits)
        lets_rivals_out, lets_partners_out = self.rivals * self.goes_out, self.partners * self.goes_out
        return {
            "keeps_lead_to_go_out": keeps_lead * (self.plays == 1),
            "keeps_lead_to_run_out": keeps_lead * (self.beatable <= 1),
            "keeps_lead_with_two_beatable": keeps_lead * (self.beatable == 2),
            "lets_rival_out": lets_rivals_out.max(axis=0),
            "lets_partner_out": lets_partners_out.max(axis=0),
            "lets_next_partner_out": lets_partners_out[0],
            # In Pao De Kuai this is what pays for both losers (包赔).
            "holds_back_from_last_card": is_lower_single & (lets_rivals_out[0] > 0),
            "height_before_rival": self.height * self.rivals[0] * self.has_partner,
        }

    def lead(self) -> Features:
        high, single, pair = self.leads * self.height, self.leads & (self.size == 1), self.leads & (self.size == 2)
        # The surest play of the same shape is the one that would win the trick back.
        shapes = self._owners * self._traits.shapes + self._traits.shape[self.body]
        surest = np.zeros(len(self._outlook.hands) * self._traits.shapes)
        np.maximum.at(surest, shapes, self.stands)
        return {
            "leads_high": high,
            "leads_single": single,
            "leads_high_single": single * high,
            "leads_pair": pair,
            "leads_high_pair": pair * high,
            "leads_single_in_danger": single * self.danger,
            "leads_high_in_danger": high * self.danger,
            "leads_unbeatable": self.leads * self.stands,
            "leads_what_it_can_win_back": self.leads * (surest[shapes] - self.stands),
            "leads_low_to_partner": single * (1 - high) * self.partners[0] * self.nearness[0],
        }

    def answer(self) -> Features:
        on_partner = (self.partners * self.is_holder).sum(axis=0)
        beats, overtakes = self.played * (~self.leads - on_partner), self.played * on_partner
        holder_near = (self.nearness * self.is_holder).sum(axis=0)
        return {
            "beats_rival": beats,
            "beats_rival_high": beats * self.height,
            "beats_rival_for_sure": beats * self.stands,
            "beats_rival_near_out": beats * holder_near,
            "beats_rival_with_power": beats * self.power_spent,
            "beats_rival_with_help": beats * self.has_partner,
            "beats_rival_before_partner": beats * self.partners[0],
            "beats_high_rival": beats * self._traits.height[self.table],
            "overtakes_partner": overtakes,
            "overtakes_partner_high": overtakes * self.height,
            "overtakes_partner_near_out": overtakes * holder_near,
            "overtakes_partner_with_power": overtakes * self.power_spent,
            "overtakes_partner_before_rival": overtakes * self.rivals[0],
            "leaves_partner_the_lead": (on_partner - overtakes) * self.stands,
        }

    def bomb(self) -> Features:
        bombs = self._catalogue.tier[self.body] > 0
        return {
            "bombs": bombs,
            "bombs_on_lead": bombs & self.leads,
            "bombs_in_danger": bombs * self.danger,
            "bombs_with_few_beatable": bombs / np.maximum(self.beatable, 1),
        }
