"""Line icons, as SVG paths on a grid of 24 by 24."""

import io

import pygame

from ddz.ui.theme import Colour


def _circle(x: float, y: float, radius: float) -> str:
    return f"M{x - radius} {y}a{radius} {radius} 0 0 0 {2 * radius} 0a{radius} {radius} 0 0 0 {-2 * radius} 0z"


PATHS = {
    "back": "M20 12H5M11 5l-7 7 7 7",
    "book": "M12 6C10 4.5 6 4 3 4.5V19c3-.5 7 0 9 1.5 2-1.5 6-2 9-1.5V4.5C18 4 14 4.5 12 6V20",
    "bulb": "M9 17C9 14 5.5 13 5.5 9a6.5 6.5 0 0 1 13 0C18.5 13 15 14 15 17zM10 21h4",
    "chart": "M4 4V20H21M8 15l4-5 3 3 5-7",
    "chat": "M6 4H18a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3H12L7 21V17H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
    "check": "M5 12.5l5 5L19 7",
    "clock": _circle(12, 12, 9) + "M12 7v5l3.5 2",
    "close": "M6 6L18 18M18 6L6 18",
    "computer": "M3 4H21V16H3zM8 20h8M12 16v4",
    "down": "M5 9l7 7 7-7",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "export": "M12 15V4M7 8.5l5-5 5 5M4 15v5H20V15",
    "eye": "M2 12C6 4 18 4 22 12 18 20 6 20 2 12z" + _circle(12, 12, 2.5),
    "first": "M6 5V19M18 5l-7 7 7 7",
    "home": "M3 11.5L12 3.5l9 8M5.5 10V20.5h13V10M10 20.5v-6h4v6",
    "import": "M12 3v11M7 9.5l5 5 5-5M4 15v5H20V15",
    "last": "M18 5V19M6 5l7 7-7 7",
    "left": "M15 5l-7 7 7 7",
    "lock": "M5 11H19V21H5zM8 11V7a4 4 0 0 1 8 0v4",
    "menu": "M4 6H20M4 12H20M4 18H20",
    "minus": "M5 12H19",
    "network": "M2.5 9c5.5-5 13.5-5 19 0M6 13c3.5-3 8.5-3 12 0" + _circle(12, 18, 1),
    "pause": "M8 5V19M16 5V19",
    "person": _circle(12, 8, 4) + "M4 21c0-8 16-8 16 0",
    "play": "M7 4.5L19 12 7 19.5z",
    "plus": "M5 12H19M12 5V19",
    "power": "M12 3v9M7 6.2a8 8 0 1 0 10 0",
    "right": "M9 5l7 7-7 7",
    "settings": "M3 7H12M19 7H21M3 17H5M12 17H21" + _circle(15.5, 7, 3) + _circle(8.5, 17, 3),
    "star": "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3L12 17.4 6.4 20.5l1.2-6.3L3 9.8 9.2 9z",
    "undo": "M8 4L3 9l5 5M3 9H15a5.5 5.5 0 0 1 0 11H9",
    "up": "M5 15l7-7 7 7",
    "warning": "M12 3.5L22 20.5H2zM12 10v4.5M12 17.4v.2",
}


def render(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    svg = (
        f'<svg width="24" height="24"><path d="{PATHS[name]}" fill="none" stroke="#{bytes(colour[:3]).hex()}"'
        ' stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (pixels, pixels)).convert_alpha()
