"""One seat of the waiting room."""

from ddz.ai.players import LEVELS
from ddz.net.messages import RoomState, Seat
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, signed
from ddz.ui.link import seat_name
from ddz.ui.portraits import portrait

CROWN = 48


def paint_seat(state: RoomState, index: int, may_change: bool, canvas: Canvas, box: Box) -> None:
    seat = state.room.seats[index]
    inside = box.centred(box.w - 28, 372)
    _headroom, face, name, note, score, badge = inside.rows((28, 150, 44, 30, 44, 46), 6)
    portrait(canvas, face, None if seat.is_empty else seat.avatar)
    if seat.is_empty:
        canvas.text(_("Empty seat"), name, colour=theme.TEXT_SOFT, bold=True)
        canvas.text(_("Choose who sits here") if may_change else "", note, theme.SMALL, theme.TEXT_SOFT)
        return
    if index == state.room.master:
        canvas.image(art.picture("crown", canvas.px(CROWN)), face.split_top(0)[0].moved(0, -8))
    if may_change:
        corner = box.inset(14).split_top(26)[0].split_right(26)[0]
        canvas.icon("close" if seat.player else "edit", corner, theme.TEXT_SOFT)
    canvas.text(seat_name(state.room.seats, index), name, theme.LARGE - 2, bold=True, ellipsis=True)
    canvas.text(_note(seat), note, theme.SMALL, theme.TEXT_SOFT)
    total = _("Total {points}").format(points=signed(seat.score))
    canvas.text(total, score, colour=theme.GOLD, bold=True)
    words, style = _readiness(seat)
    pill = badge.centred(min(badge.w, 190), badge.h)
    canvas.pill(pill, style)
    canvas.text(words, pill.inset(14, 4), theme.CONTROL_TEXT, bold=style is theme.READY)


def _note(seat: Seat) -> str:
    if seat.level:
        return f"{_('Computer')} · {_(LEVELS.get(seat.level, seat.level))}"
    return _("{points:,} points").format(points=seat.balance)


def _readiness(seat: Seat) -> tuple[str, theme.Style]:
    if not seat.online:
        return _("Offline"), theme.DANGER
    return (_("Ready"), theme.READY) if seat.ready or seat.level else (_("Not ready"), theme.WELL)
