"""What the game remembers between runs. Read `app.settings`; change it with `app.change_settings(name=value)`."""

import codecs
import os
import time
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ddz.net.messages import Pace, TurnClock
from ddz.ui import art
from ddz.ui.i18n import Language
from ddz.ui.sound import Voice

FILE_NAME = "settings.json"
PERSON = "person"
SMALLEST_WINDOW = (960, 540)

Volume = Annotated[float, msgspec.Meta(ge=0, le=1)]
Pixels = Annotated[int, msgspec.Meta(ge=1, le=16384)]


class Setup(msgspec.Struct, frozen=True):
    """How a game was last set up."""

    seats: tuple[str, ...]  # PERSON (the window's own player), another profile's id, or a computer player's level
    options: dict[str, Any] = {}
    turn_clock: TurnClock = 0  # seconds; 0 is off
    hints: bool = True
    counter: bool = True


class Settings(msgspec.Struct, frozen=True):
    language: Language | None = None  # None follows the system
    full_screen: bool = False
    window_size: tuple[Pixels, Pixels] | None = None  # None suits the screen
    effects_volume: Volume = 0.8
    voice_volume: Volume = 0.8
    music_volume: Volume = 0.6
    voice: Voice = "female"
    pace: Pace = "normal"
    auto_pass: bool = False
    group_by_count: bool = False
    reduced_motion: bool = False
    four_colours: bool = False
    large_text: bool = False
    felt: str = next(iter(art.FELTS))
    card_back: str = next(iter(art.BACKS))
    last_game: str | None = None
    setups: dict[str, Setup] = {}
    guided_games: tuple[str, ...] = ()
    recent_hosts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.felt not in art.FELTS or self.card_back not in art.BACKS:
            raise ValueError(f"no such felt or card back: {self.felt}, {self.card_back}")


def load(path: Path) -> tuple[Settings, Path | None]:
    """The settings, and where the file was put aside if it was damaged."""
    try:
        return msgspec.json.decode(path.read_bytes().removeprefix(codecs.BOM_UTF8), type=Settings), None
    except FileNotFoundError:
        return Settings(), None
    except (ValueError, RecursionError, OSError):
        return Settings(), path.rename(path.with_stem(f"{path.stem}-damaged-{time.time_ns()}"))


def save(settings: Settings, path: Path) -> None:
    """Replace the file in one step, so that neither a crash nor a second window leaves half of one."""
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)))
    draft.replace(path)
