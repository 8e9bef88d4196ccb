"""Who is on which screen: guest logins, accounts, and the finished deals that each player is owed."""

import hmac
from collections.abc import Callable

import msgspec

from ddz.host.room import Dice
from ddz.host.screen import Screen
from ddz.net import limits
from ddz.net import messages as m
from ddz.net.proofs import Check, prove_token, wrong_password
from ddz.referee.options import plain
from ddz.referee.refusal import Refusal
from ddz.referee.text import player_name
from ddz.store.hosting import HostStore, Login
from ddz.words import N_

STARTING_BALANCE = 1000
#: How many finished deals go out before any is acknowledged.
_MOST_OFFERED = 8


def ask_password(screen: Screen, verifier: m.Verifier, scram: str, then: Callable[[], None]) -> None:
    """Challenge the screen, and do `then` once it has proved the password."""
    if not scram:
        raise Refusal("password_needed", N_("That needs a password"))
    check = Check(verifier, scram)
    screen.exchange = check, then
    screen.send(m.Challenge(check.challenge))


class Logins:
    def __init__(self, store: HostStore, dice: Dice, on_login: Callable[[Screen, Login, Screen | None], None]) -> None:
        """`on_login` hears of each login or change of name, with the screen that it replaces."""
        self._store, self._dice, self._on_login = store, dice, on_login
        self._screens: dict[str, Screen] = {}

    def of(self, player: str) -> Login:
        login = self._store.login(player)
        assert login is not None, "a login is never deleted"
        return login

    def handle(self, screen: Screen, request: m.LoginRequest) -> None:
        match request:
            case m.LogIn():
                self._log_in(screen, request)
            case m.Register():
                self._register(screen, request)
            case m.SignIn():
                self._sign_in(screen, request)
            case m.Proof():
                self._check_proof(screen, request)

    def forget(self, screen: Screen) -> None:
        for player in screen.players.values():
            if self._screens.get(player) is screen:
                del self._screens[player]

    def report_settled(self, players: list[str]) -> None:
        for screen in dict.fromkeys(self._screens[player] for player in players if player in self._screens):
            for profile, player in screen.players.items():
                if player in players:
                    self._report(screen, profile, self.of(player))
            self.offer_deals(screen)

    def offer_deals(self, screen: Screen) -> None:
        owed: dict[str, dict[str, int]] = {}
        for profile, player in screen.players.items() if screen.is_looking else ():
            for id, seat in self._store.owed(player, _MOST_OFFERED):
                owed.setdefault(id, {})[profile] = seat
        for id, seats in owed.items():
            if id not in screen.offered and (deal := self._store.deal(id)):
                screen.offered[id] = [screen.players[profile] for profile in seats]
                screen.send(m.Finished(deal, seats))

    def collected(self, screen: Screen, deal: str) -> None:
        if deal in screen.offered:
            self._store.collected(deal, screen.offered[deal])
            del screen.offered[deal]
            self.offer_deals(screen)

    def _log_in(self, screen: Screen, request: m.LogIn) -> None:
        name = player_name(request.name)
        _check_space(screen, request.profile)
        known = self._proven(screen, request)
        if known is None:
            player = self._dice.new_id()
            login = Login(player, f"{player}.{self._dice.new_id()}", name, request.avatar, STARTING_BALANCE)
            self._store.add_login(login)
        elif (login := known._replace(name=name, avatar=request.avatar)) != known:
            self._store.rename(login.player, name, request.avatar)
        self._admit(screen, request.profile, login, with_token=known is None)

    def _proven(self, screen: Screen, request: m.LogIn) -> Login | None:
        if request.profile in screen.players:
            return self.of(screen.players[request.profile])
        login = self._store.login(request.player)
        expected = prove_token(login.token, screen.challenge) if login else ""
        return login if hmac.compare_digest(expected.encode(), request.proof.encode()) else None

    def _register(self, screen: Screen, request: m.Register) -> None:
        player, account = screen.player_of(request.profile), player_name(plain(request.account))
        if request.verifier is None:
            raise Refusal("password_needed", N_("That needs a password"))
        if not self._store.register(player, account, msgspec.json.encode(request.verifier)):
            raise Refusal("account_taken", N_("Someone else has that account name on this host"))
        self._report(screen, request.profile, self.of(player))

    def _sign_in(self, screen: Screen, request: m.SignIn) -> None:
        login = self._store.account(player_name(plain(request.account)))
        if login is None or login.verifier is None:
            raise Refusal("no_account", N_("This host has no account of that name"))

        def admit() -> None:
            _check_space(screen, request.profile)
            if screen.room:
                raise Refusal("in_a_room", N_("Leave the room first"))
            self._admit(screen, request.profile, self.of(login.player), with_token=True)

        ask_password(screen, msgspec.json.decode(login.verifier, type=m.Verifier), request.scram, admit)

    def _check_proof(self, screen: Screen, request: m.Proof) -> None:
        exchange, screen.exchange = screen.exchange, None
        screen.wrong_passwords += 1
        if exchange is None:
            raise wrong_password()
        check, then = exchange
        check.verify(request.scram)
        screen.wrong_passwords -= 1
        then()

    def _admit(self, screen: Screen, profile: str, login: Login, with_token: bool) -> None:
        if any(key != profile and player == login.player for key, player in screen.players.items()):
            raise Refusal("already_here", N_("That player is already at this screen"))
        replaced = self._screens.get(login.player)
        self._screens.pop(screen.players.get(profile, ""), None)
        screen.players[profile], self._screens[login.player] = login.player, screen
        self._report(screen, profile, login, with_token)
        self.offer_deals(screen)
        self._on_login(screen, login, None if replaced is screen else replaced)

    def _report(self, screen: Screen, profile: str, login: Login, with_token: bool = False) -> None:
        token = login.token if with_token else ""
        screen.send(m.LoggedIn(profile, self._store.realm, login.player, token, login.balance, login.account or ""))


def _check_space(screen: Screen, profile: str) -> None:
    if profile not in screen.players and len(screen.players) >= limits.PROFILES and not screen.is_owner:
        raise Refusal("too_many_profiles", N_("One screen can have at most {most} players"), most=str(limits.PROFILES))
