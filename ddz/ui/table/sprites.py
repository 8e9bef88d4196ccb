"""The face-up cards. Each is told where it belongs, and glides there from wherever it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from ddz.rules.cards import Card
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.motion import Timeline, Tween


class Placement(NamedTuple):
    card: Card
    box: Box
    #: Where it comes from, if it was not in view before, and how long it waits there unseen.
    origin: Box
    look: art.Look = art.Look.NORMAL
    delay: float = 0


@dataclass
class _Sprite:
    placement: Placement
    start: Box
    flight: Tween

    @property
    def box(self) -> Box:
        return self.start.towards(self.placement.box, self.flight.value)


class Sprites:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._sprites: dict[Card, _Sprite] = {}

    @property
    def cards(self) -> set[Card]:
        return set(self._sprites)

    def arrange(self, placements: Sequence[Placement], glide: bool = True) -> None:
        """Take the cards in view, from back to front. Any other card is gone at once."""
        before, self._sprites = self._sprites, {}
        for placement in placements:
            sprite = before.get(placement.card)
            if not glide:
                sprite = _Sprite(placement, placement.box, self._timeline.tween(1))
            elif sprite is None:
                sprite = _Sprite(placement, placement.origin, self._timeline.progress(theme.MOVE, placement.delay))
            elif sprite.placement.box != placement.box:
                is_lift = sprite.placement.box.x == placement.box.x
                sprite = _Sprite(placement, sprite.box, self._timeline.progress(theme.QUICK if is_lift else theme.MOVE))
            sprite.placement = placement
            self._sprites[placement.card] = sprite

    def draw(self, canvas: Canvas, four_colours: bool) -> None:
        for card, sprite in self._sprites.items():
            if not sprite.flight.started:
                continue
            box, target = sprite.box, sprite.placement.box
            face = art.face(card, canvas.px(target.h), sprite.placement.look, four_colours)
            if abs(box.h - target.h) > 1:
                face = pygame.transform.scale_by(face, box.h / target.h)
            canvas.image(face, box)
