"""A whole host without sockets. Lines and the time go in; `outbox` and `thoughts` hold what comes out."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ddz.ai import players
from ddz.host import requests
from ddz.host.lobby import Lobby, not_owner
from ddz.host.logins import Logins
from ddz.host.play import Thought
from ddz.host.room import Dice, Room
from ddz.host.rooms import Rooms
from ddz.host.screen import Outbox, Screen
from ddz.net import limits
from ddz.net import messages as m
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.text import one_line
from ddz.store.hosting import HostStore, Login
from ddz.words import N_

#: A host is ticked at least this often, and so can tell a longer gap as a sleep.
ROUND_EVERY, SLEEP = 0.5, 4.0

_log = logging.getLogger(__name__)


class Host:
    def __init__(self, store: HostStore, dice: Dice, now: float) -> None:
        self.outbox: Outbox = []
        #: Moves too slow to find here. Each must come back through `answer`.
        self.thoughts: list[Thought] = []
        self.name = ""
        self.is_open = False
        self._store, self._dice = store, dice
        self._now = self._next_round = now
        self._screens: dict[Screen, None] = {}
        self.rooms = Rooms(store, dice, self._on_settled)
        self._logins = Logins(store, dice, self._on_login)
        self._lobby = Lobby(self.rooms, self._logins, dice, lambda: self._now)
        self._listing = m.Lobby()

    def open(self, name: str, now: float) -> None:
        """Take guests, and go on with the network rooms of the last time."""
        self._advance(now)
        self.name = one_line(name)
        if self.is_open:
            return
        self.is_open = True
        for room in self.rooms.stored(self._store.host_id, now):
            self.rooms.resume(room, now)
        for screen in self._screens:
            with self._answering(screen):
                for player in screen.players.values():
                    self._lobby.welcome_back(screen, self._logins.of(player))

    def close(self, now: float) -> None:
        self._advance(now)
        self.is_open = False
        for room in self.rooms:
            if not room.seating.private:
                self.rooms.shelve(room)
        for screen in [screen for screen in self._screens if not screen.is_owner]:
            self.drop(screen, Refusal("host_closed", N_("The host has closed the game")), final=True)
        self._show_lobby()

    @property
    def guests_playing(self) -> int:
        own = {player for screen in self._screens if screen.is_owner for player in screen.players.values()}
        rooms = [room for room in self.rooms if room.is_playing and not room.seating.private]
        return sum(player not in own for room in rooms for player in room.seating.people)

    @property
    def has_slow_players(self) -> bool:
        return any(players.is_slow(seat.level) for room in self.rooms for seat in room.seating.seats)

    # Connections.

    def connect(self, address: str, now: float, is_owner: bool = False) -> Screen:
        self._advance(now)
        screen = Screen(self.outbox, address, is_owner, now, now)
        strangers = [other for other in self._screens if not (other.players or other.is_owner)]
        alike = [other for other in strangers if other.address == address]
        is_full = len(self._screens) >= limits.CONNECTIONS
        self._screens[screen] = None
        # Room is made at the cost of whoever has waited longest without logging in.
        if len(alike) >= limits.STRANGERS_AN_ADDRESS:
            self.drop(alike[0])
        elif is_full:
            self.drop(next(iter(strangers), screen), Refusal("host_full", N_("That host is full")))
        return screen

    def drop(self, screen: Screen, why: Refusal | None = None, final: bool = False) -> None:
        """Hang up, or note that the other side has."""
        if screen not in self._screens:
            return
        del self._screens[screen]
        if why:
            screen.send(m.Error.of(why, final))
        self.outbox.append((screen, None))
        self._logins.forget(screen)
        with self._answering():
            self._lobby.lose(screen)

    def receive(self, screen: Screen, request: m.Request | Refusal, now: float) -> None:
        """Take a request, or the reason why a line was not one."""
        self._advance(now)
        if screen not in self._screens:
            return
        screen.heard_at = now
        if not screen.challenge:
            self._greet(screen, request)
            return
        with self._answering(screen):
            if isinstance(request, Refusal):
                raise request
            self._handle(screen, request)
        if screen.wrong_passwords >= limits.WRONG_PASSWORDS and not screen.is_owner:
            self.drop(screen)
        elif isinstance(request, m.Look | m.Leave | m.LoginRequest):
            self._show_lobby([screen])

    # Time.

    @property
    def next_due(self) -> float:
        return min(self._next_round, self.rooms.next_due)

    def tick(self, now: float) -> None:
        self._advance(now)
        for room in self.rooms.take_due(now):
            with self._answering(*room.screens):
                self._advance_room(room)
        if now >= self._next_round:
            self._next_round = now + ROUND_EVERY
            for screen in [screen for screen in self._screens if not screen.is_owner]:
                if not screen.players and now >= screen.arrived_at + limits.LOGIN_WITHIN:
                    self.drop(screen, Refusal("no_login", N_("That player is not logged in")))
                elif now >= screen.heard_at + limits.CLIENT_SILENCE:
                    self.drop(screen)
            self._show_lobby()

    def answer(self, thought: Thought, action: Action | Refusal | None, now: float) -> None:
        """Make a computer's move, or report that it found none, and why if it says. A late answer is dropped."""
        self._advance(now)
        room = self.rooms.get(thought.room)
        if room is None or (play := room.play) is None or play.thought is not thought:
            return
        assert thought.view.seat is not None
        with self._answering(*room.screens), self.rooms.changing(room, now):
            play.thought = None
            if isinstance(action, Action):
                try:
                    room.move(thought.view.seat, action, now)
                    return
                except Refusal:
                    _log.exception("the %s player made an illegal move", thought.level)
            if not play.failures:
                for screen in room.screens:
                    if isinstance(action, Refusal):
                        screen.refuse(action)
                    screen.refuse(
                        Refusal("computer_failed", N_("A computer player failed, so a simpler one finishes this deal"))
                    )
            play.failures += 1

    def _advance_room(self, room: Room) -> None:
        with self.rooms.changing(room, self._now):
            thought = room.advance(self._now)
        if thought is None or room.play is None:
            return
        room.play.thought = thought
        if players.is_slow(thought.level):
            self.thoughts.append(thought)
            return
        action: Action | Refusal | None
        try:
            action = players.choose(thought.view, thought.level, thought.seed)
        except Refusal as refusal:
            action = refusal
        except Exception:
            _log.exception("the %s player failed", thought.level)
            action = None
        self.answer(thought, action, self._now)

    def _advance(self, now: float) -> None:
        last, self._now = self._now, now
        if not 0 <= now - last < SLEEP:
            self._next_round = now
            for screen in self._screens:
                screen.heard_at = screen.arrived_at = now
            for room in self.rooms:
                with self._answering(), self.rooms.changing(room, now):
                    room.wake(now)

    # Requests.

    def _greet(self, screen: Screen, hello: m.Request | Refusal) -> None:
        if not isinstance(hello, m.Hello):
            why = hello if isinstance(hello, Refusal) else Refusal("no_hello", N_("A client must say hello first"))
            self.drop(screen, why, final=True)
        elif hello.version != m.VERSION:
            reason = N_("That host runs another version of the game. Both need the same one")
            self.drop(screen, Refusal("bad_version", reason, host_version=str(m.VERSION)), final=True)
        else:
            screen.challenge = self._dice.new_id()
            rooms = tuple(self.rooms.listed.values()) if hello.probe else ()
            screen.send(m.Welcome(self._store.host_id, self._store.realm, self.name, screen.challenge, rooms))
            if hello.probe:
                self.drop(screen)

    def _handle(self, screen: Screen, request: m.Request) -> None:
        room, now = screen.room, self._now
        match request:
            case m.Ping():
                screen.send(request)
            case m.Hello():
                pass
            case m.Open() | m.Close():
                raise not_owner()
            case m.LogIn() | m.Register() | m.SignIn() | m.Proof():
                self._logins.handle(screen, request)
            case m.Stored():
                self._logins.collected(screen, request.deal)
            case m.Look():
                screen.is_looking, screen.last_shown = True, None
                self._logins.offer_deals(screen)
                if room:
                    screen.show(room.state_for(screen, room.info(), now))
            case m.Create() | m.Join() | m.QuickMatch() | m.Resume() | m.Leave():
                self._lobby.handle(screen, request, self.is_open)
            case m.Prefer():
                screen.auto_pass = request.auto_pass
                if room:
                    with self.rooms.changing(room, now):
                        requests.set_pace(room, screen, request.pace or room.seating.rules.pace)
            case _ if room is None:
                raise Refusal("no_room", N_("You are not in a room"))
            case m.Say():
                requests.say(room, screen, request, now)
            case _:
                with self.rooms.changing(room, now):
                    requests.handle(room, screen, request, now)

    def _on_login(self, screen: Screen, login: Login, replaced: Screen | None) -> None:
        why = Refusal("replaced", N_("This player has connected from somewhere else"))
        if replaced and replaced.is_owner:
            # The host lives only as long as its window's connection, so the window loses just this one player.
            replaced.players = {profile: who for profile, who in replaced.players.items() if who != login.player}
            if replaced.room and login.player in replaced.room.seating.people:
                replaced.refuse(why)
        elif replaced:
            self.drop(replaced, why, final=True)
        self._lobby.welcome_back(screen, login)

    def _on_settled(self, settled: Room, paid: list[str]) -> None:
        with self._answering():
            self._logins.report_settled(paid)
            for player in settled.seating.leavers:
                if room := self.rooms.seating(player):
                    with self.rooms.changing(room, self._now):
                        room.seating = room.seating.with_login(self._logins.of(player))

    def _show_lobby(self, screens: list[Screen] | None = None) -> None:
        """To some screens that have just asked, or to all whose list is out of date."""
        if (rooms := tuple(self.rooms.listed.values())) != self._listing.rooms:
            self._listing = m.Lobby(rooms)
        for screen in screens or self._screens:
            if screen.room or screen.exchange or not (screen.is_looking and screen in self._screens):
                continue
            shown = screen.last_shown
            if screens or not (isinstance(shown, m.Lobby) and shown.rooms is self._listing.rooms):
                with self._answering(screen):
                    saved = self._lobby.saved_for(screen)
                    screen.show(m.Lobby(self._listing.rooms, saved) if saved else self._listing)

    @contextmanager
    def _answering(self, *screens: Screen) -> Iterator[None]:
        """Whatever goes wrong inside is told to these screens, and stops nothing else."""
        try:
            yield
        except Exception as error:
            if not isinstance(error, Refusal):
                _log.exception("a fault in the host")
                error = Refusal("host_fault", N_("The host hit a fault. Its log is in the data folder"))
            for screen in screens:
                if screen.players or screen.is_owner:
                    screen.refuse(error)
                else:  # Nothing can come of a connection that fails to log in.
                    self.drop(screen, error, final=True)
