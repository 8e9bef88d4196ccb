"""The hosts on the local network with their rooms, and a field for the address of one that cannot be seen."""

from collections.abc import Callable, Iterator
from functools import partial

from ddz.net.address import Address, parse_address
from ddz.net.found import FoundHost
from ddz.net.messages import RoomInfo, Welcome
from ddz.net.session import Event
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, ngettext
from ddz.ui.link import Link
from ddz.ui.scenes.lobby.plates import ROOM_ROW, paint_room, short_address
from ddz.ui.scenes.lobby.rooms import VisitScene
from ddz.ui.widgets import Button, Drawing, Label, ListView, Panel, Paragraph, TextField, Widget, column

RECENT_KEPT = 5
SIDE_WIDTH = 380


class JoinScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        #: Each host, followed by its rooms.
        self._rows: list[tuple[FoundHost, RoomInfo | None]] = []
        self._list = ListView(self._paint_row, self._choose, ROOM_ROW)
        self._address = TextField(placeholder="192.168.1.20", limit=300, submit=self._connect_to_typed)
        self._address.label = "address"
        self._stop_browsing: Callable[[], object] | None = None

    def on_enter(self) -> None:
        self.on_resume()

    def on_resume(self) -> None:
        self._stop_browsing = self._stop_browsing or self.app.session.network.browse(self._show)

    def on_leave(self) -> None:
        if self._stop_browsing:
            self._stop_browsing()
        self._stop_browsing, self._rows = None, []

    def _open(self, link: Link, room: RoomInfo | None = None) -> None:
        self.on_leave()  # nobody looks at the list during a game
        self.app.push(VisitScene(self.app, link, room))

    def title(self) -> str:
        return _("Join a game")

    def content(self, box: Box) -> Iterator[Widget]:
        side, found = box.split_right(SIDE_WIDTH, theme.MARGIN)
        if self._rows:
            yield self._list.showing(len(self._rows)).at(found.inset(0, -3))
        else:
            yield Drawing(_paint_search).at(found)
        yield Panel(theme.GLASS, theme.RADIUS).at(side)
        heading, advice, field, button, _gap, recent = side.inset(theme.MARGIN).rows((40, 90, 60, 60, 4, 400), 12)
        yield Label(_("Type an address"), colour=theme.GOLD, bold=True).at(heading)
        text = _("Some networks hide their games. The host's screen shows its address.")
        yield Paragraph(text, theme.SMALL, theme.TEXT_SOFT).at(advice)
        yield self._address.at(field)
        yield Button(_("Connect"), self._connect_to_typed, enabled=bool(self._address.text.strip())).at(button)
        if addresses := self.app.settings.recent_hosts[:RECENT_KEPT]:
            heading, recent = recent.split_top(40, 12)
            yield Label(_("Recent"), colour=theme.GOLD, bold=True).at(heading)
            buttons = [Button(each, partial(self._connect_to, each), "plate", icon="clock") for each in addresses]
            yield from column(recent, buttons, height=56, gap=10)

    def _show(self, hosts: list[FoundHost]) -> None:
        self._rows = [(host, room) for host in hosts for room in (None, *host.rooms)]

    def _paint_row(self, canvas: Canvas, box: Box, index: int) -> None:
        host, room = self._rows[index]
        if room:
            paint_room(canvas, box.split_left(28)[1], room)
            return
        mark, rest = box.inset(4, 14).split_left(56, theme.MARGIN)
        arrow, rest = rest.split_right(28, 8)
        verb, words = rest.split_right(300, theme.GAP)
        name, note = words.rows((6, 5))
        rooms = ngettext("{n} room", "{n} rooms", len(host.rooms)).format(n=len(host.rooms))
        canvas.icon("computer", mark, theme.GOLD)
        canvas.text(host.name, name, theme.LARGE, theme.GOLD, align="left", bold=True, ellipsis=True)
        canvas.text(f"{short_address(host.addresses[0])} · {rooms}", note, theme.SMALL, theme.TEXT_SOFT, align="left")
        canvas.text(_("Enter the lobby"), verb, align="right")
        canvas.icon("right", arrow, theme.GOLD)

    def _choose(self, index: int) -> None:
        host, room = self._rows[index]
        self._open(self.app.session.visit(host.addresses, host.id), room)

    def _connect_to_typed(self) -> None:
        self._connect_to(self._address.text)

    def _connect_to(self, text: str) -> None:
        self.app.session.attempt(lambda: self._visit(parse_address(text)))

    def _visit(self, address: Address) -> None:
        def remember(event: Event) -> None:
            if isinstance(event, Welcome):
                recent = dict.fromkeys((short_address(address), *self.app.settings.recent_hosts))
                self.app.change_settings(recent_hosts=tuple(recent)[:RECENT_KEPT])

        link = self.app.session.visit([address])
        link.subscribe(remember)
        self._open(link)


def _paint_search(canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.GLASS)
    figure, heading, advice = box.centred(box.w - 160, 480).rows((320, 56, 80), 12)
    canvas.image(art.picture("peasant-win", canvas.px(figure.h)), figure)
    canvas.text(_("Looking for games on this network..."), heading, theme.LARGE, bold=True)
    text = _("When a friend hosts a game, it appears here.")
    canvas.paragraph(text, advice, colour=theme.TEXT_SOFT, align="centre")
