"""Try the archive that tools/package.py built, as a player would get it: `uv run tools/smoke.py`.

It is unpacked into a read-only folder with spaces and Chinese in its path, and runs with no Python on the PATH.
The window opens on this display, unless SDL_VIDEODRIVER says otherwise. All traffic stays on loopback.
"""

import json
import os
import shutil
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from subprocess import PIPE, Popen, run
from tempfile import TemporaryDirectory

import psutil

from ddz import __version__
from ddz.ai.players import LEVELS
from ddz.games import GAMES
from ddz.paths import DATA_DIR_VARIABLE

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 300
#: What a process may take to notice that its parent has gone, in seconds.
PARTING_TIME = 10
PASSED_ON = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "SDL_", "WINE")


class Installation:
    def __init__(self, archive: Path, scratch: Path) -> None:
        self.scratch, self.home, self.folder = scratch, scratch / "home", scratch / "斗地主 game" / "ddz"
        self.home.mkdir()
        shutil.unpack_archive(archive, self.folder.parent)
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222)
        names = ("ddz.exe", "ddz-console.exe") if sys.platform == "win32" else ("ddz", "ddz")
        self.window, self.console = (self.folder / name for name in names)
        self.environment = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
        self.environment |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(self.home))
        self.environment |= {DATA_DIR_VARIABLE: str(scratch / "数据 data"), "SDL_AUDIODRIVER": "dummy"}

    def run(self, *words: str | Path, text: str = "", window: bool = False, **variables: str) -> str:
        command = [self.window if window else self.console, *words]
        environment = self.environment | variables
        finished = run(
            command, input=text.encode(), stdout=PIPE, env=environment, cwd=self.home, timeout=PATIENCE, check=True
        )
        return finished.stdout.decode()

    @contextmanager
    def hosting(self) -> Iterator[str]:
        """The address of a host, which is killed afterwards."""
        command = [self.console, "serve", "--bind", "127.0.0.1", "--port", "0", "--no-announce"]
        with Popen(command, stdout=PIPE, env=self.environment, cwd=self.home) as host:
            try:
                assert host.stdout is not None
                yield host.stdout.readline().decode().split()[-1]
            finally:
                host.kill()

    def files(self) -> dict[Path, int]:
        """When each file and folder was last changed, in the places where the game must not write."""
        return {path: path.stat().st_mtime_ns for top in (self.folder, self.home) for path in (top, *top.rglob("*"))}

    def processes(self) -> list[psutil.Process]:
        """The game's, known by the working folder that they inherit."""
        return [process for process in psutil.process_iter(["cwd"]) if process.info["cwd"] == str(self.home)]


def tells_its_version(game: Installation) -> None:
    assert game.run("--version").strip() == __version__


def opens_its_menu(game: Installation) -> None:
    started = time.time()
    assert json.loads(game.run("--probe", "launch"))["shown_at"] > started


def plays_every_game_in_both_languages(game: Installation) -> None:
    for name, language in zip(GAMES, cycle(("zh", "en"))):
        deal = json.loads(game.run("--autoplay", "1", "--game", name, "--lang", language, "--size", "960x540"))
        assert (deal["game"], sum(deal["scores"])) == (name, 0)


def shows_the_table_and_sounds(game: Installation) -> None:
    picture, sound = game.scratch / "table.png", game.scratch / "sound.raw"
    loudspeaker = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)}
    game.run("--autoplay", "1", "--screenshot", picture, window=True, **loudspeaker)
    assert picture.stat().st_size > 100_000, "the table is blank"
    assert any(sound.read_bytes()), "the game is silent"


def plays_at_every_level(game: Installation) -> None:
    for level in LEVELS:
        assert json.loads(game.run("sim", "--deals", "1", "--levels", level, "--seed", "1", "--json"))["deals"] == 1


def answers_as_an_engine(game: Installation) -> None:
    assert json.loads(game.run("engine", text='{"op": "judge", "cards": "３３"}\n'))["kind"] == "pair"


def hosts_a_deal_and_keeps_its_record(game: Installation) -> None:
    """For a client run from source. The strongest level makes the host start a worker."""
    guest, records = game.scratch / "guest", game.scratch / "牌谱 records.json"
    with game.hosting() as address:
        words = ["join", address, "--headless", "--deals", "1", "--name", "小明", "--fill", "--level", [*LEVELS][-1]]
        command = [sys.executable, ROOT / "main.py", "--data-dir", guest, *words]
        most_processes, deadline = 0, time.monotonic() + PATIENCE
        with Popen(command, stdout=PIPE) as client:
            while client.poll() is None and time.monotonic() < deadline:
                most_processes = max(most_processes, len(game.processes()))
                time.sleep(0.05)
            client.kill()
            deal = json.loads(client.communicate()[0])["deal"]
        assert most_processes > 1, "the host had no worker"
    game.run("export", records)
    game.run("import", records, "--data-dir", game.scratch / "copy")
    history = game.run("history", "--json", "--data-dir", game.scratch / "copy")
    assert [kept["deal"] for kept in json.loads(history)] == [deal]


def leaves_no_process(game: Installation) -> None:
    deadline = time.monotonic() + PARTING_TIME
    while left := game.processes():
        assert time.monotonic() < deadline, left
        time.sleep(0.1)


CHECKS = (
    tells_its_version,
    opens_its_menu,
    plays_every_game_in_both_languages,
    shows_the_table_and_sounds,
    plays_at_every_level,
    answers_as_an_engine,
    hosts_a_deal_and_keeps_its_record,
    leaves_no_process,
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", metavar="DIR", help="look here, not in dist")
    archives = list(parser.parse_args().dist.glob(f"ddz-{__version__}-*"))
    if len(archives) != 1:
        parser.error(f"expected one archive of version {__version__}, and found {len(archives)}")
    with TemporaryDirectory() as scratch:
        game = Installation(archives[0], Path(scratch).resolve())
        before = game.files()
        for check in CHECKS:
            print(check.__name__.replace("_", " "), flush=True)
            check(game)
        changed = game.files().items() ^ before.items()
        assert not changed, f"it wrote outside its data folder: {changed}"
    print("The executable works.")


if __name__ == "__main__":
    main()
