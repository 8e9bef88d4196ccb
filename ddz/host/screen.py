"""One connection, as the lobby and the rooms know it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from ddz.net import limits
from ddz.net.messages import Error, Lobby, Reply, RoomState
from ddz.net.proofs import Check
from ddz.referee.refusal import Refusal
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.host.room import Room

#: What a host has to say, in order. None hangs up.
Outbox: TypeAlias = list[tuple["Screen", Reply | None]]


@dataclass
class Allowance:
    """A steady rate with room for a burst."""

    rate: float
    burst: float
    _level: float = 0.0
    _at: float = 0.0

    def wait(self, now: float) -> float:
        """How long until more may be spent."""
        self._level, self._at = max(0.0, self._level - max(0.0, now - self._at) * self.rate), now
        return max(0.0, self._level + 1 - self.burst) / self.rate

    def spend(self, amount: float = 1) -> None:
        self._level += amount


@dataclass(eq=False)
class Screen:
    outbox: Outbox
    address: str
    #: Whether this is the window that started the host.
    is_owner: bool
    arrived_at: float
    heard_at: float
    #: Empty until it has said hello.
    challenge: str = ""
    #: Player ids by profile key.
    players: dict[str, str] = field(default_factory=dict)
    room: "Room | None" = None
    #: Its name while it is a spectator.
    watching_as: str | None = None
    is_looking: bool = False
    last_shown: Lobby | RoomState | None = None
    auto_pass: bool = False
    #: A password exchange under way, and what it unlocks.
    exchange: tuple[Check, Callable[[], None]] | None = None
    wrong_passwords: int = 0
    #: Finished deals that were sent and not yet acknowledged, each with the players whom it was sent for.
    offered: dict[str, list[str]] = field(default_factory=dict)
    chat: Allowance = field(default_factory=lambda: Allowance(limits.CHAT_A_SECOND, limits.CHAT_BURST))

    def send(self, reply: Reply) -> None:
        self.outbox.append((self, reply))

    def refuse(self, refusal: Refusal) -> None:
        self.send(Error.of(refusal))

    def show(self, place: Lobby | RoomState) -> None:
        # Half-way through its logins, a screen would be shown one hand without the curtain that two would bring.
        if self.is_looking and place != self.last_shown:
            self.send(place)
        self.last_shown = place

    def player_of(self, profile: str) -> str:
        if profile not in self.players:
            raise Refusal("not_logged_in", N_("That player is not logged in"))
        return self.players[profile]
