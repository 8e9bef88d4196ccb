"""The flourishes: a bomb's blast, a rocket, a plane, a run's glitter, spring's petals, a rising multiplier."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import pygame

from ddz.ui import art, theme, typeset
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, clamp, mix
from ddz.ui.motion import Timeline, Tween, ease_in_out, ease_out, linear, overshoot

SPRITE_HEIGHTS = {"bomb": 150, "burst": 340, "rocket": 320, "plane": 190, "spark": 52, "petal": 44}
BANNER_TEXT = 76
#: Each particle's three fixed numbers from 0 to 1, so that a frame follows from the effect's progress alone.
_SCATTER = [(rng.random(), rng.random(), rng.random()) for rng in map(Random, range(36))]

Paint = Callable[[Canvas, float], None]


class _Running(NamedTuple):
    paint: Paint
    progress: Tween


class Effects:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._running: list[_Running] = []

    def play(self, name: str, box: Box) -> None:
        """Start the effect of that name around `box`."""
        paint, seconds = EFFECTS[name]
        self._start(partial(paint, box), seconds)

    def banner(self, text: str, start: Point, end: Point | None = None, delay: float = 0) -> None:
        """Large words that pop up at `start`, and then fade there or fly to `end`."""
        self._start(partial(_banner, text, start, end), 1.1, delay)

    def clear(self) -> None:
        self._running.clear()

    def draw(self, canvas: Canvas) -> None:
        self._running = [effect for effect in self._running if not effect.progress.done]
        for paint, progress in self._running:
            if progress.started:
                paint(canvas, progress.value)

    def _start(self, paint: Paint, seconds: float, delay: float = 0) -> None:
        self._running.append(_Running(paint, self._timeline.progress(seconds, delay, linear)))


def sprite_renderings(canvas: Canvas) -> Iterator[Callable[[], object]]:
    """What an effect would otherwise have to render in its first frame."""
    return (partial(_sprite, canvas, name) for name in SPRITE_HEIGHTS)


def _sprite(canvas: Canvas, name: str) -> pygame.Surface:
    return art.picture(name, canvas.px(SPRITE_HEIGHTS[name]))


def _part(share: float, start: float, end: float) -> float:
    """How far `share` has come between two of its moments."""
    return clamp((share - start) / (end - start), 0, 1)


def _put(
    canvas: Canvas, picture: pygame.Surface, centre: Point, scale: float = 1, opacity: float = 1, angle: float = 0
) -> None:
    if scale <= 0 or opacity <= 0:
        return
    if angle:
        picture = pygame.transform.rotozoom(picture, angle, scale)
    elif scale != 1:
        picture = pygame.transform.scale_by(picture, scale)
    canvas.image(picture, Box.around(centre, 0, 0), opacity)


def _bomb(box: Box, canvas: Canvas, share: float) -> None:
    x, y = box.centre
    fall, blast = _part(share, 0, 0.25), _part(share, 0.25, 1)
    if fall < 1:
        _put(canvas, _sprite(canvas, "bomb"), (x, mix(-80, y, fall * fall)))
        return
    grown, fading = ease_out(blast), 1 - _part(blast, 0.5, 1)
    _put(canvas, _sprite(canvas, "burst"), (x, y), mix(0.4, 1.15, grown), fading)
    for turn, reach, size in _SCATTER[:16]:
        distance, angle = grown * mix(170, 380, reach), turn * math.tau
        place = x + distance * math.cos(angle), y + 0.7 * distance * math.sin(angle)
        _put(canvas, _sprite(canvas, "spark"), place, mix(0.6, 1.2, size) * fading)


def _rocket(box: Box, canvas: Canvas, share: float) -> None:
    def height_at(moment: float) -> float:
        return mix(box.bottom + 200, -260, moment**2.2)

    x = box.centre[0]
    for born, drift, size in _SCATTER[:24]:
        if 0 < (age := (share - born * 0.8) / 0.3) < 1:
            place = x + (drift - 0.5) * 240 * age, height_at(born * 0.8) + 150 + 60 * age
            _put(canvas, _sprite(canvas, "spark"), place, mix(0.7, 1.4, size) * (1 - age))
    _put(canvas, _sprite(canvas, "rocket"), (x + 3 * math.sin(share * 70), height_at(share)), 1, _part(share, 0, 0.12))


def _plane(box: Box, canvas: Canvas, share: float) -> None:
    def place_at(moment: float) -> Point:
        # It slows down over the middle of the table.
        across = mix(moment, 0.5 + 4 * (moment - 0.5) ** 3, 0.6)
        return mix(-200, canvas.area.w + 200, across), box.centre[1] - 90 + 110 * math.sin(moment * math.pi)

    for born, drift, size in _SCATTER[:24]:
        if 0 < (age := (share - born) / 0.25) < 1:
            x, y = place_at(born)
            _put(canvas, _sprite(canvas, "spark"), (x - 150, y + (drift - 0.5) * 90 * age), (0.4 + size) * (1 - age))
    _put(canvas, _sprite(canvas, "plane"), place_at(share))


def _run(box: Box, canvas: Canvas, share: float) -> None:
    for across, down, size in _SCATTER[:22]:
        glint = math.sin(math.pi * _part(share, 0.15 + across * 0.5, 0.5 + across * 0.5))
        place = box.x + across * box.w, box.y + down * box.h - 30 * share
        _put(canvas, _sprite(canvas, "spark"), place, mix(0.6, 1.3, size) * glint)


def _spring(box: Box, canvas: Canvas, share: float) -> None:
    for across, late, size in _SCATTER:
        fall = _part(share, late * 0.35, 0.65 + late * 0.35)
        if 0 < fall < 1:
            place = across * canvas.area.w + 70 * math.sin(fall * 6 + size * 9), mix(-30, box.bottom + 200, fall)
            spin = 360 * (size + fall)
            _put(canvas, _sprite(canvas, "petal"), place, mix(0.6, 1.1, size), 1 - _part(fall, 0.8, 1), spin)


def _banner(text: str, start: Point, end: Point | None, canvas: Canvas, share: float) -> None:
    picture = canvas.cache.get(outlined, text, canvas.px(BANNER_TEXT))
    pop, leaving = _part(share, 0, 0.22), ease_in_out(_part(share, 0.68, 1))
    scale = 1 if pop == 1 else overshoot(pop)
    if end is None:
        _put(canvas, picture, start, scale, 1 - leaving)
    else:
        place = mix(start[0], end[0], leaving), mix(start[1], end[1], leaving)
        _put(canvas, picture, place, scale * mix(1, 0.35, leaving))


def watermark(text: str, pixels: int) -> pygame.Surface:
    """Words pressed into the felt."""
    letters = typeset.render(text, pixels, True, (0, 0, 0))
    letters.set_alpha(round(255 * theme.WATERMARK_OPACITY))
    return letters


def outlined(text: str, pixels: int) -> pygame.Surface:
    """Gold letters with a dark edge, which stand out on anything."""
    letters = typeset.render(text, pixels, True, theme.GOLD)
    edge, width = letters.copy(), max(1, pixels // 18)
    edge.fill(theme.BANNER_EDGE, special_flags=pygame.BLEND_RGB_MIN)
    picture = pygame.Surface((letters.width + 2 * width, letters.height + 3 * width), pygame.SRCALPHA)
    for step in range(8):
        angle = step * math.tau / 8
        picture.blit(edge, (width * (1 + math.cos(angle)), width * (1.5 + 1.4 * math.sin(angle))))
    picture.blit(letters, (width, width))
    return picture


EFFECTS: dict[str, tuple[Callable[[Box, Canvas, float], None], float]] = {
    "bomb": (_bomb, 1.0),
    "rocket": (_rocket, 1.2),
    "plane": (_plane, 1.3),
    "run": (_run, 0.9),
    "spring": (_spring, theme.RESULT_DELAY),
}
