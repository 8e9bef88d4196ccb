"""What the coach says of one mistake: what it cost, the move made, the better one, and why."""

from collections.abc import Sequence

from ddz.ai.coach.findings import Mistake
from ddz.referee.view import Event
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, pgettext
from ddz.ui.scenes.review.wording import percent, sentence
from ddz.ui.table.places import card_box
from ddz.ui.table.seats import Player

BADGE = 30
_CARD, _CARD_GAP, _CAPTION_WIDTH = 50, 2, 84


def title_of(mistake: Mistake) -> str:
    return _("Move {n}").format(n=mistake.move + 1)


def draw_badge(canvas: Canvas, box: Box, number: int) -> None:
    canvas.pill(box, theme.WARNING_BADGE)
    canvas.text(str(number), box, 18, bold=True)


def draw_note(
    number: int, mistake: Mistake, players: Sequence[Player], four_colours: bool, canvas: Canvas, box: Box
) -> None:
    heading, rest = box.inset(14, 10).split_top(BADGE, 6)
    badge, title = heading.split_left(BADGE, 10)
    title, cost = title.columns([2, 3])
    draw_badge(canvas, badge, number)
    canvas.text(title_of(mistake), title, theme.CONTROL_TEXT, align="left", bold=True)
    before = _("Sure win") if mistake.proved else percent(mistake.better_chance)
    fall = f"{before} → {percent(mistake.played_chance)}"
    canvas.text(fall, cost, theme.CONTROL_TEXT, theme.BAD, align="right", bold=True)
    for caption, ink, play in (
        (pgettext("coach", "Played"), theme.TEXT_SOFT, mistake.played),
        (_("Better"), theme.GOOD, mistake.better),
    ):
        line, rest = rest.split_top(_CARD, 5)
        label, cards = line.split_left(_CAPTION_WIDTH, 4)
        canvas.text(caption, label, theme.SMALL, ink, align="left", bold=True)
        _draw_play(canvas, cards, play, four_colours)
    canvas.paragraph(sentence(mistake.reason, players), rest, theme.SMALL)


def _draw_play(canvas: Canvas, box: Box, play: Event, four_colours: bool) -> None:
    """Side by side, and smaller if they are many."""
    if not play.cards:
        canvas.text(_(play.label), box, theme.BODY, align="left", bold=True)
        return
    full_step = card_box(box.centre, _CARD).w + _CARD_GAP
    step = min(full_step, box.w / len(play.cards))
    for place, card in enumerate(play.cards):
        face = art.mini_face(card, canvas.px(_CARD * step / full_step), four_colours)
        canvas.image(face, box._replace(x=box.x + place * step, w=step))
