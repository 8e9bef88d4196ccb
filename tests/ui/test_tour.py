"""Every screen, in both languages, with the most awkward names that players can have."""

import re
from importlib import import_module
from pkgutil import walk_packages

import pytest

import ddz.ui
from ddz.ui import theme
from ddz.ui.autoplay import Autoplay
from ddz.ui.scene import Scene
from tests.ui.tour import HOSTILE, tour

#: What stays in Latin letters on a Chinese screen: a language's own name, a key, and files.
NOT_TRANSLATED = re.compile(r"English|Esc|.*(json|/).*")


def kinds_of_scene(base=Scene):
    """Those that nothing is derived from."""
    for kind in base.__subclasses__():
        if kind.__module__.startswith("ddz."):
            yield from set(kinds_of_scene(kind)) or {kind}


def untranslated(box):
    english = (text for text in box.texts if re.search("[a-z]{2}", text) and not NOT_TRANSLATED.fullmatch(text))
    return [f"not translated: {text}" for text in english]


def keyboard_faults(box):
    """Tab must reach every control, inside the window, and the last one reached must show the ring."""
    controls, area = box.app.scene.built(), box.app.canvas.area
    before, stops = controls.focus, [widget.box for widget in controls.widgets if widget.active]
    reached = []
    for _stop in stops:
        box.press("tab")
        reached.append(controls.focus.box)
    faults = [f"Tab misses {stop}" for stop in stops if stop not in reached]
    faults += [f"outside the window: {stop}" for stop in stops if not area.holds(stop.centre)]
    box.draw()
    canvas = box.app.canvas
    ring = canvas.rect(controls.focus.outline.inset(-6))
    if not any(min(canvas.surface.get_at((ring.centerx, ring.y + y))) > min(theme.FOCUS) * 0.8 for y in range(3)):
        faults.append(f"no ring around {controls.focus.label}")
    controls.focus = before
    return faults


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_is_legible_translated_and_open_to_the_keyboard(language):
    faults, seen, layouts = [], set(), set()
    for name, box in tour(language, HOSTILE):
        box.draw()
        found = box.text_faults()
        if language == "zh":
            found += untranslated(box)
        elif (layout := (type(box.app.scene), *box.labels)) not in layouts:
            layouts.add(layout)
            found += keyboard_faults(box)
        box.app.change_settings(large_text=True)
        box.draw()
        found += [f"in large text, {fault}" for fault in box.text_faults()]
        box.app.change_settings(large_text=False)
        faults += [f"{name}: {fault}" for fault in found]
        seen.add(type(box.app.scene))
    assert not faults, "\n".join(faults)

    for module in walk_packages(ddz.ui.__path__, "ddz.ui."):
        import_module(module.name)
    assert set(kinds_of_scene()) - seen == {Autoplay}, "the tour must visit every scene that a player can see"
