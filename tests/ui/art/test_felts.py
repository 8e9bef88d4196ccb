import pygame
import pytest

from ddz.ui import art


@pytest.mark.parametrize("style", art.FELTS)
def test_a_felt_is_opaque_and_darkens_towards_its_corners(style):
    felt = art.felt(style, (961, 541))
    assert felt.size == (961, 541)
    assert not felt.get_flags() & pygame.SRCALPHA
    assert sum(felt.get_at((480, 240))[:3]) > 2 * sum(felt.get_at((960, 540))[:3])


def test_the_grain_leaves_no_flat_band():
    felt = art.felt("jade", (960, 540))
    for x in range(0, 960, 16):
        assert len({tuple(felt.get_at((x + step, 240))) for step in range(16)}) > 3


def test_the_oval_is_a_closed_line_on_the_plain_felt():
    plain = art.felt("jade", (960, 540))
    lined = plain.copy()
    art.draw_table(lined, "jade")
    unchanged = pygame.mask.from_threshold(lined, "black", (2, 2, 2, 255), plain)
    assert unchanged.get_at((0, 0))
    unchanged.invert()
    outer = max(unchanged.get_bounding_rects(), key=lambda line: line.width)
    assert outer.centerx == 480
    assert outer.width > 800
    assert outer.height > 380
