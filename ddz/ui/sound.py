"""Effects, voices and music, each with its own volume."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from itertools import cycle
from operator import call
from pathlib import Path
from typing import Literal

import pygame

from ddz.paths import ASSETS

Voice = Literal["female", "male"]

SOUNDS = ASSETS / "sounds"
CLIPS_KEPT = 32  # decoded, at about 180 kB a second
VOICE_CHANNEL = 0
EFFECT_CHANNELS = range(1, 8)
MUSIC_FADE_MS = 1200


def has_line(clip: str) -> bool:
    """Whether the voices can speak that line."""
    return (SOUNDS / "female" / f"{clip}.ogg").exists()


class Sound:
    """The game's loudspeaker. It opens the sound device for the first audible sound, and is silent without one."""

    def __init__(self) -> None:
        self._effects_volume = self._voice_volume = self._music_volume = 1.0
        self._music_wanted = False
        self._music_playing = False
        self._effect_channels = cycle(EFFECT_CHANNELS)
        self._load = lru_cache(CLIPS_KEPT)(pygame.mixer.Sound)
        self._submit: Callable[[Callable[[], None]], object] = call

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Start clips on a thread of their own meanwhile, as decoding one takes half a frame."""
        with ThreadPoolExecutor(1) as thread:
            self._submit = thread.submit
            try:
                yield
            finally:
                self._submit = call

    def effect(self, name: str) -> None:
        """Play an effect over whatever is sounding. With every channel busy, the oldest effect gives way."""
        self._play(SOUNDS / "effects" / f"{name}.ogg", next(self._effect_channels), self._effects_volume)

    def say(self, clip: str, voice: Voice) -> None:
        """Speak a line, cutting off the last one."""
        self._play(SOUNDS / voice / f"{clip}.ogg", VOICE_CHANNEL, self._voice_volume)

    def music(self, on: bool) -> None:
        """Start or stop the music. Asking for what already holds changes nothing."""
        self._music_wanted = on
        self._update_music()

    def set_volumes(self, effects: float, voice: float, music: float) -> None:
        """Set the three volumes, each from 0 to 1. The music follows at once, the others from their next sound."""
        self._effects_volume, self._voice_volume, self._music_volume = effects, voice, music
        self._update_music()

    @cached_property
    def _has_device(self) -> bool:
        try:
            pygame.mixer.init(buffer=1024)
        except pygame.error:
            return False
        return True

    def _play(self, path: Path, channel_number: int, volume: float) -> None:
        if volume > 0 and self._has_device:
            self._submit(partial(self._start, path, channel_number, volume))

    def _start(self, path: Path, channel_number: int, volume: float) -> None:
        clip = self._load(path)
        clip.set_volume(volume)
        pygame.mixer.Channel(channel_number).play(clip)

    def _update_music(self) -> None:
        # Music at volume 0 is stopped, since decoding it would still cost CPU.
        audible = self._music_wanted and self._music_volume > 0 and self._has_device
        if audible:
            pygame.mixer.music.set_volume(self._music_volume)
        if audible and not self._music_playing:
            pygame.mixer.music.load(SOUNDS / "music.ogg")
            pygame.mixer.music.play(loops=-1, fade_ms=MUSIC_FADE_MS)
        elif self._music_playing and not audible:
            pygame.mixer.music.stop()
        self._music_playing = audible
