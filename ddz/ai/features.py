"""What `normal` weighs in a move, each feature under its own name. Batched, so that tuning by self-play is quick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ddz.ai.traits import Floats, traits_of
from ddz.referee.game import Game
from ddz.rules.catalogue import LEAD, PASS, Moves
from ddz.rules.layout import Bools, Hands, Ints
from ddz.rules.split import Split

Features = dict[str, Floats | Ints | Bools]


@dataclass(frozen=True)
class Outlook:
    """What a batch of seats on turn know."""

    hands: Hands
    unseen: Hands
    tables: Ints
    #: Where the play on the table came from, as a column below. Past the last column if that seat is out.
    holders: Ints
    # A column for each other seat, in the order that they act.
    pools: Hands
    left: Ints
    alliance: Floats


def describe(game: Game, outlook: Outlook, moves: Moves, split: Split) -> Features:
    """Each feature, for every move."""
    move = _Moves(game, outlook, moves, split)
    return move.hand_left() | move.cards_spent() | move.trick() | move.lead() | move.answer() | move.bomb()


class _Moves:
    """Every array has one entry for each move."""

    def __init__(self, game: Game, outlook: Outlook, moves: Moves, split: Split) -> None:
        self._catalogue = catalogue = game.catalogue
        self._layout, self._traits = game.layout, traits_of(catalogue)
        self._outlook, (self._owners, self._rows) = outlook, moves
        owners, rows = moves
        self.plays, self.beatable = split
        self.hands, self.cards, self.size = outlook.hands[owners], catalogue.cards[rows], catalogue.size[rows]
        self.body, self.table = catalogue.body[rows], outlook.tables[owners]
        self.played, self.leads = rows != PASS, self.table == LEAD
        self.height = self._traits.height[self.body] * self.played

        self.left = outlook.left[owners]
        self.partners = outlook.alliance[owners] * (self.left > 0)
        self.rivals = (self.left > 0) - self.partners
        #: Each seat's nearness to going out: 1 with one card, and fading from there.
        self.nearness = 0.8 ** (self.left - 1)
        self.danger = (self.rivals * self.nearness).max(axis=1)

        columns, holders = np.arange(self.left.shape[1]), outlook.holders[owners, None]
        self.is_holder = (columns == holders) & ~self.leads[:, None]
        self.on_partner = (self.partners * self.is_holder).sum(axis=1)
        self.on_rival = ~self.leads - self.on_partner
        # After a pass the old play stands, and only the seats before its holder have yet to answer it.
        self.answers = self._chances_to_beat() * (self.played[:, None] | (columns < holders))
        self.stands = (1 - self.rivals * self.answers).prod(axis=1)
        #: The chance that this seat leads next.
        self.keeps_lead = self.stands * self.played

    @cached_property
    def _standing(self) -> tuple[Ints, Ints]:
        """The body on the table after the move, and how many cards answer it."""
        body = np.where(self.played, self.body, self.table)
        return body, np.where(self.played, self.size, self._traits.full_size[body])

    def _chances_to_beat(self) -> Floats:
        """For each other seat, a rough chance that it can answer without a bomb."""
        layout, pools = self._layout, self._outlook.pools
        body, size = self._standing
        held = self._catalogue.cores.held(pools.ravel()).reshape(*pools.shape, -1)
        threats = self._catalogue.threats(held[self._owners], body[:, None])
        pool_sizes = np.maximum(layout.sizes(pools), 1)
        a_card = np.minimum(self._outlook.left / pool_sizes, 1)
        copies = pool_sizes / np.maximum(np.count_nonzero(layout.counts(pools), axis=-1), 1)
        a_field = 1 - (1 - a_card) ** copies
        fields, repeats = self._traits.fields[body, None], self._traits.repeats[body, None]
        a_threat = a_field[self._owners] ** fields * a_card[self._owners] ** repeats
        chances: Floats = (1 - (1 - a_threat) ** threats) * (self.left >= size[:, None])
        return chances

    @cached_property
    def _worth(self) -> tuple[Floats, Floats]:
        """For each field: the share of the unseen cards that do not outrank it, and its nearness to the very top."""
        unseen = self._layout.counts(self._outlook.unseen)
        total = unseen.sum(axis=1, keepdims=True)
        above = total - unseen.cumsum(axis=1)
        return (1 - above / np.maximum(total, 1))[self._owners], (0.7**above)[self._owners]

    @cached_property
    def _power_spent(self) -> Floats:
        power: Floats = (self._layout.counts(self.cards) * self._worth[1]).sum(axis=1)
        return power

    def hand_left(self) -> Features:
        rest = self._layout.counts(self.hands - self.cards)
        lowness = 1 - self._worth[0]
        return {
            "plays_left": self.plays,
            "beatable_left": self.beatable,
            "few_plays_left": 2 / (1 + self.plays),
            "few_beatable_left": 2 / (1 + np.maximum(self.beatable, 1)),
            "plays_left_in_danger": self.plays * self.danger,
            "beatable_left_in_danger": self.beatable * self.danger,
            "goes_out": self.plays == 0,
            "low_singles_left": ((rest == 1) * lowness).sum(axis=1),
            "low_pairs_left": ((rest == 2) * lowness).sum(axis=1),
            "breaks_bomb": self._traits.breaks_bomb(self.hands, self._rows),
        }

    def cards_spent(self) -> Features:
        kickers = self._layout.counts(self.cards - self._traits.cores(self._rows))
        return {
            "cards_spent": self.size / 4,
            "power_spent": self._power_spent,
            "power_spent_per_play_left": self._power_spent * self.plays / 4,
            "power_spent_in_danger": self._power_spent * self.danger,
            "kicker_height": (kickers * self._worth[0]).sum(axis=1),
            "kicker_power": (kickers * self._worth[1]).sum(axis=1),
        }

    def trick(self) -> Features:
        goes_out = self.answers * (self.left == self._standing[1][:, None]) * (self.plays > 0)[:, None]
        is_highest = self.hands < self.cards << self._layout.field_bits
        return {
            "keeps_lead_to_go_out": self.keeps_lead * (self.plays == 1),
            "keeps_lead_to_run_out": self.keeps_lead * (self.beatable <= 1),
            "keeps_lead_with_two_beatable": self.keeps_lead * (self.beatable == 2),
            "keeps_lead_in_danger": self.keeps_lead * self.danger,
            "lets_rival_out": (self.rivals * goes_out).max(axis=1),
            "lets_partner_out": (self.partners * goes_out).max(axis=1),
            "lets_next_partner_out": self.partners[:, 0] * goes_out[:, 0],
            # In Pao De Kuai this is what pays for both losers (包赔).
            "holds_back_from_last_card": (self.size == 1) & ~is_highest & (self.rivals[:, 0] * goes_out[:, 0] > 0),
            "height_before_rival": self.height * self.rivals[:, 0] * self.partners.max(axis=1),
        }

    def lead(self) -> Features:
        leads, single, pair = self.leads, self.leads & (self.size == 1), self.leads & (self.size == 2)
        shape = self._owners * len(self._traits.shape) + self._traits.shape[self.body]
        group = np.unique(shape, return_inverse=True)[1]
        surest = np.zeros(len(group))
        np.maximum.at(surest, group, self.stands)
        return {
            "leads_high": leads * self.height,
            "leads_single": single,
            "leads_high_single": single * self.height,
            "leads_pair": pair,
            "leads_high_pair": pair * self.height,
            "leads_single_in_danger": single * self.danger,
            "leads_high_in_danger": leads * self.height * self.danger,
            "leads_unbeatable": leads * self.stands,
            "leads_what_it_can_win_back": leads * (surest[group] - self.stands),
            "leads_low_to_partner": single * (1 - self.height) * self.partners[:, 0] * self.nearness[:, 0],
        }

    def answer(self) -> Features:
        beats, overtakes = self.played * self.on_rival, self.played * self.on_partner
        holder_near = (self.nearness * self.is_holder).sum(axis=1)
        return {
            "beats_rival": beats,
            "beats_rival_high": beats * self.height,
            "beats_rival_for_sure": beats * self.stands,
            "beats_rival_near_out": beats * holder_near,
            "beats_rival_with_power": beats * self._power_spent,
            "beats_rival_alone": beats * (1 - self.partners.max(axis=1)),
            "beats_rival_before_partner": beats * self.partners[:, 0],
            "beats_high_rival": beats * self._traits.height[self.table],
            "overtakes_partner": overtakes,
            "overtakes_partner_high": overtakes * self.height,
            "overtakes_partner_near_out": overtakes * holder_near,
            "overtakes_partner_with_power": overtakes * self._power_spent,
            "overtakes_partner_before_rival": overtakes * self.rivals[:, 0],
            "leaves_partner_the_lead": ~self.played * self.on_partner * self.stands,
        }

    def bomb(self) -> Features:
        bombs = self._catalogue.tier[self.body] > 0
        return {
            "bombs": bombs,
            "bombs_on_lead": bombs & self.leads,
            "bombs_in_danger": bombs * self.danger,
            "bombs_with_few_beatable": bombs / np.maximum(self.beatable, 1),
        }
