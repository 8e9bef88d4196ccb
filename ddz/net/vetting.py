"""Checks that what a host sends is a possible state of a real game, so that a screen can draw it without fear."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from ddz.net import limits
from ddz.net import messages as m
from ddz.net.line import nonsense
from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal
from ddz.referee.text import NAME_LENGTH
from ddz.referee.view import OVER, PLAYING, View

if TYPE_CHECKING:  # The referee needs NumPy, which the window's first frame does not wait for.
    from ddz.referee.game import Game

MakeGame: TypeAlias = Callable[[str, Mapping[str, object]], "Game"]

_LONGEST_LABEL, _LONGEST_LOG, _MOST_ITEMS = 200, 1000, 64


def vet(reply: m.Reply, make_game: MakeGame) -> None:
    """Raises Refusal if no honest host could have sent this."""
    try:
        holds = _holds(reply, make_game)
    except Refusal as error:
        raise nonsense() from error
    if not holds:
        raise nonsense()


def _holds(reply: m.Reply, make_game: MakeGame) -> bool:
    match reply:
        case m.Welcome() | m.Lobby():
            rooms = reply.rooms + (reply.saved if isinstance(reply, m.Lobby) else ())
            return len(rooms) <= 2 * limits.ROOMS and all(_room_holds(room, make_game) for room in rooms)
        case m.RoomState():
            return _room_holds(reply.room, make_game) and _state_holds(reply, make_game)
        case m.Finished():
            return _finished_holds(reply, make_game)
    return True


def _room_holds(room: m.RoomInfo, make_game: MakeGame) -> bool:
    game = make_game(room.rules.game, room.rules.options)
    return (
        (room.rules.game, room.rules.options) == (game.name, game.options)
        and room.master < len(room.seats) == game.seats
        and len(room.spectators) <= limits.SPECTATORS
    )


def _state_holds(state: m.RoomState, make_game: MakeGame) -> bool:
    game, deal = make_game(state.room.rules.game, state.room.rules.options), state.deal
    if not _distinct_among(state.mine, range(game.seats)):
        return False
    return deal is None or (
        deal.views.keys() == set(state.mine)
        and all(
            (view.seat, view.turn_number, view.turn) == (seat, deal.public.turn_number, deal.public.turn)
            and _view_holds(view, game)
            for seat, view in [(None, deal.public), *deal.views.items()]
        )
    )


def _view_holds(view: View, game: "Game") -> bool:
    prompt, result, seats = view.prompt, view.result, range(game.seats)
    events = [*view.log, *filter(None, [view.to_beat])]
    items = view.stakes + (result.items if result else ())
    buttons = prompt.buttons if prompt else ()
    piles = [view.kitty, view.pool, *(seat.known for seat in view.seats), *(event.cards for event in events)]
    piles.append(view.hand + tuple(card for play in view.plays for card in play.cards))
    labels = [view.stage, prompt.title if prompt else "", result.headline if result else ""]
    labels += [event.label for event in events] + [button.label for button in buttons]
    labels += [item.label + item.value for item in items]
    labels += [seat.role.label for seat in view.seats if seat.role]
    named_seats = [view.turn, *(event.seat for event in events), *(item.seat for item in items)]
    named_seats += result.winners if result else ()
    return (
        (view.game, view.options, len(view.seats)) == (game.name, game.options, game.seats)
        and len(view.log) <= _LONGEST_LOG
        and len(items) + len(buttons) <= _MOST_ITEMS
        and all(len(label) <= _LONGEST_LABEL for label in labels)
        and all(seat is None or seat in seats for seat in named_seats)
        and all(_distinct_among(pile, game.deck) for pile in piles if pile)
        and all(0 <= seat.left <= len(game.deck) and (seat.place or 1) - 1 in seats for seat in view.seats)
        and (view.seat is None or view.seats[view.seat].left == len(view.hand))
        and (view.stage == OVER) == (result is not None)
        and (result is None or (len(result.scores) == game.seats and max(map(abs, result.scores)) < 2**62))
        and (prompt is not None) == (view.seat is not None and view.seat == view.turn)
        and _prompt_holds(view, game)
        and _plays_hold(view, game)
    )


def _prompt_holds(view: View, game: "Game") -> bool:
    if (prompt := view.prompt) is None:
        return True
    answerable = {
        "button": bool(prompt.buttons),
        "pick": 0 < prompt.count <= len(prompt.cards) and _distinct_among(prompt.cards, game.deck),
        "play": view.stage == PLAYING and bool(view.hand) and prompt.required in (None, *view.hand),
    }
    return prompt.seat == view.seat and answerable[prompt.kind]


def _plays_hold(view: View, game: "Game") -> bool:
    from ddz.referee.turn import row_of

    try:
        for play in (*view.plays, view.to_beat):
            row_of(game, play)
    except StopIteration:
        return False
    return view.to_beat is None or bool(view.to_beat.cards)


def _finished_holds(finished: m.Finished, make_game: MakeGame) -> bool:
    from ddz.referee.deal import Deal

    sent = finished.deal
    deal = Deal.replay(make_game(sent.record.game, sent.record.options), sent.record)
    return (
        deal.result is not None
        and 0 <= sent.time < 2**33
        and len(sent.id) <= 64
        and len(sent.players) == deal.game.seats
        and all(max(len(player.name), len(player.level or "")) <= NAME_LENGTH for player in sent.players)
        and _distinct_among(tuple(finished.seats.values()), range(deal.game.seats))
        and sent == FinishedDeal.of(deal, sent.id, sent.time, sent.mode, sent.players)
    )


def _distinct_among(numbers: tuple[int, ...], allowed: Iterable[int]) -> bool:
    return len(set(numbers).intersection(allowed)) == len(numbers)
