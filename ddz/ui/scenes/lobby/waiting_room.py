"""A network room between deals: its seats, its rules and its chat."""

from collections.abc import Callable, Iterator
from functools import partial

from ddz.games import make_game
from ddz.net import messages as m
from ddz.net.session import Event
from ddz.store.profiles import Profile
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Confirm, Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, listed, ngettext
from ddz.ui.link import Link, seat_name
from ddz.ui.scenes.lobby.chat import ChatColumn
from ddz.ui.scenes.lobby.linked import Linked
from ddz.ui.scenes.lobby.plates import PLATE_WIDTH, address_plate, has_free_seat, room_title
from ddz.ui.scenes.lobby.room_form import RoomRules
from ddz.ui.scenes.lobby.seat_card import paint_seat
from ddz.ui.scenes.new_game.draft import DEFAULT_LEVEL, Draft
from ddz.ui.scenes.new_game.seat_picker import SeatPicker
from ddz.ui.scenes.rulebook import RuleBookScene
from ddz.ui.widgets import Button, Drawing, Label, Panel, Tile, Widget, column, row

CHAT_WIDTH = 400
TALLEST = 800


class WaitingRoom(Linked, Page):
    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app, link)
        self.header_reserve = PLATE_WIDTH if link.is_home else 0
        self._chat = ChatColumn(link)
        self._people = self._count_people()

    @property
    def state(self) -> m.RoomState:
        assert self.link.state is not None, "the usher closes this scene when the room goes"
        return self.link.state

    def title(self) -> str:
        return room_title(self.state.room)

    def back(self) -> None:
        self.link.leave()

    def on_event(self, event: Event) -> None:
        before, self._people = self._people, self._count_people()
        if isinstance(event, m.Said):
            self._chat.show_latest()
        if self.app.scene is self and (self._people > before or isinstance(event, m.Said)):
            self.app.sound.effect("join" if self._people > before else "chat")

    def _count_people(self) -> int:
        return sum(bool(seat.player) for seat in self.state.room.seats)

    def build(self, area: Box) -> Iterator[Widget]:
        if self.link.is_home:
            yield address_plate(area, self.link)
        yield from super().build(area)

    def content(self, box: Box) -> Iterator[Widget]:
        chat, main = box.centred(box.w, min(box.h, TALLEST)).split_right(CHAT_WIDTH, theme.MARGIN)
        seats, rules, status, actions = main.rows((410, 176, 48, 80), theme.GAP)
        yield from row(seats, [self._seat(index) for index in range(len(self.state.room.seats))])
        yield from self._rules(rules)
        yield Label(self._status(), align="centre", ellipsis=True).at(status)
        yield from row(actions, self._actions(), width=380)
        yield from self._chat.widgets(chat)

    def _seat(self, index: int) -> Widget:
        state, seat = self.state, self.state.room.seats[index]
        is_companion = index in state.mine and self.link.profile_at(index) != self.app.session.profile
        may_change = (
            is_companion or (bool(state.mine) and seat.is_empty) or (state.is_master and index not in state.mine)
        )
        paint = partial(paint_seat, state, index, may_change)
        tile = Tile(_("Seat {n}").format(n=index + 1), partial(self._change_seat, index), paint, index in state.mine)
        return tile.enabled_if(may_change)

    def _change_seat(self, index: int) -> None:
        state, seat = self.state, self.state.room.seats[index]

        def put(level: str = "") -> None:
            self.link.send(m.SetSeat(index, level))

        if index in state.mine:
            staying = [profile for profile in self.link.seated if profile != self.link.profile_at(index)]
            self._confirm_removal(index, partial(self._sit_down, staying))
        elif seat.player:
            self._confirm_removal(index, put)
        else:
            seat_computer = put if state.is_master else None
            seat_person, empty_it = (self._add_person, None) if seat.is_empty else (None, put)
            self.app.push(SeatPicker(self.app, seat_computer, seat_person, self.link.seated, seat.level, empty_it))

    def _confirm_removal(self, index: int, remove: Callable[[], object]) -> None:
        text = _("{name} will have to leave the room.").format(name=seat_name(self.state.room.seats, index))
        self.app.push(Confirm(self.app, _("Remove this player?"), text, _("Remove"), remove, danger=True))

    def _add_person(self, profile: Profile) -> None:
        session = self.app.session
        if session.attempt(partial(session.bring, self.link, [profile])):
            self._sit_down([*self.link.seated, profile])

    def _sit_down(self, people: list[Profile]) -> None:
        self.link.send(m.Join(self.state.room.id, tuple(profile.id for profile in people)))

    def _rules(self, box: Box) -> Iterator[Widget]:
        buttons, words = box.inset(20).split_right(270, theme.GAP)
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        yield Drawing(partial(_paint_rules, self.state.room)).at(words)
        powers = [Button(_("Rule book"), self._open_rule_book, "quiet", icon="book")]
        if self.state.is_master:
            has_scores = any(seat.score for seat in self.state.room.seats)
            powers = [
                Button(_("Change the rules"), self._change_rules, "quiet", icon="edit"),
                Button(_("Reset scores"), self._reset_scores, "quiet", icon="undo", enabled=has_scores),
            ]
        yield from column(buttons.centred(buttons.w, len(powers) * 68 - 12), powers, gap=12)

    def _change_rules(self) -> None:
        self.app.push(RoomRules(self.app, self.link, self.state.room))

    def _open_rule_book(self) -> None:
        rules = self.state.room.rules
        self.app.push(RuleBookScene(self.app, make_game(rules.game, rules.options)))

    def _reset_scores(self) -> None:
        text, reset = _("Everyone's score in this room goes back to 0."), partial(self.link.send, m.ResetScores())
        self.app.push(Confirm(self.app, _("Reset scores"), text, _("Reset"), reset, danger=True))

    def _status(self) -> str:
        seats = self.state.room.seats
        if empty := sum(seat.is_empty for seat in seats):
            return ngettext("Waiting for {n} more player", "Waiting for {n} more players", empty).format(n=empty)
        if any(not seats[index].ready for index in self.state.mine):
            return _("The deal starts when everyone is ready")
        late = [seat.name for seat in seats if seat.player and not (seat.ready and seat.online)]
        return _("Waiting for {names}").format(names=listed(late)) if late else ""

    def _actions(self) -> list[Widget]:
        state, send = self.state, self.link.send
        buttons: list[Widget] = []
        if has_free_seat(state.room) and (state.is_master or (state.room.quick and state.mine)):
            fill = partial(send, m.Fill(DEFAULT_LEVEL))
            buttons.append(Button(_("Fill with computers"), fill, icon="computer", size=theme.LARGE))
        if not state.mine:
            sit = partial(self._sit_down, [self.app.session.profile])
            return [Button(_("Take a seat"), sit, "primary", default=True, enabled=has_free_seat(state.room))]
        if all(state.room.seats[index].ready for index in state.mine):
            return [*buttons, Button(_("Not ready yet"), partial(send, m.Ready(False)), "quiet", size=theme.LARGE)]
        return [*buttons, Button(_("I'm ready"), partial(send, m.Ready()), "primary", icon="check", default=True)]


def _paint_rules(room: m.RoomInfo, canvas: Canvas, box: Box) -> None:
    draft = Draft.of(room.rules)
    emblem, words = box.split_left(box.h - 12, 20)
    particulars = " · ".join(draft.particulars()) or _(draft.described.summary)
    height = 48 + canvas.paragraph_height(particulars, words.w, theme.SMALL) + (28 if room.spectators else 0)
    headline, details = words.centred(words.w, min(words.h, height)).split_top(46, 2)
    if room.spectators:
        watchers, details = details.split_bottom(28)
        names = _("Watching: {names}").format(names=listed(room.spectators))
        canvas.text(names, watchers, theme.SMALL, theme.GOOD, align="left", ellipsis=True)
    canvas.image(art.picture(f"game-{draft.game}", canvas.px(emblem.w)), emblem)
    canvas.text(draft.headline(), headline, theme.LARGE, theme.GOLD, align="left", bold=True)
    canvas.paragraph(particulars, details, theme.SMALL, theme.TEXT_SOFT)
