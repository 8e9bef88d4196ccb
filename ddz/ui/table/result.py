"""The result of a deal: who won, the cards that were left, and the score item by item."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame

from ddz.referee.view import Item, Result, View
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, figure, pgettext, signed
from ddz.ui.scene import Scene
from ddz.ui.table.board import Board
from ddz.ui.table.effects import outlined
from ddz.ui.table.places import OPEN_CARD, fan
from ddz.ui.table.seats import Player, draw_avatar, tag_width
from ddz.ui.widgets import Drawing, IconButton, Widget, row

WIDTH, FIGURE, ROW, ITEMS = 1480, 360, 140, 76
HEADLINE = 64


def headline(view: View, result: Result, players: Sequence[Player]) -> str:
    """Which side won, or in a game without sides, who did."""
    if len(result.winners) == 1 and view.seats[result.winners[0]].role is None:
        return _("{name} wins").format(name=players[result.winners[0]].name)
    return _(result.headline)


def figure_picture(canvas: Canvas, view: View, result: Result, seat: int | None) -> pygame.Surface:
    """The player's own figure, glad or sad. Without one player to follow, the winner's."""
    if seat is None:
        seat = result.winners[0] if result.winners else 0
    role = view.seats[seat].role
    return art.figure(bool(role and role.crowned), seat in result.winners or not result.winners, canvas.px(FIGURE))


class ResultDialog(Scene):
    overlay = True

    def __init__(self, board: Board, result: Result, seat: int | None, buttons: Callable[[], list[Widget]]) -> None:
        """`seat` is the one person at this screen, if there is just one."""
        super().__init__(board.app)
        self._board, self._view, self._result, self._seat, self._buttons = board, board.view, result, seat, buttons
        self._shared_items = [item for item in result.items if item.seat is None]
        self._counted = self.app.timeline.progress(theme.COUNT_UP)
        self._panel = self.app.canvas.area
        self._backdrop: pygame.Surface | None = None

    def draw(self, canvas: Canvas) -> None:
        """While the scores count up, a picture stands in for the dimmed table and the panel: it halves the frame."""
        if self._backdrop:
            canvas.surface.blit(self._backdrop)
        else:
            super().draw(canvas)
            canvas.shape(self._panel, theme.PANEL, theme.PANEL_RADIUS)
        if self._counted.done:
            canvas.unfinished |= not self.overlay
            self._backdrop, self.overlay = None, True
        elif self.overlay:
            self._backdrop, self.overlay = canvas.surface.copy(), False

    def build(self, area: Box) -> Iterator[Widget]:
        seats = len(self._view.seats)
        body_height = max(seats * (ROW + 8) - 8 + bool(self._shared_items) * (ITEMS + 12), FIGURE + 90)
        panel = self._panel = area.centred(WIDTH, body_height + 216)
        heading, rest = panel.inset(32, 24).split_top(68, gap=14)
        footer, body = rest.split_bottom(theme.BUTTON_HEIGHT, gap=22)
        portrait, sheet = body.split_left(300, gap=20)
        yield Drawing(self._draw_headline).at(heading.inset(70, 0))
        yield Drawing(self._draw_figure).at(portrait)
        if self._shared_items:
            items, sheet = sheet.split_bottom(ITEMS, gap=12)
            yield Drawing(partial(_draw_shared_items, self._shared_items)).at(items)
        lines = sheet.centred(sheet.w, min(sheet.h, seats * (ROW + 40))).rows(seats, gap=8)
        ranking = sorted(range(seats), key=self._rank)
        yield from (Drawing(partial(self._draw_seat, seat)).at(line) for seat, line in zip(ranking, lines, strict=True))
        yield from row(footer, self._buttons(), width=260)
        yield IconButton("close", _("See the table"), self.close).at(heading.split_right(56)[0].centred(52, 52))

    def _rank(self, seat: int) -> tuple[int, ...]:
        seen = self._view.seats[seat]
        return -self._result.scores[seat], seen.left, seen.place or 0

    def _draw_headline(self, canvas: Canvas, box: Box) -> None:
        canvas.text(headline(self._view, self._result, self._board.players), box, 46, theme.GOLD, bold=True)

    def _draw_figure(self, canvas: Canvas, box: Box) -> None:
        result = self._result
        verdict, picture = box.centred(box.w, FIGURE + 84).split_bottom(84)
        canvas.image(figure_picture(canvas, self._view, result, self._seat), picture)
        if self._seat in result.winners:
            canvas.image(canvas.cache.get(outlined, pgettext("result", "Victory"), canvas.px(HEADLINE)), verdict)
        elif self._seat is not None and result.winners:
            canvas.text(pgettext("result", "Defeat"), verdict, 52, theme.TEXT_SOFT, bold=True)

    def _draw_seat(self, seat: int, canvas: Canvas, box: Box) -> None:
        player, seen = self._board.players[seat], self._view.seats[seat]
        canvas.shape(box, theme.CHOSEN_ROW if seat in self._result.winners else theme.SECTION)
        avatar, rest = box.inset(18, 0).centred(box.w - 36, ROW - 12).split_left(84, gap=14)
        who, rest = rest.split_left(170, gap=14)
        score, middle = rest.split_right(160, gap=14)
        draw_avatar(canvas, player, avatar.centred(84, 84), lit=seat == self._seat)
        name, role = who.centred(who.w, 72).rows(2) if seen.role else (who, who)
        canvas.text(player.name, name, theme.BODY, align="left", bold=True, ellipsis=True)
        if seen.role:
            ink = theme.GOLD if seen.role.crowned else theme.TEXT_SOFT
            canvas.text(_(seen.role.label), role, theme.SMALL, ink, align="left")
        items = [item for item in self._result.items if item.seat == seat]
        middle = middle if seen.known else middle.centred(middle.w, 72)
        notes, cards = middle.split_bottom(30 if seen.known else 36) if items else (middle, middle)
        self._draw_cards_left(canvas, cards.centred(cards.w, OPEN_CARD), seat)
        canvas.text("   ·   ".join(map(_note, items)), notes, theme.SMALL, theme.GOLD, align="left")
        self._draw_score(canvas, score, self._result.scores[seat], player.score)

    def _draw_cards_left(self, canvas: Canvas, box: Box, seat: int) -> None:
        cards = self._view.seats[seat].known[::-1]
        if not cards:
            canvas.text(_("No cards left"), box, theme.BODY, theme.TEXT_SOFT, align="left")
        laid = round(len(cards) * self._counted.value)
        for card, place in zip(cards[:laid], fan(box, len(cards), align=0), strict=False):
            canvas.image(art.face(card, canvas.px(OPEN_CARD), four_colour=self.app.settings.four_colours), place)

    def _draw_score(self, canvas: Canvas, box: Box, points: int, total: int | None) -> None:
        counted = round(points * self._counted.value)
        above, below = box.inset(0, 14).rows([2, 1])
        ink = theme.GOLD if points > 0 else theme.BAD if points else theme.TEXT
        canvas.text(signed(counted), box if total is None else above, 48, ink, align="right", bold=True)
        if total is not None:
            running = _("Total {points}").format(points=figure(total - points + counted))
            canvas.text(running, below, theme.SMALL, theme.TEXT_SOFT, align="right")


def _note(item: Item) -> str:
    return _(item.label) if item.value == "0" else f"{_(item.label)} {item.value.replace('-', '−')}"


def _draw_shared_items(items: Sequence[Item], canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.WELL)
    for item, cell in zip(items, box.centred(min(box.w, 200 * len(items)), box.h).columns(len(items)), strict=True):
        words = min(tag_width(canvas, _(item.label), theme.CONTROL_TEXT) - 18, cell.w * 0.62)
        label, value = cell.centred(words + cell.w * 0.34, cell.h).split_left(words)
        canvas.text(_(item.label), label, theme.CONTROL_TEXT, theme.TEXT_SOFT, align="left")
        canvas.text(item.value, value, 32, theme.GOLD, align="left", bold=True)
