"""Places several widgets at once."""

from collections.abc import Iterator, Sequence

from ddz.ui import theme
from ddz.ui.geometry import Box
from ddz.ui.widgets.base import Widget
from ddz.ui.widgets.choices import Toggle
from ddz.ui.widgets.static import Label


def _length(count: int, each: float, gap: float, room: float) -> float:
    return min(room, count * (each + gap) - gap)


def row(box: Box, widgets: Sequence[Widget], width: float | None = None, gap: float = theme.GAP) -> list[Widget]:
    """Side by side: sharing the box, or centred in it and at most `width` wide each."""
    used = box.centred(_length(len(widgets), width or box.w, gap, box.w), box.h)
    return [widget.at(cell) for widget, cell in zip(widgets, used.columns(len(widgets), gap), strict=True)]


def _lines(box: Box, count: int, height: float, gap: float) -> list[Box]:
    return box._replace(h=_length(count, height, gap, box.h)).rows(count, gap)


def column(
    box: Box, widgets: Sequence[Widget], height: float = theme.BUTTON_HEIGHT, gap: float = theme.GAP
) -> list[Widget]:
    """Downwards from the top of the box, at most `height` high each."""
    return [widget.at(line) for widget, line in zip(widgets, _lines(box, len(widgets), height, gap), strict=True)]


def form(
    box: Box,
    fields: Sequence[tuple[str, Widget]],
    label_share: float = 0.4,
    height: float = theme.CONTROL_HEIGHT,
    gap: float = theme.GAP,
) -> Iterator[Widget]:
    """A line for each field: its label on the left and its widget on the right."""
    for (label, widget), line in zip(fields, _lines(box, len(fields), height, gap), strict=True):
        # A switch is small, so its label gets the room and can be clicked too.
        is_switch = isinstance(widget, Toggle)
        name, rest = line.split_left(line.w - 100 if is_switch else line.w * label_share - theme.GAP, theme.GAP)
        widget.label = widget.label or label
        yield Label(label, colour=theme.TEXT if widget.enabled else theme.TEXT_FAINT).at(name)
        yield widget.at(line if is_switch else rest)
