"""A cache bounded by memory. Resizing the window asks for every large picture at dozens of sizes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

_Arguments = ParamSpec("_Arguments")
_Drawing = Callable[_Arguments, pygame.Surface]


def surface_cache(megabytes: int) -> Callable[[_Drawing[_Arguments]], _Drawing[_Arguments]]:
    """Like `lru_cache`, but counts the surfaces' bytes. The newest is kept whatever its size."""

    def decorate(draw: _Drawing[_Arguments]) -> _Drawing[_Arguments]:
        surfaces: dict[Hashable, pygame.Surface] = {}  # The least recently used comes first.

        @wraps(draw)
        def cached(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> pygame.Surface:
            key = (args, *kwargs.items())
            if key in surfaces:
                surfaces[key] = surfaces.pop(key)
            else:
                surfaces[key] = draw(*args, **kwargs)
                while len(surfaces) > 1 and sum(map(_bytes_of, surfaces.values())) > megabytes * 1_000_000:
                    del surfaces[next(iter(surfaces))]
            return surfaces[key]

        return cached

    return decorate


def _bytes_of(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.height
