"""The rule book, drawn from a game's own description. It lies above the table or the menu."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ddz.games import GAMES, make_game
from ddz.referee.description import Kind, Section
from ddz.referee.game import Game
from ddz.referee.options import Option, Value
from ddz.rules.cards import SUITS, Card, Cards, rank_of, suit_of
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.widgets import ScrollArea, Segmented, Tabs, Widget

if TYPE_CHECKING:
    from ddz.ui.app import App

HEADING_HEIGHT = 44
BULLET_INDENT = 26
CARD_HEIGHT = 104
#: The share of a card's width that the next one of a play leaves in view.
CARD_STEP = 0.4
EXAMPLE_WIDTH = 270


class RuleBookScene(Dialog):
    """The rules of `game` under its options. Without one, the reader chooses among the games."""

    size = (1480, 860)

    def __init__(self, app: "App", game: Game | None = None) -> None:
        super().__init__(app)
        self._offers_games = game is None
        self.game = game or self._as_last_set_up(None)
        self.page = "rules"
        self._scroll = ScrollArea(self._paint)

    def on_enter(self) -> None:
        self.controls.focus = self._scroll

    def title(self) -> str:
        return _("Rules of {game}").format(game=_(self.game.title))

    def content(self, box: Box) -> Iterator[Widget]:
        bar, body = box.split_top(theme.CONTROL_HEIGHT, gap=theme.GAP)
        tabs, games = bar.columns(2, theme.PADDING)
        pages = {"rules": _("How to play"), "plays": _("Cards and plays"), "options": _("Options")}
        yield Tabs(pages, self.page, self._turn_to).at(tabs if self._offers_games else bar.centred(tabs.w, bar.h))
        if self._offers_games:
            titles = {name: _(game.title) for name, game in GAMES.items()}
            yield Segmented(titles, self.game.name, self._show_game).at(games)
        yield self._scroll.at(body)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self._scroll.scroll_to(0)

    def _show_game(self, name: str) -> None:
        self.game = self._as_last_set_up(name)
        self._scroll.scroll_to(0)

    def _as_last_set_up(self, name: str | None) -> Game:
        draft = Draft.remembered(self.app.settings, name)
        return make_game(draft.game, draft.options)

    def _paint(self, canvas: Canvas, box: Box) -> float:
        if self.page == "rules":
            return _paint_sections(canvas, box, self.game.sections())
        if self.page == "options":
            return _paint_options(canvas, box, self.game)
        order, rest = box.split_top(HEADING_HEIGHT + CARD_HEIGHT + 2 * theme.GAP, gap=theme.GAP)
        self._paint_order(canvas, order)
        return rest.y - box.y + self._paint_kinds(canvas, rest)

    def _paint_order(self, canvas: Canvas, box: Box) -> None:
        layout = self.game.layout
        deck = layout.sorted(self.game.deck)
        strips = {_("Ranks, from low to high"): _in_mixed_suits(deck, _one_of_each_rank(deck))}
        if layout.suits_rank:
            strips[_("Suits, from low to high")] = deck[: len(SUITS)]
        places = box.columns([len(cards) + 1 for cards in strips.values()], theme.GAP)
        for (title, cards), place in zip(strips.items(), places, strict=True):
            inner = _plate(canvas, place, title)
            self._paint_cards(canvas, inner, cards, step=1.1)

    def _paint_kinds(self, canvas: Canvas, box: Box) -> float:
        height = CARD_HEIGHT + 2 * theme.GAP
        columns, bottom = box.columns(2, theme.GAP), box.y
        for number, kind in enumerate(self.game.kinds.values()):
            line, side = divmod(number, len(columns))
            place = columns[side]._replace(y=box.y + line * (height + theme.GAP), h=height)
            example, words = place.inset(theme.MARGIN, 10).split_right(EXAMPLE_WIDTH, gap=theme.GAP)
            name, help_text = words.split_top(HEADING_HEIGHT - 4)
            canvas.shape(place, theme.SECTION)
            canvas.text(_(kind.label), name, theme.LARGE - 2, theme.GOLD, align="left", bold=True)
            canvas.paragraph(_(kind.help), help_text, theme.CONTROL_TEXT)
            self._paint_cards(canvas, example, example_of(self.game, kind), CARD_STEP)
            bottom = place.bottom
        return bottom - box.y

    def _paint_cards(self, canvas: Canvas, box: Box, cards: Cards, step: float) -> None:
        """A row of cards in the middle of `box`, each `step` widths after the last, or closer if they must be."""
        width = art.card_size(CARD_HEIGHT)[0]
        gaps = len(cards) - 1
        stride = min(step * width, (box.w - width) / max(gaps, 1))
        first = box.centred(width, CARD_HEIGHT).moved(-stride * gaps / 2, 0)
        for number, card in enumerate(cards):
            face = art.face(card, canvas.px(CARD_HEIGHT), four_colour=self.app.settings.four_colours)
            canvas.image(face, first.moved(number * stride, 0))


def example_of(game: Game, kind: Kind) -> Cards:
    """The kind's example as real cards of the game's deck, laid out as on the table."""
    cards = game.layout.find(kind.example, game.deck)
    assert cards is not None, f"the deck cannot make {kind.example}"
    row = game.catalogue.readings(game.layout.pack(cards))[0]
    return game.lay_out(row, cards if game.layout.suits_rank else _in_mixed_suits(game.deck, cards))


def _one_of_each_rank(deck: Cards) -> Cards:
    return tuple({rank_of(card): card for card in deck}.values())


def _in_mixed_suits(deck: Cards, cards: Cards) -> Cards:
    """The same ranks with the suits taken in rotation, so that no example looks as if it needed one suit."""
    mixed: list[Card] = []
    for number, card in enumerate(cards):
        alike = [other for other in deck if rank_of(other) == rank_of(card) and other not in mixed]
        mixed.append(min(alike, key=lambda other: ((suit_of(other) or 0) - number) % len(SUITS)))
    return tuple(mixed)


def _plate(canvas: Canvas, box: Box, title: str) -> Box:
    """Draw a titled plate, and return the room under its title."""
    heading, inner = box.inset(theme.MARGIN, theme.GAP - 4).split_top(HEADING_HEIGHT)
    canvas.shape(box, theme.SECTION)
    canvas.text(title, heading, theme.LARGE - 2, theme.GOLD, align="left", bold=True)
    return inner


def _paint_sections(canvas: Canvas, box: Box, sections: Sequence[Section]) -> float:
    """The sections in two columns, in reading order, split where they come out most even. The last fills the gap."""
    columns = box.columns(2, theme.GAP)
    text_width = columns[0].w - 2 * theme.MARGIN - BULLET_INDENT

    def rule_height(rule: str) -> float:
        return canvas.paragraph_height(_(rule), text_width, theme.CONTROL_TEXT) + 6

    heights = [HEADING_HEIGHT + theme.MARGIN + sum(map(rule_height, section.rules)) for section in sections]
    on_left = min(range(len(sections)), key=lambda count: max(sum(heights[:count]), sum(heights[count:-1])))
    tops = [box.y, box.y]
    for number, (section, height) in enumerate(zip(sections, heights, strict=True)):
        side = tops.index(min(tops)) if section is sections[-1] else int(number >= on_left)
        room = _plate(canvas, columns[side]._replace(y=tops[side], h=height), _(section.title))
        for rule in section.rules:
            line, room = room.split_top(rule_height(rule))
            bullet, words = line.split_left(BULLET_INDENT)
            canvas.paragraph("•", bullet, theme.CONTROL_TEXT, theme.GOLD)
            canvas.paragraph(_(rule), words, theme.CONTROL_TEXT)
        tops[side] += height + theme.GAP
    return max(tops) - theme.GAP - box.y


def _paint_options(canvas: Canvas, box: Box, game: Game) -> float:
    rest = box
    for option in game.described_options:
        value_width, help_text = 300, _(option.help)
        text_width = box.w - 2 * theme.MARGIN - value_width - theme.GAP
        help_height = canvas.paragraph_height(help_text, text_width, theme.CONTROL_TEXT)
        place, rest = rest.split_top(HEADING_HEIGHT + theme.MARGIN + help_height, gap=theme.GAP)
        words = _plate(canvas, place, _(option.label))
        canvas.paragraph(help_text, words._replace(w=text_width), theme.CONTROL_TEXT)
        value = place.inset(theme.MARGIN, 0).split_right(value_width)[0].centred(value_width, theme.CONTROL_HEIGHT)
        canvas.pill(value, theme.WELL)
        canvas.text(_value_label(option, game.options[option.name]), value.inset(theme.GAP, 4), bold=True)
    return rest.y - theme.GAP - box.y


def _value_label(option: Option, value: Value) -> str:
    return _(option.choices[value]) if value in option.choices else str(value)
