"""What runs along the top: the stakes, the card counter and the kitty."""

from collections.abc import Sequence

from ddz.referee.game import Game
from ddz.referee.view import Item
from ddz.rules.cards import RANKS, SUIT_SYMBOLS, Cards, rank_of, suit_of
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, pgettext
from ddz.ui.settings import Settings
from ddz.ui.table.places import card_box

STAKE_WIDTH = 108
KITTY_CARD, KITTY_STEP, KITTY_LABEL = 56, 45, 66
RANK_WIDTH, SUITED_RANK_WIDTH = 47, 84
CAPTION = 17


def stakes_box(bar: Box, stakes: Sequence[Item]) -> Box:
    return bar.split_left(STAKE_WIDTH * len(stakes))[0]


def kitty_box(bar: Box, game: Game) -> Box:
    return bar.split_right(KITTY_LABEL + KITTY_STEP * game.kitty_size + 10)[0]


def counter_box(bar: Box, game: Game) -> Box:
    ranks = len(set(map(rank_of, game.deck)))
    return bar.centred(ranks * (SUITED_RANK_WIDTH if game.layout.suits_rank else RANK_WIDTH) + 20, bar.h)


def _cell(canvas: Canvas, box: Box, caption: str, ink: theme.Colour) -> Box:
    """Write a caption, and give the room under it."""
    above, below = box.inset(2, 6).rows([4, 5])
    canvas.text(caption, above, CAPTION, ink)
    return below


def draw_stakes(canvas: Canvas, bar: Box, stakes: Sequence[Item]) -> None:
    if not stakes:
        return
    plate = stakes_box(bar, stakes)
    canvas.shape(plate, theme.GLASS)
    for number, (item, cell) in enumerate(zip(stakes, plate.columns(len(stakes)), strict=True)):
        if number:
            canvas.fill(Box(cell.x, cell.y + 15, 1.5, cell.h - 30), theme.LINE)
        figure = _cell(canvas, cell, _(item.label), theme.TEXT_SOFT)
        canvas.text(item.value, figure, 26, theme.GOLD if number else theme.TEXT, bold=True)


def draw_kitty(canvas: Canvas, bar: Box, game: Game, kitty: Cards, settings: Settings) -> None:
    if not game.kitty_size:
        return
    plate = kitty_box(bar, game)
    canvas.shape(plate, theme.GLASS)
    label, row = plate.inset(5, 0).split_left(KITTY_LABEL)
    canvas.text(_("Kitty"), label.inset(4, 0), CAPTION, theme.TEXT_SOFT)
    height = canvas.px(KITTY_CARD)
    faces = [art.mini_face(card, height, settings.four_colours) for card in reversed(game.layout.sorted(kitty))]
    backs = [art.back(settings.card_back, height)] * game.kitty_size
    for picture, cell in zip(faces or backs, row.columns(game.kitty_size), strict=True):
        canvas.image(picture, card_box(cell.centre, KITTY_CARD))


def draw_counter(canvas: Canvas, bar: Box, game: Game, cards: Cards) -> None:
    """How many of the unseen `cards` each rank has, or which ones where suits rank."""
    unseen: dict[str, list[int | None]] = {RANKS[rank_of(card)]: [] for card in game.layout.sorted(game.deck)[::-1]}
    for card in cards:
        unseen[RANKS[rank_of(card)]].append(suit_of(card))
    suited = game.layout.suits_rank
    plate = counter_box(bar, game)
    canvas.shape(plate, theme.GLASS)
    for (rank, suits), cell in zip(unseen.items(), plate.inset(10, 0).columns(len(unseen)), strict=True):
        figure = _cell(canvas, cell, _rank_name(rank), theme.TEXT_SOFT if suits else theme.TEXT_FAINT)
        if suited and cell.x > plate.x + cell.w:
            canvas.fill(Box(cell.x, cell.y + 12, 1.5, cell.h - 24), theme.LINE)
        if not suits:
            canvas.text("–" if suited else "0", figure, theme.BODY, theme.TEXT_FAINT)
        elif suited:
            _draw_suits(canvas, figure, sorted((suit for suit in suits if suit is not None), reverse=True))
        else:
            canvas.text(str(len(suits)), figure, theme.BODY, theme.GOLD if len(suits) == 4 else theme.TEXT, bold=True)


def _draw_suits(canvas: Canvas, box: Box, suits: Sequence[int]) -> None:
    for suit, cell in zip(suits, box.centred(19 * len(suits), box.h).columns(len(suits)), strict=True):
        canvas.text(SUIT_SYMBOLS[suit], cell, 19, theme.TEXT if suit % 2 else theme.BAD)


def _rank_name(rank: str) -> str:
    names = {"T": "10", "B": pgettext("counter", "Black"), "R": pgettext("counter", "Red")}
    return names.get(rank, rank)
