"""What several of the lobby's screens draw: a room's line in a list, and where friends find this host."""

from ddz.net.address import USUAL_PORT, Address
from ddz.net.messages import Hosting, RoomInfo
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.i18n import _
from ddz.ui.link import Link, seat_name
from ddz.ui.portraits import portrait
from ddz.ui.scenes.new_game.draft import Draft
from ddz.ui.widgets import Drawing, Widget

ROOM_ROW = 112
FACE = 52
MOST_ADDRESSES = 3
PLATE_WIDTH = 660


def room_title(room: RoomInfo) -> str:
    return room.title or (_("Quick match") if room.quick else table_of(seat_name(room.seats, room.master)))


def table_of(name: str) -> str:
    return _("{name}'s table").format(name=name)


def has_free_seat(room: RoomInfo) -> bool:
    return any(seat.is_empty for seat in room.seats)


def paint_room(canvas: Canvas, box: Box, room: RoomInfo, only_watching: bool = False) -> None:
    draft = Draft.of(room.rules)
    emblem, rest = box.inset(0, 12).split_left(box.h - 24, theme.GAP)
    verb, rest = rest.split_right(124, theme.GAP)
    players, words = rest.split_right(4 * 78, theme.GAP)
    title, rules = words.rows((6, 5))
    canvas.image(art.picture(f"game-{draft.game}", canvas.px(emblem.h)), emblem)
    if room.locked:
        lock, title = title.split_left(26, 8)
        canvas.icon("lock", lock, theme.GOLD)
    canvas.text(room_title(room), title, theme.LARGE - 2, align="left", bold=True, ellipsis=True)
    summary = " · ".join([draft.headline(), *draft.particulars()])
    canvas.text(summary, rules, theme.SMALL, theme.TEXT_SOFT, align="left", ellipsis=True)
    for index, cell in enumerate(players.columns(max(4, len(room.seats)))[-len(room.seats) :]):
        face, name = cell.split_top(FACE, 2)
        portrait(canvas, face, None if room.seats[index].is_empty else room.seats[index].avatar)
        canvas.text(seat_name(room.seats, index), name.inset(2, 0), 16, theme.TEXT_SOFT, ellipsis=True)
    free, pill = has_free_seat(room) and not only_watching, verb.centred(verb.w, 48)
    canvas.pill(pill, theme.PRIMARY if free else theme.ACCENT)
    ink = theme.TEXT_ON_GOLD if free else theme.TEXT
    canvas.text(_("Join") if free else _("Watch"), pill.inset(12, 4), theme.CONTROL_TEXT, ink, bold=True)


def short_address(address: Address) -> str:
    """As little as a friend must type."""
    return str(address).removesuffix(f":{USUAL_PORT}")


def address_plate(area: Box, link: Link) -> Widget:
    """For the right of a page's header."""
    header = area.inset(theme.PADDING, theme.MARGIN).split_top(theme.BUTTON_HEIGHT)[0]
    return Drawing(lambda canvas, box: _paint_address(canvas, box, link.hosting)).at(header.split_right(PLATE_WIDTH)[0])


def _paint_address(canvas: Canvas, box: Box, hosting: Hosting) -> None:
    addresses = [Address(host, hosting.port) for host in hosting.addresses[:MOST_ADDRESSES]]
    if not hosting.port:
        advice = _("Opening to the network...")
    elif all(address.is_loopback for address in addresses):
        advice = _("This computer is on no network")
    elif hosting.announced:
        advice = _("Friends nearby see this game, or can type its address")
    else:
        advice = _("Friends can join by typing this address")
    shown = "   ".join(map(short_address, addresses))
    width = max(canvas.text_width(advice, 18), canvas.text_width(shown, bold=True)) + 100
    plate = box.split_right(min(box.w, width))[0].inset(0, -4)
    mark, words = plate.inset(20, 5).split_left(36, 14)
    above, below = words.rows((4, 5))
    canvas.shape(plate, theme.GLASS)
    canvas.icon("network", mark, theme.GOOD if hosting.announced else theme.TEXT_SOFT)
    canvas.text(advice, above if shown else words, 18, theme.TEXT_SOFT, align="left")
    canvas.text(shown, below, theme.BODY, theme.GOLD, align="left", bold=True)
