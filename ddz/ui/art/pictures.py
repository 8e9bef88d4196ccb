"""Avatars, figures, emblems and the sprites of effects."""

import pygame

from ddz.ui.art.images import scaled_image
from ddz.ui.surface_cache import surface_cache

AVATAR_COUNT = 12


@surface_cache(megabytes=24)
def picture(name: str, height: int) -> pygame.Surface:
    """The picture that `assets/art` holds under `name`, at `height` and in proportion."""
    return scaled_image(f"art/{name}", height)


def avatar(index: int, diameter: int) -> pygame.Surface:
    """A round portrait. Any whole number picks one."""
    return picture(f"avatar-{index % AVATAR_COUNT:02}", diameter)


def figure(crowned: bool, glad: bool, height: int) -> pygame.Surface:
    return picture(f"{'landlord' if crowned else 'peasant'}-{'win' if glad else 'lose'}", height)
