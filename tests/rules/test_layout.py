from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ddz.games.anpu.plays import LAYOUT as SUITED
from ddz.rules.cards import FULL_DECK
from ddz.rules.layout import BY_RANK

piles = st.sets(st.sampled_from(FULL_DECK[:52]), max_size=30)


@pytest.mark.parametrize("layout", [BY_RANK, SUITED])
@given(hand=piles, extra=st.sets(st.sampled_from(FULL_DECK[:52]), max_size=2))
def test_a_play_fits_a_hand_that_holds_its_cards(layout, hand, extra):
    play = set(sorted(hand)[::2]) | extra
    held = Counter(map(layout.field_of, play)) <= Counter(map(layout.field_of, hand))
    assert layout.fits(layout.pack(play), layout.pack(hand)) == held
    assert (layout.mask(layout.pack(play)) & ~layout.mask(layout.pack(hand)) == 0) == held
    assert set(layout.find(layout.write(layout.pack(hand)), hand)) == hand


@pytest.mark.parametrize(
    ("layout", "typed", "clean"),
    [
        (BY_RANK, "r, j 10 b,3", "3TJBR"),
        (BY_RANK, "\ufeffＪ，１０\u3000９、q", "9TJQ"),
        (SUITED, "3S,10d 4D", "4d Td 3s"),
        (SUITED, "A♠️4♦", "4d As"),
    ],
)
def test_cards_are_read_as_people_type_them(layout, typed, clean):
    assert layout.write(layout.pack(layout.find(typed, FULL_DECK[: 52 if layout.suits_rank else 54]))) == clean


@pytest.mark.parametrize(
    ("layout", "text"), [(BY_RANK, "33333"), (BY_RANK, "3" * 16), (BY_RANK, "B"), (SUITED, "4d 4d"), (SUITED, "R")]
)
def test_cards_beyond_the_pile_are_not_found(layout, text):
    assert layout.find(text, FULL_DECK[:52]) is None


@pytest.mark.parametrize(("layout", "text"), [(BY_RANK, "3x"), (BY_RANK, "1"), (SUITED, "4"), (SUITED, "Bs")])
def test_what_is_no_card_is_an_error(layout, text):
    with pytest.raises(ValueError, match="is not a card of this game"):
        layout.find(text, FULL_DECK[:52])
