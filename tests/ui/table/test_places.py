from itertools import pairwise

import pytest

from ddz.ui import art
from ddz.ui.geometry import Box
from ddz.ui.table.places import around, fan, places_for

AREA = Box(0, 0, 1600, 900)


@pytest.mark.parametrize(("seats", "most_cards"), [(2, 27), (3, 20), (4, 19)])
def test_every_index_shows_in_the_longest_hand_and_play(seats, most_cards):
    places = places_for(AREA, seats)
    assert len({card.y for card in fan(places.seats[0].hand, most_cards)}) == 1
    for seat in places.seats:
        for box, count in ((seat.hand, most_cards), (seat.spot, 5 if seats == 4 else most_cards)):
            cards = fan(box, count)
            assert around(cards).w <= box.w + 0.01
            steps = [right.x - left.x for left, right in pairwise(cards) if left.y == right.y]
            assert min(steps) >= cards[0].w * art.INDEX_SHARE - 0.01
