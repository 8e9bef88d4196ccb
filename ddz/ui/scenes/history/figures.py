"""The statistics of some results, worked out once and drawn in every frame."""

from collections.abc import Iterator
from functools import cached_property, partial

from ddz.store.statistics import Results, Tally
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, ngettext, pgettext, signed
from ddz.ui.scenes.history.plot import MOST_POINTS, PointsPlot
from ddz.ui.scenes.history.wording import ink_for, named
from ddz.ui.widgets import Drawing, Label, Panel, Widget

_HEADING, _LINE = 34, 46


class Figures:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.tally = results.tally()
        self.streaks = results.streaks()

    @cached_property
    def _plot(self) -> PointsPlot:
        return PointsPlot(self.results.standings(MOST_POINTS))

    @cached_property
    def _groups(self) -> dict[str, dict[str, Tally]]:
        return {field: self.results.by(field) for field in ("game", "role", "opponents")}

    def draw_headlines(self, canvas: Canvas, box: Box) -> None:
        tally, (current, winning, losing) = self.tally, self.streaks
        length = abs(current)
        streak = ngettext("{n} loss", "{n} losses", length) if current < 0 else ngettext("{n} win", "{n} wins", length)
        headlines = (
            (_("Win rate"), f"{tally.win_rate:.0%}", theme.GOLD),
            (pgettext("statistics", "Points"), signed(tally.points), ink_for(tally.points)),
            (_("Current streak"), streak.format(n=length) if current else "–", ink_for(current)),
            (_("Bombs played"), f"{tally.bombs:,}", theme.TEXT),
            (_("Springs won"), f"{tally.springs:,}", theme.TEXT),
        )
        notes = (
            ngettext("{wins} of {n} deal", "{wins} of {n} deals", tally.deals).format(
                wins=f"{tally.wins:,}", n=f"{tally.deals:,}"
            ),
            _("{average} a deal").format(average=f"{tally.points / tally.deals:+z.1f}".replace("-", "−")),
            _("Best {winning}, worst {losing}").format(winning=winning, losing=losing),
            _("{average} a deal").format(average=f"{tally.bombs / tally.deals:.2f}"),
            _("{share} of deals").format(share=f"{tally.springs / tally.deals:.1%}"),
        )
        for (caption, figure, ink), note, tile in zip(
            headlines, notes, box.columns(len(notes), theme.GAP), strict=True
        ):
            canvas.shape(tile, theme.GLASS)
            top, middle, bottom = tile.inset(10, 10).rows((3, 5, 3))
            canvas.text(caption, top, theme.SMALL, theme.TEXT_SOFT)
            canvas.text(figure, middle, theme.HEADING, ink, bold=True)
            canvas.text(note, bottom, theme.SMALL - 2, theme.TEXT_SOFT)

    def details(self, box: Box) -> Iterator[Widget]:
        """The plot, and under it the results by game, role and opponents."""
        headings = {"game": _("By game"), "role": _("By role"), "opponents": _("By opponents")}
        tables = {
            headings[field]: {name: tallies[value] for value, name in names.items()}
            for field, tallies in self._groups.items()
            if (names := named(field, set(tallies)))
        }
        height = min(box.h / 2, _HEADING + 24 + _LINE * max(map(len, tables.values())))
        below, above = box.split_bottom(height, theme.GAP)
        heading, plot = above.inset(20, 12).split_top(_HEADING, 6)
        yield Panel(theme.GLASS, theme.RADIUS).at(above)
        yield Label(_("Points over time"), theme.CONTROL_TEXT, theme.GOLD, bold=True).at(heading)
        yield self._plot.at(plot)
        for table, cell in zip(tables.items(), below.columns(len(tables), theme.GAP), strict=True):
            yield Drawing(partial(_draw_table, *table)).at(cell)


def _draw_table(heading: str, tallies: dict[str, Tally], canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.GLASS)
    top, body = box.inset(20, 12).split_top(_HEADING)
    widths = (15, 7, 6, 8)
    title, *columns = top.columns(widths, 4)
    canvas.text(heading, title, theme.CONTROL_TEXT, theme.GOLD, align="left", bold=True)
    captions = pgettext("statistics", "Deals"), pgettext("statistics", "Won"), pgettext("statistics", "Points")
    for caption, column in zip(captions, columns, strict=True):
        canvas.text(caption, column, theme.SMALL - 2, theme.TEXT_SOFT, align="right")
    lines = body._replace(h=min(body.h, _LINE * len(tallies))).rows(len(tallies))
    for (name, tally), line in zip(tallies.items(), lines, strict=True):
        bar, words = line.inset(0, 3).split_bottom(5, 2)
        label, deals, won, points = words.columns(widths, 4)
        canvas.text(name, label, theme.SMALL, align="left", ellipsis=True)
        canvas.text(f"{tally.deals:,}", deals, theme.SMALL, theme.TEXT_SOFT, align="right")
        canvas.text(f"{tally.win_rate:.0%}", won, theme.SMALL, align="right", bold=True)
        canvas.text(signed(tally.points), points, theme.SMALL, ink_for(tally.points), align="right")
        canvas.bar(bar, tally.win_rate, theme.HOVER)
