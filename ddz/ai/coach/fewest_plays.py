"""Exactly how few plays empty a hand. The players' own count is quicker, but the coach must not be out by one."""

import numpy as np

from ddz.referee.game import Game
from ddz.referee.tricks import Turns
from ddz.referee.turn import SEVERAL
from ddz.rules.catalogue import LEAD

#: The most pairs of a remainder and a play to try in one step. Only a long hand full of planes has more.
_MOST_PAIRS = 300_000


def fewest_plays(game: Game, hand: int) -> int | None:
    """For a packed hand that keeps the lead, or None if that takes too much work to prove."""
    if not hand:
        return 0
    layout, cards = game.layout, game.catalogue.cards
    narrowing = [moves.rows for _, moves in game.narrowing(Turns(*np.array([[hand], [LEAD], [SEVERAL]])))]
    leads = cards[narrowing[-1]]
    masks = layout.mask(leads)
    # Order does not matter to the count, so a play that is allowed only as the last one is taken out first.
    only_last = hand - cards[np.setdiff1d(narrowing[0], narrowing[-1])]
    remainders, count = np.array([hand]), 0
    while remainders.all():
        held = layout.mask(remainders)
        lowest, following = held & -held, [only_last[:0] if count else only_last]
        # Some play must take a remainder's lowest card, so only those are tried.
        for card in np.unique(lowest):
            hands, plays = remainders[lowest == card, None], leads[masks & -masks == card]
            if len(hands) * len(plays) > _MOST_PAIRS:
                return None
            following.append((hands - plays)[layout.fits(plays, hands) == 1])
        remainders, count = np.unique(np.concatenate(following)), count + 1
    return count
