"""What a deal of Dou Dizhu is worth, read from its log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ddz.games.doudizhu.stages import BIDS, DOUBLE, ROB, SHOW_AS_LANDLORD, SHOW_UNSEEN
from ddz.referee.options import Options
from ddz.referee.view import Event, Item
from ddz.words import N_

_BASES = {button.cue: base for base, button in enumerate(BIDS, 1)}
_SHOW_FACTORS = {SHOW_UNSEEN.label: 5, SHOW_AS_LANDLORD.label: 2}


@dataclass
class Stakes:
    landlord: int | None
    competition: bool
    base: int
    robs: int
    shown: int
    bombs: int
    doubled: list[int]
    spring: bool = False

    @classmethod
    def read(cls, log: Sequence[Event], landlord: int | None, options: Options) -> "Stakes":
        cues = [event.cue for event in log]
        return cls(
            landlord,
            options["doubling"] == "competition",
            base=max([1, *(base for cue, base in _BASES.items() if cue in cues)]),
            robs=cues.count(ROB.cue),
            shown=max([1, *(_SHOW_FACTORS[event.label] for event in log if event.choice == SHOW_UNSEEN.choice)]),
            bombs=cues.count("bomb") + cues.count("rocket"),
            doubled=[event.seat for event in log if event.cue == DOUBLE.cue],
        )

    def multiplier(self, seat: int | None) -> int:
        """A peasant's own multiplier. For anyone else, the part of it that both peasants share."""
        if seat is None or seat == self.landlord:
            return min(self.multiplier(peasant) for peasant in range(3) if peasant != self.landlord)
        own = seat in self.doubled
        landlords = self.landlord in self.doubled and (own or not self.competition)
        return self.shown << self.robs + self.bombs + self.spring + own + landlords

    def shares(self, cap: int = 0) -> list[int]:
        """Each seat's points if the landlord wins. No peasant pays more than a `cap`."""
        owed = [0 if self.landlord in (seat, None) else self.base * self.multiplier(seat) for seat in range(3)]
        owed = [min(cap or amount, amount) for amount in owed]
        return [sum(owed) if seat == self.landlord else -amount for seat, amount in enumerate(owed)]

    def items(self) -> Iterator[Item]:
        yield Item("base", N_("Base"), str(self.base))
        factors = (
            ("robs", N_("Robs"), 1 << self.robs),
            ("shown", N_("Hand shown"), self.shown),
            ("bombs", N_("Bombs"), 1 << self.bombs),
            ("spring", N_("Spring"), 1 << self.spring),
        )
        yield from (Item(name, label, f"×{factor}") for name, label, factor in factors if factor > 1)
        yield from (Item("doubled", N_("Doubled"), "×2", seat) for seat in self.doubled)
