"""A new solo or hot-seat game."""

from collections.abc import Iterator
from functools import partial

from ddz.ai.players import LEVELS
from ddz.net.messages import Sitter
from ddz.store.profiles import Profile
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.portraits import name_card
from ddz.ui.scenes.new_game.draft import DEFAULT_LEVEL, Draft
from ddz.ui.scenes.new_game.form import SetupForm
from ddz.ui.scenes.new_game.seat_picker import SeatPicker, level_avatar
from ddz.ui.scenes.profiles import ProfilesScene
from ddz.ui.widgets import Tile, Widget


def deal(app: App, draft: Draft) -> None:
    occupants = _occupants(draft, app.session.profile, app.session.others())
    sitters = [Sitter(each.id) if isinstance(each, Profile) else Sitter(level=each) for each in occupants]
    app.session.play(draft.rules(app.settings.pace), sitters)


def _occupants(draft: Draft, player: Profile, others: list[Profile]) -> list[Profile | str]:
    """A profile or a level for each seat. A computer player stands in for anyone who cannot sit down."""
    standing = {profile.id: profile for profile in others}
    return [player, *(standing.pop(each, each if each in LEVELS else DEFAULT_LEVEL) for each in draft.seats[1:])]


class NewGameScene(SetupForm):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app, Draft.remembered(app.settings, game))
        self._others = app.session.others()

    def on_resume(self) -> None:
        self._others = self.app.session.others()

    def title(self) -> str:
        return _("New game")

    def verb(self) -> str:
        return _("Deal")

    def submit(self) -> None:
        self.remember()
        self.close()
        deal(self.app, self.draft)

    def people(self, box: Box) -> Iterator[Widget]:
        occupants = _occupants(self.draft, self.app.session.profile, self._others)
        for seat, cell in enumerate(box.columns(len(occupants), theme.GAP)):
            paint = partial(_paint_seat, occupants[seat], seat == 0)
            yield Tile(_("Seat {n}").format(n=seat + 1), partial(self._pick, seat, occupants), paint).at(cell)

    def _pick(self, seat: int, occupants: list[Profile | str]) -> None:
        if seat == 0:
            self.app.push(ProfilesScene(self.app))
            return

        def put(sitter: str) -> None:
            self.draft.set_seat(seat, sitter)

        elsewhere = [each for index, each in enumerate(occupants) if index != seat and isinstance(each, Profile)]
        self.app.push(SeatPicker(self.app, put, lambda profile: put(profile.id), elsewhere, occupants[seat]))


def _paint_seat(occupant: Profile | str, is_player: bool, canvas: Canvas, box: Box) -> None:
    arrow, card = box.inset(18, 0).centred(box.w - 36, 88).split_right(22, 4)
    if isinstance(occupant, Profile):
        name_card(canvas, card, occupant.avatar, occupant.name, _("You") if is_player else _("At this screen"))
    else:
        name_card(canvas, card, level_avatar(occupant), _(LEVELS[occupant]), _("Computer"))
    canvas.icon("down", arrow, theme.GOLD)
