"""One past deal in the list."""

from ddz.referee.finished import FinishedDeal
from ddz.store.ledger import PEOPLE, category_of
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, listed, ngettext, signed
from ddz.ui.link import seat_name
from ddz.ui.scenes.history.wording import day_of, hour_of, ink_for, names_of, verdict_names

ROW_HEIGHT = 82
_VERDICTS = {1: (theme.CHOSEN, theme.TEXT_ON_GOLD), -1: (theme.QUIET, theme.BAD), 0: (theme.QUIET, theme.TEXT)}


def draw_row(canvas: Canvas, box: Box, deal: FinishedDeal, seat: int) -> None:
    outcome, game = deal.outcomes[seat], deal.record.game
    badge, box = box.split_left(54, theme.GAP)
    arrow, box = box.split_right(22, theme.GAP)
    what, who, when, score, verdict = box.columns((23, 40, 14, 11, 9), theme.GAP)

    canvas.image(art.picture(f"game-{game}", canvas.px(badge.w)), badge)
    _draw_lines(canvas, what, names_of("game")[game], _joined(_(outcome.role), names_of("mode")[deal.mode]), bold=True)
    _draw_company(canvas, who, deal, seat)
    _draw_lines(canvas, when, day_of(deal.time), hour_of(deal.time), size=theme.SMALL)
    canvas.text(signed(deal.scores[seat]), score, theme.LARGE, ink_for(deal.scores[seat]), align="right", bold=True)
    style, ink = _VERDICTS[outcome.verdict]
    canvas.pill(verdict.centred(verdict.w, 36), style)
    canvas.text(verdict_names()[outcome.verdict], verdict.inset(8, 0), theme.SMALL, ink, bold=True)
    canvas.icon("right", arrow, theme.TEXT_FAINT)


def _draw_company(canvas: Canvas, box: Box, deal: FinishedDeal, seat: int) -> None:
    own = deal.outcomes[seat]
    others = [other for other in range(len(deal.players)) if other != seat]
    opponents = [seat_name(deal.players, other) for other in others if deal.outcomes[other].side != own.side]
    partners = [seat_name(deal.players, other) for other in others if deal.outcomes[other].side == own.side]
    level = category_of(deal, seat).opponents
    notes = _joined(
        "" if level == PEOPLE else names_of("opponents").get(level, level),
        _("with {names}").format(names=listed(partners)) if partners else "",
        ngettext("{n} bomb", "{n} bombs", own.bombs).format(n=own.bombs) if own.bombs else "",
        _("Spring") if own.spring else "",
    )
    _draw_lines(canvas, box, _("vs {names}").format(names=listed(opponents)), notes, size=theme.CONTROL_TEXT)


def _draw_lines(
    canvas: Canvas, box: Box, first: str, second: str, size: float = theme.BODY, bold: bool = False
) -> None:
    upper, lower = box.inset(0, 9).rows((6, 5))
    canvas.text(first, upper if second else box, size, align="left", bold=bold, ellipsis=True)
    canvas.text(second, lower, theme.SMALL - 2, theme.TEXT_SOFT, align="left", ellipsis=True)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
