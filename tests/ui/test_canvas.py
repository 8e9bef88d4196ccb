import weakref

import pygame
import pytest

from ddz.ui import art, icons, shapes, theme, typeset
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box
from ddz.ui.scene import Scene
from ddz.ui.widgets import Label
from ddz.ui.widgets.buttons import KINDS
from tests.ui.colours import luminance


@pytest.fixture
def canvas(driver):
    canvas = Canvas(pygame.Surface((1600, 900)))
    canvas.record = []
    return canvas


def test_a_tiled_shape_equals_one_drawn_whole(canvas):
    canvas.surface.fill("grey")
    expected = canvas.surface.copy()
    whole = shapes.rounded(700, 300, 26, theme.PANEL, 1)
    expected.blit(whole, whole.get_rect(center=(450, 250)))
    canvas.shape(Box(100, 100, 700, 300), theme.PANEL, 26)
    assert pygame.image.tobytes(canvas.surface, "RGB") == pygame.image.tobytes(expected, "RGB")


def test_a_still_looks_like_the_drawing_and_is_laid_out_once(canvas):
    painted = []

    def paint(canvas, text):
        painted.append(text)
        canvas.shape(Box(100, 100, 700, 80), theme.PANEL)
        canvas.text(text, Box(100, 100, 700, 80))

    def frame(draw, *arguments):
        canvas.surface.fill("grey")
        canvas.record.clear()
        draw(*arguments)
        return pygame.image.tobytes(canvas.surface, "RGB"), canvas.record.copy()

    stills = [frame(canvas.still, paint, text) for text in ("one", "two", "one")]
    assert painted == ["one", "two"]
    assert stills == [frame(paint, canvas, text) for text in ("one", "two", "one")]


def test_a_canvas_that_a_resize_replaces_is_freed_at_once(driver):
    canvas = Canvas(pygame.Surface((160, 90)))
    canvas.still(Canvas.shape, Box(0, 0, 700, 80), theme.PANEL)
    cache = weakref.ref(canvas.cache)
    del canvas
    assert cache() is None


def test_the_cache_keeps_to_its_budget(canvas):
    canvas.cache.budget = 200_000
    for number in range(200):
        canvas.text(f"Score {number}", canvas.area)
    assert 100_000 < canvas.cache.used <= 200_000


def test_every_icon_draws_something(canvas):
    assert [name for name in icons.PATHS if not icons.render(name, 24, theme.TEXT).get_bounding_rect()] == []


@pytest.mark.parametrize(
    "text", ["老陈 喆堃 Zoë", "👨‍👩‍👧❤️😀", "a\0b\n\t\u202ec\ud800", "\u200d", "e\u0301", "长" * 500]
)
@pytest.mark.parametrize("bold", [False, True])
def test_players_text_stays_in_its_box(canvas, text, bold):
    box = Box(100, 100, 120, 40)
    canvas.text(text, box, bold=bold, ellipsis=True)
    canvas.surface.set_colorkey("black")
    ink = canvas.surface.get_bounding_rect()
    assert not ink or canvas.rect(box).contains(ink)
    assert not any(line.clipped or line.missing_glyphs for line in canvas.record)


def test_text_shrinks_before_it_is_cut(canvas):
    canvas.text("Play again", Box(0, 0, canvas.text_width("Play again") * 0.8, 40))
    assert [(line.text, line.clipped) for line in canvas.record] == [("Play again", False)]


def test_the_driver_finds_faulty_text(driver):
    class Faulty(Scene):
        def build(self, area):
            yield Label("Far too long for it").at(Box(0, 0, 60, 40))
            yield Label("ก").at(Box(0, 100, 200, 40))
            yield Label("Over").at(Box(0, 200, 200, 40))
            yield Label("Under").at(Box(10, 210, 200, 40))

    driver.open(Faulty)
    assert [fault.split()[0] for fault in driver.text_faults()] == ["clipped:", "no", "overlap:"]


def test_wrapping_keeps_words_whole_and_punctuation_off_the_start_of_a_line(canvas):
    assert typeset.wrap("one two three\n\nfour", 20, False, 85) == ("one two", "three", "", "four")
    assert typeset.wrap("一二三四，五六", 20, False, 80) == ("一二三", "四，五六")
    assert "".join(lines := typeset.wrap("x" * 40, 20, False, 80)) == "x" * 40
    assert max(typeset.width(line, 20) for line in lines) <= 80


def contrast(ink, ground):
    dark, light = sorted([luminance(ink), luminance(ground)])
    return (light + 0.05) / (dark + 0.05)


def over(ground, style):
    fills = [pygame.Color(fill) for fill in (style.fill, style.fade or style.fill)]
    return [ground.lerp(fill, fill.a / 255) for fill in fills]


@pytest.mark.parametrize("felt", art.FELTS)
def test_text_has_a_contrast_of_at_least_4_5(felt):
    brightest = pygame.Color(pygame.transform.average_color(art.felt(felt, (200, 200)), (95, 83, 10, 10)))
    inks = theme.TEXT, theme.TEXT_SOFT, theme.GOLD, theme.GOOD, theme.BAD
    plates = theme.GLASS, theme.PANEL, theme.WELL, theme.CHOSEN_ROW, theme.TOAST
    painted = [*KINDS.values(), *((plate, ink) for plate in plates for ink in inks)]
    painted += [(plate, theme.TEXT_FAINT) for plate in (theme.DISABLED, theme.WELL, theme.PANEL)]
    pairs = [(ink, ground) for style, ink in painted for ground in over(brightest, style)]
    page = [channel * shade / 255 for channel, shade in zip(brightest, theme.SHADE, strict=False)]
    pairs += [(theme.TEXT, brightest), *((ink, page) for ink in inks)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_a_chinese_paragraph_never_ends_on_one_character():
    text = "最后叫或抢的人当地主。"
    assert typeset.wrap(text, 20, False, typeset.width(text, 20) - 1) == ("最后叫或抢的人当", "地主。")
