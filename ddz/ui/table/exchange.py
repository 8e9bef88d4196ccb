"""The tribute: a pool of cards face up, beside what each seat has paid and taken."""

from collections.abc import Sequence

from ddz.referee.view import Event, View
from ddz.rules.cards import Cards
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.table.places import PLAYED_CARD, card_box
from ddz.ui.table.seats import Player

SMALL_CARD, SMALL_STEP = 44, 34


def _parts(panel: Box) -> tuple[Box, Box, Box]:
    pool, ledger = panel.inset(20, 12).split_left(380, gap=20)
    heading, cards = pool.split_top(44)
    return heading, cards, ledger


def pool_box(panel: Box) -> Box:
    cards = _parts(panel)[1]
    return cards.centred(cards.w - 24, PLAYED_CARD).moved(0, 6)


def draw_small_cards(canvas: Canvas, cards: Cards, box: Box, four_colours: bool) -> None:
    """In a row from the left of `box`, closer together if they must be."""
    step = min(SMALL_STEP, box.w / max(len(cards), 1))
    for number, card in enumerate(cards):
        place = card_box((box.x + SMALL_STEP / 2 + number * step, box.centre[1]), SMALL_CARD)
        canvas.image(art.mini_face(card, canvas.px(SMALL_CARD), four_colours), place)


def draw_exchange(canvas: Canvas, panel: Box, view: View, players: Sequence[Player], four_colours: bool) -> None:
    heading, pool, ledger = _parts(panel)
    canvas.shape(panel, theme.PANEL._replace(shadow=0), theme.PANEL_RADIUS)
    canvas.text(_("Tribute"), heading, theme.LARGE, theme.GOLD, bold=True)
    canvas.shape(pool, theme.WELL)
    if not view.pool:
        canvas.text(_("The pool is empty"), pool, theme.SMALL, theme.TEXT_FAINT)
    for seat, (player, line) in enumerate(zip(players, ledger.rows(len(players), gap=4), strict=True)):
        canvas.shape(line, theme.CHOSEN_ROW if seat == view.turn else theme.SECTION, 10)
        name, rest = line.inset(12, 0).split_left(130, gap=8)
        canvas.text(player.name, name, theme.SMALL, align="left", bold=True, ellipsis=True)
        _draw_moves(canvas, rest, [event for event in view.log if event.seat == seat], four_colours)


def _draw_moves(canvas: Canvas, box: Box, events: Sequence[Event], four_colours: bool) -> None:
    moves: dict[str, Cards] = {}
    for event in events:
        moves[event.label] = moves.get(event.label, ()) + event.cards
    for (label, cards), half in zip(moves.items(), box.columns(2, gap=8), strict=False):
        words, rest = half.split_left(min(canvas.text_width(_(label), 17) + 2, 96), gap=6)
        canvas.text(_(label), words, 17, theme.TEXT_SOFT, align="left")
        draw_small_cards(canvas, cards, rest._replace(w=rest.w - 10), four_colours)
