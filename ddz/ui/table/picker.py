"""Which cards a player has picked, and what they amount to. Nothing here draws."""

from collections.abc import Sequence

import numpy as np

from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.turn import Turn
from ddz.referee.view import Prompt, View
from ddz.rules.cards import RANKS, Card, Cards, rank_of
from ddz.rules.catalogue import LEAD, PASS
from ddz.rules.layout import Ints
from ddz.words import N_

SHORTEST_SMART_RUN = 5


class Picker:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.selected: set[Card] = set()
        #: The cards that can be picked: the hand, or the pool while the player is asked to take from it.
        self.offered: Cards = ()
        self.from_pool = False
        #: Those of them that fit no legal answer.
        self.greyed: set[Card] = set()
        self.prompt: Prompt | None = None
        #: Set while the player is asked to play or pass.
        self.turn: Turn | None = None

    def show(self, view: View) -> None:
        """Follow the deal. What was picked stays picked for as long as it is on offer."""
        prompt = self.prompt = view.prompt
        self.turn = Turn.seen_in(self.game, view) if prompt and prompt.kind == "play" else None
        if self.from_pool:
            self.selected.difference_update(view.hand)  # a card that was taken does not arrive picked
        self.from_pool = prompt is not None and not set(prompt.cards).isdisjoint(view.pool)
        self.offered = view.pool if self.from_pool else view.hand
        self.selected.intersection_update(self.offered)
        self.greyed = set()
        if self.turn:
            layout = self.game.layout
            usable = int(np.bitwise_or.reduce(layout.mask(self.game.catalogue.cards[self.turn.legal_rows])))
            self.greyed = {card for card in view.hand if not layout.mask(layout.pack([card])) & usable}
        elif prompt and prompt.kind == "pick":
            self.greyed = set(self.offered).difference(prompt.cards)

    def click(self, card: Card) -> None:
        """Toggle a card. The first card picked brings with it the only answer that holds it."""
        if self._picks_one and card not in self.selected:
            self.selected.clear()
        self.selected ^= {card} if self.selected else set(self._answer_holding(card) or [card])

    def sweep(self, crossed: Cards) -> None:
        """Toggle all the cards that a drag crossed. A first drag keeps only the answer or the run among them."""
        self.selected ^= set(crossed if self.selected else self._play_among(crossed) or crossed)

    def type_rank(self, name: str) -> None:
        """Pick one more card of that rank, or put them all back once all are picked."""
        of_rank = [card for card in self.offered if RANKS[rank_of(card)] == name]
        if unpicked := [card for card in of_rank if card not in self.selected]:
            if self._picks_one:
                self.selected.clear()
            self.selected.add(min(unpicked, key=self.greyed.__contains__))
        else:
            self.selected.difference_update(of_rank)

    def actions(self) -> dict[str, Action]:
        """What the selection can be submitted as, by the label of its kind, the default first.

        Raises Refusal, with the reason, if it cannot be.
        """
        cards, prompt = self.game.layout.sorted(self.selected), self.prompt
        if prompt is None or prompt.kind == "button":
            raise Refusal("not_your_turn", N_("It is not your turn"))
        if self.turn is None:
            if not len(cards) == len(self.selected - self.greyed) == prompt.count:
                raise Refusal("wrong_pick", N_("Pick {count} of the cards on offer"), count=str(prompt.count))
            return {"": Action(cards=cards)}
        if not cards:
            raise Refusal("nothing_picked", N_("Pick the cards to play"))
        rows = self.turn.readings(cards)
        readings: dict[str, Action] = {}
        for row in rows if self.turn.table == LEAD else rows[:1]:
            kind = self.game.kinds[self.game.catalogue.body_of(row).kind]
            readings.setdefault(kind.label, self.turn.action(row, cards))
        return readings

    @property
    def _picks_one(self) -> bool:
        return self.prompt is not None and self.prompt.count == 1

    def _answer_holding(self, card: Card) -> Cards:
        """The answer that every answer with `card` contains: the pair of sevens, though they could be a bomb."""
        if self.turn is None or self.turn.table == LEAD:
            return ()
        layout, rows = self.game.layout, self.turn.legal_rows
        plays = self.game.catalogue.cards[rows]
        holding = layout.mask(plays) & layout.mask(layout.pack([card])) != 0
        shared = np.bitwise_and.reduce(layout.mask(plays[holding]))
        return self._cards_of(self.turn, rows[holding & (layout.mask(plays) == shared)], [card])

    def _play_among(self, crossed: Cards) -> Cards:
        if self.prompt and self.prompt.kind == "pick":
            return ()
        layout, catalogue = self.game.layout, self.game.catalogue
        turn = self.turn or Turn(self.game, crossed)
        rows, packed = turn.legal_rows[turn.legal_rows != PASS], layout.pack(crossed)
        if packed in catalogue.cards[rows]:
            return crossed
        rows = rows[layout.mask(catalogue.cards[rows]) & ~layout.mask(packed) == 0]
        if turn.table != LEAD:
            return self._cards_of(turn, rows[catalogue.size[rows] > 1], crossed)
        run_kinds = [number for number, kind in enumerate(catalogue.kinds) if kind in self.game.run_kinds]
        is_run = np.isin(catalogue.kind[catalogue.body[rows]], run_kinds)
        runs = rows[is_run & (catalogue.size[rows] >= SHORTEST_SMART_RUN)]
        widest_first = np.lexsort((-catalogue.size[runs], -catalogue.length[catalogue.body[runs]]))
        return self._cards_of(turn, runs[widest_first], crossed)

    @staticmethod
    def _cards_of(turn: Turn, rows: Ints, preferred: Sequence[Card]) -> Cards:
        """The cards of the first row, if there is one."""
        return turn.action(int(rows[0]), preferred).cards if len(rows) else ()
