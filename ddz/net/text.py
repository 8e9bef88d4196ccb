"""Players' text."""

import unicodedata

# These reorder the text around them, and so could disguise one name as another.
_DIRECTION_MARKS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def one_line(text: str) -> str:
    """The text without what a terminal or a text box would obey instead of showing."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_MARKS else char for char in text)
    return " ".join("".join(kept).split())
