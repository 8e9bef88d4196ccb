"""The table at which a room's deals are played: the board, fed by the window's link to a host."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from ddz.games import make_game
from ddz.net.messages import Act, Auto, DealState, Error, Finished, Pause, Ready, RoomState, Said, Seat, Shown
from ddz.referee.finished import FinishedDeal
from ddz.referee.record import Action
from ddz.referee.view import REDEAL, Result
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _
from ddz.ui.keys import Key
from ddz.ui.link import Link, seat_name
from ddz.ui.motion import Timer
from ddz.ui.table.board_scene import BoardScene
from ddz.ui.table.chat import ChatPanel, draw_bubble, words_of
from ddz.ui.table.clock import Countdown
from ddz.ui.table.curtain import curtain
from ddz.ui.table.menu import TableMenu
from ddz.ui.table.places import WIDE_BUTTON
from ddz.ui.table.result import ResultDialog
from ddz.ui.table.seats import HURRY, Player
from ddz.ui.table.viewer import Viewer
from ddz.ui.widgets import Button, IconButton, Label, Widget, row

if TYPE_CHECKING:
    from ddz.ui.app import App

#: A second press of Enter within this time is the last player's, and must not lift the next one's curtain.
DOUBLE_PRESS = 0.5


class TableScene(BoardScene):
    state: RoomState
    deal: DealState

    def __init__(self, app: "App", link: Link) -> None:
        assert link.state is not None
        rules = link.state.room.rules
        super().__init__(app, make_game(rules.game, rules.options), ())
        self.game.catalogue  # noqa: B018 (built now, or the first turn would stall the flying cards)
        self.link = link
        self.viewer = Viewer(self.game)
        self._deal_id = ""
        self._sitters: list[Seat] = []
        self._answered = False
        self._curtain_fell = self._dealt_by = 0.0
        self._countdown = Countdown(self, self._on_second)
        self._shown_timer: Timer | None = None
        self._result_timer: Timer | None = None
        self._result_dialog: ResultDialog | None = None
        self._finished: FinishedDeal | None = None
        self._bubbles: dict[int, Said] = {}

    def on_enter(self) -> None:
        self._unsubscribe = self.link.subscribe(self._on_message)
        self._follow()

    def on_leave(self) -> None:
        super().on_leave()
        self._unsubscribe()

    def on_resume(self) -> None:
        if self._result_timer and not self._result_timer.pending:
            self._open_result()

    # From the host.

    def _on_message(self, message: object) -> None:
        match message:
            case RoomState() | Error():
                self._follow()
            case Finished(deal=finished):
                self._finished = finished
            case Said():
                self._hear(message)

    def _follow(self) -> None:
        state = self.link.state
        if state is None or state.deal is None:
            return
        self.state, self.deal, self._answered = state, state.deal, False
        is_new, self._deal_id = self.deal.id != self._deal_id, self.deal.id
        rules, awaited = state.room.rules, self.viewer.awaited
        view = self.viewer.follow(state, self.deal)
        if self.viewer.awaited != awaited:
            self._curtain_fell = self.app.timeline.now
        if self._seats_on_auto or state.paused:
            view = replace(view, prompt=None)
        self.shows_counter = rules.counter and (view.seat is not None or not state.mine)
        self.offers_hints = rules.hints
        self.hint_level = "hint" if sum(bool(seat.player) for seat in state.room.seats) == 1 else "normal"
        self._note_sitters(state.room.seats, is_new)
        if is_new:
            self._start_deal()
        if is_new or view != self.view:
            bottom = state.mine[0] if is_new and state.mine else None
            self.show(view, bottom=bottom, dealt=is_new and not view.plays)
            if view.prompt:
                self.app.sound.effect("turn")
        self._follow_clock()
        if view.result and self._result_timer is None:
            self._result_timer = self.after(theme.RESULT_DELAY, self._open_result)

    def _note_sitters(self, seats: Sequence[Seat], is_new: bool) -> None:
        """Whoever was dealt in keeps their place in the result, even after giving up the seat."""
        self._sitters = [
            now if (now.player, now.level) == (dealt.player, dealt.level) else replace(dealt, online=False)
            for dealt, now in zip(seats if is_new else self._sitters, seats, strict=True)
        ]
        self.board.players = _players(self._sitters)

    def _start_deal(self) -> None:
        if self._result_timer:
            self._result_timer.cancel()
        dialog, self._result_dialog, self._result_timer = self._result_dialog, None, None
        if dialog:
            dialog.close()
        self._dealt_by = self.app.timeline.now + (0 if self.app.settings.reduced_motion else theme.DEAL_TIME)

    def _follow_clock(self) -> None:
        if self.deal.clock is None or self.state.paused:
            self._countdown.stop()
            # A clock that is about to start has its place already, so that the buttons beside it do not jump.
            allowed = self.state.room.rules.clock
            self.board.clock = (allowed, allowed) if allowed and self.deal.awaits_shown else None
        else:
            self._countdown.start(self.deal.clock)
        if self._shown_timer:
            self._shown_timer.cancel()
        if self.deal.awaits_shown and self.viewer.awaited is None:
            shown = partial(self.link.send, Shown(self.deal.id, self.deal.public.turn_number))
            self._shown_timer = self.after(max(0, self._dealt_by - self.app.timeline.now), shown)

    def _on_second(self, seconds: int) -> None:
        self.board.clock = seconds, self.state.room.rules.clock or seconds
        if self.view.prompt and 0 < seconds <= HURRY:
            self.app.sound.effect("tick")

    def _hear(self, said: Said) -> None:
        self.app.sound.effect("chat")
        if said.phrase is not None:
            self.app.sound.say(f"phrase_{said.phrase}", self.app.settings.voice)
        if (seat := said.seat) is None or seat >= self.game.seats:
            self.app.toast(_("{name}: {words}").format(name=said.name, words=words_of(said)))
        else:
            self._bubbles[seat] = said
            self.after(theme.BUBBLE_TIME, lambda: self._bubbles.get(seat) is said and self._bubbles.pop(seat))

    # To the host.

    def submit(self, action: Action) -> None:
        if self.link.online and not self._answered:
            self._answered = True
            self.link.send(Act(self.deal.id, self.view.turn_number, action))

    @property
    def _seats_on_auto(self) -> list[int]:
        """The seats that a click takes back: the one on screen, or with none there, any of this screen's."""
        seats = self.state.mine if self.viewer.seat is None else (self.viewer.seat,)
        return [seat for seat in seats if self.state.room.seats[seat].auto]

    @property
    def _is_watching_auto_play(self) -> bool:
        return bool(self._seats_on_auto) and self.viewer.awaited is None and self.view.result is None

    def _take_back(self) -> None:
        for seat in self._seats_on_auto:
            self.link.send(Auto(False, seat))

    def _lift_curtain(self) -> None:
        self.viewer.lift_curtain()
        self._follow()

    # The result.

    def _open_result(self) -> None:
        """Once for each deal by itself, as soon as the table is on top."""
        if self._result_dialog is None and self.app.scene is self and (result := self.view.result):
            self._show_result(result)
            lost = self._own_seat is not None and result.winners and self._own_seat not in result.winners
            self.app.sound.effect("lose" if lost else "win")

    def _show_result(self, result: Result) -> None:
        self._result_dialog = ResultDialog(self.board, result, self._own_seat, self._next_steps)
        self.app.push(self._result_dialog)

    @property
    def _own_seat(self) -> int | None:
        return self.state.mine[0] if len(self.state.mine) == 1 else None

    def _next_steps(self) -> list[Widget]:
        room, mine = self.state.room, self.state.mine
        steps: list[Widget] = [
            Button(_("Leave"), self.link.leave, "quiet")
            if room.private
            else Button(_("Back to room"), self.close, "quiet")
        ]
        if mine and self._finished and self._finished.id == self.deal.id:
            steps.append(Button(_("Review"), partial(self.open_review, self._finished)))
        if mine and room.seats[mine[0]].ready:
            people = [seat.ready for seat in room.seats if seat.player]
            waiting = _("{ready} of {all} ready").format(ready=sum(people), all=len(people))
            steps.append(Button(waiting, partial(self.link.send, Ready(False)), "quiet", icon="check"))
        elif mine:
            steps.append(Button(_("Play again"), partial(self.link.send, Ready()), "primary", default=True))
        return steps

    def open_review(self, finished: FinishedDeal) -> None:
        """Hand the deal to the coach, whose modules the first card does not wait for."""
        from ddz.ui.scenes.review import ReviewScene

        seat = self.board.bottom if self.board.bottom in self.state.mine else self.state.mine[0]
        self.app.push(ReviewScene(self.app, finished, seat))

    # The frame.

    def build(self, area: Box) -> Iterator[Widget]:
        self.board.players = _players(self._sitters)  # the names of computer players follow the language
        if self.viewer.awaited is not None:
            yield from curtain(self.board, self.viewer.awaited, self._lift_curtain)
        yield from super().build(area)
        for seat in self.state.mine:
            # Someone who shares the screen comes back by a button at their own seat.
            if self.state.room.seats[seat].auto and seat not in self._seats_on_auto:
                come_back = Button(_("I'm back"), partial(self.link.send, Auto(False, seat)), "primary", size=20)
                yield come_back.at(self.board.place_of(seat).caption.moved(0, 54).centred(140, 40))

    def top_bar(self, box: Box) -> Iterator[Widget]:
        corner = box.split_right(WIDE_BUTTON)[0]
        yield self.gauges()
        if not self.state.mine:
            yield Label(_("Watching"), theme.CONTROL_TEXT, align="centre", bold=True).at(corner)
        elif self._seats_on_auto:
            yield Button(_("Stop auto"), self._take_back, "plate", size=theme.CONTROL_TEXT).at(corner)
        else:
            hand_over = partial(self.link.send, Auto(True, self.viewer.seat))
            usable = self.view.turn is not None and self.viewer.seat is not None
            yield Button(_("Auto-play"), hand_over, "plate", enabled=usable, size=theme.CONTROL_TEXT).at(corner)
        yield IconButton("menu", _("Menu"), self.back).at(box.split_left(box.h)[0])

    def corner_buttons(self) -> list[Widget]:
        if self.state.room.private:
            return [IconButton("pause", _("Pause"), self.back), *super().corner_buttons()]
        return [IconButton("chat", _("Chat"), self._open_chat), *(super().corner_buttons() if self.state.mine else ())]

    def button_row(self, box: Box) -> Iterable[Widget]:
        if result := self.view.result:
            again = Button(_("Show result"), partial(self._show_result, result))
            above_the_plays = self.board.places.middle.split_bottom(box.h)[0]
            return row(above_the_plays, [again, *self._next_steps()], theme.BUTTON_WIDTH) if self._result_dialog else ()
        if self.state.paused and self.app.scene is self:
            resume = partial(self.link.send, Pause(False))
            return row(box, [Button(_("Back to the game"), resume, "primary", default=True)], width=300)
        return () if self._answered else super().button_row(box)

    def status(self) -> tuple[str, theme.Colour]:
        if self.view.stage == REDEAL:
            return _("Nobody called, so the cards are dealt again"), theme.GOLD
        return ("", theme.TEXT) if self._answered else super().status()

    def draw_above(self, canvas: Canvas) -> None:
        if self._is_watching_auto_play:
            hand = self.board.places.seats[0].hand
            notice = _("The computer is playing for you. Click anywhere to take over.")
            plate = hand.split_bottom(52)[0].centred(canvas.text_width(notice) + 60, 52).moved(0, -14)
            canvas.layer += 1
            canvas.pill(plate, theme.TOAST)
            canvas.text(notice, plate)
        super().draw_above(canvas)
        for seat, said in self._bubbles.items():
            draw_bubble(canvas, self.board.place_of(seat), said)

    # Input.

    def back(self) -> None:
        self.app.push(TableMenu(self.app, self.link, self.game, self.state))

    def _open_chat(self) -> None:
        self.app.push(ChatPanel(self.app, self.link, self.viewer.seat))

    def _any_click(self) -> Callable[[], object] | None:
        """What a click anywhere does instead of picking cards, if anything."""
        if self.view.result:
            return self._open_result if self._result_dialog is None else None
        return self._take_back if self._is_watching_auto_play else None

    def on_press(self, point: Point) -> None:
        (self._any_click() or partial(super().on_press, point))()

    def on_right_click(self, point: Point) -> None:
        (self._any_click() or partial(super().on_right_click, point))()

    def on_key(self, key: Key) -> bool:
        if self.viewer.awaited is not None:
            return key.code == pygame.K_RETURN and self.app.timeline.now < self._curtain_fell + DOUBLE_PRESS
        if key.code == pygame.K_p and self.state.room.private:
            self.back()
        elif key.code == pygame.K_c and not self.state.room.private:
            self._open_chat()
        elif (key.activates or key.character.isalnum()) and (action := self._any_click()):
            action()
        else:
            return super().on_key(key)
        return True


def _players(seats: Sequence[Seat]) -> list[Player]:
    marks = [_("Offline") if not seat.online else _("On auto") if seat.auto else "" for seat in seats]
    return [
        Player(seat_name(seats, number), seat.avatar, seat.score, mark)
        for number, (seat, mark) in enumerate(zip(seats, marks, strict=True))
    ]
