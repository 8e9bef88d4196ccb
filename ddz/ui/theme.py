"""Colours, sizes and timings. Sizes are in design units (see `geometry`), timings in seconds."""

from typing import NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]

TEXT = (250, 250, 244)
TEXT_SOFT = (200, 222, 210)
TEXT_FAINT = (160, 190, 176)  # for what is disabled or empty, on a plate or a panel
TEXT_ON_GOLD = (72, 42, 4)
GOLD = (255, 214, 106)
GOOD = (140, 232, 168)
BAD = (255, 176, 164)
LINE = (255, 255, 255, 34)
SELECTION = (36, 120, 148)
FOCUS = (255, 255, 255)
SHADE = (184, 184, 184)  # multiplies the felt behind a page, so that text stands out on it
DIM = (96, 104, 100)  # multiplies what lies under an overlay
SHADOW_OPACITY = 0.42


class Style(NamedTuple):
    """How a rounded shape is painted: a fill, perhaps fading downwards to `fade`, a border and a shadow."""

    fill: Colour = (0, 0, 0, 0)
    fade: Colour | None = None
    border: Colour | None = None
    border_width: float = 1.5
    shadow: float = 0


PRIMARY = Style((255, 222, 134), (238, 168, 46), border=(255, 238, 186, 150), shadow=7)
ACCENT = Style((34, 120, 148), (24, 88, 116), border=(150, 214, 228, 130), shadow=7)
DANGER = Style((192, 66, 54), (146, 40, 34), border=(255, 170, 156, 120), shadow=7)
QUIET = Style((4, 30, 22, 130), border=(255, 255, 255, 52))
DISABLED = Style((34, 68, 57), border=(255, 255, 255, 22))
GLASS = Style((4, 30, 22, 120), border=LINE)  # a plate on the felt
PANEL = Style((20, 72, 56), (12, 48, 38), border=(255, 214, 106, 80), shadow=26)
WELL = Style((5, 32, 25, 200), border=LINE)  # sunk into a panel: fields, tracks, lists
SECTION = Style((255, 255, 255, 10), border=(255, 255, 255, 16))  # groups fields on a panel
CHOSEN = Style(PRIMARY.fill, PRIMARY.fade)
CHOSEN_ROW = Style((52, 58, 26, 190), border=(255, 214, 106, 190))
CHOSEN_TILE = CHOSEN_ROW._replace(border=GOLD, border_width=3)
GAME_TILES = tuple(
    Style(top, bottom, border=(255, 226, 150, 150), border_width=2, shadow=10)
    for top, bottom in (
        ((168, 58, 38), (112, 30, 24)),
        ((34, 96, 164), (20, 54, 108)),
        ((106, 64, 164), (62, 34, 108)),
        ((14, 108, 104), (8, 66, 68)),
    )
)
SUNBURST = (255, 226, 140)
READY = Style((24, 122, 72), border=GOOD)
THUMB = Style((255, 255, 255, 110))
KNOB = Style((255, 255, 252), (226, 228, 220), shadow=4)
HOVER = Style((255, 255, 255, 24))
PRESS = Style((0, 0, 0, 44))
FOCUS_RING = Style(border=FOCUS, border_width=3)
TOAST = Style((8, 26, 21), border=(255, 214, 106, 130), shadow=12)

SMALL = 20
CONTROL_TEXT = 22
BODY = 24
LARGE = 28
HEADING = 36
TITLE = 64
LARGE_TEXT_FACTOR = 1.2
SMALLEST_SHRINK = 0.65
LINE_SPACING = 1.45

MARGIN = 24
PADDING = 40
GAP = 16
RADIUS = 14
PANEL_RADIUS = 26
CONTROL_HEIGHT = 52
BUTTON_HEIGHT = 64
BUTTON_WIDTH = 220

FRAME = 1 / 60
QUICK = 0.15
MOVE = 0.25
TOAST_TIME = 3.5

# The table.
BADGE = Style(ACCENT.fill, ACCENT.fade, border=ACCENT.border)
CROWNED_BADGE = Style(PRIMARY.fill, PRIMARY.fade, border=PRIMARY.border)
WARNING_BADGE = Style(DANGER.fill, DANGER.fade, border=DANGER.border)
TAG = Style((4, 30, 22, 170), border=LINE)  # behind gold or soft text on the bright middle of the felt
DIAL = Style((3, 34, 26), border=(0, 0, 0, 90), shadow=6)
COUNT = Style(DIAL.fill, border=(255, 255, 255, 70))
BUBBLE = Style((255, 253, 244), (240, 234, 216), shadow=8)
INK = (27, 33, 48)  # text on a bubble
AVATAR_RING = (150, 176, 164)
TRACK = (44, 76, 66)
BANNER_EDGE = (96, 40, 6)
WATERMARK_OPACITY = 0.13
DEAL_TIME = 0.9
BUBBLE_TIME = 4.0
RESULT_DELAY = 1.6
COUNT_UP = 0.8
CURTAIN = Style((122, 30, 40), (70, 14, 26), border=(255, 214, 106, 170), border_width=2)
CURTAIN_FOLD = Style((0, 0, 0, 10), (0, 0, 0, 44))
CURTAIN_WELL = Style((30, 4, 10, 150), border=LINE)

# The guided deal.
MARK = Style(border=(255, 150, 40), border_width=5)
MARK_EDGE = Style(border=(60, 24, 0, 200), border_width=9)
LESSON_TRACK = Style((214, 206, 184))
LESSON_PROGRESS = Style((24, 122, 72))

# The review.
BACKDROP = (12, 48, 38)
TABLE_FRAME = Style(border=BACKDROP, border_width=7)  # rounds the corners of the smaller table
