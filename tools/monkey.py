"""Throw seeded random clicks, drags, keys and resizes at the window, and fail on a crash or a dead end.

    uv run python -m tools.monkey --inputs 100000
    uv run python -m tools.monkey --inputs 400 --seed 17      # the one visit that failed

A visit starts at a random stop of the tour of all screens, in a sandbox (see tests/ui/sandbox.py). Meanwhile other
players come, go and talk, links break and hosts die. Now and then the title must be reached by keyboard alone.
"""

import argparse
import os
from collections import Counter
from random import Random
from unittest.mock import patch

import pygame

from ddz.games import GAMES
from ddz.net import messages as m
from ddz.ui.geometry import Box, Point
from ddz.ui.i18n import _
from ddz.ui.table.board_scene import BoardScene
from tests.ui.sandbox import Sandbox
from tests.ui.tour import CASTS, HOSTILE, LEGS

INPUTS_A_VISIT = 400
CHANCE_TO_STAY, CHANCE_TO_GO_HOME = 0.15, 0.004
#: Drawing takes most of the time. A new scene is always drawn; otherwise this share of the inputs gets a frame.
CHANCE_OF_FRAME = 0.2
MOST_STEPS_HOME = 30
WAYS_OUT = ("Leave", "Leave the table", "Stop hosting")

SIZES = ((960, 540), (961, 541), (1024, 768), (1280, 540), (960, 1000), (1366, 768))
KEYS = (
    *("return", "tab", "space", "left", "right", "up", "down") * 5,
    *("escape", "shift+tab", "home", "end", "page up", "page down", "backspace", "delete", "shift+left", "shift+end"),
    *("ctrl+a", "ctrl+c", "ctrl+v", "ctrl+x", "ctrl+z", *"34567890jqka2brhhhpcusn"),
)
TEXTS = ("192.168.1.20", "secret", "a", " ", "老陈", "１２３", "{0}{name}%s", "\x00\n\t", "é" * 300, *HOSTILE.names)


