"""Every message of the protocol: one JSON object a line, named by its `type`.

A connection logs in one or more *profiles*, each under a key of the client's choosing, and is in at most one room.
"""

import re
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct

from ddz.net import limits
from ddz.referee.finished import FinishedDeal
from ddz.referee.options import Value
from ddz.referee.record import Action, Record
from ddz.referee.refusal import Refusal
from ddz.referee.text import NAME_LENGTH, one_line
from ddz.referee.view import View

VERSION = 1

Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Name: TypeAlias = Annotated[str, Meta(max_length=NAME_LENGTH)]
Title: TypeAlias = Annotated[str, Meta(max_length=limits.TITLE_LENGTH)]
Scram: TypeAlias = Annotated[str, Meta(max_length=1024)]
Index: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
Port: TypeAlias = Annotated[int, Meta(ge=0, le=65535)]
Profiles: TypeAlias = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.PROFILES)]
Phrase: TypeAlias = Annotated[int, Meta(ge=0, lt=limits.PHRASES)]
ChatText: TypeAlias = Annotated[str, Meta(max_length=limits.CHAT_LENGTH)]
Points: TypeAlias = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Pace: TypeAlias = Literal["relaxed", "normal", "instant"]
TurnClock: TypeAlias = Literal[0, 15, 30, 60]


class Part(Struct, frozen=True, omit_defaults=True):
    """A part of a message."""


class Tagged(Struct, frozen=True, omit_defaults=True, tag=True):
    """A whole message."""


class Rules(Part, frozen=True):
    """What a room plays, and how."""

    game: Id
    options: dict[Id, Value] = {}
    #: Seconds for a turn; 0 is no clock.
    clock: TurnClock = 0
    hints: bool = True
    counter: bool = True
    pace: Pace = "normal"


class Sitter(Part, frozen=True):
    """Who takes a seat: one of this connection's profiles, a computer player of a level, or, with neither, nobody."""

    profile: Id = ""
    level: Id = ""


class Verifier(Part, frozen=True):
    """What SCRAM-SHA-256 lets a host keep in place of a password."""

    salt: Annotated[bytes, Meta(min_length=8, max_length=64)]
    stored_key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    server_key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    iterations: Annotated[int, Meta(ge=4096, le=limits.SCRAM_ITERATIONS)]


class Seat(Part, frozen=True):
    """A person has a `player` id, a computer player a `level`, and an empty seat neither."""

    player: Id = ""
    level: Id = ""
    #: Empty for a computer player, whom the window names in its own language.
    name: Name = ""
    avatar: Index = 0
    #: The running score in this room.
    score: Points = 0
    balance: Points = 0
    ready: bool = False
    online: bool = True
    #: Whether the computer is playing for this person (托管).
    auto: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.player or self.level)


class RoomInfo(Part, frozen=True):
    """A room as anyone may see it."""

    id: Id
    title: Title
    rules: Rules
    seats: tuple[Seat, ...]
    #: The master's seat.
    master: Index = 0
    playing: bool = False
    locked: bool = False
    #: Made by quick match: its seats show who is waiting, and any of them may `Fill` it.
    quick: bool = False
    #: Solo or hot-seat: unlisted, and it stands still while its window is away.
    private: bool = False
    practice: bool = False
    spectators: tuple[Name, ...] = ()


class DealState(Part, frozen=True):
    id: Id
    public: View
    #: The views of this connection's seats.
    views: dict[int, View]
    #: Seconds left for the seat on turn when this was sent. None while no clock runs.
    clock: Annotated[float, Meta(ge=0, le=60)] | None = None
    #: Whether the host waits for this connection's `Shown`.
    awaits_shown: bool = False


# From the client: getting in.


class Hello(Tagged, frozen=True):
    version: int = -1
    #: Only asks what is here: the `Welcome` lists the rooms, and the host hangs up.
    probe: bool = False


