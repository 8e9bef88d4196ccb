import pygame
import pytest

from ddz.paths import ASSETS
from ddz.ui import art

NAMES = sorted(path.stem for path in (ASSETS / "art").glob("*.webp"))


@pytest.mark.parametrize("name", NAMES)
def test_a_picture_fills_the_height_asked_for_on_a_clear_ground(name):
    picture = art.picture(name, 90)
    assert picture.height == 90
    assert picture.get_bounding_rect().height > 70
    assert picture.get_at((0, 0)).a == 0


def test_a_picture_keeps_its_proportions():
    assert art.picture("title", 300).size == (500, 300)


def test_every_avatar_is_offered_and_any_number_picks_one():
    drawn = sum(name.startswith("avatar-") for name in NAMES)
    assert len({pygame.image.tobytes(art.avatar(index, 32), "RGBA") for index in range(-20, 20)}) == drawn


def test_scaling_leaves_no_dark_fringe():
    avatar = art.avatar(1, 64)  # Its ground is pale pink.
    rim = [avatar.get_at((x, y)) for x in range(64) for y in range(8)]
    assert min(colour.r for colour in rim if 40 < colour.a < 200) > 230
