"""How a game describes its options, and the one check of their values."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ddz.referee.refusal import Refusal
from ddz.words import N_

Value: TypeAlias = bool | int | str
Options: TypeAlias = dict[str, Value]


def plain(value: object) -> str:
    """A name or value as typed, in its clean form."""
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    #: Each value with its label, the default first.
    choices: Mapping[Value, str]
    #: If set, any whole number up to this is allowed beside the choices.
    most: int | None = None

    @property
    def default(self) -> Value:
        return next(iter(self.choices))

    def read(self, given: object) -> Value:
        text = plain(given)
        for value in self.choices:
            if plain(value) == text:
                return value
        if self.most is not None and text.isdecimal() and len(text) < 20 and int(text) <= self.most:
            return int(text)
        raise Refusal(
            "bad_option",
            N_("The option {name} cannot be '{value}'. Choose from: {choices}"),
            name=self.name,
            value=text[:40],
            choices=", ".join(map(plain, self.choices)) if self.most is None else f"0 … {self.most}",
        )


def switch(name: str, label: str, help: str, default: bool = False) -> Option:
    labels = {False: N_("Off"), True: N_("On")}
    return Option(name, label, help, {value: labels[value] for value in (default, not default)})


@dataclass(frozen=True)
class Preset:
    label: str
    options: Options = field(default_factory=dict)


def read_options(described: Sequence[Option], given: Mapping[str, object]) -> Options:
    """Every option's value: the given one, checked, or the default."""
    by_name = {option.name: option for option in described}
    options = {option.name: option.default for option in described}
    for name, value in given.items():
        if (option := by_name.get(plain(name))) is None:
            reason = N_("There is no option '{name}' in this game. Choose from: {choices}")
            raise Refusal("bad_option", reason, name=name[:40], choices=", ".join(by_name))
        options[option.name] = option.read(value)
    return options
