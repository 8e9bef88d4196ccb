"""Finds on the board what a step points at, and marks it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ddz.rules.cards import Card
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.scenes.guide.lesson import Part, Target
from ddz.ui.table import gauges
from ddz.ui.table.board import Board
from ddz.ui.table.places import ALIGNMENT, LIFT, around, fan

CLEARANCE = 7


def boxes_of(board: Board, target: Target) -> Iterable[Box]:
    view, places, layout = board.view, board.places, board.game.layout
    match target:
        case int(seat):
            return [_seat_box(board, seat)]
        case str(cards):
            return card_boxes(board, layout.find(cards, reversed(view.hand)) or ())
        case Part.HAND:
            return card_boxes(board, view.hand)
        case Part.STAKES:
            return [gauges.stakes_box(places.gauges, view.stakes)]
        case Part.KITTY:
            return [gauges.kitty_box(places.gauges, board.game)]
        case Part.COUNTER:
            return [gauges.counter_box(places.top_bar, board.game)]
        case Part.PLAY_TO_BEAT if view.to_beat:
            place = board.place_of(view.to_beat.seat)
            return [around(fan(place.spot, len(view.to_beat.cards), ALIGNMENT[place.side]))]
    return ()


def card_boxes(board: Board, cards: Iterable[Card]) -> Iterator[Box]:
    """One box for each row of neighbours among `cards`, around as much of them as shows."""
    boxes, wanted = board.offered_boxes(), set(cards)
    hand = list(boxes)
    edges = dict(zip(hand, [*(boxes[card].x for card in hand[1:]), boxes[hand[-1]].right], strict=True))
    for is_wanted, neighbours in groupby(hand, wanted.__contains__):
        if is_wanted:
            run = list(neighbours)
            first, lift = boxes[run[0]], LIFT * any(card in board.picker.selected for card in run)
            yield Box(first.x, first.y - lift, edges[run[-1]] - first.x - 3, first.h + lift).inset(CLEARANCE - 3, 0)


def draw_mark(canvas: Canvas, box: Box, radius: float = theme.RADIUS) -> None:
    """A bright frame within a dark one, which shows on cards and on any felt alike."""
    canvas.shape(box.inset(-CLEARANCE - 2), theme.MARK_EDGE, radius + CLEARANCE + 2)
    canvas.shape(box.inset(-CLEARANCE), theme.MARK, radius + CLEARANCE)


def _seat_box(board: Board, seat: int) -> Box:
    """With room for the crown and the badge, and at the sides for the card count and its warning."""
    place = board.place_of(seat)
    portrait = around([place.avatar.inset(-20, -38), place.caption.rows(2)[0].inset(0, -4)])
    return around([portrait, place.pile.inset(-34, 0)]) if place.side in ("left", "right") else portrait
