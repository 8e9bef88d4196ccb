"""Where everything lies on a table for two, three or four."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ddz.ui import art, theme
from ddz.ui.geometry import DESIGN_HEIGHT, Box

Side = Literal["bottom", "right", "top", "left"]
#: Counter-clockwise, as the turn goes.
SIDES: dict[int, tuple[Side, ...]] = {
    2: ("bottom", "top"),
    3: ("bottom", "right", "left"),
    4: ("bottom", "right", "top", "left"),
}
#: Where a row that is shorter than its box lies: 0 at the left, 1 at the right.
ALIGNMENT: dict[Side, float] = {"bottom": 0.5, "top": 0.5, "left": 0, "right": 1}

HAND_CARD, PLAYED_CARD, OPEN_CARD, PILE_CARD = 192, 136, 96, 76
LIFT = 34
AVATAR = 104
CORNER_BUTTON, WIDE_BUTTON = 70, 124
WIDEST_STEP = 0.41  # of a card's width
SECOND_ROW = 0.44  # of a card's height: the whole index of the row above stays in view


def card_box(centre: tuple[float, float], height: float) -> Box:
    return Box.around(centre, art.card_size(round(height))[0], height)


def fan(box: Box, count: int, align: float = 0.5, widest_step: float = WIDEST_STEP) -> list[Box]:
    """Overlapping cards as high as `box`, from left to right. Where their indices would not show, in two rows."""
    width = card_box(box.centre, box.h).w
    fitting = int((box.w - width) / (width * min(art.INDEX_SHARE, widest_step))) + 1
    across = count if count <= fitting else (count + 1) // 2
    step = min(width * widest_step, (box.w - width) / max(across - 1, 1))
    left = box.x + align * (box.w - width - step * (across - 1))
    return [
        Box(left + number % across * step, box.y + number // across * box.h * SECOND_ROW, width, box.h)
        for number in range(count)
    ]


def around(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


class SeatPlaces(NamedTuple):
    side: Side
    avatar: Box
    #: The name above the score.
    caption: Box
    #: The card count.
    pile: Box
    hand: Box
    #: The last play or word, or the clock.
    spot: Box

    def in_spot(self, width: float, height: float) -> Box:
        spot = self.spot.centred(self.spot.w, height)
        return spot._replace(x=spot.x + ALIGNMENT[self.side] * (spot.w - width), w=width)


class Places(NamedTuple):
    top_bar: Box
    #: The part of the top bar between its menu button and its auto-play button.
    gauges: Box
    #: One line above the buttons: the question, or why the selection cannot be played.
    status: Box
    buttons: Box
    #: Between the seats: where the cards are dealt from, and where effects play.
    middle: Box
    #: Two square buttons beside the hand, the lower one first.
    corner: tuple[Box, Box]
    #: From the bottom seat on, in turn order.
    seats: tuple[SeatPlaces, ...]


@lru_cache(maxsize=4)
def places_for(area: Box, seats: int) -> Places:
    hand = Box(area.centre[0] - (area.w - 380) / 2, area.bottom - 28 - HAND_CARD, area.w - 380, HAND_CARD)
    buttons = Box(area.centre[0] - 560, hand.y - LIFT - 36 - theme.BUTTON_HEIGHT, 1120, theme.BUTTON_HEIGHT)
    corner = Box(area.right - theme.MARGIN - CORNER_BUTTON, hand.bottom - CORNER_BUTTON, CORNER_BUTTON, CORNER_BUTTON)
    # A window taller than the design moves the side seats down by half of what it adds.
    drop = (area.h - DESIGN_HEIGHT) / 2
    left = _left_seat(area, drop, has_top_seat="top" in SIDES[seats])
    by_side: dict[Side, SeatPlaces] = {
        "bottom": _bottom_seat(hand),
        "left": left,
        "right": SeatPlaces("right", *(box._replace(x=area.w - box.right) for box in left[1:])),
        "top": _top_seat(area, hand_width=440 if "left" in SIDES[seats] else 880),
    }
    top_bar = Box(theme.MARGIN, 20, area.w - 2 * theme.MARGIN, CORNER_BUTTON)
    return Places(
        top_bar=top_bar,
        gauges=top_bar.split_left(CORNER_BUTTON, gap=14)[1].split_right(WIDE_BUTTON, gap=14)[1],
        status=buttons._replace(y=buttons.y - 54, h=40),
        buttons=buttons,
        middle=Box(area.centre[0] - 520, 252 + drop, 1040, 230),
        corner=(corner, corner.moved(0, -CORNER_BUTTON - 12)),
        seats=tuple(by_side[side] for side in SIDES[seats]),
    )


def _caption_under(avatar: Box) -> Box:
    return Box(avatar.centre[0] - 82, avatar.bottom + 16, 164, 60)


def _bottom_seat(hand: Box) -> SeatPlaces:
    avatar = Box.around((100, hand.y + 62), AVATAR, AVATAR)
    spot = Box(hand.centre[0] - 420, hand.y - LIFT - 14 - PLAYED_CARD, 840, PLAYED_CARD)
    return SeatPlaces("bottom", avatar, _caption_under(avatar), card_box(hand.centre, PILE_CARD), hand, spot)


def _left_seat(area: Box, drop: float, has_top_seat: bool) -> SeatPlaces:
    y = drop + (296 if has_top_seat else 262)
    avatar = Box.around((100, y), AVATAR, AVATAR)
    half = area.w / 2 - 14
    hand = Box(theme.MARGIN, y + 194, 400, OPEN_CARD) if has_top_seat else Box(170, y - 160, half - 170, OPEN_CARD)
    # Under a top seat the play lies lower, or it would seem to be that seat's.
    spot = Box(276, avatar.y + 28, 320, PLAYED_CARD) if has_top_seat else Box(276, avatar.y, half - 276, PLAYED_CARD)
    return SeatPlaces("left", avatar, _caption_under(avatar), card_box((204, y), PILE_CARD), hand, spot)


def _top_seat(area: Box, hand_width: float) -> SeatPlaces:
    hand = Box(area.centre[0] - hand_width / 2, 108, hand_width, OPEN_CARD)
    avatar = Box.around((hand.x - 80, hand.centre[1] + 22), AVATAR, AVATAR)
    caption = Box(avatar.x - 176, avatar.y + 22, 164, 60)
    spot = hand.centred(hand_width - 100, PLAYED_CARD)._replace(y=hand.bottom + 18)
    return SeatPlaces("top", avatar, caption, card_box(hand.centre, PILE_CARD), hand, spot)
