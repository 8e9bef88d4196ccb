"""Builds a seat's view, field by field, from what that seat may know. Nothing else reads the table for a player."""

from ddz.referee.game import Game
from ddz.referee.table import Table
from ddz.referee.view import Event, Prompt, Result, SeatView, View
from ddz.rules.cards import Cards
from ddz.words import N_


def build_view(
    game: Game,
    table: Table,
    seat: int | None,
    stage: str,
    turn_number: int,
    prompt: Prompt | None,
    result: Result | None,
) -> View:
    log = list(table.log)
    for place in table.sealed:
        if log[place].seat != seat:
            log[place] = Event(log[place].seat, log[place].stage, "decided", N_("Decided"))
    return View(
        game=game.name,
        options=game.options,
        seat=seat,
        stage=stage,
        turn_number=turn_number,
        turn=prompt.seat if prompt else None,
        prompt=prompt if prompt and prompt.seat == seat else None,
        hand=game.layout.sorted(table.hands[seat]) if seat is not None and table.picked_up else (),
        seats=tuple(_seat_view(game, table, other, other == seat, result is not None) for other in range(game.seats)),
        kitty=tuple(card for card in table.setup.kitty if card in table.exposed),
        pool=game.layout.sorted(table.pool),
        log=tuple(log),
        to_beat=table.to_beat,
        stakes=game.stakes(log, table.leader, seat, result),
        result=result,
    )


def _seat_view(game: Game, table: Table, seat: int, own: bool, over: bool) -> SeatView:
    if not table.picked_up:
        return SeatView(left=0)
    hand, shown = table.hands[seat], over or seat in table.shown
    return SeatView(
        left=len(hand),
        known=game.layout.sorted(hand if shown else hand & table.exposed),
        shown=shown,
        role=game.role(table, seat, in_full=own or over),
        place=table.finished.index(seat) + 1 if seat in table.finished else None,
    )


def unseen_cards(game: Game, view: View) -> Cards:
    """The cards that are neither in the view's own hand nor played: what the counter counts."""
    gone = {card for event in view.plays for card in event.cards}.union(view.hand)
    return tuple(card for card in game.deck if card not in gone)
