"""Getting into rooms and out of them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from ddz.games import make_game
from ddz.host.logins import Logins, ask_password
from ddz.host.room import Dice, Room, Snapshot
from ddz.host.rooms import Rooms
from ddz.host.screen import Screen
from ddz.host.seating import Seating, checked, person, room_full
from ddz.net import limits
from ddz.net import messages as m
from ddz.referee.options import plain
from ddz.referee.refusal import Refusal
from ddz.referee.text import one_line
from ddz.store.hosting import Login
from ddz.words import N_


class Lobby:
    def __init__(self, rooms: Rooms, logins: Logins, dice: Dice, clock: Callable[[], float]) -> None:
        self._rooms, self._logins, self._dice, self._clock = rooms, logins, dice, clock

    def handle(self, screen: Screen, request: m.LobbyRequest, is_open: bool) -> None:
        match request:
            case m.QuickMatch() | m.Create(private=False, start_from=None) if not is_open:
                raise Refusal("not_hosting", N_("Start hosting first"))
            case m.Create():
                self._create(screen, request)
            case m.Join():
                self._join(screen, request)
            case m.QuickMatch():
                self._quick_match(screen, request)
            case m.Resume():
                self._resume(screen, request.room)
            case m.Leave() if screen.room:
                self._leave(screen, screen.room, request.discard)

    def saved_for(self, screen: Screen) -> tuple[m.RoomInfo, ...]:
        rooms = self._private_rooms(screen)
        return tuple(room.info() for room in rooms if room.is_playing and not room.seating.practice)

    def welcome_back(self, screen: Screen, login: Login) -> None:
        """Put a player who has just logged in back in the seat that was kept, under the name that it has now."""
        if room := screen.room or self._rooms.seating(login.player):
            with self._rooms.changing(room, self._clock()):
                room.seating = room.seating.with_login(login)
                if screen not in room.screens:
                    room.screens.append(screen)
            screen.room = room

    def lose(self, screen: Screen) -> None:
        """The link is gone, which is not leaving."""
        if (room := screen.room) is None:
            return
        if room.seating.private:
            self._rooms.shelve(room)
            return
        screen.room = None
        with self._rooms.changing(room, self._clock()):
            room.lose(screen, self._clock())

    def _create(self, screen: Screen, request: m.Create, quick: bool = False) -> None:
        record, rules = request.start_from, request.rules
        private = request.private or record is not None
        if private and not screen.is_owner:
            raise not_owner()
        if not private and len(self._rooms.listed) >= limits.ROOMS:
            raise Refusal("host_full", N_("That host is full"))
        rules = checked(replace(rules, game=record.game, options=record.options) if record else rules)
        size = make_game(rules.game, rules.options).seats
        profiles = [sitter.profile for sitter in request.seats if sitter.profile]
        logins = self._logins_of(screen, profiles)
        filled = sum(bool(sitter.profile or sitter.level) for sitter in request.seats)
        if not 0 < len(logins) == len(profiles) or len(request.seats) > size or (private and filled < size):
            raise Refusal("bad_seats", N_("This game has {seats} seats, and a person must take one"), seats=str(size))

        people = {
            profile: person(login, ready=quick or private) for profile, login in zip(profiles, logins, strict=True)
        }
        seats = [people.get(sitter.profile, m.Seat()) for sitter in request.seats]
        seating = Seating(
            id=self._dice.new_id(),
            title=one_line(request.title) or ("" if quick else logins[0].name),
            rules=rules,
            seats=(*seats, *[m.Seat()] * (size - len(seats))),
            master=logins[0].player,
            quick=quick,
            private=private,
            practice=record is not None,
            verifier=request.verifier,
        )
        for index, sitter in enumerate(request.seats):
            if sitter.level and not sitter.profile:
                seating = seating.with_computer(index, sitter.level, self._dice.chance)
        room = Room(Snapshot(seating), self._dice, self._clock())
        if record:
            room.start_deal(self._clock(), record)
        self._enter(screen, room, logins)

    def _join(self, screen: Screen, request: m.Join) -> None:
        def enter() -> None:
            room, logins = self._network_room(request.room), self._logins_of(screen, request.profiles)
            if not request.watch:
                self._enter(screen, room, logins)
            elif len(room.info().spectators) >= limits.SPECTATORS:
                raise room_full()
            else:
                self._enter(screen, room, [], watching_as=logins[0].name)

        wanted = self._network_room(request.room)
        if (verifier := wanted.seating.verifier) and screen.room is not wanted:
            ask_password(screen, verifier, request.scram, enter)
        else:
            enter()

    def _quick_match(self, screen: Screen, request: m.QuickMatch) -> None:
        rules, title = checked(request.rules), plain(one_line(request.title))
        logins = self._logins_of(screen, request.profiles)
        players = {login.player for login in logins}

        def is_open_to_them(room: m.RoomInfo, seating: Seating) -> bool:
            return (
                room.quick
                and (room.title, room.rules.game) == ("", rules.game)
                and len(seating.empty_seats) >= len(players - set(seating.people))
                and all(seat.online for seat in room.seats)
                and players.isdisjoint(seating.removed)
            )

        def appeal(room: Room) -> tuple[bool, int]:
            """Any room will do, as meeting people matters most. Those who wait must not be spread over several."""
            waiting = sum(seat.ready for seat in room.seating.seats if seat.player)
            return room.seating.rules.options == rules.options, waiting

        suitable = [
            room
            for room in self._rooms
            if (info := self._rooms.listed.get(room.id))
            and (plain(info.title) == title if title else is_open_to_them(info, room.seating))
        ]
        room = max(suitable, key=appeal, default=None)
        if room is None:
            seats = tuple(m.Sitter(profile) for profile in request.profiles)
            self._create(screen, m.Create(rules, seats, request.title), quick=True)
        elif room.seating.verifier:
            raise Refusal("password_needed", N_("That needs a password"))
        else:
            self._enter(screen, room, logins, ready=True)

    def _resume(self, screen: Screen, id: str) -> None:
        if screen.room and screen.room.id == id:
            return
        room = next((room for room in self._private_rooms(screen) if room.id == id), None)
        if room is None:
            raise _no_such_room()
        self._enter(screen, room, [self._logins.of(player) for player in room.seating.people])

    def _enter(
        self, screen: Screen, room: Room, logins: list[Login], ready: bool = False, watching_as: str | None = None
    ) -> None:
        """The old seats are given up only once the new ones are had."""
        now, was_in, was_watching_as = self._clock(), screen.room, screen.watching_as
        is_new = self._rooms.get(room.id) is None
        old_rooms = {login.player: self._rooms.seating(login.player) for login in logins}
        try:
            with self._rooms.changing(room, now):
                room.leave(set(screen.players.values()) - {login.player for login in logins})
                room.seating = room.seating.with_people(logins, ready)
                for login in logins:
                    room.seating = room.seating.with_login(login)
                screen.watching_as = watching_as
                if screen not in room.screens:
                    room.screens.append(screen)
                if is_new:
                    room.begin_turn(now)
        except Refusal:
            screen.watching_as = was_watching_as
            raise
        screen.room = room if screen in room.screens else None
        if was_in and was_in is not room:
            self._leave(screen, was_in)
        for player, old in old_rooms.items():
            if old and old is not room and player in old.seating.people:
                with self._rooms.changing(old, now):
                    old.leave([player])

    def _leave(self, screen: Screen, room: Room, discard: bool = False) -> None:
        if room.seating.private:
            is_worth_keeping = room.is_playing and not (discard or room.seating.practice)
            (self._rooms.shelve if is_worth_keeping else self._rooms.end)(room)
            return
        # On a full disk the screen still gets out, and its seats lapse as if the link had dropped.
        if screen.room is room:
            screen.room = screen.watching_as = None
        with self._rooms.changing(room, self._clock()):
            room.leave(screen.players.values())
            room.lose(screen, self._clock())

    def _logins_of(self, screen: Screen, profiles: Iterable[str]) -> list[Login]:
        return [self._logins.of(screen.player_of(profile)) for profile in dict.fromkeys(profiles)]

    def _network_room(self, id: str) -> Room:
        room = self._rooms.get(id)
        if room is None or room.seating.private:
            raise _no_such_room()
        return room

    def _private_rooms(self, screen: Screen) -> list[Room]:
        players = screen.players.values() if screen.is_owner else ()
        return [room for player in players for room in self._rooms.stored(player, self._clock())]


def not_owner() -> Refusal:
    return Refusal("not_owner", N_("Only the window that started this host can do that"))


def _no_such_room() -> Refusal:
    return Refusal("no_such_room", N_("That room is no longer there"))
