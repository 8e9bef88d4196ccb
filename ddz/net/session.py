"""A client's side of the protocol, without sockets: it logs in, keeps what must be kept, and picks up after a drop."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from msgspec.structs import replace

from ddz.net import messages as m
from ddz.net.proofs import Claim, make_verifier, prove_token
from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal

MOST_QUEUED = 32


class Person(Protocol):
    """A profile of this computer."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def avatar(self) -> int: ...


class Keeper(Protocol):
    """Where a client keeps its tokens and its deals."""

    def token(self, profile: str, realm: str) -> str | None: ...
    def keep_token(self, profile: str, realm: str, token: str) -> None: ...
    def keep_deal(self, deal: FinishedDeal) -> None: ...


@dataclass(frozen=True)
class LinkChanged:
    """The link is `up`; or `down`, and being mended; or has `ended` for good, and `why` says why."""

    state: Literal["up", "down", "ended"]
    why: Refusal | None = None


Event: TypeAlias = (
    LinkChanged | m.Welcome | m.LoggedIn | m.Lobby | m.RoomState | m.Finished | m.Said | m.Hosting | m.Error
)


class Session:
    def __init__(self, people: Iterable[Person], keeper: Keeper, on_event: Callable[[Event], None]) -> None:
        self.welcome: m.Welcome | None = None
        self.state: m.RoomState | None = None
        self._people = {person.id: person for person in people}
        self._keeper, self._on_event = keeper, on_event
        self._write: Callable[[m.Request], None] | None = None
        self._queued: deque[tuple[m.Request, str]] = deque(maxlen=MOST_QUEUED)
        self._claim: Claim | None = None
        # What is said again on a new link, since the host may have missed or forgotten it.
        self._open: m.Open | None = None
        self._prefer: m.Prefer | None = None
        self._watch: tuple[m.Join, str] | None = None
        self._in_flight: dict[type, m.Act | m.Shown] = {}
        self._is_returning = False

    def log_in(self, person: Person) -> None:
        """Add a profile, or change its name or avatar. Requests may name it at once."""
        self._people[person.id] = person
        if self._write and self.welcome:
            token = self._keeper.token(person.id, self.welcome.realm) or ""
            proof = prove_token(token, self.welcome.challenge) if token else ""
            self._write(m.LogIn(person.id, person.name, person.avatar, token.partition(".")[0], proof))

    def send(self, request: m.Request, password: str = "") -> None:
        """Send now, or once the link is up. `password` goes with a `Create`, `Join`, `Register` or `SignIn`."""
        is_repeated = self._note(request, password)
        if self._write is None:
            if not is_repeated:
                self._queued.append((request, password))
            return
        try:
            self._write(self._with_password(request, password) if password else request)
        except Refusal as refusal:
            self._on_event(m.Error.of(refusal))

    def connected(self, welcome: m.Welcome, write: Callable[[m.Request], None]) -> None:
        self.welcome, self._write, self._is_returning = welcome, write, True
        self._on_event(welcome)
        self._on_event(LinkChanged("up"))
        if self._open:
            write(self._open)
        for person in list(self._people.values()):
            self.log_in(person)
        if self._prefer:
            write(self._prefer)
        if self.state and self.state.room.private:
            write(m.Resume(self.state.room.id))
        elif self.state and self._watch and self._watch[0].room == self.state.room.id:
            self.send(*self._watch)
        while self._queued:
            self.send(*self._queued.popleft())
        write(m.Look())

    def disconnected(self) -> None:
        self._write = self._claim = None
        self._on_event(LinkChanged("down"))

    def ended(self, why: Refusal) -> None:
        self._write = None
        self._on_event(LinkChanged("ended", why))

    def receive(self, reply: m.Reply) -> None:
        try:
            self._take(reply)
        except Refusal as refusal:
            self._on_event(m.Error.of(refusal))
        if not isinstance(reply, m.Ping | m.Challenge | m.Welcome):
            self._on_event(reply)

    def _take(self, reply: m.Reply) -> None:
        match reply:
            case m.LoggedIn() if reply.token and self.welcome and reply.profile in self._people:
                self._keeper.keep_token(reply.profile, self.welcome.realm, reply.token)
            case m.Challenge() if self._claim:
                claim, self._claim = self._claim, None
                self.send(m.Proof(claim.answer(reply.scram)))
            case m.Finished():
                seats = {seat: profile for profile, seat in reply.seats.items() if profile in self._people}
                self._keeper.keep_deal(reply.deal.played_by(seats))
                self.send(m.Stored(reply.deal.id))
            case m.Hosting():
                self._open = m.Open(reply.name, reply.port) if reply.port else None
            case m.Lobby():
                self.state, self._is_returning = None, False
            case m.RoomState():
                self.state = reply
                if self._is_returning:
                    self._is_returning = False
                    self._repeat_lost(reply.deal)

    def _repeat_lost(self, deal: m.DealState | None) -> None:
        for request in list(self._in_flight.values()):
            if deal and (request.deal, request.turn) == (deal.id, deal.public.turn_number):
                self.send(request)

    def _note(self, request: m.Request, password: str) -> bool:
        """Remember what a new link must repeat, and say whether this is such a request."""
        match request:
            case m.Act() | m.Shown():
                self._in_flight[type(request)] = request
                return True
            case m.Prefer():
                self._prefer = request
                return True
            case m.Join():
                self._watch = (request, password) if request.watch else None
        return False

    def _with_password(self, request: m.Request, password: str) -> m.Request:
        if isinstance(request, m.Create | m.Register):
            return replace(request, verifier=make_verifier(password))
        assert isinstance(request, m.Join | m.SignIn), "no other request takes a password"
        self._claim = Claim(password)
        return replace(request, scram=self._claim.first)
