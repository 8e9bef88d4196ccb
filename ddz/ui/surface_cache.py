"""Keeps rendered pictures within a budget of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVarTuple

from pygame import Surface

Arguments = TypeVarTuple("Arguments")


def _bytes(surface: Surface) -> int:
    return surface.get_pitch() * surface.height


class SurfaceCache:
    """Drops the pictures that have gone unused for longest."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, render: Callable[[*Arguments], Surface], *arguments: *Arguments) -> Surface:
        """The result of `render(*arguments)`, rendered only if it is not at hand."""
        key = (render, arguments)
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = render(*arguments)
        self.used += _bytes(surface)
        while self.used > self.budget and len(self._surfaces) > 1:
            self.used -= _bytes(self._surfaces.popitem(last=False)[1])
        return surface


def surface_cache(megabytes: int) -> Callable[[Callable[[*Arguments], Surface]], Callable[[*Arguments], Surface]]:
    """Like `lru_cache`, but counts bytes. Resizing the window asks for every large picture at dozens of sizes."""
    cache = SurfaceCache(megabytes * 1_000_000)
    return lambda render: lambda *arguments: cache.get(render, *arguments)
