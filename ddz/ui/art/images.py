"""The two sources of pixels: large images built by `tools/art`, and simple shapes written as SVG."""

import io

import pygame

from ddz.paths import ASSETS


def scaled_image(name: str, height: int) -> pygame.Surface:
    """The image `assets/<name>.webp` at `height`, in proportion."""
    master = _with_fast_layout(pygame.image.load(ASSETS / f"{name}.webp"))
    height = max(1, height)
    width = max(1, round(master.width * height / master.height))
    return pygame.transform.smoothscale(master, (width, height))


def draw_shapes(shapes: str, size: tuple[int, int]) -> pygame.Surface:
    """Anti-aliased SVG `shapes`, whose unit is the pixel. SDL knows paths and gradients, but no text or filters."""
    document = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{shapes}</svg>'
    return _with_fast_layout(pygame.image.load(io.BytesIO(document.encode()), "shapes.svg"))


def _with_fast_layout(image: pygame.Surface) -> pygame.Surface:
    """`image` in the byte order that pygame blits fastest. Unlike `convert_alpha`, this needs no window."""
    return image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
