"""The teacher, who stands in the corner of the table, and what the teacher says."""

from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.table.places import LIFT, Places

FIGURE_HEIGHT = 216
#: The speech fits between the buttons, the plays of the seat on the right, and the hand.
SPEECH_WIDTH, SPEECH_HEIGHT = 472, 208
TEXT_SIZE = 25
PAD_X, PAD_Y, PROGRESS_HEIGHT = 20, 11, 11


def speech_room(area: Box, places: Places) -> Box:
    bottom = places.seats[0].hand.y - LIFT - 8
    return Box(area.right - 20 - SPEECH_WIDTH, bottom - SPEECH_HEIGHT, SPEECH_WIDTH, SPEECH_HEIGHT)


def draw_teacher(text: str, progress: float, canvas: Canvas, room: Box) -> None:
    """`progress` is the share of the lesson that is done."""
    figure = Box(canvas.area.right - 186, canvas.area.bottom - 12 - FIGURE_HEIGHT, 180, FIGURE_HEIGHT)
    canvas.image(art.picture("peasant-win", canvas.px(figure.h)), figure)
    if not text:
        return
    width = min(room.w, canvas.text_width(text, TEXT_SIZE) + 2 * PAD_X + 8)
    height = canvas.paragraph_height(text, width - 2 * PAD_X, TEXT_SIZE) + 2 * PAD_Y + PROGRESS_HEIGHT
    card = room.split_right(width)[0].split_bottom(min(room.h, height))[0]
    for size, dx, dy in ((22, -54, 14), (13, -68, 36)):
        canvas.pill(Box.around((card.right + dx, card.bottom + dy), size, size), theme.BUBBLE)
    canvas.shape(card, theme.BUBBLE, theme.PANEL_RADIUS - 4)
    footer, words = card.inset(PAD_X, PAD_Y).split_bottom(PROGRESS_HEIGHT)
    canvas.paragraph(text, words, TEXT_SIZE, theme.INK)
    canvas.bar(footer.split_bottom(6)[0], progress, theme.LESSON_TRACK, theme.LESSON_PROGRESS)
