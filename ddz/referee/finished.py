"""A deal that is over, as a host sends it and as everyone keeps it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ddz.referee.record import Record

if TYPE_CHECKING:  # The referee needs NumPy, which the window's first frame does not wait for.
    from ddz.referee.deal import Deal

Mode: TypeAlias = Literal["solo", "hot_seat", "network", "practice"]

_BOMB_CUES = ("bomb", "rocket")
_SPRING_ITEMS = ("spring", "shut_out")


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    avatar: int = 0
    #: A computer player's level. None for a person.
    level: str | None = None
    #: The id of the profile on this computer that played the seat, if one did.
    profile: str | None = None


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How the deal went for one seat, so that statistics need not replay it."""

    side: int
    #: The role's label, in games that have roles.
    role: str = ""
    #: 1 for a win, -1 for a loss and 0 for a draw.
    verdict: int = 0
    bombs: int = 0
    #: Whether the seat won with a spring, or with an opponent shut out.
    spring: bool = False


class FinishedDeal(Struct, frozen=True):
    #: Unique among all deals on all computers.
    id: str
    #: When it ended, in whole seconds since 1970.
    time: int
    mode: Mode
    players: tuple[Player, ...]
    record: Record
    scores: tuple[int, ...]
    outcomes: tuple[Outcome, ...]

    @classmethod
    def of(cls, deal: "Deal", id: str, time: float, mode: Mode, players: Sequence[Player]) -> Self:
        """Sum up a deal that has its result."""
        view, result = deal.view(None), deal.result
        assert result is not None
        spring = any(item.name in _SPRING_ITEMS for item in result.items)
        outcomes = tuple(
            Outcome(
                side=place.role.side if place.role else seat,
                role=place.role.label if place.role else "",
                verdict=1 if seat in result.winners else -1 if result.winners else 0,
                bombs=sum(event.seat == seat and event.cue in _BOMB_CUES for event in view.plays),
                spring=spring and seat in result.winners,
            )
            for seat, place in enumerate(view.seats)
        )
        return cls(id, int(time), mode, tuple(players), deal.record, result.scores, outcomes)

    def played_by(self, profiles: Mapping[int, str]) -> Self:
        """The same deal, with these profile ids by seat and no others."""
        players = tuple(replace(player, profile=profiles.get(seat)) for seat, player in enumerate(self.players))
        return replace(self, players=players)

    def seat_of(self, profile: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.profile == profile), None)
