"""A host's lobby: its rooms, and the ways to start one. The host may be a friend's or this window's own."""

from collections.abc import Callable, Iterator
from functools import partial

from ddz.games import GAMES
from ddz.net import limits
from ddz.net import messages as m
from ddz.net.session import Event
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Confirm, Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, listed, ngettext
from ddz.ui.link import Link
from ddz.ui.portraits import name_card
from ddz.ui.scenes.lobby.linked import Linked
from ddz.ui.scenes.lobby.passwords import AccountDialog, RoomPassword
from ddz.ui.scenes.lobby.plates import PLATE_WIDTH, ROOM_ROW, address_plate, has_free_seat, paint_room, table_of
from ddz.ui.scenes.lobby.room_form import NewRoom
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.widgets import Button, Drawing, Label, ListView, Panel, Tile, Toggle, Widget, column, form

SIDE_WIDTH = 380


class LobbyPage(Linked, Page):
    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app, link)
        self._list = ListView(self._paint_room, lambda index: self.enter(self.link.lobby.rooms[index]), ROOM_ROW)
        self._only_watching = False

    @property
    def login(self) -> m.LoggedIn | None:
        return self.link.logins.get(self.app.session.profile.id)

    @property
    def is_open(self) -> bool:
        return self.link.online and self.login is not None

    def on_event(self, event: Event) -> None:
        if self.link.has_ended:
            self.close()

    def enter(self, room: m.RoomInfo) -> None:
        request = m.Join(room.id, (self.app.session.profile.id,), self._only_watching or not has_free_seat(room))
        if room.locked:
            self.app.push(RoomPassword(self.app, self.link, request))
        else:
            self.link.send(request)

    def content(self, box: Box) -> Iterator[Widget]:
        side, main = box.split_right(SIDE_WIDTH, theme.MARGIN)
        footer, listing = main.split_bottom(72, theme.GAP)
        rooms = self.link.lobby.rooms
        if not rooms:
            yield Panel(theme.GLASS, theme.RADIUS).at(listing)
        note = _("No rooms yet. Create one, or take a quick match.") if self.is_open else _("Connecting...")
        yield self._list.showing(len(rooms), note).enabled_if(bool(rooms)).at(listing.inset(0, -3))
        create = Button(_("Create a room"), self._create, "primary", icon="plus", default=True, enabled=self.is_open)
        yield create.at(footer.split_left(360)[0])
        switch = Toggle(self._only_watching, partial(setattr, self, "_only_watching"))
        yield from form(footer.split_right(240)[0].inset(0, 10), [(_("Watch only"), switch)])
        identity, quick = side.split_top(190, theme.GAP)
        yield from self._quick_matches(quick)
        yield from self._identity(identity)

    def _identity(self, box: Box) -> Iterator[Widget]:
        profile, login = self.app.session.profile, self.login
        card, button = box.inset(theme.MARGIN, 20).split_top(80, 16)
        balance = _("{points:,} points").format(points=login.balance) if login else ""
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        yield Drawing(lambda canvas, place: name_card(canvas, place, profile.avatar, profile.name, balance)).at(card)
        yield Button(_("Account"), self._open_account, "quiet", icon="lock", enabled=self.is_open).at(button)

    def _quick_matches(self, box: Box) -> Iterator[Widget]:
        heading, rest = box.inset(theme.MARGIN, 20).split_top(40, 12)
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        yield Label(_("Quick match"), colour=theme.GOLD, bold=True).at(heading)
        tiles = [
            Tile(_(game.title), partial(self._match, name), partial(self._paint_match, name)).enabled_if(self.is_open)
            for name, game in GAMES.items()
        ]
        yield from column(rest, tiles, height=110, gap=12)

    def _paint_room(self, canvas: Canvas, box: Box, index: int) -> None:
        paint_room(canvas, box, self.link.lobby.rooms[index], self._only_watching)

    def _paint_match(self, game: str, canvas: Canvas, box: Box) -> None:
        room = self._awaiting(game)
        waiting = [seat.name for seat in room.seats if seat.player] if room else []
        emblem, words = box.inset(14).split_left(box.h - 28, 14)
        title, note = words.rows((6, 5))
        canvas.image(art.picture(f"game-{game}", canvas.px(emblem.h)), emblem)
        canvas.text(_(GAMES[game].title), title, align="left", bold=True)
        text = _("Waiting: {names}").format(names=listed(waiting)) if waiting else _("Nobody waiting")
        canvas.text(text, note, theme.SMALL, theme.GOOD if waiting else theme.TEXT_SOFT, align="left", ellipsis=True)

    def _awaiting(self, game: str) -> m.RoomInfo | None:
        """The room in which people wait for a quick match of that game."""
        rooms = (room for room in self.link.lobby.rooms if room.quick and room.rules.game == game)
        return next((room for room in rooms if has_free_seat(room) and not room.title), None)

    def _match(self, game: str) -> None:
        room, settings = self._awaiting(game), self.app.settings
        rules = room.rules if room else Draft.remembered(settings, game).rules(settings.pace)
        self.link.send(m.QuickMatch(rules, (self.app.session.profile.id,)))

    def _create(self) -> None:
        self.app.push(NewRoom(self.app, self.link))

    def _open_account(self) -> None:
        self.app.push(AccountDialog(self.app, self.link))


