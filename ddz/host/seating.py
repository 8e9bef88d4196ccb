"""Who sits where in a room, and under which rules. Each change returns a new value, so a failed one leaves no trace."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ddz.ai.players import LEVELS, read_level
from ddz.games import make_game
from ddz.net.messages import Rules, Seat, Verifier
from ddz.referee.refusal import Refusal
from ddz.store.hosting import Login
from ddz.words import N_

_AVATARS = 12
_MOST_REMEMBERED = 32


def checked(rules: Rules) -> Rules:
    """The same rules with every option spelt out. Raises Refusal for any that the game does not have."""
    game = make_game(rules.game, rules.options)
    return replace(rules, game=game.name, options=game.options)


def person(login: Login, ready: bool = False) -> Seat:
    return Seat(login.player, name=login.name, avatar=login.avatar, balance=login.balance, ready=ready)


def room_full() -> Refusal:
    return Refusal("room_full", N_("That room is full"))


class Seating(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    rules: Rules
    seats: tuple[Seat, ...]
    #: A player id.
    master: str
    quick: bool = False
    private: bool = False
    practice: bool = False
    verifier: Verifier | None = None
    #: Players who left during this deal. The computer finishes it for them.
    leavers: tuple[str, ...] = ()
    #: Players whom the master removed, and who cannot come back.
    removed: tuple[str, ...] = ()

    @property
    def people(self) -> list[str]:
        """The players who sit here and have not left."""
        return [seat.player for seat in self.seats if seat.player and seat.player not in self.leavers]

    @property
    def empty_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_empty]

    @property
    def lineup(self) -> tuple[str, ...]:
        return tuple(seat.player or seat.level for seat in self.seats)

    def changing(self, indices: Iterable[int], change: Callable[[Seat], Seat]) -> Self:
        chosen = set(indices)
        return replace(self, seats=tuple(change(seat) if at in chosen else seat for at, seat in enumerate(self.seats)))

    def setting(self, indices: Iterable[int] | None = None, **values: object) -> Self:
        """With these fields set on some seats, or on all."""
        everyone = range(len(self.seats))
        return self.changing(everyone if indices is None else indices, lambda seat: replace(seat, **values))

    def indices_of(self, players: Iterable[str]) -> list[int]:
        wanted = set(players)
        return [index for index, seat in enumerate(self.seats) if seat.player in wanted]

    def with_people(self, logins: Sequence[Login], ready: bool = False) -> Self:
        """Seat them all or none. Anyone who already has a seat here gets it back."""
        if any(login.player in self.removed for login in logins):
            raise Refusal("removed", N_("The room's master has removed you"))
        newcomers = [login for login in logins if login.player not in self.lineup]
        if len(newcomers) > len(self.empty_seats):
            raise room_full()
        seats, back = list(self.seats), [login.player for login in logins]
        for index, login in zip(self.empty_seats, newcomers, strict=False):
            seats[index] = person(login, ready)
        return replace(self, seats=tuple(seats), leavers=tuple(who for who in self.leavers if who not in back))

    def with_login(self, login: Login) -> Self:
        return self.setting(
            self.indices_of([login.player]), name=login.name, avatar=login.avatar, balance=login.balance
        )

    def with_computer(self, index: int, level: str, chance: Random) -> Self:
        level = read_level(level, LEVELS)
        faces = [face for face in range(_AVATARS) if all(seat.is_empty or seat.avatar != face for seat in self.seats)]
        computer = Seat(level=level, avatar=chance.choice(faces), ready=True)
        return self.changing([index], lambda seat: replace(seat, level=level) if seat.level else computer)

    def without(self, indices: Iterable[int]) -> Self:
        return self.changing(indices, lambda _: Seat())

    def removing(self, index: int) -> Self:
        player = self.seats[index].player
        removed = (*self.removed, player)[-_MOST_REMEMBERED:] if player else self.removed
        return replace(self.without([index]), removed=removed)

    def with_rules(self, rules: Rules) -> Self:
        """Everyone must agree again, and another game starts the scores again."""
        size, seats = make_game(rules.game, rules.options).seats, list(self.seats)
        while len(seats) > size:
            spare = [at for at, seat in enumerate(seats) if not seat.player]
            if not spare:
                raise Refusal("too_many_people", N_("That game has too few seats for the people here"))
            del seats[max(spare, key=lambda at: (seats[at].is_empty, at))]
        changed = replace(self, rules=rules, seats=(*seats, *[Seat()] * (size - len(seats))))
        changed = changed.setting(changed.indices_of(changed.people), ready=False)
        return changed if rules.game == self.rules.game else changed.setting(score=0)

    def after_deal(self, scores: Sequence[int]) -> Self:
        def paid(seat: Seat, score: int) -> Seat:
            balance = seat.balance + (score if seat.player and not self.practice else 0)
            return replace(seat, score=seat.score + score, balance=balance, ready=bool(seat.level), auto=False)

        return replace(self, seats=tuple(map(paid, self.seats, scores)))
