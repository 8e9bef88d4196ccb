"""Measures, fits, wraps and renders text, taking each glyph from the first font that has it. Sizes are in pixels."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby

import pygame
import pygame.freetype

from ddz.paths import ASSETS
from ddz.ui import theme

TEXT_FONT, BOLD_FONT, EMOJI_FONT = "NotoSansSC-Medium", "NotoSansSC-Bold", "NotoEmoji-Medium"
NO_GLYPH = "□"
ELLIPSIS = "..."  # the font's own "…" floats at half height, as in Chinese
LONGEST_LINE = 500  # characters: more than any window holds, so the rest need not be measured
# Above and below the baseline, in font sizes. The middle of capitals and of Chinese falls half way down.
ASCENT, DESCENT = 1.05, 0.3

_JOINER = "\u200d"  # binds several emoji into one
_WIDE = "\u2e80-\U0010ffff"
_OPENING, _CLOSING = "[（“‘《「【]*", "[，。、；：！？）”’》」】…]*"
# What stays together on a line: a word or a Chinese character, with the punctuation that clings to it.
# So do a paragraph's last two characters, for one alone looks lost.
_UNBREAKABLE = re.compile(rf"{_OPENING}(?:[^\s{_WIDE}]+|[一-鿿]{{2}}(?={_CLOSING}$)|.){_CLOSING} *")


@lru_cache(maxsize=24)
def _font(name: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / f"{name}.ttf", size)


@cache
def _glyph_table(name: str) -> pygame.freetype.Font:
    """`pygame.font` shapes text better, but only `pygame.freetype` tells which glyphs a font lacks."""
    pygame.freetype.init()
    return pygame.freetype.Font(ASSETS / "fonts" / f"{name}.ttf", 10)


@lru_cache(maxsize=8192)
def _font_with(character: str, bold: bool) -> str | None:
    names = (BOLD_FONT, TEXT_FONT, EMOJI_FONT) if bold else (TEXT_FONT, EMOJI_FONT)
    return next((name for name in names if _glyph_table(name).get_metrics(character)[0]), None)


def printable(text: str) -> str:
    """`text` on one line, without the control and formatting characters that could disturb what is around it."""
    spaced = re.sub(r"[^\S\u3000]", " ", text)
    return "".join(c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _visible(text: str) -> str:
    return re.sub("[\ufe00-\ufe0f]", "", unicodedata.normalize("NFC", printable(text)))


def missing_glyphs(text: str) -> str:
    return "".join(c for c in _visible(text) if _font_with(c, False) is None)


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    shown = (c if _font_with(c, bold) else NO_GLYPH for c in _visible(text))
    groups = groupby(shown, lambda c: _font_with(c, bold))
    runs = [(_font(name or TEXT_FONT, size), "".join(run)) for name, run in groups]
    return [(font, run) for font, run in runs if font.size(run)[0]]


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, bold))


def render(text: str, size: int, bold: bool, colour: theme.Colour) -> pygame.Surface:
    line = pygame.Surface((width(text, size, bold), round(size * (ASCENT + DESCENT))), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(text, size, bold):
        # A glyph that rises above the font's ascent pushes the baseline down.
        rise = max([font.get_ascent(), *(glyph[3] for glyph in font.metrics(run) if glyph)])
        line.blit(font.render(run, True, colour), (x, round(size * ASCENT) - rise))
        x += font.size(run)[0]
    return line


def _fitting_length(text: str, size: int, bold: bool, room: int) -> int:
    lengths = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length], size, bold))


@lru_cache(maxsize=2048)
def fit(text: str, size: int, smallest: int, bold: bool, room: int) -> tuple[str, int]:
    """The text and size to draw within `room`: shrunk as far as `smallest`, and then cut short."""
    text = text[:LONGEST_LINE]
    while size > smallest and (needed := width(text, size, bold)) > room:
        size = max(smallest, min(size - 1, size * room // max(needed, 1)))
    if width(text, size, bold) > room:
        text = text[: _fitting_length(text, size, bold, room - width(ELLIPSIS, size, bold))].rstrip() + ELLIPSIS
    return text, size


@lru_cache(maxsize=512)
def wrap(text: str, size: int, bold: bool, room: int) -> tuple[str, ...]:
    """Break at newlines, between words and between Chinese characters, and within a word only if it fills a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _UNBREAKABLE.findall(printable(paragraph)):
            if line and width((line + piece).rstrip(), size, bold) > room:
                lines.append(line.rstrip())
                line = ""
            line += piece
            while len(line) > 1 and width(line[:LONGEST_LINE].rstrip(), size, bold) > room:
                length = max(1, _fitting_length(line, size, bold, room))
                lines.append(line[:length])
                line = line[length:]
        lines.append(line.rstrip())
    return tuple(lines)
