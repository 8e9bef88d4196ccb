import pygame

from ddz.ui.surface_cache import surface_cache


def cached_drawing():
    @surface_cache(megabytes=2)
    def draw(name, megabytes=1):
        return pygame.Surface((500, 500 * megabytes), depth=32)

    return draw


def test_the_least_recently_used_surface_goes_first():
    draw = cached_drawing()
    kept, dropped = draw("kept"), draw("dropped")
    draw("kept")
    draw("new")
    assert draw("kept") is kept
    assert draw("dropped") is not dropped


def test_a_surface_larger_than_the_cache_is_still_drawn_only_once():
    draw = cached_drawing()
    assert draw("huge", 3) is draw("huge", 3)
