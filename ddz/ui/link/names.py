"""What the players in a room are called."""

from collections.abc import Sequence

from ddz.net.messages import Seat
from ddz.referee.finished import Player
from ddz.ui.i18n import _
from ddz.words import N_

# One for each avatar.
_COMPUTER_NAMES = (
    N_("Xiao Lin"), N_("Mei Mei"), N_("Pan Pan"), N_("Old Chen"), N_("Tiger"), N_("Auntie Wang"),
    N_("Lucky"), N_("Ah Jie"), N_("Foxy"), N_("Ah Lan"), N_("Snowy"), N_("Wukong"),
)  # fmt: skip


def computer_name(avatar: int) -> str:
    return _(_COMPUTER_NAMES[avatar % len(_COMPUTER_NAMES)])


def seat_name(seats: Sequence[Seat | Player], index: int) -> str:
    seat = seats[index]
    return computer_name(seat.avatar) if seat.level else seat.name
