"""The people who use this computer: choosing one, and their names and avatars."""

from collections.abc import Callable, Iterator
from functools import partial

from ddz.referee.text import NAME_LENGTH
from ddz.store.profiles import Profile
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Confirm, Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.link.session import fresh_likeness
from ddz.ui.portraits import name_card, portrait
from ddz.ui.widgets import Button, Drawing, Label, ListView, Panel, TextField, Tile, Widget
from ddz.words import N_

AVATARS_A_ROW = 6


class Likeness:
    """A name and an avatar while they are being chosen."""

    def __init__(self, name: str, avatar: int) -> None:
        self.name = TextField(name, N_("Name"), limit=NAME_LENGTH)
        self.name.label = "name"
        self.avatar = avatar

    def widgets(self, box: Box) -> Iterator[Widget]:
        top, gallery = box.split_top(150, theme.MARGIN)
        face, beside = top.split_left(top.h, theme.MARGIN)
        caption, field = beside.centred(beside.w, 104).split_top(36, 8)
        yield Drawing(lambda canvas, place: portrait(canvas, place, self.avatar)).at(face)
        yield Label(_("Name"), theme.SMALL, theme.TEXT_SOFT).at(caption)
        yield self.name.at(field)
        lines = gallery.rows(art.AVATAR_COUNT // AVATARS_A_ROW, 10)
        for avatar, cell in enumerate(cell for line in lines for cell in line.columns(AVATARS_A_ROW, 10)):
            label, choose = _("Avatar {n}").format(n=avatar + 1), partial(setattr, self, "avatar", avatar)
            yield Tile(label, choose, partial(_paint_avatar, avatar), avatar == self.avatar).at(cell)


class NewProfile(Dialog):
    size = (800, 620)

    def __init__(self, app: App, then: Callable[[Profile], object]) -> None:
        super().__init__(app)
        self._then = then
        self._usual_name, avatar = fresh_likeness()
        self._likeness = Likeness("", avatar)
        self._likeness.name.placeholder = self._usual_name
        self.controls.focus = self._likeness.name

    def title(self) -> str:
        return _("New player")

    def content(self, box: Box) -> Iterator[Widget]:
        return self._likeness.widgets(box)

    def buttons(self) -> list[Widget]:
        return [Button(_("Add"), lambda: self.app.session.attempt(self._add), "primary", default=True)]

    def _add(self) -> None:
        name = self._likeness.name.text.strip() or self._usual_name
        profile = self.app.session.store.profiles.create(name, self._likeness.avatar)
        self.close()
        self._then(profile)


class ProfilesScene(Dialog):
    """The list picks who is playing, and the rest edits that profile."""

    size = (1280, 660)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session = app.session
        self._list = ListView(self._paint_profile, self._choose, 88)
        self._profiles: list[Profile] = []
        self._show()

    def title(self) -> str:
        return _("Who is playing?")

    def content(self, box: Box) -> Iterator[Widget]:
        people, editor = box.split_left(420, theme.MARGIN)
        yield self._list.showing(len(self._profiles)).at(people)
        yield Panel(theme.SECTION, theme.RADIUS + 4).at(editor)
        yield from self._likeness.widgets(editor.inset(theme.MARGIN))

    def buttons(self) -> list[Widget]:
        return [
            Button(_("New player"), self._add, icon="plus"),
            Button(_("Delete"), self._ask_to_delete, "quiet", enabled=bool(self._free)),
            Button(_("Done"), self.back, "primary", default=True),
        ]

    def back(self) -> None:
        self._session.attempt(self._save)
        self.close()

    def _show(self) -> None:
        player = self._session.profile
        places = {profile.id: place for place, profile in enumerate(self._profiles)}
        # The store puts the last used first, which would shuffle the list under the mouse.
        self._profiles = sorted(self._session.store.profiles.all(), key=lambda each: places.get(each.id, len(places)))
        self._free = self._session.others()
        self._likeness = Likeness(player.name, player.avatar)
        self._list.selected = [profile.id for profile in self._profiles].index(player.id)

    def _paint_profile(self, canvas: Canvas, box: Box, index: int) -> None:
        profile, box = self._profiles[index], box.inset(0, 9)
        if profile.id == self._session.profile.id:
            tick, box = box.split_right(30, 8)
            name_card(canvas, box, self._likeness.avatar, self._name)
            canvas.icon("check", tick, theme.GOLD)
        else:
            note = "" if profile in self._free else _("In another window")
            name_card(canvas, box, profile.avatar, profile.name, note)

    @property
    def _name(self) -> str:
        return self._likeness.name.text.strip() or self._session.profile.name

    def _save(self) -> None:
        session = self._session
        session.switch_to(session.store.profiles.change(session.profile, self._name, self._likeness.avatar))

    def _choose(self, index: int) -> None:
        self._switch_to(self._profiles[index])

    def _switch_to(self, profile: Profile) -> None:
        if self._session.attempt(self._save) and profile.id != self._session.profile.id:
            self._session.attempt(partial(self._session.switch_to, profile))
        self._show()

    def _add(self) -> None:
        self.app.push(NewProfile(self.app, self._switch_to))

    def _ask_to_delete(self) -> None:
        text = _("{name}'s logins, statistics and puzzle progress will be deleted too.").format(name=self._name)
        self.app.push(Confirm(self.app, _("Delete this player?"), text, _("Delete"), self._delete, danger=True))

    def _delete(self) -> None:
        gone = self._session.profile
        if self._session.attempt(partial(self._session.switch_to, self._free[0])):
            self._session.attempt(partial(self._session.store.profiles.delete, gone))
        self._show()


def _paint_avatar(avatar: int, canvas: Canvas, box: Box) -> None:
    canvas.image(art.avatar(avatar, canvas.px(min(box.w, box.h) - 18)), box)
