import threading

import pygame
import pytest

from ddz.ui import theme
from ddz.ui.app import App
from ddz.ui.dialogs import Confirm, Message
from ddz.ui.geometry import Box
from ddz.ui.scene import Scene
from ddz.ui.widgets import Button


class Probe(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.log = []
        self.frames = 0

    def build(self, area):
        yield Button("Go", lambda: self.log.append("go"), default=True).at(Box(0, 0, 200, 60))

    def draw(self, canvas):
        self.frames += 1

    def on_press(self, point):
        self.log.append(("press", point))

    def on_release(self, point):
        self.log.append(("release", point))

    def on_leave(self):
        self.log.append("left")


def test_nothing_is_drawn_while_nothing_moves(driver):
    scene = driver.open(Probe)
    driver.wait(5)
    assert scene.frames == 1


def test_a_tween_is_drawn_up_to_its_end_and_no_longer(driver):
    scene = driver.open(Probe)
    tween = driver.app.timeline.progress(0.25)
    driver.step(0.1)
    assert 0 < tween.value < 1
    driver.wait(2)
    assert (tween.value, scene.frames) == (1, 4)


def test_reduced_motion_jumps_to_the_end(driver):
    driver.app.change_settings(reduced_motion=True)
    assert driver.app.timeline.progress(1, delay=1).value == 1


def test_timers_fire_in_order_and_end_with_their_scene(driver):
    driver.open(Probe)
    scene, fired = driver.open(Probe), []
    scene.after(1, lambda: fired.append("tick"), repeat=True)
    scene.after(0.5, lambda: fired.append("once"))
    scene.after(0.2, lambda: fired.append("cancelled")).cancel()
    driver.wait(2, frame=1)
    driver.press("escape")
    driver.wait(5)
    assert fired == ["once", "tick", "tick"]


def test_a_posted_call_runs_on_the_windows_thread(driver):
    driver.open(Probe)
    threads = []
    threading.Thread(target=driver.app.post, args=[lambda: threads.append(threading.current_thread())]).start()
    driver.until(lambda: threads)
    assert threads == [threading.current_thread()]


@pytest.mark.parametrize(("size", "units"), [((2400, 900), (2400, 900)), ((960, 1080), (1600, 1800))])
def test_a_wider_or_taller_window_has_more_units(driver, size, units):
    scene = driver.open(Probe)
    driver.resize(size)
    driver.click_at((500, 400))
    assert driver.app.canvas.area[2:] == pytest.approx(units)
    assert scene.log == [("press", pytest.approx((500, 400))), ("release", pytest.approx((500, 400)))]


def test_an_overlay_shows_the_scene_below_but_takes_its_input(driver):
    scene, dismissed = driver.open(Probe), []
    driver.open(Message, "Title", "Text", lambda: dismissed.append(True))
    driver.click_at((50, 30))
    assert {"Go", "Text"} <= set(driver.texts)
    driver.press("return")
    assert (scene.log, dismissed, driver.app.scene) == ([], [True], scene)


def test_a_held_enter_counts_once(driver):
    scene = driver.open(Probe)
    for _ in range(3):
        driver.send(pygame.KEYDOWN, key=pygame.K_KP_ENTER, mod=0, unicode="\r")
    assert scene.log == ["go"]


def test_a_scene_can_ask_before_the_window_closes(driver):
    class Careful(Probe):
        def may_quit(self):
            self.app.push(Confirm(self.app, "Quit?", "Guests are playing.", "Quit", self.app.quit, danger=True))
            return False

    driver.open(Careful)
    driver.send(pygame.QUIT)
    driver.send(pygame.QUIT)
    driver.press("return")
    assert driver.app.running
    assert len(driver.app.scenes) == 1
    driver.send(pygame.QUIT)
    driver.click("Quit")
    assert not driver.app.running


def test_a_toast_shows_once_and_goes(driver):
    driver.open(Probe)
    driver.app.toast("Saved")
    driver.app.toast("Saved")
    driver.step()
    assert driver.texts.count("Saved") == 1
    driver.wait(theme.TOAST_TIME + 0.5)
    assert "Saved" not in driver.texts


def test_a_crash_cleans_up():
    app = App()
    scene = Probe(app)
    app.at_exit(lambda: scene.log.append("exit"))
    app.post(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        app.run(lambda app: scene)
    assert scene.log == ["left", "exit"]
