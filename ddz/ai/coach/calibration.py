"""Corrects the winning chances that imagined worlds give.

Imagined hands differ a little from real ones, and not alike for a landlord and for a peasant.
Where the hands are known, the trials' own randomness draws the chances towards a half.
"""

from math import exp
from typing import NamedTuple

from ddz.referee.view import View


class Correction(NamedTuple):
    """A line in log odds."""

    slope: float
    shift: float
    crowned_shift: float = 0.0


#: `python -m tools.train.calibrate GAME` fits a line, as new weights need.
CORRECTIONS = {
    "doudizhu": Correction(1.02, -0.6, crowned_shift=-0.1),
    "paodekuai": Correction(1.08, -0.09),
    "anpu": Correction(1.07, -0.07, crowned_shift=-0.19),
    "duel": Correction(1.19, -0.04),
}


def corrected(view: View, chance: float) -> float:
    assert view.seat is not None
    correction, role = CORRECTIONS.get(view.game, Correction(1.0, 0.0)), view.seats[view.seat].role
    shift = correction.crowned_shift if role and role.crowned else correction.shift
    for_it: float = chance**correction.slope * exp(shift)
    against: float = max(0.0, 1 - chance) ** correction.slope
    return for_it / (for_it + against)
