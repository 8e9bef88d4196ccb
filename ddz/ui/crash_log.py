"""Leaves a trace of a crash in the data folder, and tells the player where."""

import platform
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import pygame

from ddz import __version__
from ddz.referee.refusal import Refusal
from ddz.ui.i18n import explain
from ddz.words import N_

FILE_NAME = "crash.log"


@contextmanager
def logging_crashes(folder: Path, is_attended: bool) -> Iterator[None]:
    """A crash comes out as a Refusal that names the log. A player who has no terminal sees it in a message box."""
    try:
        yield
    except BrokenPipeError:
        raise  # Whoever read the output has had enough.
    except Exception as error:
        path = folder / FILE_NAME
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} ddz {__version__} on {platform.platform()}", file=log)
            print(traceback.format_exc(), file=log)
        reason = N_("The game had to stop ({cause}). The details are in {path}")
        crash = Refusal("crashed", reason, cause=str(error)[:200] or type(error).__name__, path=str(path))
        if is_attended and not (sys.stderr and sys.stderr.isatty()):
            with suppress(pygame.error):
                pygame.display.message_box("ddz", explain(crash), "error")
        raise crash from error
