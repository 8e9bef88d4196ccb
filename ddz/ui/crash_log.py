"""Leaves a trace of a crash in the data folder, since a windowed program has no terminal to show it."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from ddz import __version__
from ddz.paths import data_dir

FILE_NAME = "crash.log"


@contextmanager
def logging_crashes() -> Iterator[None]:
    try:
        yield
    except Exception:
        with (data_dir() / FILE_NAME).open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} ddz {__version__} on {platform.platform()}", file=log)
            print(traceback.format_exc(), file=log)
        raise
