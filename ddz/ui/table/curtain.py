"""The curtain between two people at one screen. It is drawn from the public view alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ddz.referee.view import Event
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.table import story
from ddz.ui.table.board import Board
from ddz.ui.table.exchange import draw_small_cards
from ddz.ui.table.seats import draw_avatar
from ddz.ui.widgets import Button, Drawing, Widget

MOST_LINES = 3
FOLDS = 24


def curtain(board: Board, seat: int, lift: Callable[[], object]) -> Iterator[Widget]:
    """Hangs over the hand, so that the table stays in view. Its button is away from those of the last player."""
    hand = board.places.seats[0].hand
    cloth = Box(hand.x, hand.y - 32, hand.w, hand.h + 44)
    invitation, recap = cloth.inset(28, 18).split_left(500, gap=24)
    portrait, words = invitation.split_left(150, gap=24)
    button, heading = words.inset(0, 6).split_bottom(theme.BUTTON_HEIGHT, gap=12)
    yield Drawing(_draw_cloth).at(cloth)
    yield Drawing(lambda canvas, box: draw_avatar(canvas, board.players[seat], box, lit=True)).at(
        portrait.centred(144, 144)
    )
    yield Drawing(partial(_draw_heading, board.players[seat].name)).at(heading)
    yield Drawing(partial(_draw_recap, board, story.since_last_turn(board.game, board.view, seat))).at(recap)
    yield Button(_("Show my cards"), lift, "primary", icon="eye", default=True).at(button)


def _draw_cloth(canvas: Canvas, box: Box) -> None:
    canvas.layer += 1
    canvas.shape(box, theme.CURTAIN, theme.PANEL_RADIUS)
    for fold in box.inset(20, 3).columns(2 * FOLDS + 1)[1::2]:
        canvas.shape(fold, theme.CURTAIN_FOLD, radius=0)


def _draw_heading(name: str, canvas: Canvas, box: Box) -> None:
    above, below = box.rows([2, 3])
    canvas.text(_("Pass the screen to"), above, theme.BODY, align="left")
    canvas.text(name, below, 44, theme.GOLD, align="left", bold=True, ellipsis=True)


def _draw_recap(board: Board, events: Sequence[Event], canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.CURTAIN_WELL)
    if not events:
        canvas.text(_("Everyone else, please look away"), box.inset(theme.GAP), theme.BODY, theme.TEXT)
        return
    heading, lines = box.inset(18, 8).split_top(32)
    canvas.text(_("Since your last turn"), heading, 18, theme.GOLD, align="left")
    for event, line in zip(events[-MOST_LINES:], lines.rows(MOST_LINES), strict=False):
        name, label, cards = line.columns([5, 7, 13], gap=8)
        canvas.text(board.players[event.seat].name, name, theme.SMALL, align="left", bold=True, ellipsis=True)
        canvas.text(_(story.label_of(board.game, event)), label, theme.SMALL, align="left")
        draw_small_cards(canvas, event.cards, cards, board.app.settings.four_colours)
