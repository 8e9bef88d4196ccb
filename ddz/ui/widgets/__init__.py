"""What scenes are built from. Place a widget with `.at(box)`, or several with `row`, `column` or `form`.

    Button(_("Deal"), self.deal, "primary", default=True).at(box)
    form(box, [(_("Hints"), Toggle(self.hints, self.set_hints)),
               (_("Level"), Segmented({"easy": _("Easy"), "normal": _("Normal")}, self.level, self.set_level))])

A widget shows the value that it was built with, and reports a change for the scene to keep.
"""

from ddz.ui.widgets.base import Look, Widget
from ddz.ui.widgets.buttons import Button, IconButton, Tile
from ddz.ui.widgets.choices import Segmented, Slider, Stepper, Tabs, Toggle
from ddz.ui.widgets.layout import column, form, row
from ddz.ui.widgets.scrolling import ListView, ScrollArea
from ddz.ui.widgets.static import Drawing, Label, Panel, Paragraph
from ddz.ui.widgets.text_field import TextField

__all__ = [
    "Button", "Drawing", "IconButton", "Label", "ListView", "Look", "Panel", "Paragraph", "ScrollArea", "Segmented",
    "Slider", "Stepper", "Tabs", "TextField", "Tile", "Toggle", "Widget", "column", "form", "row",
]  # fmt: skip