class Ping(Tagged, frozen=True):
    """Sent every second, and echoed."""


class LogIn(Tagged, frozen=True):
    """As the guest `player`, or as a new guest if the proof does not hold. Sent again, it changes name and avatar."""

    profile: Id
    name: Name
    avatar: Index = 0
    player: Id = ""
    #: HMAC-SHA-256 of the welcome's challenge under the token, in hex.
    proof: Id = ""


class Register(Tagged, frozen=True):
    """Give a login a password, under an account name, for use from another computer."""

    profile: Id
    account: Name
    verifier: Verifier | None = None


class SignIn(Tagged, frozen=True):
    """Make a profile the login of that account. A `Challenge` follows."""

    profile: Id
    account: Name
    scram: Scram = ""


class Proof(Tagged, frozen=True):
    scram: Scram


class Look(Tagged, frozen=True):
    """Ends the logins. From now on the host sends the `Lobby` or the `RoomState`, and any `Finished` still owed."""


class Stored(Tagged, frozen=True):
    """The client has kept this `Finished`. Until then it is sent again at each login."""

    deal: Id


# From the client: the lobby. Entering a room leaves the one before.


class Create(Tagged, frozen=True):
    """The first person is the master, and seats not listed are empty.

    A private room deals at once. Only the window that started the host can have one.
    """

    rules: Rules
    seats: Annotated[tuple[Sitter, ...], Meta(max_length=limits.PROFILES)]
    title: Title = ""
    private: bool = False
    verifier: Verifier | None = None
    #: Makes a private practice room that goes on from this record, and counts for nothing.
    start_from: Record | None = None


class Join(Tagged, frozen=True):
    """Sent from inside the room, it changes which of this connection's profiles sit there."""

    room: Id
    profiles: Profiles
    watch: bool = False
    #: For a locked room. A `Challenge` follows.
    scram: Scram = ""


class QuickMatch(Tagged, frozen=True):
    """Sit down, ready, with whoever waits for this game, or in the room of this title. If there is none, make it."""

    rules: Rules
    profiles: Profiles
    title: Title = ""


class Resume(Tagged, frozen=True):
    """Go on with one of the lobby's `saved` games. The connection takes all its people's seats."""

    room: Id


class Leave(Tagged, frozen=True):
    """Mid-deal, the computer finishes a network seat, and a private game is saved unless `discard`."""

    discard: bool = False


class Open(Tagged, frozen=True):
    """From the window to its child host: listen on the network and announce. Port 0 is the host's usual one."""

    name: Title
    port: Port = 0


class Close(Tagged, frozen=True):
    """Undo `Open`. The network rooms are kept for the next one."""


# From the client: in a room.


class Ready(Tagged, frozen=True):
    """For all this connection's seats. After a deal it means "play again"."""

    ready: bool = True


class Configure(Tagged, frozen=True):
    """The master's, between deals."""

    rules: Rules


class SetSeat(Tagged, frozen=True):
    """The master's, between deals: seat a computer player, or with no level empty the seat, even of a person."""

    seat: Index
    level: Id = ""


class Fill(Tagged, frozen=True):
    """Seat computer players in all the empty seats."""

    level: Id


class ResetScores(Tagged, frozen=True):
    """The master's."""


class Act(Tagged, frozen=True):
    deal: Id
    #: The view's `turn_number`.
    turn: int
    action: Action


class Auto(Tagged, frozen=True):
    """Auto-play for one of this connection's seats, or for all of them, until the deal ends."""

    on: bool
    seat: Index | None = None


class Pause(Tagged, frozen=True):
    """Only in a private room."""

    on: bool


class Shown(Tagged, frozen=True):
    """The cards have been dealt on screen, or the curtain has lifted, so the clock may start."""

    deal: Id
    turn: int


