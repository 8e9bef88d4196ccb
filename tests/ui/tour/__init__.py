"""A walk through every screen and state, for `tests/ui/test_tour.py` to check and `tools/screens.py` to draw.

    for name, box in tour("zh", CASTS["zh"]):
        box.draw()

Each leg starts at the title of a new sandbox, and yields a name wherever there is something new to look at.
"""

from typing import NamedTuple

from ddz.net import limits
from ddz.referee.text import NAME_LENGTH
from tests.ui.sandbox import Sandbox
from tests.ui.tour import menus, online, pastimes, tables

LEGS = (*menus.LEGS, *tables.LEGS, *online.LEGS, *pastimes.LEGS)


class Cast(NamedTuple):
    """All that the players write. The first name is the window's own."""

    names: tuple[str, str, str, str]
    room: str
    chat: str


CASTS = {
    "en": Cast(("Alex", "Robin", "Sam", "Jo"), "Friday night", "Hello everyone! A few deals before dinner? 🎉"),
    "zh": Cast(("小满", "大伟", "婷婷", "老周"), "周五晚上的牌局", "大家好！吃饭前来几把？🎉"),
}
#: As wide as may be, with emoji, control characters, and what a template or a terminal would obey.
HOSTILE = Cast(
    (
        "喆W🎴" * (NAME_LENGTH // 3),
        "W" * NAME_LENGTH,
        "\x1b[2J\u202e\x07{0}%S\n👨\u200d👩\u200d👧龘龘龘龘龘",
        "龘" * NAME_LENGTH,
    ),
    "W" * limits.TITLE_LENGTH,
    "W🎉\t" * (limits.CHAT_LENGTH // 3),
)


def tour(language, cast, size=(960, 540), legs=LEGS):
    for leg in legs:
        with Sandbox(size, language, cast.names[0]) as box:
            for name in leg(box, cast):
                yield name, box
