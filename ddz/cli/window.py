"""`ddz` with no command: the window."""

import json
import os
import re
import shutil
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ddz.cli.arguments import add_game_arguments, chosen_game, whole_number
from ddz.games import DEFAULT_GAME
from ddz.paths import DATA_DIR_VARIABLE, data_dir
from ddz.referee.finished import FinishedDeal
from ddz.referee.options import plain

if TYPE_CHECKING:
    from ddz.ui.app import App

SMALLEST, LARGEST = (960, 540), (7680, 4320)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", type=plain, choices=("zh", "en"), help="the window's language")
    parser.add_argument("--size", type=_size, metavar="WxH", help="the window's size in pixels")
    parser.add_argument(
        "--autoplay",
        type=whole_number(1),
        metavar="N",
        help="let the computer play your seat for N deals, and print a JSON line for each; nothing is saved",
    )
    add_game_arguments(parser)
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save a frame from the middle of the last deal")
    # How `ddz bench` starts a window: the name of a script, and its arguments.
    parser.add_argument("--probe", nargs="+", help=SUPPRESS)


def run(args: Namespace) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if args.autoplay:
        _autoplay(args)
    elif args.screenshot or args.option or args.game != DEFAULT_GAME:
        raise ValueError("--game, --option and --screenshot go with --autoplay")
    elif args.probe:
        _probe(args, *args.probe)
    else:
        _play(args)
    return 0


def _play(args: Namespace) -> None:
    from ddz.ui.crash_log import logging_crashes
    from ddz.ui.scenes.title import first_scene

    with logging_crashes(data_dir(), is_attended=True):
        app = _open_window(args)
        if not app.lacks_display:
            return app.run(first_scene)
        app.close()
    raise OSError("there is no display for the window. ddz --help lists the commands that need none")


def _autoplay(args: Namespace) -> None:
    from ddz.ui.autoplay import Autoplay
    from ddz.ui.crash_log import logging_crashes

    game = chosen_game(args)
    if args.screenshot and not args.screenshot.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {args.screenshot.parent} for the screenshot")
    with logging_crashes(data_dir(), is_attended=False), _scratch_data_folder():
        app = _open_window(args)
        app.change_settings(pace="instant", auto_pass=False, reduced_motion=True, full_screen=False)
        app.run(lambda app: Autoplay(app, game, args.autoplay, _print_deal, args.screenshot))


def _probe(args: Namespace, script: str, *arguments: str) -> None:
    from ddz.cli.bench.probe import Probe
    from ddz.cli.bench.scripts import SCRIPTS
    from ddz.ui.scenes.title import first_scene

    with _scratch_data_folder():
        Probe(lambda app: SCRIPTS[script](app, *arguments), args.size).run(first_scene)


def _open_window(args: Namespace) -> "App":
    from ddz.ui.app import App

    app = App(size=args.size)
    if args.lang:
        app.change_settings(language=args.lang)
    return app


def _print_deal(deal: FinishedDeal) -> None:
    print(json.dumps({"deal": deal.id, "game": deal.record.game, "seat": 0, "scores": deal.scores}), flush=True)


@contextmanager
def _scratch_data_folder() -> Iterator[None]:
    """One that starts with a copy of the user's settings, so that their own folder stays as it is."""
    from ddz.ui.settings import FILE_NAME

    own = data_dir()
    with TemporaryDirectory(prefix="autoplay-", dir=own, ignore_cleanup_errors=True) as scratch:
        with suppress(FileNotFoundError):
            shutil.copy(own / FILE_NAME, scratch)
        os.environ[DATA_DIR_VARIABLE] = scratch
        try:
            yield
        finally:
            os.environ[DATA_DIR_VARIABLE] = str(own)


def _size(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"(\d{1,5}) *[x×*] *(\d{1,5})", plain(text)):
        size = int(sides[1]), int(sides[2])
        if all(least <= side <= most for least, side, most in zip(SMALLEST, size, LARGEST, strict=True)):
            return size
    raise ArgumentTypeError("'{}' is not a size from {}x{} to {}x{}".format(text[:40], *SMALLEST, *LARGEST))
