"""Short notices that appear above everything and go away by themselves."""

from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.motion import Timeline, Timer, Tween

MOST_AT_ONCE = 3
TOP = 110
WIDEST = 1100


class Toasts:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._shown: dict[str, tuple[Tween, Timer]] = {}

    def show(self, text: str, seconds: float) -> None:
        if text in self._shown:
            self._remove(text)
        elif len(self._shown) == MOST_AT_ONCE:
            self._remove(next(iter(self._shown)))
        self._shown[text] = (
            self._timeline.progress(theme.QUICK),
            self._timeline.after(seconds, lambda: self._remove(text)),
        )

    def _remove(self, text: str) -> None:
        self._shown.pop(text)[1].cancel()

    def draw(self, canvas: Canvas, banner: str) -> None:
        canvas.layer += 1
        y: float = TOP
        if banner:
            box = Box.around((canvas.area.w / 2, y + 30), canvas.text_width(banner, bold=True) + 110, 60)
            mark, words = box.inset(28, 0).split_left(32, 12)
            canvas.pill(box, theme.DANGER)
            canvas.icon("warning", mark)
            canvas.text(banner, words, bold=True)
            y += box.h + theme.GAP
        for text, (arrival, _timer) in self._shown.items():
            width = min(canvas.text_width(text) + 2, WIDEST)
            height = min(canvas.paragraph_height(text, width), 130)
            box = Box((canvas.area.w - width) / 2, y + theme.GAP * arrival.value, width, height)
            canvas.shape(box.inset(-30, -12), theme.TOAST, radius=30)
            canvas.paragraph(text, box, align="centre", ellipsis=True)
            y += height + 36
