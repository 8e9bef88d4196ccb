"""Who is playing in this window, and its links: one to its own host, and one to the host that it visits."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ddz.games import make_game
from ddz.net import messages as m
from ddz.net.address import Address
from ddz.net.background import Background
from ddz.net.session import Event, LinkChanged
from ddz.referee.record import Record
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.keeper import open_keeper
from ddz.store.profiles import Profile
from ddz.ui import art
from ddz.ui.i18n import _, explain
from ddz.ui.link.contest import Contests, is_contest
from ddz.ui.link.link import Dial, Link
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App

LONG_NOTICE = 10


def fresh_likeness() -> tuple[str, int]:
    """A name and an avatar that tell a player from the others, until they choose their own."""
    return _("Player {n}").format(n=random.randrange(100, 1000)), random.randrange(art.AVATAR_COUNT)


class Session:
    def __init__(self, app: "App", network: Background | None = None) -> None:
        self._app = app
        self.store = Store()
        app.at_exit(self.store.close)
        if notice := self.store.database.notice:
            app.toast(explain(notice), LONG_NOTICE)
        self.profile = self.store.profiles.take_any() or self.store.profiles.create(*fresh_likeness())
        self.store.profiles.take(self.profile)
        self._companions: list[Profile] = []
        self.network = network or Background(app.post, make_game, open_keeper)
        app.at_exit(self.network.close)
        self.contests = Contests(self.store)
        self.away: Link | None = None
        #: Whether a game has been asked of the window's own host, which may still be starting.
        self.awaits_deal = False
        self.home = self._link(self.network.own_host, is_home=True)
        app.settings_listeners.append(self._send_preferences)

    @property
    def links(self) -> list[Link]:
        return [self.home, self.away] if self.away else [self.home]

    # People.

    def switch_to(self, profile: Profile) -> None:
        """Raises Refusal if another window is using that profile."""
        self._take(profile)
        if profile.id != self.profile.id:
            self.store.profiles.release(self.profile)
        self.profile = profile
        self.bring(self._awake(), [profile])

    def others(self) -> list[Profile]:
        """The other profiles that could sit down at this screen."""
        profiles = self.store.profiles
        return [each for each in profiles.all() if each.id != self.profile.id and profiles.is_free(each)]

    def bring(self, link: Link, people: Iterable[Profile]) -> None:
        """Log people in beside this window's player. No other window may use them until they leave the room."""
        for profile in people:
            if profile.id != self.profile.id:
                self._take(profile)
                self._companions.append(profile)
            link.log_in(profile)
        self._take(self.profile)  # it stays the last used, with which the next window opens

    # Games on this computer.

    def play(self, rules: m.Rules, sitters: Sequence[m.Sitter], start_from: Record | None = None) -> None:
        """Deal a solo or hot-seat game. The table opens when the host has dealt."""
        wanted = {sitter.profile for sitter in sitters}
        people = [profile for profile in self.store.profiles.all() if profile.id in wanted]
        self._ask_home(people, m.Create(rules, tuple(sitters), private=True, start_from=start_from))

    @property
    def saved_game(self) -> m.RoomInfo | None:
        """The game that this player left midway."""
        login = self.home.logins.get(self.profile.id)
        rooms = self.home.lobby.saved
        return next((room for room in rooms if login and room.seats[room.master].player == login.player), None)

    def resume(self, room: m.RoomInfo) -> None:
        realm = self.home.logins[self.profile.id].realm
        players = {seat.player for seat in room.seats if seat.player}
        profiles = self.store.profiles
        people = [
            each for each in profiles.all() if (profiles.token(each.id, realm) or "").partition(".")[0] in players
        ]
        self._ask_home(people, m.Resume(room.id))

    # Games on the network.

    def host(self) -> Link:
        """Open this window's host to the network."""
        self._awake().send(m.Open(self.profile.name))
        return self.home

    def visit(self, addresses: Sequence[Address], host_id: str = "") -> Link:
        if self.away:
            self.away.close()
        self.away = self._link(lambda people, on_event: self.network.connect(addresses, people, on_event, host_id))
        return self.away

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do something that may be refused, and then say why."""
        try:
            action()
        except Refusal as refusal:
            self._app.sound.effect("error")
            self._app.toast(explain(refusal))
            return False
        return True

    def _ask_home(self, people: list[Profile], request: m.Request) -> None:
        if self.attempt(lambda: self.bring(self._awake(), people)):
            self.home.send(request)
            self.awaits_deal = True

    def _awake(self) -> Link:
        """The home link, made anew if it has ended."""
        if self.home.has_ended:
            self.home = self._link(self.network.own_host, is_home=True)
        return self.home

    def _link(self, dial: Dial, is_home: bool = False) -> Link:
        link = Link(self._app, dial, self.profile, is_home)
        was_seated = False

        def let_companions_go(event: Event) -> None:
            nonlocal was_seated
            if was_seated and link.state is None:
                while self._companions:
                    self.store.profiles.release(self._companions.pop())
            was_seated = link.state is not None

        link.subscribe(let_companions_go)
        link.subscribe(self._follow_contests)
        link.subscribe(self._note_answer)
        return link

    def _note_answer(self, event: Event) -> None:
        if isinstance(event, m.RoomState | m.Error) or (isinstance(event, LinkChanged) and event.state != "up"):
            self.awaits_deal = False

    def _follow_contests(self, event: Event) -> None:
        self.contests.follow(any(is_contest(link.state) for link in self.links), self.profile)

    def _take(self, profile: Profile) -> None:
        if not self.store.profiles.take(profile):
            raise Refusal("profile_in_use", N_("Another window is using that profile"))

    def _send_preferences(self) -> None:
        for link in self.links:
            link.send_preferences()
