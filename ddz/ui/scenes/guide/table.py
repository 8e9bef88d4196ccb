"""Runs any lesson on the board."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from ddz.referee.record import Action
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, pgettext
from ddz.ui.keys import Key
from ddz.ui.link.names import computer_name
from ddz.ui.scenes.guide import pointing, teacher
from ddz.ui.scenes.guide.lesson import LEARNER, Ask, Course, Lesson, Part, Tell
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.scenes.new_game.page import deal
from ddz.ui.scenes.rulebook import RuleBookScene
from ddz.ui.table.board_scene import BoardScene
from ddz.ui.table.places import WIDE_BUTTON
from ddz.ui.table.result import ResultDialog
from ddz.ui.table.seats import Player
from ddz.ui.widgets import Button, Drawing, IconButton, Widget, row

if TYPE_CHECKING:
    from ddz.ui.app import App

#: Whatever the computer's pace, a learner needs the time to see each reply.
REPLY_PAUSE = 1.0


class GuideScene(BoardScene):
    def __init__(self, app: "App", lesson: Lesson) -> None:
        self.course = Course(lesson)
        profile = app.session.profile
        others = (profile.avatar + seat for seat in range(1, self.course.game.seats))
        players = [Player(profile.name, profile.avatar), *(Player(computer_name(each), each) for each in others)]
        super().__init__(app, self.course.game, players)
        self._nudging = False
        self.board.may_group = False  # The lessons speak of a hand in order of rank.
        self._go_on(dealt=True)

    def on_enter(self) -> None:
        seen = tuple(dict.fromkeys((*self.app.settings.guided_games, self.game.name)))
        self.app.change_settings(guided_games=seen)

    # What the learner does.

    def submit(self, action: Action) -> None:
        if self.course.attempt(action):
            self._go_on()
        elif isinstance(self.course.step, Ask):
            self.clear()
            self._nudging = True

    def hints(self) -> list[Action]:
        return [wanted] if (wanted := self.course.wanted()) else []

    def hint(self) -> None:
        if isinstance(self.course.step, Ask):
            self._nudging = False
            super().hint()

    def play(self) -> None:
        (super().play if isinstance(self.course.step, Ask) else self._read_on)()

    def decline(self) -> None:
        (super().decline if isinstance(self.course.step, Ask) else self._read_on)()

    def on_key(self, key: Key) -> bool:
        # Enter is left to the default button, which is Next.
        return (key.code != pygame.K_RETURN or isinstance(self.course.step, Ask)) and super().on_key(key)

    def _read_on(self) -> None:
        if self.course.awaits_reply:
            return
        self.course.read_on()
        self.clear()
        self._go_on()
        if self.course.step is None and (result := self.view.result):
            self.app.push(ResultDialog(self.board, result, LEARNER, self._next_steps))
            self.app.sound.effect("win")

    # The course of the lesson.

    def _go_on(self, dealt: bool = False) -> None:
        view = self.course.deal.view(LEARNER)
        self._nudging = False
        # The hands that are left would turn up under the teacher's last words. The result shows them.
        self.show(replace(view, seats=tuple(replace(seat, shown=False) for seat in view.seats)), dealt=dealt)
        if isinstance(self.course.step, Tell):
            self.picker.greyed.clear()  # nothing is to be played yet
        elif self.course.awaits_reply:
            self.after(REPLY_PAUSE, self._reply)

    def _reply(self) -> None:
        self.course.reply()
        self._go_on()

    def _next_steps(self) -> list[Widget]:
        return [
            Button(_("Back"), self.close, "quiet"),
            Button(_("Rule book"), self._open_rules, icon="book"),
            Button(_("Play a real deal"), self._play_for_real, "primary", default=True),
        ]

    def _open_rules(self) -> None:
        self.app.push(RuleBookScene(self.app, self.game))

    def _play_for_real(self) -> None:
        self.app.go_home()
        self.app.change_settings(last_game=self.game.name)
        deal(self.app, Draft.remembered(self.app.settings))

    # The frame.

    def build(self, area: Box) -> Iterator[Widget]:
        room = teacher.speech_room(area, self.board.places)
        for widget in super().build(area):
            if widget.box == self.board.places.status:  # a long reason must end before the speech begins
                widget.at(widget.box.centred(2 * (room.x - 8 - area.centre[0]), widget.box.h))
            yield widget
        step, steps = self.course.step, self.course.lesson.steps
        progress = (self.course.steps_done + (step is not None)) / len(steps)
        words = _(step.text) if step else _("Good! Now watch...") if self.course.awaits_reply else ""
        yield Drawing(partial(teacher.draw_teacher, words, progress)).at(room)

    def top_bar(self, box: Box) -> Iterator[Widget]:
        yield self.gauges()
        yield Button(_("Skip"), self.close, "plate", size=theme.CONTROL_TEXT).at(box.split_right(WIDE_BUTTON)[0])
        yield IconButton("book", _("Rule book"), self._open_rules).at(box.split_left(box.h)[0])

    def corner_buttons(self) -> list[Widget]:
        return []

    def button_row(self, box: Box) -> Iterable[Widget]:
        step = self.course.step
        if self.view.result:
            box = self.board.places.middle.split_bottom(box.h)[0]  # above the last play
        elif not isinstance(step, Tell):
            return super().button_row(box)
        label = pgettext("lesson", "Next") if step else _("Show result")
        return row(box, [Button(label, self._read_on, "primary", default=True)], theme.BUTTON_WIDTH)

    def status(self) -> tuple[str, theme.Colour]:
        if not isinstance(self.course.step, Ask):
            return "", theme.TEXT
        if self._nudging and not self.picker.selected:
            return _("That is allowed too! For now, try the marked move"), theme.GOLD
        return super().status()

    def draw_above(self, canvas: Canvas) -> None:
        for box in self.marked_boxes():
            pointing.draw_mark(canvas, box)
        if button := self.marked_button():
            pointing.draw_mark(canvas, button.box, button.radius)
        super().draw_above(canvas)

    def marked_boxes(self) -> Iterator[Box]:
        """What the step points at, and the cards to play until they are all picked."""
        if step := self.course.step:
            for target in step.points_at:
                yield from pointing.boxes_of(self.board, target)
        wanted = self.course.wanted(self.picker.selected)
        if wanted and wanted.cards and set(wanted.cards) != self.picker.selected:
            yield from pointing.card_boxes(self.board, wanted.cards)

    def marked_button(self) -> Widget | None:
        """The button to press next, once there is one."""
        step, prompt = self.course.step, self.view.prompt
        wanted = self.course.wanted(self.picker.selected)
        if step is None or prompt is None or wanted is None:
            return None
        if prompt.buttons:
            labels = [_(button.label) for button in prompt.buttons if button.choice == wanted.choice]
        elif not wanted.cards:
            labels = [_("Pass"), _("Can't beat")]
        elif set(wanted.cards) == self.picker.selected:
            labels = [pgettext("cards", "Play")]
        else:
            labels = [_("Hint")] if Part.HINT in step.points_at else []
        return next((widget for widget in self.built().widgets if widget.label in labels), None)
