"""Players' text."""

import unicodedata

from ddz.referee.refusal import Refusal
from ddz.words import N_

NAME_LENGTH = 24
# These reorder the text around them, and so could disguise one name as another.
_DIRECTION_MARKS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def one_line(text: str) -> str:
    """The text without what a terminal or a text box would obey instead of showing."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_MARKS else char for char in text)
    return " ".join("".join(kept).split())


def player_name(text: str) -> str:
    """A name as typed, in its clean form. Raises Refusal if nothing is left of it, or too much."""
    if not 0 < len(name := one_line(text)) <= NAME_LENGTH:
        raise Refusal("bad_name", N_("A name has 1 to {most} characters"), most=str(NAME_LENGTH))
    return name
