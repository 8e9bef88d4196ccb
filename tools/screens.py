"""Draw every screen, or the README's pictures.

    uv run python -m tools.screens                       # both languages at three sizes, into build/screens
    uv run python -m tools.screens --language zh --width 960 --large-text --hostile
    uv run --with pillow python -m tools.screens --readme

Beside the screens lie contact sheets of them. Faults in the text are listed, and make the exit status 1.
"""

import argparse
import os
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from tests.ui.sandbox import Sandbox
from tests.ui.tour import CASTS, HOSTILE, Cast, menus, online, pastimes, tables, tour

if TYPE_CHECKING:
    from PIL.Image import Image

ROOT = Path(__file__).parent.parent
WIDTHS = (960, 1920, 3840)
THUMBNAIL, ACROSS = (640, 360), 3

#: Each picture's leg of the tour, stop, language and width.
README_PICTURES = {
    "table": (tables.doudizhu, "table-doudizhu", "zh", 1600),
    "title": (menus.title, "title", "zh", 960),
    "anpu": (tables.other_games, "table-anpu", "en", 960),
    "review": (pastimes.review, "review", "en", 960),
    "lobby": (online.host, "waiting-room", "en", 960),
}
FILM_WIDTH, FILM_FRAME = 800, 0.05
#: The player's moves, each with the two replies.
FILM_MOVES = (("call", "", ""), ("66633", "QQQ44", "22255"), ("KKKK", "", ""))


def window(width: int) -> tuple[int, int]:
    return width, width * 9 // 16


def draw_tour(folder: Path, language: str, width: int, cast: Cast, large_text: bool) -> list[str]:
    """Return the faults in the text."""
    folder.mkdir(parents=True, exist_ok=True)
    faults, thumbnails = [], []
    for number, (name, box) in enumerate(tour(language, cast, window(width))):
        box.app.change_settings(large_text=large_text)
        box.draw()
        box.screenshot(folder / f"{number:03}-{name}.jpg")
        faults += [f"{folder.name}/{name}: {fault}" for fault in box.text_faults()]
        thumbnails.append(pygame.transform.smoothscale(box.app.canvas.surface, THUMBNAIL))
    for number, first in enumerate(range(0, len(thumbnails), ACROSS**2)):
        sheet = pygame.Surface([side * ACROSS for side in THUMBNAIL])
        for place, thumbnail in enumerate(thumbnails[first : first + ACROSS**2]):
            sheet.blit(thumbnail, (place % ACROSS * THUMBNAIL[0], place // ACROSS * THUMBNAIL[1]))
        pygame.image.save(sheet, folder / f"sheet-{number:02}.jpg")
    return faults


def photograph(box: Sandbox) -> "Image":
    from PIL.Image import frombytes  # only the README's pictures need Pillow

    box.draw()
    surface = box.app.canvas.surface
    return frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def film() -> list["Image"]:
    """The frames of a deal's opening: the dealing, the crown, one round and a bomb."""
    frames = []

    def roll(seconds: float) -> None:
        for _frame in range(round(seconds / FILM_FRAME)):
            box.step(FILM_FRAME)
            frames.append(photograph(box))

    def roll_to_turn() -> None:
        while not table.view.prompt:
            roll(FILM_FRAME)

    with Sandbox(window(FILM_WIDTH * 2), "zh", CASTS["zh"].names[0]) as box:
        table = tables.sit_down(box, "doudizhu", tables.showpiece())
        roll(1.3)
        for text, *replies in FILM_MOVES:
            roll_to_turn()
            roll(0.5)
            table.picker.selected = set(tables.written(text, table.view).cards)
            box.app.refresh()
            roll(0.4)
            tables.move(box, table, text, *replies)
        roll(1.6)
    return [frame.reduce(2) for frame in frames]


def draw_readme(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for picture, (leg, stop, language, width) in README_PICTURES.items():
        for name, box in tour(language, CASTS[language], window(width), [leg]):
            if name == stop:
                photograph(box).save(folder / f"{picture}.{'png' if picture == 'table' else 'webp'}", quality=88)
    first, *rest = film()
    first.save(folder / "play.webp", save_all=True, append_images=rest, duration=round(FILM_FRAME * 1000), quality=75)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--language", choices=list(CASTS), nargs="+", default=list(CASTS))
    parser.add_argument("--width", type=int, nargs="+", default=WIDTHS)
    parser.add_argument("--large-text", action="store_true")
    parser.add_argument("--hostile", action="store_true", help="give the players the most awkward names")
    parser.add_argument("--readme", action="store_true", help="make the pictures in docs/images instead")
    parser.add_argument("--out", type=Path, help="the folder to draw into")
    arguments = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    if arguments.readme:
        draw_readme(arguments.out or ROOT / "docs" / "images")
        return
    faults = []
    for language, width in product(arguments.language, arguments.width):
        folder = (arguments.out or ROOT / "build" / "screens") / f"{language}-{width}"
        cast = HOSTILE if arguments.hostile else CASTS[language]
        faults += draw_tour(folder, language, width, cast, arguments.large_text)
        print(folder)
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
