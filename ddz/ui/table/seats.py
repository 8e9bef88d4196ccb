"""A seat's avatar, name, score, badges and card count."""

from typing import NamedTuple

from ddz.referee.view import SeatView
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _, figure, ngettext
from ddz.ui.table.places import SeatPlaces, fan
from ddz.words import N_

FEW_CARDS = 2
HURRY = 5  # seconds
CROWN = 44
PLACE_NAMES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"))


class Player(NamedTuple):
    name: str
    avatar: int
    score: int | None = None
    #: Shown across the avatar, such as that the link is lost. Already translated.
    mark: str = ""


def draw_tag(
    canvas: Canvas,
    text: str,
    centre: Point,
    style: theme.Style = theme.TAG,
    ink: theme.Colour = theme.GOLD,
    size: float = theme.SMALL,
) -> None:
    """A pill just wide enough for its text."""
    box = Box.around(centre, tag_width(canvas, text, size), size * 1.6)
    canvas.pill(box, style)
    canvas.text(text, box, size, ink, bold=True)


def tag_width(canvas: Canvas, text: str, size: float = theme.SMALL) -> float:
    return canvas.text_width(text, size, bold=True) + size * 1.4


def draw_avatar(canvas: Canvas, player: Player, box: Box, lit: bool = False) -> None:
    canvas.image(art.avatar(player.avatar, canvas.px(box.w - 2)), box)
    canvas.ring(box.inset(-3 if lit else 0), theme.GOLD if lit else theme.AVATAR_RING, 6 if lit else 3)


def crown_box(avatar: Box) -> Box:
    return Box.around((avatar.centre[0], avatar.y - CROWN * 0.3), CROWN, CROWN)


def draw_seat(canvas: Canvas, place: SeatPlaces, player: Player, seat: SeatView, on_turn: bool) -> None:
    avatar = place.avatar
    draw_avatar(canvas, player, avatar, lit=on_turn)
    if player.mark:
        draw_tag(canvas, player.mark, avatar.centre, theme.TOAST._replace(shadow=0), theme.TEXT, 18)
    if role := seat.role:
        style, ink = (theme.CROWNED_BADGE, theme.TEXT_ON_GOLD) if role.crowned else (theme.BADGE, theme.TEXT)
        draw_tag(canvas, _(role.label), (avatar.centre[0], avatar.bottom - 3), style, ink, 18)
    name, score = place.caption.rows(2)
    beside = place.side == "top"
    canvas.text(player.name, name, theme.CONTROL_TEXT, bold=True, ellipsis=True, align="right" if beside else "centre")
    if player.score is not None:
        points = figure(player.score)
        x = score.right - tag_width(canvas, points, 18) / 2 if beside else score.centre[0]
        draw_tag(canvas, points, (x, score.centre[1] + 2), theme.GLASS._replace(border=None), size=18)


def draw_place(canvas: Canvas, place: SeatPlaces, finished: int) -> None:
    draw_tag(canvas, _(PLACE_NAMES[finished - 1]), place.pile.centre, theme.CROWNED_BADGE, theme.TEXT_ON_GOLD, 24)


def draw_holding(canvas: Canvas, place: SeatPlaces, seat: SeatView, left: int, back: str, face_up: bool) -> None:
    """How many cards the seat holds. `left` runs up to that while they are dealt."""
    if not left:
        return
    x, y = place.avatar.right - 4, place.avatar.y + 12
    count, flag = (x, y), (place.avatar.centre[0], y - 76)
    if place.side in ("left", "right"):
        backs = [place.pile.moved(3 * depth, -2 * depth) for depth in reversed(range(min(left, 3)))]
        count, flag = place.pile.centre, (place.pile.centre[0], place.pile.y - 30)
    else:
        backs = [] if face_up else fan(place.hand, left, widest_step=0.28)
        if place.side == "top":
            count, flag = backs[-1].centre if backs else count, place.hand.moved(150, 0).centre
    for box in backs:
        canvas.image(art.back(back, canvas.px(box.h)), box)
    is_low = left == seat.left <= FEW_CARDS
    disc = Box.around(count, 42, 42)
    canvas.pill(disc, theme.WARNING_BADGE if is_low else theme.COUNT)
    canvas.text(str(left), disc.inset(3), theme.BODY, bold=True)
    if is_low and (place.side == "bottom" or not face_up):  # an open hand lies where the flag would
        warning = ngettext("{n} card left", "{n} cards left", left).format(n=left)
        draw_tag(canvas, warning, flag, theme.WARNING_BADGE, theme.TEXT, 18)


def draw_dial(canvas: Canvas, box: Box, seconds: int | None, allowed: int = 1) -> None:
    """The turn clock. With no time limit it only marks whose turn it is."""
    canvas.pill(box, theme.DIAL)
    canvas.ring(box.inset(4), theme.TRACK, 5)
    if seconds is None:
        canvas.icon("clock", box.inset(box.w * 0.24), theme.GOLD)
        return
    colour = theme.BAD if seconds <= HURRY else theme.GOLD
    canvas.ring(box.inset(4), colour, 5, min(1, seconds / max(allowed, 1)))
    canvas.text(str(seconds), box.inset(12), theme.LARGE, bold=True)
