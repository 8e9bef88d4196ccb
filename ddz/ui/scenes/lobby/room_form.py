"""Creating a network room, and changing its rules."""

from collections.abc import Iterator

from ddz.net import limits
from ddz.net.messages import Configure, Create, RoomInfo, Sitter
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.link import Link
from ddz.ui.scenes.lobby.plates import room_title, table_of
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.scenes.new_game.form import COLUMN_GAP, SetupForm
from ddz.ui.widgets import Label, Panel, TextField, Widget
from ddz.words import N_


class NewRoom(SetupForm):
    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app, Draft.remembered(app.settings))
        self._link = link
        self._name = TextField(table_of(app.session.profile.name)[: limits.TITLE_LENGTH], limit=limits.TITLE_LENGTH)
        self._password = TextField(placeholder=N_("None: anyone may join"), password=True)

    def title(self) -> str:
        return _("Create a room")

    def verb(self) -> str:
        return _("Create")

    def people(self, box: Box) -> Iterator[Widget]:
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        fields = {_("Room name"): self._name, _("Password"): self._password}
        for (label, field), side in zip(fields.items(), _inside(box).columns(2, COLUMN_GAP), strict=True):
            caption, line = side.split_top(36, 8)
            field.label = label
            yield Label(label, colour=theme.GOLD, bold=True).at(caption)
            yield field.at(line)

    def submit(self) -> None:
        self.remember()
        self.close()
        seats = (Sitter(self.app.session.profile.id),)
        request = Create(self.draft.rules(self.app.settings.pace), seats, self._name.text.strip())
        self._link.send(request, self._password.text)


class RoomRules(SetupForm):
    def __init__(self, app: App, link: Link, room: RoomInfo) -> None:
        super().__init__(app, Draft.of(room.rules))
        self._link, self._room = link, room

    def title(self) -> str:
        return _("Change the rules")

    def verb(self) -> str:
        return _("Apply")

    def people(self, box: Box) -> Iterator[Widget]:
        title, note = _inside(box).rows(2)
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        yield Label(room_title(self._room), theme.LARGE, theme.GOLD, bold=True, ellipsis=True).at(title)
        yield Label(_("After a change, everyone must get ready again."), colour=theme.TEXT_SOFT).at(note)

    def submit(self) -> None:
        self.remember()
        self.close()
        self._link.send(Configure(self.draft.rules(self.app.settings.pace)))


def _inside(box: Box) -> Box:
    return box.centred(box.w - 2 * theme.MARGIN - 8, 102)
