import json
import os
import shutil
import subprocess
import sys
import time

import pygame
import pytest

from ddz.cli import main
from ddz.store import Store

DDZ = [sys.executable, "-m", "ddz"]


def test_autoplay_prints_each_deal_saves_a_frame_and_leaves_the_data_folder_alone(data_folder, tmp_path):
    settings = data_folder / "settings.json"
    settings.write_text('{"language": "en"}')
    arguments = ["--game", "paodekuai", "--option", "seats=2", "--lang", "ZH", "--size", "1000×600"]
    command = [*DDZ, "--autoplay", "2", *arguments, "--screenshot", tmp_path / "frame.png"]
    output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    scores = [json.loads(line)["scores"] for line in output.splitlines()]
    assert [(len(each), sum(each)) for each in scores] == [(2, 0), (2, 0)]
    assert pygame.image.load(tmp_path / "frame.png").size == (1000, 600)
    assert list(data_folder.iterdir()) == [settings]
    assert settings.read_text() == '{"language": "en"}'


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--autoplay 0", "whole number"),
        ("--autoplay 1 --game chess", "Choose from"),
        ("--autoplay 1 --size 10x10", "960x540"),
        ("--autoplay 1 --screenshot no/such/folder/frame.png", "no folder"),
        ("--screenshot frame.png", "--autoplay"),
        ("--lang fr", "zh"),
    ],
)
def test_bad_arguments_get_one_line(capsys, arguments, complaint):
    with pytest.raises(SystemExit, match=r"^[12]$"):
        sys.exit(main(arguments.split()))
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


@pytest.mark.parametrize(("arguments", "boxes"), [([], 1), (["--autoplay", "1"], 0)])
def test_a_crash_leaves_a_log_and_says_where(data_folder, capsys, monkeypatch, arguments, boxes):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, kind: shown.append(text))
    monkeypatch.setattr("ddz.ui.app.App", lambda size: 1 / 0)
    assert main(arguments) == 1
    log = data_folder / "crash.log"
    assert "ZeroDivisionError" in log.read_text()
    assert [str(log) in line for line in (*capsys.readouterr().err.splitlines(), *shown)] == [True] * (1 + boxes)


def test_with_no_display_the_window_says_so_and_does_not_run_unseen(capsys, monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    assert main([]) == 1
    assert "no display" in capsys.readouterr().err


@pytest.fixture
def display():
    """The environment of a program on an X server of its own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        yield os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        server.terminate()


def test_a_deal_is_played_in_a_real_window_with_real_clicks(display, data_folder):
    def click(x, y):
        subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", "1"], env=display, check=True)

    def until(condition, then=lambda: None):
        deadline = time.monotonic() + 90
        while not condition():
            assert window.poll() is None
            assert time.monotonic() < deadline
            then()
            time.sleep(0.3)

    def count(table):
        return store.database.query(f"SELECT count(*) FROM {table}")[0][0]

    (data_folder / "settings.json").write_text('{"pace": "instant"}')
    with Store() as store, subprocess.Popen([*DDZ, "--size", "960x540"], env=display) as window:
        try:
            until(lambda: count("rooms"), lambda: click(480, 262))  # Play
            until(lambda: count("deals"), lambda: (click(910, 32), time.sleep(1.5)))  # Auto-play
        finally:
            window.terminate()
    assert window.returncode == 0
