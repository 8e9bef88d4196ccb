"""The window and its loop.

    App().run(TitleScene)

The app holds a stack of scenes, of which the top one gets the input. It draws only after something has happened
or while a tween runs. Other threads reach it through `post` alone.
"""

import gc
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from queue import SimpleQueue

import msgspec
import pygame

from ddz.paths import data_dir
from ddz.ui import art, i18n, settings, theme
from ddz.ui.canvas import Canvas, DrawnText
from ddz.ui.geometry import DESIGN_HEIGHT, DESIGN_WIDTH, Point
from ddz.ui.i18n import _
from ddz.ui.link import Session
from ddz.ui.motion import Timeline
from ddz.ui.scene import Scene
from ddz.ui.sound import Sound
from ddz.ui.toasts import Toasts

GLANCE = 0.016  # at rest, how often the window looks for input
SHARE_OF_SCREEN = 0.8


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() == "x11":
        # SDL would show each frame through OpenGL. Without a graphics card that is slow and takes over 100 MB.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if size is None:
        screen_width, screen_height = pygame.display.get_desktop_sizes()[0]
        scale = SHARE_OF_SCREEN * min(screen_width / DESIGN_WIDTH, screen_height / DESIGN_HEIGHT)
        size = round(DESIGN_WIDTH * scale), round(DESIGN_HEIGHT * scale)
    least_width, least_height = settings.SMALLEST_WINDOW
    size = max(size[0], least_width), max(size[1], least_height)
    window = pygame.Window("ddz", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = settings.SMALLEST_WINDOW
    window.set_icon(art.picture("icon", 64))
    pygame.key.set_repeat(400, 40)
    pygame.key.stop_text_input()
    return window


class App:
    def __init__(self, clock: Callable[[], float] = time.monotonic, size: tuple[int, int] | None = None) -> None:
        self._settings_path = data_dir() / settings.FILE_NAME
        self.settings, damaged = settings.load(self._settings_path)
        self.window = _open_window(size or self.settings.window_size)
        self.canvas = Canvas(self.window.get_surface())
        self.timeline = Timeline(clock)
        self.sound = Sound()
        self.scenes: list[Scene] = []
        self.running = True
        self.banner = ""  # a warning, marked with N_, that stays above every scene
        self.settings_listeners: list[Callable[[], object]] = []
        self.drawn_texts: list[DrawnText] | None = None  # set a list, and it holds the texts of the last frame
        self._toasts = Toasts(self.timeline)
        self._posted: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._woken = threading.Event()
        self._exit = ExitStack()
        self._needs_frame = True
        self._full_screen = False
        self._text_input: pygame.Rect | None = None
        self._question: Scene | None = None  # the dialog that asks whether to quit
        self._held_keys: set[int] = set()
        self._apply_settings()
        if damaged:
            self.toast(_("The settings file was damaged. It is kept as {name}.").format(name=damaged.name), 8)

    @property
    def lacks_display(self) -> bool:
        """Whether SDL found no display and chose to draw off the screen, where nobody could close the window."""
        return pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER")

    @cached_property
    def session(self) -> Session:
        return Session(self)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def is_at_rest(self) -> bool:
        """Whether the next frame waits for something to happen."""
        return not (self._needs_frame or self.timeline.moving)

    @property
    def video_driver(self) -> str:
        return pygame.display.get_driver()

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.controls.let_go()
        self.scenes.append(scene)
        self.refresh()
        scene.on_enter()

    def remove(self, scene: Scene) -> None:
        """Take `scene` off the stack, with all that lies above it."""
        if scene in self.scenes:
            self._unwind(self.scenes.index(scene))
            if self.scenes:
                self.scene.on_resume()

    def replace(self, old: Scene, new: Scene) -> None:
        self._unwind(self.scenes.index(old))
        self.push(new)

    def go_home(self) -> None:
        """Return to the first scene."""
        if len(self.scenes) > 1:
            self.remove(self.scenes[1])

    def toast(self, text: str, seconds: float = theme.TOAST_TIME) -> None:
        self._toasts.show(text, seconds)
        self._needs_frame = True

    def refresh(self) -> None:
        """Have the scenes built and drawn again. This follows every key, click, timer and posted call by itself."""
        self._needs_frame = True
        for scene in self.scenes:
            scene.stale = True

    def post(self, callback: Callable[[], object]) -> None:
        """Have the window's thread call `callback`. Safe from any thread."""
        self._posted.put(callback)
        self._woken.set()

    def change_settings(self, **changes: object) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        self._apply_settings()
        self._save_settings()
        for listener in self.settings_listeners:
            listener()

    def at_exit(self, callback: Callable[[], object]) -> None:
        """Call this when the app closes, even by a crash. The last one given runs first."""
        self._exit.callback(callback)

    def request_quit(self) -> None:
        """Quit, unless a scene objects."""
        if self._question in self.scenes:
            return
        top = self.scene
        if all(scene.may_quit() for scene in self.scenes[::-1]):
            self.quit()
        elif self.scenes and self.scene is not top:
            self._question = self.scene

    def quit(self) -> None:
        self.running = False

    def run(self, first_scene: Callable[["App"], Scene]) -> None:
        try:
            self.push(first_scene(self))
            self.step()
            # What has been loaded is never garbage, and looking through it would cost a frame.
            gc.freeze()
            self.sound.music(True)
            pace = pygame.Clock()
            with self.sound.in_background():
                while self.running:
                    pace.tick(1 / theme.FRAME)
                    self._sleep()
                    self.step()
        finally:
            self.close()

    def step(self) -> None:
        """Handle all that has happened, and draw a frame if anything may have changed."""
        self._needs_frame |= self.timeline.moving
        if self.timeline.advance():
            self.refresh()
        for _call in range(self._posted.qsize()):
            self._posted.get()()
            self.refresh()
        for event in pygame.event.get():
            if self.scenes:
                self._handle(event)
        if not self.scenes:
            self.quit()
        elif self._needs_frame:
            self.draw()

    def draw(self) -> None:
        self._needs_frame = False
        self._follow_window()
        canvas = self.canvas
        canvas.layer, canvas.record, canvas.unfinished = 0, self.drawn_texts, False
        if self.drawn_texts:
            self.drawn_texts.clear()
        lowest = max((depth for depth, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[lowest:]:
            scene.render(canvas)
        self._toasts.draw(canvas, _(self.banner))
        self._needs_frame |= canvas.unfinished
        self._follow_text_input()
        self.window.flip()

    def close(self) -> None:
        self.quit()
        with self._exit:
            self._unwind(0)
            if not self._full_screen:
                self.settings = msgspec.structs.replace(self.settings, window_size=self.window.size)
            self._save_settings()
        self.window.destroy()

    def _unwind(self, depth: int) -> None:
        while len(self.scenes) > depth:
            scene = self.scenes.pop()
            scene.cancel_timers()
            scene.on_leave()
        self.refresh()

    def _sleep(self) -> None:
        """Until there is something to do. `pygame.event.wait` looks every millisecond, for over 1 % of a core."""
        while self.is_at_rest and self._posted.empty() and not pygame.event.peek():
            if (until_timer := self.timeline.time_to_next_timer()) <= 0:
                return
            self._woken.wait(min(until_timer, GLANCE))
            self._woken.clear()

    def _handle(self, event: pygame.Event) -> None:
        self._follow_window()
        repeated = event.type == pygame.KEYDOWN and event.key in self._held_keys
        match event.type:
            case pygame.QUIT:
                self.request_quit()
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
                return
            case pygame.KEYDOWN:
                self._held_keys.add(event.key)
                if event.key != pygame.K_F11:
                    self.scene.handle_key(event, repeated)
                elif not repeated:
                    self.change_settings(full_screen=not self.settings.full_screen)
            case pygame.MOUSEMOTION:
                self.scene.handle_mouse(event, self._to_units(event.pos))
                if not any(event.buttons):
                    self._needs_frame = True
                    return
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self.scene.handle_mouse(event, self._to_units(event.pos))
            case _:
                self.scene.handle_other(event)
        self.refresh()

    def _to_units(self, position: tuple[int, int]) -> Point:
        # On a high-DPI screen the mouse counts in the window's points, which are not its pixels.
        units = self.canvas.area.w / self.window.size[0]
        return position[0] * units, position[1] * units

    def _follow_window(self) -> None:
        surface = self.window.get_surface()
        area = self.canvas.rect(self.canvas.area)
        if surface is not self.canvas.surface or surface.size != area.size:
            self.canvas = Canvas(surface, self.settings.large_text)
            self.refresh()

    def _follow_text_input(self) -> None:
        """Text input is on only in a field: elsewhere an input method would swallow the table's keys."""
        focus = self.scene.controls.focus
        wanted = None
        if focus and focus.takes_text:
            points = self.window.size[0] / self.canvas.area.w
            wanted = pygame.Rect([side * points for side in focus.box])
        if wanted != self._text_input:
            self._text_input = wanted
            pygame.key.stop_text_input()
            if wanted:
                pygame.key.set_text_input_rect(wanted)
                pygame.key.start_text_input()

    def _apply_settings(self) -> None:
        chosen = self.settings
        i18n.set_language(chosen.language or i18n.system_language())
        self.window.title = _("Dou Dizhu")
        self.canvas.large_text = chosen.large_text
        self.canvas.stills.clear()
        self.timeline.reduced_motion = chosen.reduced_motion
        self.sound.set_volumes(chosen.effects_volume, chosen.voice_volume, chosen.music_volume)
        if chosen.full_screen != self._full_screen:
            self._full_screen = chosen.full_screen
            if chosen.full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
            self._follow_window()
        self.refresh()

    def _save_settings(self) -> None:
        try:
            settings.save(self.settings, self._settings_path)
        except OSError:
            self.toast(_("The settings could not be saved. Is the disk full?"))
