"""The history page: filters at the side, and the deals or the statistics that they let through."""

import time
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ddz.referee.finished import FinishedDeal
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.store.profiles import Profile
from ddz.store.statistics import Filter, Results
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Page
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, explain, pgettext
from ddz.ui.scenes.history.figures import Figures
from ddz.ui.scenes.history.rows import ROW_HEIGHT, draw_row
from ddz.ui.scenes.history.transfer import ImportDialog, export_file, import_file
from ddz.ui.scenes.history.wording import named, verdict_names
from ddz.ui.widgets import Button, Drawing, IconButton, Label, ListView, Panel, Segmented, Stepper, Widget, row

if TYPE_CHECKING:
    from ddz.ui.app import App

_SIDEBAR = 300
_DAY = 24 * 60 * 60


class HistoryScene(Page):
    def __init__(self, app: "App", profile: Profile, store: Store | None = None) -> None:
        super().__init__(app)
        self.profile = profile
        self.tab = "deals"
        self.filter = Filter()
        self._store = store or app.session.store
        self._opened = time.time()
        self._list = ListView(self._draw_row, self._replay, ROW_HEIGHT)
        self._numbered = lru_cache(maxsize=64)(self._read_deal)
        self._load()

    def title(self) -> str:
        return _("History")

    def build(self, area: Box) -> Iterator[Widget]:
        header = area.inset(theme.PADDING, theme.MARGIN).split_top(theme.BUTTON_HEIGHT)[0].inset(0, 4)
        files, rest = header.split_left(_SIDEBAR, theme.MARGIN)[1].split_right(356)
        tabs = {"deals": _("Past deals"), "statistics": _("Statistics")}
        yield Segmented(tabs, self.tab, partial(setattr, self, "tab")).at(rest.split_left(440)[0])
        yield from super().build(area)
        bring = Button(_("Import"), lambda: self.app.push(ImportDialog(self.app)), "plate", icon="import")
        yield from row(files, [bring, Button(_("Export"), lambda: export_file(self.app), "plate", icon="export")])

    def content(self, box: Box) -> Iterator[Widget]:
        side, main = box.split_left(_SIDEBAR, theme.MARGIN)
        headlines, rest = main.split_top(128, theme.GAP)
        if not len(self.figures.results):
            yield Drawing(self._draw_nothing).at(main)
        else:
            yield Drawing(self.figures.draw_headlines).at(headlines)
            if self.tab == "deals":
                yield self._list.showing(len(self.figures.results)).at(rest.inset(0, -3))
            else:
                yield from self.figures.details(rest)
        yield from self._sidebar(side)

    def on_resume(self) -> None:
        self._load()

    def on_drop(self, path: Path) -> None:
        import_file(self.app, path)

    def narrow(self, field: str, value: Any) -> None:
        self.filter = self.filter._replace(**{field: value})
        if field == "game":
            self.filter = self.filter._replace(role=None)
        self._apply_filter()
        self._list.scroll_to(0)
        self._list.selected = None

    def _load(self) -> None:
        try:
            self._profiles = self._store.profiles.all()
            self._everything = Results.load(self._store.database, self.profile)
        except Refusal as refusal:
            self.app.toast(explain(refusal), 8)
            self._profiles, self._everything = [], Results.unpack(b"", {})
        self._categories = self._everything.occurring()
        self._numbered.cache_clear()
        self._apply_filter()

    def _apply_filter(self) -> None:
        self.figures = Figures(self._everything.matching(self.filter))

    def _clear_filter(self) -> None:
        self.filter = Filter()
        self.narrow("game", None)

    def _turn_to(self, step: int) -> None:
        index = next((index for index, profile in enumerate(self._profiles) if profile.id == self.profile.id), 0)
        self.profile = self._profiles[(index + step) % len(self._profiles)]
        self._load()
        self._clear_filter()

    # The sidebar.

    def _sidebar(self, box: Box) -> Iterator[Widget]:
        yield Panel(theme.GLASS, theme.RADIUS).at(box)
        top, box = box.inset(theme.GAP).split_top(122, 4)
        name, picture = top.split_bottom(36, 6)
        yield Drawing(self._draw_avatar).at(picture)
        yield Label(self.profile.name, align="centre", bold=True, ellipsis=True).at(name)
        if len(self._profiles) > 1:
            left, _middle, right = picture.centred(picture.w - 20, 48).columns((48, picture.w - 116, 48))
            yield IconButton("left", _("Previous profile"), lambda: self._turn_to(-1), "quiet").at(left)
            yield IconButton("right", _("Next profile"), lambda: self._turn_to(1), "quiet").at(right)
        for field, (caption, choices) in self.choices().items():
            line, box = box.split_top(80, 10)
            above, below = line.split_top(32)
            stepper = Stepper({None: _("All"), **choices}, getattr(self.filter, field), partial(self.narrow, field))
            stepper.label = caption
            yield Label(caption, theme.SMALL, theme.TEXT_SOFT).at(above.inset(8, 0))
            yield stepper.enabled_if(bool(choices and self._categories)).at(below)
        clear = Button(_("Clear filters"), self._clear_filter, "quiet", enabled=self.filter != Filter())
        yield clear.at(box.split_bottom(theme.CONTROL_HEIGHT)[0])

    def choices(self) -> dict[str, tuple[str, dict[Any, str]]]:
        """For each field of the filter, its caption and the values worth offering."""
        of_game = [category for category in self._categories if self.filter.game in (None, category.game)]
        periods = {1: _("Last 24 hours"), 7: _("Last 7 days"), 30: _("Last 30 days"), 365: _("Last 12 months")}
        return {
            "game": (_("Game"), named("game", {category.game for category in self._categories})),
            "role": (_("Role"), named("role", {category.role for category in of_game})),
            "opponents": (_("Opponents"), named("opponents", {category.opponents for category in self._categories})),
            "mode": (_("Mode"), named("mode", {category.mode for category in self._categories})),
            "verdict": (pgettext("filter", "Result"), verdict_names()),
            "since": (_("Period"), {self._opened - days * _DAY: name for days, name in periods.items()}),
        }

    def _draw_avatar(self, canvas: Canvas, box: Box) -> None:
        canvas.image(art.avatar(self.profile.avatar, canvas.px(box.h)), box)

    # The deals.

    def _read_deal(self, number: int) -> tuple[FinishedDeal, int] | None:
        """A deal and this profile's seat in it, unless it can no longer be read."""
        try:
            deal = self._store.deals.numbered(number)
        except Refusal as refusal:
            self.app.toast(explain(refusal), 8)
            return None
        return deal, deal.seat_of(self.profile.id) or 0

    def _with_deal(self, index: int, use: Callable[[FinishedDeal, int], object]) -> None:
        if found := self._numbered(self.figures.results.deal_number(index)):
            use(*found)

    def _draw_row(self, canvas: Canvas, box: Box, index: int) -> None:
        self._with_deal(index, partial(draw_row, canvas, box))

    def _replay(self, index: int) -> None:
        from ddz.ui.scenes.replay import open_replay

        self._with_deal(index, partial(open_replay, self.app))

    def _draw_nothing(self, canvas: Canvas, box: Box) -> None:
        if len(self._everything):
            headline, advice = _("No deals match these filters"), _("Clear the filters to see every deal.")
        else:
            headline = _("No deals yet")
            advice = _("Every deal that you finish is kept here. To bring deals along, drop their file on this window.")
        canvas.shape(box, theme.GLASS)
        picture, words = box.centred(640, 440).split_top(260, theme.MARGIN)
        upper, lower = words.split_top(50, 6)
        canvas.image(art.picture("title", canvas.px(picture.h)), picture)
        canvas.text(headline, upper, theme.HEADING - 4, theme.GOLD, bold=True)
        canvas.paragraph(advice, lower, colour=theme.TEXT_SOFT, align="centre")
