"""The two uses of a password: to enter a locked room, and to carry a login to another computer."""

from collections.abc import Iterator
from functools import partial

from ddz.net.messages import Error, Join, LoggedIn, Register, SignIn
from ddz.net.session import Event
from ddz.referee.text import NAME_LENGTH
from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.link import Link
from ddz.ui.scenes.lobby.linked import Linked
from ddz.ui.widgets import Button, Paragraph, Tabs, TextField, Widget, form
from ddz.words import N_


class RoomPassword(Linked, Dialog):
    """Stays open after a wrong password. The waiting room takes its place after the right one."""

    size = (680, 310)

    def __init__(self, app: App, link: Link, request: Join) -> None:
        super().__init__(app, link)
        self._request = request
        self.controls.focus = self._password = TextField(placeholder=N_("Password"), password=True)

    def title(self) -> str:
        return _("This room has a password")

    def content(self, box: Box) -> Iterator[Widget]:
        yield self._password.at(box.centred(box.w, 60))

    def buttons(self) -> list[Widget]:
        verb = _("Watch") if self._request.watch else _("Join")
        return [Button(verb, self._try, "primary", default=True, enabled=bool(self._password.text))]

    def _try(self) -> None:
        self.link.send(self._request, self._password.text)
        self._password.text = ""
        self.controls.focus = self._password


class AccountDialog(Linked, Dialog):
    size = (860, 640)

    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app, link)
        self._profile = app.session.profile
        self._is_signing_in = self._is_waiting = False
        self._account = TextField(link.logins[self._profile.id].account or self._profile.name, limit=NAME_LENGTH)
        self._password, self._again = TextField(password=True), TextField(password=True)
        self.controls.focus = self._password

    def title(self) -> str:
        return _("Play from another computer")

    def content(self, box: Box) -> Iterator[Widget]:
        tabs, advice, fields = box.rows((56, 100, 210), theme.GAP)
        choices = {False: _("Set a password"), True: _("Log in")}
        yield Tabs(choices, self._is_signing_in, partial(setattr, self, "_is_signing_in")).at(tabs)
        lines: list[tuple[str, Widget]] = [(_("Account name"), self._account), (_("Password"), self._password)]
        if self._is_signing_in:
            text = _("Play here as the account that you made on another computer, with its points.")
        else:
            text = _("With a password, you can log in to this host from any computer and keep your points.")
            lines.append((_("Password again"), self._again))
        if self._passwords_differ and len(self._again.text) >= len(self._password.text):
            yield Paragraph(_("The two passwords differ."), colour=theme.BAD).at(advice.inset(0, 10))
        else:
            yield Paragraph(text, colour=theme.TEXT_SOFT).at(advice.inset(0, 10))
        yield from form(fields, lines, label_share=0.32, height=58)

    def buttons(self) -> list[Widget]:
        filled = bool(self._account.text.strip() and self._password.text) and not self._passwords_differ
        verb = _("Log in") if self._is_signing_in else _("Save")
        return [Button(verb, self._send, "primary", default=True, enabled=filled and not self._is_waiting)]

    @property
    def _passwords_differ(self) -> bool:
        return not self._is_signing_in and self._again.text != self._password.text

    def _send(self) -> None:
        self._is_waiting = True
        request = SignIn if self._is_signing_in else Register
        self.link.send(request(self._profile.id, self._account.text.strip()), self._password.text)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Error) or not self.link.online:
            self._is_waiting = False
        elif self._is_waiting and isinstance(event, LoggedIn) and event.profile == self._profile.id:
            self.close()
            done = _("Logged in as {account}") if self._is_signing_in else _("The password of {account} is set")
            self.app.toast(done.format(account=event.account))
