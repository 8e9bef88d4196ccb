import pygame
import pytest

from ddz.rules.cards import BLACK_JOKER, RED_JOKER
from ddz.ui import art
from tests.ui.colours import luminance

DECK = range(RED_JOKER + 1)
TWOS = range(48, 52)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def card_area(surface, height):
    area = pygame.Rect((0, 0), art.card_size(height))
    area.center = surface.get_rect().center
    return area


def ink_of(card, look=art.Look.NORMAL, four_colour=False):
    """The colour at the middle of the suit in the corner."""
    face = art.face(card, 250, look, four_colour)
    area = card_area(face, 250)
    return face.get_at((area.left + 28, area.top + 82))


@pytest.mark.parametrize("height", [40, 107, 480])
def test_the_card_lies_in_the_middle_of_its_surface(height):
    surfaces = [art.face(RED_JOKER, height, look) for look in art.Look]
    surfaces += [art.mini_face(0, height), *(art.back(style, height) for style in art.BACKS)]
    for surface in surfaces:
        assert surface.get_bounding_rect(min_alpha=200) == card_area(surface, height)


def test_the_corner_strip_alone_tells_every_card():
    def strip(card):
        face = art.face(card, 108)
        area = card_area(face, 108)
        area.width = int(area.width * art.INDEX_SHARE)
        return pixels(face.subsurface(area))

    assert len({strip(card) for card in DECK}) == len(DECK)


def test_no_index_is_wider_than_the_strip():
    for card in range(3, 32, 4):  # The spades from 3 to 10, which have nothing else in their upper half.
        face = art.face(card, 250)
        area = card_area(face, 250)
        inked = pygame.mask.from_threshold(face, ink_of(card), (12, 12, 12, 255))
        marks = [mark for mark in inked.get_bounding_rects() if area.contains(mark) and mark.bottom < area.centery]
        assert max(mark.right for mark in marks) - area.left <= area.width * art.INDEX_SHARE


def test_mini_faces_and_backs_all_differ():
    assert len({pixels(art.mini_face(card, 40)) for card in DECK}) == len(DECK)
    assert len({pixels(art.back(style, 40)) for style in art.BACKS}) == len(art.BACKS)


@pytest.mark.parametrize("card", [0, 40, BLACK_JOKER])
def test_each_look_differs(card):
    assert len({pixels(art.face(card, 80, look)) for look in art.Look}) == len(art.Look)


@pytest.mark.parametrize(("four_colour", "inks"), [(False, 2), (True, 4)])
def test_the_number_of_inks(four_colour, inks):
    assert len({tuple(channel // 32 for channel in ink_of(card, four_colour=four_colour)) for card in TWOS}) == inks


@pytest.mark.parametrize("look", art.Look)
@pytest.mark.parametrize("card", TWOS)
def test_every_ink_is_readable_on_every_paper(card, look):
    face = art.face(card, 250, look, four_colour=True)
    area = card_area(face, 250)
    paper = face.get_at((area.left + 28, area.top + 110))
    assert (luminance(paper) + 0.05) / (luminance(ink_of(card, look, four_colour=True)) + 0.05) >= 4.5


def test_a_face_is_drawn_once_and_old_sizes_are_let_go():
    first = art.face(0, 60)
    assert art.face(0, 60, art.Look.NORMAL, four_colour=False) is first
    for height in range(61, 67):
        for card in range(32):
            art.face(card, height)
    assert art.face(0, 60) is not first
