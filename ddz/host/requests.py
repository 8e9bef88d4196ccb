"""What the people in a room may ask of it, and who may ask what."""

from msgspec.structs import replace

from ddz.host.room import Room
from ddz.host.screen import Screen
from ddz.host.seating import checked
from ddz.net import messages as m
from ddz.referee.refusal import Refusal
from ddz.referee.text import one_line
from ddz.words import N_


def handle(room: Room, screen: Screen, request: m.RoomRequest, now: float) -> None:
    mine, play = room.seats_of(screen), room.play
    if not mine:
        raise Refusal("not_seated", N_("Spectators can only watch and chat"))
    match request:
        case m.Act():
            _act(room, mine, request, now)
        case m.Shown() if play and (request.deal, request.turn) == (play.id, play.turn_number):
            play.timer.shown(screen, now)
        case m.Ready() if not room.is_playing:
            room.seating = room.seating.setting(mine, ready=request.ready)
        case m.Auto():
            seats = mine if request.seat is None else [_own_seat(mine, request.seat)]
            room.seating = room.seating.setting(seats, auto=request.on)
            if play and play.thought and play.thought.view.seat in seats and not request.on:
                play.thought = None
        case m.Pause():
            if not room.seating.private:
                raise Refusal("cannot_pause", N_("A network game cannot be paused"))
            if room.is_paused != request.on:
                room.is_paused = request.on
                room.begin_turn(now)
        case m.ResetScores():
            _require_master(room, mine)
            room.seating = room.seating.setting(score=0)
        case m.Configure() | m.SetSeat() | m.Fill():
            _arrange(room, mine, request)


def set_pace(room: Room, screen: Screen, pace: m.Pace) -> None:
    if _is_master(room, room.seats_of(screen)):
        room.seating = replace(room.seating, rules=replace(room.seating.rules, pace=pace))


def say(room: Room, screen: Screen, request: m.Say, now: float) -> None:
    mine, text = room.seats_of(screen), one_line(request.text)
    seat = next(iter(mine), None) if request.seat is None else _own_seat(mine, request.seat)
    if not text and request.phrase is None:
        return
    if screen.chat.wait(now):
        raise Refusal("chat_too_fast", N_("Wait a moment before you say more"))
    screen.chat.spend()
    name = screen.watching_as or "" if seat is None else room.seating.seats[seat].name
    for listener in room.screens:
        listener.send(m.Said(name, seat, text, request.phrase))


def _act(room: Room, mine: list[int], act: m.Act, now: float) -> None:
    play = room.play
    if play is None or (act.deal, act.turn) != (play.id, play.turn_number):
        raise Refusal("stale_turn", N_("That turn has already passed"))
    if room.is_paused:
        raise Refusal("paused", N_("The game is paused"))
    on_turn = play.deal.prompt and play.deal.prompt.seat
    seat = next((seat for seat in mine if seat == on_turn), mine[0])
    if room.seating.seats[seat].auto:
        room.seating = room.seating.setting([seat], auto=False)
    room.move(seat, act.action, now)


def _arrange(room: Room, mine: list[int], request: m.Configure | m.SetSeat | m.Fill) -> None:
    seating, chance = room.seating, room.dice.chance
    if not (isinstance(request, m.Fill) and seating.quick):
        _require_master(room, mine)
    if room.is_playing and not isinstance(request, m.Fill):
        raise Refusal("deal_in_play", N_("Wait until the deal is over"))
    match request:
        case m.Fill():
            for index in seating.empty_seats:
                seating = seating.with_computer(index, request.level, chance)
        case m.SetSeat():
            if request.seat >= len(seating.seats) or seating.seats[request.seat].player == seating.master:
                raise Refusal("bad_seat", N_("That seat cannot be changed"))
            if seating.seats[request.seat].player or not request.level:
                seating = seating.removing(request.seat)
            if request.level:
                seating = seating.with_computer(request.seat, request.level, chance)
        case m.Configure() if (rules := checked(request.rules)) != seating.rules:
            seating, room.play = seating.with_rules(rules), None
    room.seating = seating


def _own_seat(mine: list[int], seat: int) -> int:
    if seat not in mine:
        raise Refusal("not_your_seat", N_("That is not your seat"))
    return seat


def _is_master(room: Room, mine: list[int]) -> bool:
    return any(room.seating.seats[seat].player == room.seating.master for seat in mine)


def _require_master(room: Room, mine: list[int]) -> None:
    if not _is_master(room, mine):
        raise Refusal("not_master", N_("Only the room's master can do that"))
