"""The `ddz` command. Each command is a module with `add_arguments(parser)` and `run(args) -> int`.

A module is imported only when its command runs. To fail, it raises an exception whose text says what is wrong.
"""

import io
import multiprocessing
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, NoReturn

from ddz import __version__
from ddz.paths import DATA_DIR_VARIABLE


class Command(NamedTuple):
    module: str
    help: str


#: What runs when no command is named.
WINDOW = Command("window", "Dou Dizhu and its relatives. With no command, opens the window.")
COMMANDS = {
    "engine": Command("engine", "rules and computer players over JSON lines"),
    "sim": Command("sim", "computer players against each other"),
    "serve": Command("serve", "host games on the local network, with no window"),
    "rooms": Command("rooms", "list the hosts on the local network, and their rooms"),
    "join": Command("join", "play on a host as a computer player"),
    "history": Command("history", "list the finished deals"),
    "export": Command("export", "write the history to a file"),
    "import": Command("import_", "add a file of records to the history"),
    "bench": Command("bench", "measure speed, memory and playing strength"),
    "child": Command("child", "internal: the window's host, or one of its workers"),
}

_BLAS_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# As a shell reports them.
_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message} (see {self.prog} --help)")
        raise SystemExit(_MISUSED)


def main(argv: Sequence[str] | None = None) -> int:
    # BLAS reads these when NumPy is first imported, here and in every child process.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        # A closed pipe must show here, not when the interpreter exits.
        print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        _complain(str(error) or type(error).__name__)
        return _FAILED
    return status


def _complain(message: str) -> None:
    print("ddz: error:", *message.split(), file=sys.stderr)


def _run(argv: Sequence[str]) -> int:
    common = _Parser(prog="ddz", add_help=False, allow_abbrev=False)
    common.add_argument("--version", action="version", version=__version__)
    common.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder for settings, profiles and records")
    shared, words = common.parse_known_args(argv)
    if shared.data_dir:
        os.environ[DATA_DIR_VARIABLE] = str(shared.data_dir.expanduser().absolute())

    parser = _Parser(prog="ddz", parents=[common], formatter_class=RawDescriptionHelpFormatter)
    if not words or words[0].startswith("-"):
        command = WINDOW
        parser.epilog = "commands:\n" + "\n".join(f"  {name:10}{entry.help}" for name, entry in COMMANDS.items())
    elif (name := words.pop(0).lower()) in COMMANDS:
        command = COMMANDS[name]
        parser.prog = f"ddz {name}"
    else:
        parser.error(f"there is no command '{name}'. Choose from: {', '.join(COMMANDS)}")
    parser.description = command.help
    module = import_module(f"{__name__}.{command.module}")
    module.add_arguments(parser)
    status: int = module.run(parser.parse_args(words))
    return status
