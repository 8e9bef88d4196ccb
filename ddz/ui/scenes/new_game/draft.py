"""A table's set-up while it is being chosen, starting from the last one of that game."""

from collections.abc import Mapping

from msgspec.structs import replace

from ddz.games import DEFAULT_GAME, GAMES, make_game
from ddz.net.messages import Pace, Rules
from ddz.referee.game import Game
from ddz.referee.options import Options, Preset, Value, read_options
from ddz.referee.refusal import Refusal
from ddz.ui.i18n import _
from ddz.ui.settings import PERSON, Settings, Setup

DEFAULT_LEVEL = "normal"


class Draft:
    def __init__(self, game: str, setup: Setup) -> None:
        self.game, self.setup = game, setup
        self.described: type[Game] = GAMES[game]

    @classmethod
    def remembered(cls, settings: Settings, game: str | None = None) -> "Draft":
        """How `game`, or the last game, was last set up. What no longer makes sense gives way to the first preset."""
        game = game or settings.last_game
        described = GAMES.get(game or DEFAULT_GAME, GAMES[DEFAULT_GAME])
        fresh = Setup((PERSON,), described.presets[0].options, counter=described.counter_by_default)
        draft = cls(described.name, settings.setups.get(described.name, fresh))
        return cls(described.name, fresh) if draft.conflict else draft

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        return cls(rules.game, Setup((PERSON,), rules.options, rules.clock, rules.hints, rules.counter))

    def rules(self, pace: Pace) -> Rules:
        return Rules(self.game, self.options, self.setup.turn_clock, self.setup.hints, self.setup.counter, pace)

    @property
    def options(self) -> Options:
        return self._in_full(self.setup.options)

    @property
    def conflict(self) -> Refusal | None:
        """Why these options cannot go together."""
        try:
            make_game(self.game, self.setup.options)
        except Refusal as refusal:
            return refusal
        return None

    @property
    def preset(self) -> Preset | None:
        return next((each for each in self.described.presets if self._in_full(each.options) == self.options), None)

    @property
    def seats(self) -> tuple[str, ...]:
        """One for each seat of the game. The first is always this window's player."""
        count = make_game(self.game, None if self.conflict else self.options).seats
        return (PERSON, *self.setup.seats[1:], *[DEFAULT_LEVEL] * count)[:count]

    def headline(self) -> str:
        """The game and its preset, in the player's language."""
        if self.preset and len(self.described.presets) == 1:
            return _(self.described.title)
        return f"{_(self.described.title)} · {_(self.preset.label) if self.preset else _('House rules')}"

    def particulars(self) -> list[str]:
        """What a newcomer to the table should know: the switches that are on, and whatever is not as usual."""
        words = []
        for option in self.described.described_options:
            value = self.options[option.name]
            if value is True:
                words.append(_(option.label))
            elif value != option.default:
                shown = _(option.choices.get(value, str(value)))
                words.append(_("{option}: {value}").format(option=_(option.label), value=shown))
        setup = self.setup
        words += [_("{n} s a turn").format(n=setup.turn_clock)] if setup.turn_clock else []
        return words + ([] if setup.hints else [_("No hints")]) + ([] if setup.counter else [_("No counter")])

    def change(self, **changes: object) -> None:
        self.setup = replace(self.setup, **changes)

    def set_option(self, name: str, value: Value) -> None:
        self.change(options=self.options | {name: value})

    def set_seat(self, seat: int, sitter: str) -> None:
        self.change(seats=tuple(sitter if index == seat else each for index, each in enumerate(self.seats)))

    def _in_full(self, options: Mapping[str, object]) -> Options:
        return read_options(self.described.described_options, options)
