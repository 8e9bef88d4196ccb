"""Who takes a seat: a computer player of some level, or someone at this screen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ddz.ai.players import LEVELS
from ddz.store.profiles import Profile
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.portraits import name_card, portrait
from ddz.ui.scenes.profiles import NewProfile
from ddz.ui.widgets import Button, Label, ListView, Tile, Widget

# A rabbit, a panda, a fox and the Monkey King.
_LEVEL_AVATARS = (10, 2, 8, 11)
ROW = 88


def level_avatar(level: str) -> int:
    return _LEVEL_AVATARS[list(LEVELS).index(level) % len(_LEVEL_AVATARS)]


class SeatPicker(Dialog):
    """Each of the three ways to fill or empty the seat is offered only if its function is given."""

    def __init__(
        self,
        app: App,
        seat_computer: Callable[[str], object] | None,
        seat_person: Callable[[Profile], object] | None,
        seated: Sequence[Profile] = (),
        present: Profile | str = "",
        empty_it: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._seat_computer, self._seat_person, self._empty_it = seat_computer, seat_person, empty_it
        self._present = present
        self._people = [profile for profile in app.session.others() if profile not in seated]
        self._list = ListView(self._paint_person, self._choose_person, ROW)
        self._list.selected = self._people.index(present) if present in self._people else None
        rows = min(max(len(LEVELS), len(self._people) + 1), 5)
        self.size = 1000 if seat_computer and seat_person else 620, 190 + rows * ROW + (88 if empty_it else 0)

    def title(self) -> str:
        return _("Who sits here?")

    def content(self, box: Box) -> Iterator[Widget]:
        sides = iter(box.columns(bool(self._seat_computer) + bool(self._seat_person), theme.PADDING))
        if self._seat_computer:
            heading, rest = next(sides).split_top(40, 8)
            yield Label(_("Computer"), colour=theme.GOLD, bold=True).at(heading)
            for level, line in zip(LEVELS, rest._replace(h=ROW * len(LEVELS)).rows(len(LEVELS)), strict=True):
                choose = partial(self._finish, partial(self._seat_computer, level))
                tile = Tile(_(LEVELS[level]), choose, partial(_paint_level, level), level == self._present)
                yield tile.at(line.inset(0, 3))
        if self._seat_person:
            heading, rest = next(sides).split_top(40, 8)
            yield Label(_("At this screen"), colour=theme.GOLD, bold=True).at(heading)
            yield self._list.showing(len(self._people) + 1).at(rest)

    def buttons(self) -> list[Widget]:
        return [Button(_("Empty the seat"), partial(self._finish, self._empty_it), "quiet")] if self._empty_it else []

    def _paint_person(self, canvas: Canvas, box: Box, index: int) -> None:
        if index < len(self._people):
            name_card(canvas, box.inset(0, 9), self._people[index].avatar, self._people[index].name)
        else:
            name_card(canvas, box.inset(0, 9), None, _("New player"))

    def _choose_person(self, index: int) -> None:
        if index < len(self._people):
            self._seat(self._people[index])
        else:
            self.app.push(NewProfile(self.app, self._seat))

    def _seat(self, profile: Profile) -> None:
        assert self._seat_person is not None
        self._finish(partial(self._seat_person, profile))

    def _finish(self, action: Callable[[], object]) -> None:
        action()
        self.close()


def _paint_level(level: str, canvas: Canvas, box: Box) -> None:
    face, rest = box.inset(theme.GAP, 9).split_left(box.h - 18, 14)
    stars, name = rest.split_right(30 * len(LEVELS), 8)
    portrait(canvas, face, level_avatar(level))
    canvas.text(_(LEVELS[level]), name, align="left", bold=True)
    strength = list(LEVELS).index(level) + 1
    canvas.text("★" * strength + "☆" * (len(LEVELS) - strength), stars, colour=theme.GOLD, align="right")
