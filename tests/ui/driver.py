"""Plays the user's part: drives the real app with posted events, on a fake clock.

def test_it(driver):
    driver.open(SettingsScene)
    driver.click("Male")                      # a widget's label, or any text on the top scene
    driver.click("Normal", within="Pace")     # text inside the widget with that label
    driver.press("tab", "shift+tab", "return"); driver.type("老陈"); driver.wait(2)
    assert "Settings" in driver.texts
    assert driver.text_faults() == []
"""

import time
from itertools import combinations

import pygame

from ddz.ui.app import App

MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL}


class Driver:
    def __init__(self, size=(960, 540), language="en"):
        self.now = 0.0
        self.before_step = lambda: None
        self.app = App(clock=lambda: self.now, size=size)
        self.app.drawn_texts = []
        self.app.change_settings(language=language, effects_volume=0, voice_volume=0, music_volume=0)
        pygame.event.clear()

    def open(self, make_scene, *arguments):
        """Push `make_scene(app, *arguments)` and return it."""
        scene = make_scene(self.app, *arguments)
        self.app.push(scene)
        self.step()
        return scene

    def step(self, seconds=0.0):
        self.now += seconds
        self.before_step()
        self.app.step()

    def wait(self, seconds, frame=0.1):
        for _ in range(round(seconds / frame)):
            self.step(frame)

    def until(self, condition, frame=0.1, patience=20):
        """Run frames until `condition()` holds, giving other threads and processes `patience` real seconds."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, with this on screen: {self.texts}"
            time.sleep(0.002)
            self.step(frame)

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.step()

    def resize(self, size):
        self.app.window.size = size
        self.app.refresh()
        self.step()

    def press(self, *chords):
        """Press keys by pygame's names for them: "h", "space", "left", "shift+tab", "ctrl+a"."""
        for chord in chords:
            *held, name = chord.split("+")
            code = pygame.key.key_code(name)
            character = chr(code) if 32 <= code < 127 else ""
            self.send(pygame.KEYDOWN, key=code, mod=sum(MODIFIERS[key] for key in held), unicode=character)
            self.send(pygame.KEYUP, key=code, mod=0)

    def tab_to(self, label):
        """Press Tab until the widget with that label has the focus."""
        for _ in self.app.scene.built().widgets:
            self.press("tab")
            if self.app.scene.controls.focus.label == label:
                return
        raise AssertionError(f"Tab does not reach {label!r} among {self.labels}")

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def move_to(self, point, held=False):
        self.send(pygame.MOUSEMOTION, pos=self._pixel(point), rel=(0, 0), buttons=(held, False, False))

    def drag(self, *points, button=pygame.BUTTON_LEFT):
        """Press at the first point, pass through the others and let go. Points are in design units."""
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._pixel(points[0]), button=button)
        for point in points[1:]:
            self.move_to(point, held=True)
        self.send(pygame.MOUSEBUTTONUP, pos=self._pixel(points[-1]), button=button)

    def click_at(self, point, button=pygame.BUTTON_LEFT):
        self.drag(point, button=button)

    def scroll(self, point, notches):
        self.move_to(point)
        self.send(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0, precise_y=notches)

    def click(self, label, within=None):
        if within is None and label in self.labels:
            self.click_at(self.widget(label).box.centre)
            return
        area = self.widget(within).box if within else self.app.canvas.area
        places = [text.box for text in self.app.drawn_texts if text.text == label and area.holds(text.box.centre)]
        assert places, f"{label!r} is not among {self.texts}"
        self.click_at(places[-1].centre)

    def widget(self, label):
        assert label in self.labels, f"{label!r} is not among {self.labels}"
        return next(widget for widget in self.app.scene.built().widgets if widget.label == label)

    @property
    def labels(self):
        """Of the top scene's widgets."""
        return [widget.label for widget in self.app.scene.built().widgets if widget.label]

    @property
    def texts(self):
        """Every line of the last frame, those under an overlay included."""
        return [drawn.text for drawn in self.app.drawn_texts]

    def text_faults(self):
        """Text in the last frame that is clipped, lacks a glyph or overlaps other text."""
        drawn = self.app.drawn_texts
        placed = [(line, pygame.FRect(line.box.inset(1))) for line in drawn]
        return [
            *(f"clipped: {line.text}" for line in drawn if line.clipped),
            *(f"no glyph for {line.missing_glyphs!r}: {line.text}" for line in drawn if line.missing_glyphs),
            *(
                f"overlap: {one.text} / {other.text}"
                for (one, here), (other, there) in combinations(placed, 2)
                if one.layer == other.layer and here.colliderect(there)
            ),
        ]

    def screenshot(self, path):
        pygame.image.save(self.app.canvas.surface, path)

    def _pixel(self, point):
        return self.app.canvas.px(point[0]), self.app.canvas.px(point[1])
