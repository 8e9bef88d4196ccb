"""Avatars, figures, emblems and the sprites of effects."""

import pygame

from ddz.ui.art.cache import surface_cache
from ddz.ui.art.images import scaled_image

AVATAR_COUNT = 12


@surface_cache(megabytes=24)
def picture(name: str, height: int) -> pygame.Surface:
    """The picture that `assets/art` holds under `name`, at `height` and in proportion."""
    return scaled_image(f"art/{name}", height)


def avatar(index: int, diameter: int) -> pygame.Surface:
    """A round portrait. Any whole number picks one."""
    return picture(f"avatar-{index % AVATAR_COUNT:02}", diameter)
