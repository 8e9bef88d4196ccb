"""Renders anti-aliased shapes from each pixel's distance to their edge. All sizes here are in pixels."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from ddz.ui import theme
from ddz.ui.theme import Colour, Style

Pixels = NDArray[np.floating]


def _rgba(colour: Colour) -> Pixels:
    return np.array((*colour, 255)[:4], np.float32) / 255


def _offsets(count: int) -> Pixels:
    """How far each pixel's centre lies from the middle of a row of `count`."""
    return np.arange(count, dtype=np.float32) - (count - 1) / 2


def _inside(distance: Pixels) -> Pixels:
    return (0.5 - distance).clip(0, 1)


def _flatten(layers: list[tuple[Pixels, Pixels]], columns: NDArray[np.intp] | slice = np.s_[:]) -> pygame.Surface:
    """Paint each (colour, coverage) over the ones before it, and lay out those `columns` of the result."""
    planes = np.zeros((4, *layers[0][1].shape), np.float32)
    for colour, coverage in layers:
        opacity = coverage * colour[..., 3]
        planes *= 1 - opacity
        for channel in range(3):
            planes[channel] += opacity * colour[..., channel]
        planes[3] += opacity
    planes[:3] /= np.maximum(planes[3], 1e-6)
    pixels = (planes * 255 + 0.5).astype(np.uint8).transpose(1, 2, 0)[:, columns]
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], len(pixels)), "RGBA").convert_alpha()


def shadow_margin(style: Style, scale: float) -> int:
    return math.ceil(style.shadow * scale * 1.5)


def rounded(width: int, height: int, radius: int, style: Style, scale: float) -> pygame.Surface:
    """A rounded rectangle, with `shadow_margin` pixels around it."""
    margin = shadow_margin(style, scale)
    # The two ends mirror each other, and between them every column is the same, so few are worked out.
    middle = width / 2 - radius - margin - style.border_width * scale - 2
    across, columns = np.unique(np.maximum(abs(_offsets(width + 2 * margin)), middle), return_inverse=True)
    down = _offsets(height + 2 * margin)[:, None]

    def distance(drop: float) -> Pixels:
        dx, dy = across - (width / 2 - radius), abs(down - drop) - (height / 2 - radius)
        found: Pixels = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) + np.minimum(np.maximum(dx, dy), 0) - radius
        return found

    edge = distance(0)
    body = _inside(edge)
    layers = []
    if style.shadow:
        blur = style.shadow * scale
        shade = np.clip(0.5 - distance(blur / 2) / (2 * blur), 0, 1)
        layers.append((_rgba((0, 0, 0)), shade * shade * (3 - 2 * shade) * theme.SHADOW_OPACITY))
    top, bottom = _rgba(style.fill), _rgba(style.fade or style.fill)
    layers.append((top + (bottom - top) * np.clip(down / height + 0.5, 0, 1)[..., None], body))
    if style.border:
        layers.append((_rgba(style.border), body - _inside(edge + max(1, style.border_width * scale))))
    return _flatten(layers, columns)


def ring(diameter: int, thickness: float, degrees: int, colour: Colour) -> pygame.Surface:
    """An arc with round ends that runs clockwise from the top."""
    across, down = _offsets(diameter)[None, :], _offsets(diameter)[:, None]
    radius, sweep = (diameter - thickness) / 2, math.radians(degrees)
    to_ends = np.minimum(
        np.hypot(across, down + radius), np.hypot(across - radius * math.sin(sweep), down + radius * math.cos(sweep))
    )
    on_arc = np.arctan2(across, -down) % math.tau <= sweep
    distance = np.where(on_arc, abs(np.hypot(across, down) - radius), to_ends)
    return _flatten([(_rgba(colour), _inside(distance - thickness / 2))])
