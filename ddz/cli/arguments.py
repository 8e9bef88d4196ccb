"""Arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from ddz.games import DEFAULT_GAME, GAMES, make_game
from ddz.referee.game import Game
from ddz.referee.options import plain
from ddz.referee.text import one_line


def add_game_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", default=DEFAULT_GAME, help=f"{', '.join(GAMES)} (default: %(default)s)")
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the game's options; may be repeated",
    )


def chosen_game(args: Namespace) -> Game:
    """The game that `--game` and `--option` name. Raises Refusal, with the choices, for anything unknown."""
    return make_game(args.game, dict(args.option))


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type for a whole number within bounds."""

    def read(text: str) -> int:
        if plain(text).isdecimal() and (number := int(plain(text))) >= least and (most is None or number <= most):
            return number
        bounds = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise ArgumentTypeError(f"'{text[:40]}' is not a whole number {bounds}")

    return read


def short_text(most: int) -> Callable[[str], str]:
    """An argument type for a name or a title."""

    def read(text: str) -> str:
        if 0 < len(clean := one_line(text)) <= most:
            return clean
        raise ArgumentTypeError(f"it must have 1 to {most} characters")

    return read


def _option(text: str) -> tuple[str, str]:
    name, equals, value = plain(text).partition("=")
    if not equals:
        raise ArgumentTypeError(f"'{text[:40]}' is not of the form NAME=VALUE")
    return name, value