class VisitScene(LobbyPage):
    """A friend's lobby, from which the player goes straight on to `room` if one is given."""

    def __init__(self, app: App, link: Link, room: m.RoomInfo | None = None) -> None:
        super().__init__(app, link)
        self._wanted = room

    def title(self) -> str:
        return _("{name}'s lobby").format(name=self.link.welcome.name) if self.link.welcome else _("Connecting...")

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, m.Lobby | m.RoomState):
            room, self._wanted = self._wanted, None
            if room and self.link.state is None:  # else the host has kept a seat for this player
                self.enter(room)

    def on_leave(self) -> None:
        super().on_leave()
        self.link.close()


class HostScene(LobbyPage):
    """This window's own host, open to the network for as long as the scene is. It starts with a room to join."""

    header_reserve = PLATE_WIDTH

    def __init__(self, app: App) -> None:
        super().__init__(app, app.session.host())
        self._has_opened = False

    def title(self) -> str:
        return _("Your lobby")

    @property
    def is_open(self) -> bool:
        return super().is_open and self._has_opened

    def build(self, area: Box) -> Iterator[Widget]:
        yield from super().build(area)
        yield address_plate(area, self.link)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if self._has_opened:
            return
        if isinstance(event, m.Error):
            self.close()
        elif isinstance(event, m.Hosting) and event.port:
            self._has_opened = True
            if self.link.state is None:  # else the player is back in a room from the last time
                self._create_first_room()

    def _create_first_room(self) -> None:
        profile, settings = self.app.session.profile, self.app.settings
        rules = Draft.remembered(settings).rules(settings.pace)
        self.link.send(m.Create(rules, (m.Sitter(profile.id),), table_of(profile.name)[: limits.TITLE_LENGTH]))

    def on_leave(self) -> None:
        super().on_leave()
        self.link.send(m.Close())

    def back(self) -> None:
        if not self._warn(_("Stop hosting"), self.close):
            self.close()

    def may_quit(self) -> bool:
        return not self._warn(_("Quit"), self.app.quit)

    def _warn(self, verb: str, action: Callable[[], object]) -> bool:
        """Ask before `action` if that would stop friends in the middle of a deal, and tell whether it would."""
        if guests := self.link.hosting.guests_playing:
            text = ngettext(
                "{n} friend is in a deal on this computer. It stops until you host again.",
                "{n} friends are in a deal on this computer. It stops until you host again.",
                guests,
            )
            self.app.push(Confirm(self.app, _("Friends are playing"), text.format(n=guests), verb, action, danger=True))
        return bool(guests)
