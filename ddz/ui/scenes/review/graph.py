"""The winning chance through a deal. Pressing or dragging on it winds the replay."""

from collections.abc import Callable, Sequence

from ddz.ai.coach.findings import Chance, Mistake
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, mix
from ddz.ui.scenes.review.notes import BADGE, draw_badge
from ddz.ui.widgets import Look, Widget

_AXIS_WIDTH = 62


def curve(chances: Sequence[Chance], mistakes: Sequence[Mistake]) -> list[Chance]:
    """At a mistake the line takes the two figures of its verdict, so that it falls by just what the move cost."""
    values = {chance.move: chance.value for chance in chances}
    values |= {mistake.move + 1: mistake.played_chance for mistake in mistakes}
    values |= {mistake.move: mistake.better_chance for mistake in mistakes}
    return [Chance(*point) for point in sorted(values.items())]


class ChanceGraph(Widget):
    def __init__(
        self, points: Sequence[Chance], marks: Sequence[Mistake], moves: range, move: int, go_to: Callable[[int], None]
    ) -> None:
        """`marks` are numbered in their order. `moves` spans the width, and `move` is where the replay stands."""
        self._points, self._marks, self._moves, self._move, self._go_to = points, marks, moves, move, go_to

    @property
    def active(self) -> bool:
        return False  # The arrow keys wind the replay wherever the focus is.

    def place(self, move: int, value: float) -> Point:
        field = self._field
        return mix(field.x, field.right, (move - self._moves[0]) / self._span), mix(field.bottom, field.y, value)

    @property
    def _field(self) -> Box:
        return self.box.split_left(_AXIS_WIDTH)[1].inset(BADGE / 2)

    @property
    def _span(self) -> int:
        return max(1, len(self._moves) - 1)

    def on_press(self, point: Point) -> None:
        marks = (mark for mark in self._marks if self._badge(mark).inset(-6).holds(point))
        if mark := next(marks, None):
            self._go_to(mark.move)
        else:
            self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        share = max(0, (point[0] - self._field.x) / self._field.w)
        self._go_to(self._moves[0] + round(share * self._span))

    def draw(self, canvas: Canvas, look: Look) -> None:
        field = self._field
        for level in (0, 0.5, 1):
            y = mix(field.bottom, field.y, level)
            canvas.fill(Box(field.x, y, field.w, 1), theme.LINE)
            canvas.text(f"{level:.0%}", Box(self.box.x, y - 13, _AXIS_WIDTH, 26), 18, theme.TEXT_SOFT, align="right")
        if self._move in self._moves:
            canvas.fill(Box(self.place(self._move, 0)[0] - 1, self.box.y, 2, self.box.h), theme.THUMB.fill)
        canvas.lines([self.place(*point) for point in self._points], theme.GOLD, 3)
        for point in self._points:
            canvas.pill(Box.around(self.place(*point), 9, 9), theme.CHOSEN)
        for mark in self._marks:
            fall = [self.place(mark.move, mark.better_chance), self.place(mark.move + 1, mark.played_chance)]
            canvas.lines(fall, theme.DANGER.fill, 5)
        for number, mark in enumerate(self._marks, 1):
            canvas.layer += 1
            draw_badge(canvas, self._badge(mark), number)

    def _badge(self, mark: Mistake) -> Box:
        return Box.around(self.place(mark.move, mark.better_chance), BADGE, BADGE)
