"""The whole window in one process and one temporary folder, for the tour of the screens and for the monkey.

    with Sandbox((1600, 900), "zh") as box:     # at the title
        box.click("Settings")                   # labels are given in English
        box.draw()                              # frames are drawn only when asked for

Hosts and discovery are in memory, what would run in another process runs here, and every computer player is `normal`.
"""

import os
import random
from collections import deque
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec

from ddz.ai.coach.findings import Chance, Mistake
from ddz.ai.coach.review import review
from ddz.ai.players import choose
from ddz.paths import DATA_DIR_VARIABLE
from ddz.referee.record import Record
from ddz.referee.refusal import Refusal
from ddz.store import Store
from ddz.ui.i18n import _
from ddz.ui.link import Session
from ddz.ui.scenes.title import TitleScene
from tests.ui.driver import Driver
from tests.ui.network import Network


@lru_cache(maxsize=8)
def _findings(encoded_record, seat):
    return list(review(msgspec.json.decode(encoded_record, type=Record), seat))


class InlineReviewer:
    """The real review, all of it at the first poll."""

    failure = None

    def __init__(self, record, seat):
        self.chances, self.mistakes, self.is_running = [], [], True
        self._task = msgspec.json.encode(record), seat

    def poll(self):
        findings = _findings(*self._task)
        self.chances, self.mistakes = ([each for each in findings if type(each) is kind] for kind in (Chance, Mistake))
        self.close()

    def close(self):
        self.is_running = False


class InlineErrand:
    """The real import or export, all of it at the first poll."""

    done, total = 1200, 3000

    def __init__(self, work, path):
        self._work, self._path = work, path

    def poll(self):
        try:
            with Store() as store:
                return self._work(store, self._path, lambda done, total: None)
        except Refusal as refusal:
            return refusal

    def close(self):
        """Nothing runs between polls."""


class Sandbox(Driver):
    def __init__(self, size=(960, 540), language="en", name="Ann", avatar=7):
        self._exit = ExitStack()
        self.folder = Path(self._exit.enter_context(TemporaryDirectory()))
        #: The computer players' next moves, each a function of the view. After them they think for themselves.
        self.script = deque()
        for patcher in (
            patch.dict(os.environ, {DATA_DIR_VARIABLE: str(self.folder)}),
            patch("ddz.ai.players.choose", self._choose),
            patch("tests.ui.network.choose", self._choose),
            patch("ddz.ui.scenes.review.scene.Reviewer", InlineReviewer),
            patch("ddz.ui.scenes.history.transfer.Errand", InlineErrand),
            patch("ddz.ui.scenes.history.transfer.user_documents_path", lambda: self.folder),
            patch("ddz.ui.link.session.random", random.Random(0)),
        ):
            self._exit.enter_context(patcher)
        super().__init__(size, language)
        self._exit.callback(self.app.close)
        self.draw, self.app.draw = self.app.draw, lambda: self.app.scene.built()
        with Store() as store:
            store.profiles.create(name, avatar)
        self.network = Network(self, self.folder)
        self.session = self.app.session = Session(self.app, self.network)
        self.title = self.open(TitleScene)
        self.title.cancel_timers()  # the warm-up
        self.step()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._exit.close()

    def click(self, label, within=None, **fields):
        """Click, and let the host answer."""
        label = _(label).format(**fields) if fields else _(label)
        if within or label not in self.labels:
            self.draw()
        super().click(label, within)
        self.step()

    def _choose(self, view, level, seed):
        return self.script.popleft()(view) if self.script else choose(view, "normal", seed)
