"""One seat's turn to play: what it may play, and why anything else is refused."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.tricks import Turns
from ddz.referee.view import PLAYING, Event, View
from ddz.rules.cards import Card, Cards, symbol_of
from ddz.rules.catalogue import LEAD, PASS
from ddz.rules.layout import Ints
from ddz.words import N_

SEVERAL = 2


def row_of(game: Game, play: Event | None) -> int:
    """The catalogue's row for a play or a pass in the log."""
    if play is None or not play.cards:
        return PASS
    catalogue = game.catalogue
    return next(
        row for row in catalogue.readings(game.layout.pack(play.cards)) if catalogue.body_of(row).kind == play.cue
    )


def play_event(game: Game, seat: int, row: int, cards: Cards, leads: bool) -> Event:
    """A play or a pass for the log."""
    if row == PASS:
        return Event(seat, PLAYING, "pass", N_("Pass"))
    kind = game.kinds[game.catalogue.body_of(row).kind]
    return Event(seat, PLAYING, kind.name, kind.label, cards=game.lay_out(row, cards), leads=leads)


@dataclass(frozen=True)
class Turn:
    game: Game
    hand: Cards
    #: The body to beat.
    table: int = LEAD
    next_left: int = SEVERAL
    #: A card that the play must contain.
    required: Card | None = None

    @classmethod
    def seen_in(cls, game: Game, view: View) -> Self:
        """The turn of the view's own seat, as it would be if that seat had to act now."""
        assert view.seat is not None, "a spectator has no turn"
        own_trick = view.to_beat is not None and view.to_beat.seat == view.seat
        table = LEAD if own_trick else int(game.catalogue.body[row_of(game, view.to_beat)])
        next_left = view.seats[(view.seat + 1) % game.seats].left
        return cls(game, view.hand, table, next_left, view.prompt.required if view.prompt else None)

    @cached_property
    def batch(self) -> Turns:
        return Turns(np.array([self.game.layout.pack(self.hand)]), np.array([self.table]), np.array([self.next_left]))

    @cached_property
    def legal_rows(self) -> Ints:
        """Every legal row of the catalogue, ascending, so a legal pass comes first."""
        rows = self.game.legal(self.batch).rows
        if self.required is None:
            return rows
        layout = self.game.layout
        holds_it = layout.fits(np.array(layout.pack([self.required])), self.game.catalogue.cards[rows])
        kept: Ints = rows[holds_it == 1]
        return kept

    @property
    def can_play(self) -> bool:
        return bool(self.legal_rows.any())

    @property
    def can_pass(self) -> bool:
        return PASS in self.legal_rows[:1]

    def action(self, row: int, preferred: Iterable[Card] = ()) -> Action:
        """The action that plays `row`, with the `preferred` physical cards where there is a choice."""
        catalogue = self.game.catalogue
        required = () if self.required is None else (self.required,)
        packed = int(catalogue.cards[row])
        cards = self.game.layout.pick(packed, dict.fromkeys((*required, *preferred, *self.hand)))
        is_default = self.table != LEAD or row == catalogue.readings(packed)[0]
        return Action(cards=self.game.layout.sorted(cards), reading="" if is_default else catalogue.body_of(row).kind)

    def readings(self, cards: Cards) -> list[int]:
        """The legal rows that these cards make, the default first. Raises Refusal if there is none."""
        catalogue = self.game.catalogue
        if len(set(cards)) < len(cards) or not set(cards) <= set(self.hand):
            raise Refusal("not_held", N_("Those cards are not in your hand"))
        rows = list(catalogue.readings(self.game.layout.pack(cards)))
        if not rows:
            raise Refusal("no_such_play", N_("Those cards do not make a play"))
        answers = [row for row in rows if catalogue.beats[self.table, catalogue.body[row]]]
        if not answers:
            raise self._does_not_beat(rows)
        for restriction, moves in self.game.narrowing(self.batch) if self.game.restrictions else ():
            if restriction and not (answers := [row for row in answers if row in moves.rows]):
                raise Refusal(restriction.code, restriction.reason)
        if self.required is not None and self.required not in cards:
            raise Refusal("first_card", N_("The first play must contain {card}"), card=symbol_of(self.required))
        return answers

    def judge(self, action: Action) -> int:
        """The row that the action plays. Raises Refusal if it is not legal."""
        rows = self.readings(action.cards)
        for row in rows:
            if action.reading in ("", self.game.catalogue.body_of(row).kind):
                return row
        raise Refusal("no_such_reading", N_("Those cards cannot be played as that kind"))

    def _does_not_beat(self, rows: list[int]) -> Refusal:
        if rows == [PASS]:
            return Refusal("must_lead", N_("It is your lead, so you must play"))
        table = self.game.catalogue.bodies[self.table]
        bodies = [self.game.catalogue.body_of(row) for row in rows]
        alike = [body for body in bodies if body.kind == table.kind or table.kind in dict(body.also_answers)]
        if not alike:
            played, on_table = (self.game.kinds[body.kind].noun for body in (bodies[0], table))
            return Refusal("wrong_kind", N_("A {played} cannot answer a {table}"), played=played, table=on_table)
        if all(body.length != table.length for body in alike):
            return Refusal("wrong_length", N_("An answer must be as long as the play on the table"))
        return Refusal("too_low", N_("That is not higher than the play on the table"))


def must_pass(game: Game, view: View) -> bool:
    """Whether the seat is asked to play, and has nothing that beats the table."""
    return view.prompt is not None and view.prompt.kind == "play" and not Turn.seen_in(game, view).can_play


def is_passed_for(game: Game, view: View) -> bool:
    """Whether the rules answer the seat's prompt themselves."""
    return game.passes_unasked and must_pass(game, view)
