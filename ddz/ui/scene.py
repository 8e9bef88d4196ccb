"""A screen, or an overlay above one.

    class Counter(Scene):
        count = 0

        def build(self, area: Box) -> Iterator[Widget]:
            top, bottom = area.centred(300, 160).rows(2, gap=theme.GAP)
            yield Label(str(self.count)).at(top)
            yield Button(_("Add one"), self.add, "primary", default=True).at(bottom)

        def add(self) -> None:
            self.count += 1

A scene keeps the state, and `build` describes the widgets for it. It runs again after every key, click, timer,
posted call, resize and change of settings, so nothing needs updating by hand; keep it cheap and free of side effects.
Widgets with state of their own (`TextField`, `ListView`, `ScrollArea`) are made once, in `__init__`.

A key goes to the focused widget, then to `on_key`, and then moves the focus (Tab, arrows), presses the default
button (Enter) or calls `back` (Esc). The mouse goes to the widget under it, and otherwise to the `on_` methods.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from ddz.ui import art
from ddz.ui.canvas import Canvas
from ddz.ui.controls import OFF_SCREEN, Controls
from ddz.ui.geometry import Box, Point
from ddz.ui.keys import REPEATING, Key
from ddz.ui.motion import Timer
from ddz.ui.widgets.base import Widget

if TYPE_CHECKING:
    from ddz.ui.app import App


class Scene:
    overlay = False  # an overlay leaves the scenes under it in view, dimmed

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls(lambda: app.sound.effect("click"))
        self.stale = True
        self._timers: list[Timer] = []
        self._dragging = False

    def build(self, area: Box) -> Iterable[Widget]:
        """The widgets, from back to front, which is also the order of Tab."""
        return ()

    def draw(self, canvas: Canvas) -> None:
        """Paint what lies under the widgets: by default the felt, or for an overlay the dimming."""
        if self.overlay:
            canvas.dim()
        else:
            canvas.surface.blit(art.felt(self.app.settings.felt, canvas.surface.size))

    def draw_above(self, canvas: Canvas) -> None:
        """Paint what lies over the widgets."""

    def on_enter(self) -> None:
        """The scene was put on the stack."""

    def on_resume(self) -> None:
        """The scene is on top again."""

    def on_leave(self) -> None:
        """The scene was taken off the stack, or the app is closing."""

    def on_key(self, key: Key) -> bool:
        """Tell whether the key was used."""
        return False

    def on_press(self, point: Point) -> None:
        """The left button went down beside the widgets."""

    def on_drag(self, point: Point) -> None:
        """The mouse moved after `on_press`."""

    def on_release(self, point: Point) -> None:
        """The button came up after `on_press`."""

    def on_right_click(self, point: Point) -> None:
        """The right button went down, anywhere."""

    def on_drop(self, path: Path) -> None:
        """A file was dropped on the window. By default the first scene deals with it."""
        if self is not self.app.scenes[0]:
            self.app.scenes[0].on_drop(path)

    def back(self) -> None:
        """Esc: close, unless this is the first scene."""
        if self is not self.app.scenes[0]:
            self.close()

    def may_quit(self) -> bool:
        """The window is asked to close. To ask first, open a dialog that calls `app.quit`, and return False."""
        return True

    def close(self) -> None:
        self.app.remove(self)

    def after(self, delay: float, callback: Callable[[], object], repeat: bool = False) -> Timer:
        """Set a timer that ends with the scene."""
        timer = self.app.timeline.after(delay, callback, repeat)
        self._timers = [*(earlier for earlier in self._timers if earlier.pending), timer]
        return timer

    def cancel_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()

    # The app calls the rest.

    def built(self) -> Controls:
        if self.stale:
            self.stale = False
            self.controls.replace(self.build(self.app.canvas.area))
        return self.controls

    def render(self, canvas: Canvas) -> None:
        controls = self.built()
        self.draw(canvas)
        controls.draw(canvas)
        self.draw_above(canvas)

    def handle_key(self, event: pygame.Event, repeated: bool) -> None:
        controls, key = self.built(), Key.of(event)
        if (repeated and key.code not in REPEATING) or controls.offer_key(key) or self.on_key(key):
            return
        if key.code == pygame.K_ESCAPE:
            self.back()
        else:
            controls.navigate(key)

    def handle_mouse(self, event: pygame.Event, point: Point) -> None:
        controls = self.built()
        controls.pointer = point
        if event.type == pygame.MOUSEMOTION:
            self._dragging &= bool(event.buttons[0])
            if controls.pressed:
                controls.pressed.on_drag(point)
            elif self._dragging:
                self.on_drag(point)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                controls.release()
                if self._dragging:
                    self._dragging = False
                    self.on_release(point)
        elif event.button == pygame.BUTTON_RIGHT:
            self.on_right_click(point)
        elif event.button == pygame.BUTTON_LEFT:
            self._dragging = not controls.press()
            if self._dragging:
                self.on_press(point)

    def handle_other(self, event: pygame.Event) -> None:
        controls = self.built()
        if event.type == pygame.MOUSEWHEEL and (widget := controls.under_pointer()):
            widget.on_wheel(event.precise_y)
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and controls.focus:
            controls.focus.on_text(event.text, final=event.type == pygame.TEXTINPUT)
        elif event.type == pygame.WINDOWLEAVE:
            controls.pointer = OFF_SCREEN
        elif event.type == pygame.DROPFILE:
            self.on_drop(Path(event.file))