class Monkey:
    def __init__(self, box: Sandbox, rng: Random) -> None:
        self.box, self.app, self.rng = box, box.app, rng
        #: How often each kind of input is chosen.
        self._habits = {
            self._click_widget: 30,
            self._press: 30,
            self._follow_hint: 8,
            self._click_card: 6,
            self._click_anywhere: 6,
            self._right_click: 3,
            self._drag: 8,
            self._scroll: 3,
            self._type: 4,
            self._compose: 1,
            self._resize: 0.15,
            self._close_window: 0.2,
        }

    def act(self) -> None:
        """One input, some time, and perhaps a frame."""
        rng, scene = self.rng, self.app.scene
        rng.choices(list(self._habits), self._habits.values())[0]()
        if rng.random() < 0.05:
            self._meddle()
        self.box.step(rng.choice((0.02, 0.02, 0.2, 1, 2)))
        self.app.running = True  # a monkey that quits has only found the way out
        if self.app.scene is not scene or rng.random() < CHANCE_OF_FRAME:
            self.box.draw()

    def go_home(self) -> None:
        """By keyboard alone: take the way out if there is one on screen, or else press Esc."""
        box = self.box
        for _step in range(MOST_STEPS_HOME):
            if self.app.scene is box.title:
                return
            if ways := [_(label) for label in WAYS_OUT if _(label) in box.labels]:
                box.tab_to(ways[0])
            box.press("return" if ways else "escape")
            box.step(0.05)
        raise AssertionError(f"dead end: {[type(scene).__name__ for scene in self.app.scenes]}")

    def _point(self, box: Box | None = None) -> Point:
        box = box or self.app.canvas.area
        return box.x + box.w * self.rng.random(), box.y + box.h * self.rng.random()

    def _widget_point(self) -> Point:
        widgets = [widget for widget in self.app.scene.built().widgets if widget.active]
        return self._point(self.rng.choice(widgets).box if widgets else None)

    def _card_point(self) -> Point:
        scene = self.app.scene
        cards = list(scene.board.offered_boxes().values()) if isinstance(scene, BoardScene) else []
        return self._point(self.rng.choice(cards)) if cards else self._widget_point()

    def _click_widget(self) -> None:
        self.box.click_at(self._widget_point())

    def _click_card(self) -> None:
        self.box.click_at(self._card_point())

    def _click_anywhere(self) -> None:
        self.box.click_at(self._point())

    def _right_click(self) -> None:
        self.box.click_at(self._point(), pygame.BUTTON_RIGHT)

    def _drag(self) -> None:
        self.box.drag(self._card_point(), self._point(), self.rng.choice((self._card_point, self._point))())

    def _scroll(self) -> None:
        self.box.scroll(self._widget_point(), self.rng.choice((-30, -1, 1, 30)))

    def _press(self) -> None:
        self.box.press(self.rng.choice(KEYS))

    def _follow_hint(self) -> None:
        """Without this, few deals would come to an end."""
        self.box.press("h", "return")

    def _type(self) -> None:
        self.box.type(self.rng.choice(TEXTS))

    def _compose(self) -> None:
        self.box.send(pygame.TEXTEDITING, text=self.rng.choice(("", "ni hao")), start=0, length=0)

    def _resize(self) -> None:
        self.box.resize(self.rng.choice(SIZES))

    def _close_window(self) -> None:
        self.box.send(pygame.QUIT)

    def _meddle(self) -> None:
        """Something that happens without the player."""
        rng, network = self.rng, self.box.network
        machine = rng.choice((network.home, *network.friends))
        guests = [wire for wire in network.guests if wire.machine is machine and not wire.is_cut]
        if rng.random() < 0.1:
            rng.choice((network.cut, network.restore, network.restore, machine.kill))()
        elif machine.host.is_open and len(guests) < 2:
            machine.guest(rng.choice(HOSTILE.names), rng.randrange(12))
        elif guests:
            guest, rules = rng.choice(guests), m.Rules(rng.choice(list(GAMES)), clock=rng.choice((0, 15)))
            room = rng.choice([*machine.host.rooms.listed, "gone"])
            requests = (
                *(m.Create(rules, (m.Sitter(guest.profiles[0]),), HOSTILE.room), m.QuickMatch(rules, guest.profiles)),
                *(m.Join(room, guest.profiles), m.Join(room, guest.profiles, watch=True), m.Leave()),
                *(m.Ready(), m.Ready(), m.Auto(True), m.Say(HOSTILE.chat), m.Say(phrase=1)),
                *(m.Fill("easy"), m.SetSeat(rng.randrange(4)), m.Configure(rules)),
            )
            guest.send(rng.choice(requests))


def visit(seed: int, inputs: int = INPUTS_A_VISIT) -> Counter[str]:
    """Count the inputs that each kind of scene got."""
    rng, reached = Random(seed), Counter()
    language = rng.choice(list(CASTS))
    cast = rng.choice((CASTS[language], HOSTILE))
    # The coach's verdicts may be as rough as they like here.
    with Sandbox(SIZES[0], language, cast.names[0]) as box, patch("ddz.ai.coach.review.FULL_VERDICTS", 0.1):
        any(rng.random() < CHANCE_TO_STAY for _stop in LEGS[seed % len(LEGS)](box, cast))
        box.script.clear()
        monkey = Monkey(box, rng)
        for _input in range(inputs):
            reached[type(box.app.scene).__name__] += 1
            monkey.act()
            if rng.random() < CHANCE_TO_GO_HOME:
                monkey.go_home()
        monkey.go_home()
    return reached


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first visit; each next visit takes the next")
    arguments = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    reached = Counter()
    for seed, done in enumerate(range(0, arguments.inputs, INPUTS_A_VISIT), arguments.seed):
        print(f"{done:,} inputs, now seed {seed}", end="\r", flush=True)
        reached += visit(seed, min(INPUTS_A_VISIT, arguments.inputs - done))
    print(f"{reached.total():,} inputs in {len(reached)} kinds of scene, with no crash and no dead end")
    for scene, count in reached.most_common():
        print(f"{count:8,}  {scene}")


if __name__ == "__main__":
    main()