class Prefer(Tagged, frozen=True):
    """This screen's settings, sent at any time. The pace counts in a room of which it is the master."""

    pace: Pace | None = None
    #: Pass for this connection's seats when nothing beats the table.
    auto_pass: bool = False


class Say(Tagged, frozen=True):
    text: ChatText = ""
    phrase: Phrase | None = None
    #: Which of this connection's seats speaks; by default the first.
    seat: Index | None = None


# From the host.


class Welcome(Tagged, frozen=True):
    host: Id
    #: Whose logins hold here. Two hosts share it when they share a data folder.
    realm: Id
    name: Title
    challenge: Id
    rooms: tuple[RoomInfo, ...] = ()


class LoggedIn(Tagged, frozen=True):
    profile: Id
    realm: Id
    player: Id
    #: `player.secret`, sent only when it is new to the client, which keeps it under `profile` and `realm`.
    token: Annotated[str, Meta(max_length=128)] = ""
    balance: Points = 0
    account: Name = ""


class Challenge(Tagged, frozen=True):
    scram: Scram


class Lobby(Tagged, frozen=True):
    """The connection is in no room. Sent again whenever the list changes."""

    rooms: tuple[RoomInfo, ...] = ()
    #: Unfinished private games whose master is logged in here.
    saved: tuple[RoomInfo, ...] = ()


class RoomState(Tagged, frozen=True):
    """All that this connection may know of its room. Sent whole at every change."""

    room: RoomInfo
    #: This connection's seats; none for a spectator.
    mine: tuple[Index, ...] = ()
    #: The deal in play, or the last one, for those who were at it, until the rules change.
    deal: DealState | None = None
    paused: bool = False

    @property
    def is_master(self) -> bool:
        return self.room.master in self.mine


class Finished(Tagged, frozen=True):
    """A settled deal, for its players to keep. Answer with `Stored`."""

    deal: FinishedDeal
    #: The seat of each of this connection's profiles that played.
    seats: dict[Id, Index]


class Said(Tagged, frozen=True):
    name: Name
    #: None for a spectator.
    seat: Index | None = None
    text: ChatText = ""
    phrase: Phrase | None = None


class Hosting(Tagged, frozen=True):
    """To the window from its child host, whenever any of this changes. With no port it is not open."""

    port: Port = 0
    name: Title = ""
    addresses: tuple[str, ...] = ()
    #: False where the network has no multicast, so that friends must type the address.
    announced: bool = False
    #: People from other screens who are in a deal now.
    guests_playing: int = 0


class Error(Tagged, frozen=True):
    """A `Refusal` on the wire."""

    code: Id
    reason: Annotated[str, Meta(max_length=400)]
    details: dict[Id, Annotated[str, Meta(max_length=400)]] = {}
    #: The host hangs up, and the client must not come back by itself.
    final: bool = False

    @classmethod
    def of(cls, refusal: Refusal, final: bool = False) -> Self:
        return cls(refusal.code, refusal.reason, refusal.details, final)

    @property
    def refusal(self) -> Refusal:
        """The template is a stranger's, so only the fields that the details fill are left in it as fields."""
        details = {name: one_line(value) for name, value in self.details.items() if name.isidentifier()}
        reason = re.sub(r"\{(\w+)\}|[{}]", lambda field: field[0] if field[1] in details else "", self.reason)
        return Refusal(self.code, one_line(reason), **details)


LoginRequest: TypeAlias = LogIn | Register | SignIn | Proof
RoomRequest: TypeAlias = Ready | Configure | SetSeat | Fill | ResetScores | Act | Auto | Pause | Shown
LobbyRequest: TypeAlias = Create | Join | QuickMatch | Resume | Leave
Request: TypeAlias = (
    Hello | Ping | LoginRequest | Look | Stored | Prefer | Say | Open | Close | LobbyRequest | RoomRequest
)
Reply: TypeAlias = Welcome | Ping | LoggedIn | Challenge | Lobby | RoomState | Finished | Said | Hosting | Error
