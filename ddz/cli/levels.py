"""The computer players that a command can name."""

from ddz.ai.players import LEVELS
from ddz.referee.options import plain

NAMES = ("random", "hint", *LEVELS)
STRONGEST = NAMES[-1]


def read_level(text: str) -> str:
    if (level := plain(text)) not in NAMES:
        raise ValueError(f"There is no level '{level[:40]}'. Choose from: {', '.join(NAMES)}")
    return level
