"""Boxes in design units.

A window is at least 1600 by 900 units, whatever its pixels: a wider one has more units across, a taller one
more down. Scenes cut that area into boxes, and the canvas turns them into real pixels.

    header, body = area.inset(24).split_top(70, gap=16)
    left, right = body.columns(2, gap=32)
"""

from collections.abc import Sequence
from typing import NamedTuple

DESIGN_WIDTH, DESIGN_HEIGHT = 1600, 900

Point = tuple[float, float]


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def _spans(start: float, length: float, parts: int | Sequence[float], gap: float) -> list[tuple[float, float]]:
    weights = [1.0] * parts if isinstance(parts, int) else parts
    room, total = length - gap * (len(weights) - 1), sum(weights)
    spans = []
    for weight in weights:
        spans.append((start, room * weight / total))
        start += room * weight / total + gap
    return spans


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(centre: Point, w: float, h: float) -> "Box":
        return Box(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        """Smaller by `dx` at the sides and `dy` (or `dx`) above and below. Negative amounts grow it."""
        return Box.around(self.centre, self.w - 2 * dx, self.h - 2 * (dx if dy is None else dy))

    def centred(self, w: float, h: float) -> "Box":
        return Box.around(self.centre, w, h)

    def towards(self, other: "Box", share: float) -> "Box":
        return Box(*(mix(start, end, share) for start, end in zip(self, other, strict=True)))

    # Each split returns the piece asked for, then the rest.
    def split_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def split_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - h, h=h), self._replace(h=self.h - h - gap)

    def split_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def split_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - w, w=w), self._replace(w=self.w - w - gap)

    def columns(self, parts: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """Cut into so many equal columns, or into columns of these relative widths."""
        return [self._replace(x=x, w=w) for x, w in _spans(self.x, self.w, parts, gap)]

    def rows(self, parts: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """Cut into so many equal rows, or into rows of these relative heights."""
        return [self._replace(y=y, h=h) for y, h in _spans(self.y, self.h, parts, gap)]
