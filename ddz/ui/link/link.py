"""One link to one host, as scenes see it: the latest of what the host has said, on the window's thread."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol, TypeAlias

from ddz.net import messages as m
from ddz.net.session import Event, LinkChanged, Person
from ddz.referee.refusal import Refusal
from ddz.store.profiles import Profile
from ddz.ui.dialogs import Message
from ddz.ui.i18n import _, explain
from ddz.ui.link.usher import Usher
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App

CHAT_KEPT = 100
RESTARTING = N_("The game's host stopped. Starting it again...")
RECONNECTING = N_("Connection lost. Reconnecting...")

Listener: TypeAlias = Callable[[Event], object]


class Channel(Protocol):
    def send(self, request: m.Request, password: str = "") -> None: ...
    def log_in(self, person: Person) -> None: ...
    def close(self) -> None: ...


Dial: TypeAlias = Callable[[Iterable[Person], Callable[[Event], None]], Channel]


class Link:
    def __init__(self, app: "App", dial: Dial, profile: Profile, is_home: bool = False) -> None:
        #: Whether the host is this window's own child.
        self.is_home = is_home
        self.online = self.has_ended = False
        self.welcome: m.Welcome | None = None
        self.lobby = m.Lobby()
        self.state: m.RoomState | None = None
        self.hosting = m.Hosting()
        self.chat: deque[m.Said] = deque(maxlen=CHAT_KEPT)
        #: Both by the profile's id.
        self.profiles = {profile.id: profile}
        self.logins: dict[str, m.LoggedIn] = {}
        self._app = app
        self._listeners: list[Listener] = []
        self._usher = Usher(app, self)
        self._preferred: m.Prefer | None = None
        self._channel = dial([profile], self._receive)
        self.send_preferences()

    def send(self, request: m.Request, password: str = "") -> None:
        """While the link is down, the request waits for it."""
        self._channel.send(request, password)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """`listener` hears of every event once this link has taken it in, until the function returned is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def log_in(self, profile: Profile) -> None:
        self.profiles[profile.id] = profile
        self._channel.log_in(profile)

    def profile_at(self, seat: int) -> Profile | None:
        """The profile of this window that sits there."""
        player = self.state.room.seats[seat].player if self.state else None
        return next((self.profiles.get(key) for key, login in self.logins.items() if login.player == player), None)

    @property
    def seated(self) -> list[Profile]:
        """This window's people in the room."""
        return [profile for seat in (self.state.mine if self.state else ()) if (profile := self.profile_at(seat))]

    def send_preferences(self) -> None:
        preferred = m.Prefer(self._app.settings.pace, self._app.settings.auto_pass)
        if preferred != self._preferred:
            self._preferred = preferred
            self.send(preferred)

    def leave(self, discard: bool = False) -> None:
        """Leave the room. A host that cannot be reached is not waited for."""
        if self.online:
            self.send(m.Leave(discard))
        else:
            self.close()

    def close(self) -> None:
        if not self.has_ended:
            self._receive(LinkChanged("ended"))

    def _receive(self, event: Event) -> None:
        self._take_in(event)
        self._usher.follow()
        for listener in list(self._listeners):
            if listener in self._listeners:  # one listener may close the scene of the next
                listener(event)
        if isinstance(event, LinkChanged) and event.why:
            self._tell_the_end(event.why)

    def _take_in(self, event: Event) -> None:
        match event:
            case LinkChanged():
                self._follow_link(event.state)
            case m.Welcome():
                self.welcome = event
            case m.LoggedIn() if event.profile in self.profiles:
                self.logins[event.profile] = event
            case m.Lobby():
                self.lobby, self.state = event, None
            case m.RoomState():
                if self.state is None or self.state.room.id != event.room.id:
                    self.chat.clear()
                self.state = event
            case m.Said():
                self.chat.append(event)
            case m.Hosting():
                self.hosting = event
            case m.Error():
                self._app.sound.effect("error")
                self._app.toast(explain(event))

    def _follow_link(self, state: str) -> None:
        banner = RESTARTING if self.is_home else RECONNECTING
        self.online, self.has_ended = state == "up", state == "ended"
        if state == "down":
            self._app.banner = banner
        elif self._app.banner == banner:
            self._app.banner = ""
            if self.online:
                self._app.toast(_("The game's host is running again") if self.is_home else _("Connected again"))
        if self.has_ended:
            self._channel.close()
            self.lobby, self.state, self.hosting = m.Lobby(), None, m.Hosting()

    def _tell_the_end(self, why: Refusal) -> None:
        title = _("The game has stopped") if self.is_home else _("Disconnected") if self.welcome else _("Cannot join")
        self._app.push(Message(self._app, title, explain(why)))
