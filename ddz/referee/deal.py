"""The referee of one deal.

>>> deal = Deal(game, game.deal(random.SystemRandom()))
>>> deal.view(deal.prompt.seat)      # what the seat on turn may know
>>> deal.apply(seat, action)         # raises Refusal, and changes nothing, unless it is legal
>>> Deal.replay(game, deal.record)   # the same deal again
"""

from random import Random
from typing import Self

import numpy as np

from ddz.referee.game import Game, Stage
from ddz.referee.record import Action, Carry, Record, Setup
from ddz.referee.refusal import Refusal
from ddz.referee.sight import build_view
from ddz.referee.table import Table
from ddz.referee.tricks import Tricks
from ddz.referee.turn import Turn, play_event
from ddz.referee.view import OVER, PLAYING, REDEAL, Event, Prompt, Result, View
from ddz.rules.catalogue import LEAD
from ddz.words import N_


class Deal:
    def __init__(self, game: Game, setup: Setup) -> None:
        _check_setup(game, setup)
        self.game = game
        self.table = Table(setup, [set(hand) for hand in setup.hands])
        self.actions: list[Action] = []
        #: The card play, as a batch of one, from the first lead on.
        self.tricks: Tricks | None = None
        self.result: Result | None = None
        self._script = self._run()
        #: What is being asked, or None once the deal is over or thrown in.
        self.prompt: Prompt | None = next(self._script, None)

    @classmethod
    def replay(cls, game: Game, record: Record, actions: int | None = None) -> Self:
        """The deal after the record's first `actions`, or after all of them."""
        deal = cls(game, record.setup)
        for action in record.actions[:actions]:
            deal.push(action)
        return deal

    @property
    def record(self) -> Record:
        return Record(self.game.name, self.game.options, self.table.setup, tuple(self.actions))

    @property
    def stage(self) -> str:
        return self.prompt.stage if self.prompt else OVER if self.result else REDEAL

    def view(self, seat: int | None) -> View:
        return build_view(self.game, self.table, seat, self.stage, len(self.actions), self.prompt, self.result)

    def next_setup(self, rng: Random) -> Setup:
        """The following deal for the same players, once this one is over or thrown in."""
        carry = self.table.setup.carry
        if self.result:
            order = dict.fromkeys([*self.table.finished, *range(self.game.seats)])
            carry = Carry(self.result.scores, tuple(order))
        return self.game.deal(rng, self.table, carry)

    def push(self, action: Action) -> None:
        """As `apply`, for whichever seat is on turn."""
        self.apply(self.prompt.seat if self.prompt else 0, action)

    def apply(self, seat: int, action: Action) -> None:
        prompt = self.prompt
        if prompt is None:
            raise Refusal("deal_over", N_("The deal is over"))
        if seat != prompt.seat:
            raise Refusal("not_your_turn", N_("It is not your turn"))
        if prompt.kind == "button":
            self._press(prompt, action)
        elif action.choice:
            raise Refusal("no_such_choice", N_("That is not one of the choices now"))
        elif prompt.kind == "play":
            self._play(prompt, action)
        elif action.reading or not len(action.cards) == len(set(action.cards) & set(prompt.cards)) == prompt.count:
            raise Refusal("wrong_pick", N_("Pick {count} of the cards on offer"), count=str(prompt.count))
        self.actions.append(action)
        try:
            self.prompt = self._script.send(action)
        except StopIteration:
            self.prompt = None

    def _press(self, prompt: Prompt, action: Action) -> None:
        button = next((button for button in prompt.buttons if action == Action(button.choice)), None)
        if button is None:
            raise Refusal("no_such_choice", N_("That is not one of the choices now"))
        self.table.log.append(Event(prompt.seat, prompt.stage, button.cue, button.label, button.choice))

    def _play(self, prompt: Prompt, action: Action) -> None:
        game, table, tricks, seat = self.game, self.table, self.tricks, prompt.seat
        assert tricks is not None
        next_left = len(table.hands[(seat + 1) % game.seats])
        row = Turn(game, tuple(table.hands[seat]), int(tricks.table[0]), next_left, prompt.required).judge(action)
        tricks.apply(game.catalogue, np.array([row]))
        table.note_play(play_event(game, seat, row, action.cards, leads=table.to_beat is None), tricks.table[0] == LEAD)

    def _run(self) -> Stage[None]:
        game, table = self.game, self.table
        yield from game.opening(table)
        if table.leader is None:
            return
        hands, leaders = np.array([[game.layout.pack(hand) for hand in table.hands]]), np.array([table.leader])
        self.tricks = tricks = Tricks.start(game.catalogue, hands, game.sides(hands, leaders), leaders)
        required = game.required_card(table.setup, tuple(table.hands[table.leader]))
        while not game.is_over(tricks)[0]:
            yield Prompt(int(tricks.turn[0]), PLAYING, "play", required=required)
            required = None
        self.result = game.settle(table, tricks)


def _check_setup(game: Game, setup: Setup) -> None:
    seats = list(range(game.seats))
    if [len(hand) for hand in setup.hands] != [game.hand_size] * game.seats:
        reason = N_("This game deals {seats} hands of {size} cards")
        raise Refusal("bad_setup", reason, seats=str(game.seats), size=str(game.hand_size))
    if sorted(card for pile in (*setup.hands, setup.kitty) for card in pile) != sorted(game.deck):
        raise Refusal("bad_setup", N_("The cards dealt are not this game's deck"))
    carry = setup.carry
    carry_holds = carry is None or (
        sorted(carry.order) == seats and len(carry.scores) == game.seats and not sum(carry.scores)
    )
    if setup.first not in seats or setup.redeals < 0 or not carry_holds:
        raise Refusal("bad_setup", N_("The deal does not start as any deal of this game can"))
