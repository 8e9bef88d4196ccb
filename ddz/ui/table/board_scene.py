"""A scene around a board, with every control for answering a prompt, by mouse or by keyboard.

    class Practice(BoardScene):
        def submit(self, action: Action) -> None:
            self.deal.apply(0, action)
            self.show(self.deal.view(0))

Call `show` before the scene is pushed. To change the frame, override `top_bar`, `button_row`, `corner_buttons` or
`status`; to change what Hint offers, `hints`. A view without a prompt gets no buttons.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import pygame

from ddz.ai.players import choose, hints
from ddz.referee.game import Game
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.referee.view import Prompt, View
from ddz.rules.cards import RANKS, Card, Cards, symbol_of
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _, explain, pgettext
from ddz.ui.keys import Key
from ddz.ui.scene import Scene
from ddz.ui.table.board import DIAL, Board
from ddz.ui.table.seats import Player, draw_dial
from ddz.ui.widgets import Button, Drawing, IconButton, Widget

if TYPE_CHECKING:
    from ddz.ui.app import App

BUTTON_WIDTH, BUTTON_GAP = 176, 22


class BoardScene(Scene):
    shows_counter = True
    offers_hints = True
    hint_level = "hint"

    def __init__(self, app: "App", game: Game, players: Sequence[Player]) -> None:
        super().__init__(app)
        self.game = game
        self.board = Board(app, game, players)
        self.picker = self.board.picker
        self._hints: Iterator[Action] | None = None
        self._hinted: Action | None = None
        self._readings: dict[str, Action] = {}
        self._complaint: Refusal | None = None
        self._pressed_on: Card | None = None

    @property
    def view(self) -> View:
        return self.board.view

    def show(
        self, view: View, *, hands: Mapping[int, Cards] | None = None, bottom: int | None = None, dealt: bool = False
    ) -> None:
        """As `Board.show`."""
        self._hints, self._hinted, self._readings, self._complaint = None, None, {}, None
        self.board.show(view, hands=hands, bottom=bottom, dealt=dealt)

    # For a scene to override.

    def submit(self, action: Action) -> None:
        """The player answers the view's prompt with this legal action."""

    def hints(self) -> Iterable[Action]:
        """What Hint cycles through, the best first."""
        return hints(self.view, self.hint_level) if self.picker.turn else [choose(self.view, self.hint_level, seed=0)]

    def top_bar(self, box: Box) -> Iterable[Widget]:
        yield IconButton("back", _("Back"), self.close).at(box.split_left(box.h)[0])
        yield self.gauges()

    def button_row(self, box: Box) -> Iterable[Widget]:
        prompt = self.picker.prompt
        if prompt is None:
            return ()
        return self._row(box, self._choice_buttons(prompt) if prompt.kind == "button" else self._card_buttons())

    def corner_buttons(self) -> list[Widget]:
        """At most two, beside the hand, the lower one first."""
        grouped = self.app.settings.group_by_count
        regroup = partial(self.app.change_settings, group_by_count=not grouped)
        button = Button(_("Sort"), regroup, "plate", size=theme.SMALL)
        button.tip = _("Sort by rank") if grouped else _("Group by count")
        return [button]

    def status(self) -> tuple[str, theme.Colour]:
        """The line above the buttons."""
        prompt, turn = self.picker.prompt, self.picker.turn
        if prompt is None:
            return "", theme.TEXT
        if self._readings:
            return _("Play these cards as which kind?"), theme.TEXT
        if self.picker.selected and prompt.kind != "button":
            try:
                return " / ".join(map(_, self.picker.actions())) or self._question(prompt), theme.GOLD
            except Refusal as refusal:
                return explain(refusal), theme.BAD
        if self._complaint:
            return explain(self._complaint), theme.BAD
        if turn and not turn.can_play:
            return _("Nothing in your hand beats that"), theme.TEXT
        if turn and self._hinted == Action():
            return _("The hint is to pass"), theme.GOLD
        return self._question(prompt), theme.TEXT

    def gauges(self) -> Widget:
        """The stakes, the counter and the kitty, which leave the ends of the top bar free for a button each."""
        paint = partial(self.board.draw_gauges, counter=self.shows_counter)
        return Drawing(paint).at(self.board.places.gauges)

    # What the player does.

    def play(self) -> None:
        """Submit the selection, or tell why not. Cards that read as several kinds ask which first."""
        try:
            actions = self.picker.actions()
        except Refusal as refusal:
            self._complain(refusal)
            return
        if len(actions) > 1 and not self._readings:
            self._readings = actions
        else:
            self._answer(next(iter(actions.values())))

    def decline(self) -> None:
        """Pass, or press the button that declines."""
        prompt, turn = self.picker.prompt, self.picker.turn
        if prompt is None or prompt.kind == "pick":
            return
        try:
            if turn:
                turn.judge(Action())
        except Refusal as refusal:
            self.clear()
            self._complain(refusal)
            return
        self._answer(Action())

    def hint(self) -> None:
        """Pick the next hint's cards, or point at its button."""
        if self.picker.prompt is None or not self.offers_hints:
            return
        try:
            self._hints = self._hints or cycle(self.hints())
            hinted = next(self._hints, Action())
        except Refusal as refusal:  # The weights are damaged.
            self._hints = None
            self.app.toast(explain(refusal))
            return
        self.clear()
        self._hinted = hinted
        self.picker.selected.update(hinted.cards)
        self.app.sound.effect("select")
        for button in self.picker.prompt.buttons:
            if button.choice == hinted.choice:
                widgets = self.built().widgets
                self.controls.focus = next((each for each in widgets if each.label == _(button.label)), None)

    def clear(self) -> None:
        self.picker.selected.clear()
        self._after_picking()

    def _answer(self, action: Action) -> None:
        if self.picker.turn:
            self.picker.selected.intersection_update(action.cards)
        self._after_picking()
        self.submit(action)

    def _complain(self, refusal: Refusal) -> None:
        self._complaint = refusal
        self.app.sound.effect("error")

    def _after_picking(self) -> None:
        # With the focus off the buttons, Enter plays again.
        self._readings, self._complaint, self._hinted, self.controls.focus = {}, None, None, None

    # The scene.

    def build(self, area: Box) -> Iterator[Widget]:
        places = self.board.places
        self.board.arrange()
        text, ink = self.status()
        if text:
            yield Drawing(partial(_draw_status, text, ink)).at(places.status)
        yield from self.button_row(places.buttons)
        yield from (button.at(box) for button, box in zip(self.corner_buttons(), places.corner, strict=False))
        yield from self.top_bar(places.top_bar)

    def draw(self, canvas: Canvas) -> None:
        self.board.draw(canvas)

    def draw_above(self, canvas: Canvas) -> None:
        self.board.draw_above(canvas)

    def on_leave(self) -> None:
        self.board.hush()

    def on_press(self, point: Point) -> None:
        self._pressed_on, self.board.cursor = self.board.card_at(point), None
        if self._pressed_on is None:
            self.clear()
        self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        boxes = self.board.offered_boxes()
        if self._pressed_on not in boxes:
            return
        # A drag may stray above or below the hand, and then counts by how far along it is.
        cards = tuple(boxes)
        reached = self.board.card_at(point)
        along = max(sum(box.x <= point[0] for box in boxes.values()) - 1, 0)
        first, last = sorted((cards.index(self._pressed_on), along if reached is None else cards.index(reached)))
        self.board.swept = cards[first : last + 1]

    def on_release(self, point: Point) -> None:
        swept = tuple(card for card in self.board.swept if card in self.picker.offered)
        self.board.swept, self._pressed_on = (), None
        if len(swept) > 1:
            self.picker.sweep(swept)
        elif swept:
            self.picker.click(swept[0])
        self._picked(bool(swept))

    def on_right_click(self, point: Point) -> None:
        if self._only_passes:
            self.decline()
        elif self._asks_for_cards:
            self.play()

    def on_key(self, key: Key) -> bool:
        typed = "" if key.command else unicodedata.normalize("NFKC", key.character).upper().replace("0", "T")
        if typed == "H":
            self.hint()
        elif key.code == pygame.K_SPACE:
            self.decline()
        elif len(typed) == 1 and typed in RANKS:
            self.picker.type_rank(typed)
            self._picked()
        elif key.code == pygame.K_ESCAPE and self._readings:
            self._after_picking()
        elif key.code == pygame.K_ESCAPE and (self.picker.selected or self.controls.focus):
            self.clear()
        elif key.code == pygame.K_RETURN and self._asks_for_cards and not self._only_passes:
            self.play()
        else:
            return self._walk_the_hand(key)
        return True

    def _walk_the_hand(self, key: Key) -> bool:
        """The arrows go along the cards, unless there are buttons to choose among."""
        cards, prompt = list(self.board.offered_boxes()), self.picker.prompt
        if not cards or self.controls.focus or self._readings or (prompt and prompt.kind == "button"):
            return False
        cursor = self.board.cursor if self.board.cursor in cards else None
        if key.sideways:
            start = cards.index(cursor) if cursor is not None else min(0, -key.sideways)
            self.board.cursor = cards[(start + key.sideways) % len(cards)]
        elif key.code not in (pygame.K_UP, pygame.K_DOWN):
            return False
        elif cursor is None:
            self.board.cursor = cards[-1]
        elif key.code == pygame.K_UP or cursor in self.picker.selected:
            self.picker.click(cursor)
            self._picked()
        return True

    def _picked(self, changed: bool = True) -> None:
        if changed:
            self._after_picking()
            self.app.sound.effect("select")

    # The buttons.

    @property
    def _asks_for_cards(self) -> bool:
        return self.picker.prompt is not None and self.picker.prompt.kind != "button"

    @property
    def _only_passes(self) -> bool:
        return self.picker.turn is not None and not self.picker.turn.can_play

    def _question(self, prompt: Prompt) -> str:
        if prompt.required is not None:
            return _("Your lead, and it must contain {card}").format(card=symbol_of(prompt.required))
        if prompt.kind == "play":
            return "" if self.view.to_beat else _("Your lead")
        return f"{_(prompt.title)} · {len(self.picker.selected)}/{prompt.count}" if prompt.count else _(prompt.title)

    def _choice_buttons(self, prompt: Prompt) -> list[Widget]:
        return [
            Button(
                _(button.label),
                partial(self._answer, Action(button.choice)),
                "primary" if number else "accent",
                default=number == 1,
            )
            for number, button in enumerate(prompt.buttons)
        ]

    def _card_buttons(self) -> list[Widget]:
        turn = self.picker.turn
        if self._readings:
            kinds = enumerate(self._readings.items())
            return [
                Button(_("Cancel"), self._after_picking),
                *(Button(_(label), partial(self._answer, act), "primary", default=not n) for n, (label, act) in kinds),
            ]
        if self._only_passes:
            return [Button(_("Can't beat"), self.decline, default=True)]
        buttons: list[Widget] = [Button(_("Pass"), self.decline)] if turn and turn.can_pass else []
        if self.offers_hints:
            buttons.append(Button(_("Hint"), self.hint))
        label = pgettext("cards", "Play") if turn else _("Confirm")
        return [*buttons, Button(label, self.play, "primary", enabled=self._is_legal)]

    @property
    def _is_legal(self) -> bool:
        try:
            return bool(self.picker.actions())
        except Refusal:
            return False

    def _row(self, box: Box, buttons: list[Widget]) -> list[Widget]:
        """The buttons side by side, with the clock after the first."""
        canvas = self.app.canvas
        widths = [max(BUTTON_WIDTH, canvas.text_width(each.label, theme.LARGE, bold=True) + 48) for each in buttons]
        if clock := self.board.clock:
            buttons.insert(1, Drawing(lambda canvas, cell: draw_dial(canvas, cell.centred(DIAL, DIAL), *clock)))
            widths.insert(1, DIAL)
        used = box.centred(min(box.w, sum(widths) + BUTTON_GAP * (len(widths) - 1)), box.h)
        return [button.at(cell) for button, cell in zip(buttons, used.columns(widths, BUTTON_GAP), strict=True)]


def _draw_status(text: str, ink: theme.Colour, canvas: Canvas, box: Box) -> None:
    plate = box.centred(min(box.w, canvas.text_width(text, theme.CONTROL_TEXT) + 44), box.h)
    canvas.pill(plate, theme.TAG)
    canvas.text(text, plate.inset(18, 2), theme.CONTROL_TEXT, ink)
