"""How results are put in the player's words."""

from datetime import date, datetime

from ddz.ai.players import LEVELS
from ddz.games import GAMES
from ddz.store.ledger import MIXED, PEOPLE
from ddz.ui import theme
from ddz.ui.i18n import _, pgettext


def names_of(field: str) -> dict[str, str]:
    """The values that a field of `Category` is known to take, in their usual order, each with its name."""
    return {
        "game": {name: _(game.title) for name, game in GAMES.items()},
        "role": {},
        "opponents": {
            **{level: _(label) for level, label in LEVELS.items()},
            MIXED: _("Mixed levels"),
            PEOPLE: pgettext("opponents", "People"),
        },
        "mode": {
            "solo": pgettext("mode", "Solo"),
            "hot_seat": pgettext("mode", "Hot-seat"),
            "network": pgettext("mode", "Network"),
        },
    }[field]


def named(field: str, values: set[str]) -> dict[str, str]:
    """Those of a field's `values` that say something, in order and with their names."""
    known = names_of(field)
    others = {value: _(value) for value in sorted(values - known.keys()) if value}
    return {value: name for value, name in known.items() if value in values} | others


def verdict_names() -> dict[int, str]:
    return {1: pgettext("verdict", "Won"), -1: pgettext("verdict", "Lost"), 0: pgettext("verdict", "Drew")}


def ink_for(points: int) -> theme.Colour:
    return theme.GOOD if points > 0 else theme.BAD if points < 0 else theme.TEXT


def day_of(time: int) -> str:
    day = date.fromtimestamp(time)
    return {0: _("Today"), 1: _("Yesterday")}.get((date.today() - day).days, day.isoformat())


def hour_of(time: int) -> str:
    return f"{datetime.fromtimestamp(time):%H:%M}"
