"""How the menus show a player."""

from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box


def portrait(canvas: Canvas, box: Box, avatar: int | None, ring: theme.Colour = theme.GOLD) -> None:
    """An avatar in a ring, as large as fits. With no avatar, a place that invites one."""
    side = min(box.w, box.h)
    disc = box.centred(side, side)
    if avatar is None:
        canvas.pill(disc, theme.WELL)
        canvas.icon("plus", disc.inset(side * 0.3), theme.TEXT_SOFT)
    else:
        canvas.image(art.avatar(avatar, canvas.px(side - 3)), disc)
        canvas.ring(disc, ring, 2 + side / 70)


def name_card(canvas: Canvas, box: Box, avatar: int | None, name: str, note: str = "") -> None:
    """A portrait with a name beside it, and perhaps a note under the name."""
    face, words = box.split_left(box.h, 14)
    portrait(canvas, face, avatar)
    if note:
        words, below = words.centred(words.w, min(words.h, 68)).rows((6, 5))
        canvas.text(note, below, theme.SMALL, theme.TEXT_SOFT, align="left")
    canvas.text(name, words, theme.BODY, align="left", bold=True, ellipsis=True)
