"""The page on which a table is set up, at home or on the network. All of it is drawn from the game's description."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import get_args

from ddz.games import GAMES
from ddz.net.messages import TurnClock
from ddz.referee.options import Option
from ddz.ui import art, theme
from ddz.ui.app import App
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, explain
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.widgets import Button, Drawing, Label, Panel, Paragraph, Segmented, Stepper, Tile, Toggle, Widget, form

RAIL_WIDTH = 240
TALLEST = 800
FEWEST_ROWS = 2
COLUMNS = (3, 2)
COLUMN_GAP = 56
#: A conflict names its options for the command line too, which means nothing here.
OPTION_NAME = re.compile(r" \(\w+_\w+\)")


class SetupForm(Page):
    """Write `title`, `people` (what stands above the rules), `verb` and `submit`."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft = draft
        self._drafts = {draft.game: draft}
        self._help: dict[Widget, str] = {}

    def people(self, box: Box) -> Iterable[Widget]:
        raise NotImplementedError

    def verb(self) -> str:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def remember(self) -> None:
        setups = self.app.settings.setups | {self.draft.game: self.draft.setup}
        self.app.change_settings(last_game=self.draft.game, setups=setups)

    def content(self, box: Box) -> Iterator[Widget]:
        self._help = {}
        rail, main = box.centred(box.w, min(box.h, TALLEST)).split_left(RAIL_WIDTH, theme.MARGIN)
        people, rules, table, footer = main.rows((150, 390, 92, 80), theme.GAP)
        for name, cell in zip(GAMES, rail.rows(len(GAMES), theme.GAP), strict=True):
            chosen = name == self.draft.game
            yield Tile(
                _(GAMES[name].title), partial(self._choose, name), partial(_paint_game, name, chosen), chosen
            ).at(cell)
        yield from self.people(people)
        yield from self._rules(rules)
        yield from self._table(table)
        button, note = footer.split_right(300, theme.MARGIN)
        yield Drawing(self._paint_note).at(note)
        start = Button(self.verb(), self.submit, "primary", default=True, enabled=not self.draft.conflict)
        yield start.at(button.centred(button.w, 72))

    def _choose(self, game: str) -> None:
        self.draft = self._drafts.setdefault(game, Draft.remembered(self.app.settings, game))

    def _rules(self, box: Box) -> Iterator[Widget]:
        described = self.draft.described
        heading, grid = box.inset(theme.MARGIN + 4, 20).split_top(theme.CONTROL_HEIGHT, 22)
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        presets, name = heading.split_right(190 * len(described.presets), theme.GAP)
        yield Label(_(described.summary), theme.LARGE - 2, theme.GOLD, bold=True).at(name)
        if len(described.presets) > 1 and len(described.described_options) > FEWEST_ROWS:  # else they repeat an option
            labels = {index: _(preset.label) for index, preset in enumerate(described.presets)}
            chosen = described.presets.index(preset) if (preset := self.draft.preset) else -1
            picker = Segmented(labels, chosen, self._take_preset)
            picker.label = "preset"
            yield picker.at(presets)
        switches = [option for option in described.described_options if isinstance(option.default, bool)]
        choices = [option for option in described.described_options if option not in switches]
        groups = [group for group in (choices, switches) if group]
        rows = max(FEWEST_ROWS, *map(len, groups))
        for group, side in zip(groups, grid.columns(COLUMNS, COLUMN_GAP), strict=False):
            for option, line in zip(group, side.rows(rows, 14), strict=False):
                if rows == FEWEST_ROWS:  # there is room to explain each in place
                    line, below = line.split_top(theme.CONTROL_HEIGHT, 10)
                    yield Paragraph(_(option.help), theme.SMALL, theme.TEXT_SOFT).at(below)
                yield from self._field(line, _(option.label), self._control(option), _(option.help))

    def _take_preset(self, index: int) -> None:
        self.draft.change(options=self.draft.described.presets[index].options)

    def _control(self, option: Option) -> Widget:
        value, change = self.draft.options[option.name], partial(self.draft.set_option, option.name)
        if isinstance(value, bool):
            return Toggle(value, change)
        labels = {choice: _(label) for choice, label in option.choices.items()}
        labels.setdefault(value, str(value))
        side_by_side = sum(len(label.encode()) + 4 for label in labels.values()) <= 48
        return (Segmented if side_by_side else Stepper)(labels, value, change)

    def _table(self, box: Box) -> Iterator[Widget]:
        setup, change = self.draft.setup, self.draft.change
        clocks = {seconds: _("{n} s").format(n=seconds) if seconds else _("Off") for seconds in get_args(TurnClock)}
        plates = box.columns((10, 4.7, 5.8), theme.GAP)
        yield from (Panel(theme.GLASS, theme.RADIUS).at(plate) for plate in plates)
        left, hints, counter = (plate.inset(theme.MARGIN + 4, 0) for plate in plates)
        clock = Segmented(clocks, setup.turn_clock, lambda seconds: change(turn_clock=seconds))
        yield from self._field(left, _("Turn clock"), clock, _("When the time runs out, auto-play takes the seat."))
        switch = Toggle(setup.hints, lambda on: change(hints=on))
        yield from self._field(hints, _("Hints"), switch, _("The Hint button suggests a play."))
        switch = Toggle(setup.counter, lambda on: change(counter=on))
        yield from self._field(counter, _("Card counter"), switch, _("Shows how many of each rank you have not seen."))

    def _field(self, line: Box, label: str, control: Widget, help_text: str) -> Iterator[Widget]:
        self._help[control] = help_text
        return form(line.centred(line.w, theme.CONTROL_HEIGHT), [(label, control)], label_share=0.32)

    def _paint_note(self, canvas: Canvas, box: Box) -> None:
        """Why the game cannot start, or what the option under the mouse or the focus means."""
        pointed = self.controls.under_pointer() or self.controls.focus
        mark, words = box.split_left(34, 14)
        if conflict := self.draft.conflict:
            canvas.icon("warning", mark, theme.BAD)
            _paint_help(OPTION_NAME.sub("", explain(conflict)), theme.BAD, canvas, words)
        else:
            canvas.icon("bulb", mark, theme.GOLD)
            text = self._help[pointed] if pointed in self._help else _("Point at an option to learn what it does.")
            _paint_help(text, theme.TEXT, canvas, words)


def _paint_help(text: str, colour: theme.Colour, canvas: Canvas, box: Box) -> None:
    height = min(box.h, canvas.paragraph_height(text, box.w, theme.SMALL))
    canvas.paragraph(text, box.centred(box.w, height), theme.SMALL, colour)


def _paint_game(name: str, chosen: bool, canvas: Canvas, box: Box) -> None:
    caption, emblem = box.inset(12).split_bottom(36, 4)
    canvas.image(art.picture(f"game-{name}", canvas.px(emblem.h)), emblem)
    canvas.text(_(GAMES[name].title), caption, theme.BODY, theme.GOLD if chosen else theme.TEXT, bold=True)
