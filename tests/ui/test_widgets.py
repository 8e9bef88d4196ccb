import math

import pygame
import pytest

from ddz.ui.geometry import Box
from ddz.ui.scene import Scene
from ddz.ui.widgets import Button, ListView, ScrollArea, Segmented, Slider, Stepper, TextField, Toggle, form, row

OPTIONS = {1: "One", 2: "Two", 3: "Three"}


class Gallery(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.values = {"toggle": False, "segmented": 1, "stepper": 1, "slider": 0.5}
        self.log = []
        self.name = TextField(limit=8)
        self.secret = TextField(password=True)
        self.rows = ListView(lambda canvas, box, index: canvas.text(f"Row {index}", box), self.log.append, 50)

    def build(self, area):
        def bound(key):
            return self.values[key], lambda value: self.values.update({key: value})

        fields = [
            ("Name", self.name),
            ("Secret", self.secret),
            ("Toggle", Toggle(*bound("toggle"))),
            ("Segmented", Segmented(OPTIONS, *bound("segmented"))),
            ("Stepper", Stepper(OPTIONS, *bound("stepper"))),
            ("Slider", Slider(*bound("slider"))),
        ]
        yield from form(Box(20, 20, 700, 600), fields)
        buttons = [
            Button(label, lambda label=label: self.log.append(label), enabled=label != "Off", default=label == "Yes")
            for label in ("No", "Off", "Yes")
        ]
        yield from row(Box(20, 700, 700, 60), buttons)
        yield self.rows.showing(100_000).at(Box(800, 20, 700, 500))


@pytest.fixture
def gallery(driver):
    return driver.open(Gallery)


def test_everything_works_by_keyboard(driver, gallery):
    driver.press("tab", "tab", "tab", "space", "down", "right", "down", "left", "down", "right", "right")
    assert gallery.values == {"toggle": True, "segmented": 2, "stepper": 3, "slider": 0.6}
    driver.press("return", "tab", "space", "right", "space", "shift+tab", "return")
    assert gallery.log == ["Yes", "No", "Yes", "No"]


def test_everything_works_by_mouse(driver, gallery):
    driver.click("Toggle")
    driver.click("Three", within="Segmented")
    driver.click("Stepper")
    driver.drag(driver.widget("Slider").box.centre, (1500, 800))
    driver.click("Off")
    driver.drag(driver.widget("No").box.centre, driver.widget("Yes").box.centre)
    assert gallery.values == {"toggle": True, "segmented": 3, "stepper": 2, "slider": 1}
    assert gallery.log == []


def test_a_field_edits_a_selection_with_the_clipboard_up_to_its_limit(driver, gallery):
    driver.click("Name")
    driver.type("老陈abc")
    driver.press("shift+left", "shift+left", "ctrl+x", "home", "ctrl+v", "delete")
    assert gallery.name.text == "bc陈a"
    pygame.scrap.put_text("x\ty\x07\u202ez0123456789\n")
    driver.press("ctrl+a", "ctrl+v")
    assert gallery.name.text == "x yz0123"


def test_a_field_is_selected_by_dragging(driver, gallery):
    driver.click("Name")
    driver.type("abcdef")
    box = gallery.name.box
    driver.drag(box.centre, (box.x, box.y))
    driver.press("backspace")
    assert gallery.name.text == ""


def test_an_input_method_owns_the_keys_while_it_composes(driver, gallery):
    driver.click("Name")
    driver.type("老")
    driver.send(pygame.TEXTEDITING, text="chen", start=4, length=0)
    driver.press("backspace", "return")
    assert "老chen" in driver.texts
    driver.type("陈")
    assert (gallery.name.text, gallery.log) == ("老陈", [])


def test_text_input_is_on_only_in_a_field(driver, gallery, monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append("off"))
    driver.click("Name")
    assert states[-1] == "on"
    driver.click_at((1500, 850))
    assert states[-1] == "off"


def test_a_password_is_neither_shown_nor_copied(driver, gallery):
    pygame.scrap.put_text("before")
    driver.click("Secret")
    driver.type("hunter2")
    driver.press("ctrl+a", "ctrl+c")
    assert gallery.secret.text == "hunter2"
    assert "hunter2" not in driver.texts
    assert pygame.scrap.get_text() == "before"


def test_a_list_draws_only_the_rows_in_view(driver, gallery):
    driver.scroll((900, 100), -10)
    driver.click("Row 15")
    driver.press("down", "return", "end", "space")
    assert gallery.log == [15, 16, 99_999]
    assert sum(text.startswith("Row") for text in driver.texts) == 10
    driver.drag((1492, 510), (1492, 0))
    assert "Row 0" in driver.texts
    assert len(gallery.log) == 3


def test_a_scroll_area_can_follow_its_end(driver):
    class Log(Scene):
        lines = 30

        def paint(self, canvas, box):
            for line in range(self.lines):
                canvas.text(f"Line {line}", Box(box.x, box.y + 40 * line, box.w, 40))
            return 40 * self.lines

        def build(self, area):
            yield scroller.at(Box(0, 0, 400, 200))

    scene = Log(driver.app)
    scroller = ScrollArea(scene.paint)
    scroller.scroll_to(math.inf)
    driver.open(lambda app: scene)
    driver.step()
    assert driver.texts[-1] == "Line 29"
    driver.press("tab", "home")
    assert driver.texts == [f"Line {line}" for line in range(5)]
