import csv
from pathlib import Path
from typing import get_args

import numpy as np
import pygame
import pytest

from ddz.ui.sound import CLIPS_KEPT, EFFECT_CHANNELS, SOUNDS, VOICE_CHANNEL, Sound, Voice
from tools.sound import lines

VOICES = get_args(Voice)
FULL_SCALE = 2**15


@pytest.fixture(autouse=True)
def closed_dummy_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def decoded(path):
    pygame.mixer.init()
    return pygame.sndarray.array(pygame.mixer.Sound(path))[:, 0] / FULL_SCALE


def loudest_fifth_of_a_second_db(samples):
    width = pygame.mixer.get_init()[0] // 5
    energy = np.pad(samples**2, width).cumsum()
    return 10 * np.log10((energy[width:] - energy[:-width]).max() / width)


def speaking():
    return pygame.mixer.Channel(VOICE_CHANNEL).get_sound()


def sounding_effects():
    return [clip for number in EFFECT_CHANNELS if (clip := pygame.mixer.Channel(number).get_sound())]


def make_every_kind_of_sound(sound):
    sound.effect("bomb")
    sound.say("bomb", "male")
    sound.music(True)


def test_the_device_stays_closed_until_something_is_audible():
    sound = Sound()
    sound.set_volumes(0, 0, 0)
    make_every_kind_of_sound(sound)
    assert pygame.mixer.get_init() is None
    sound.set_volumes(0, 0, 1)
    assert pygame.mixer.music.get_busy()


def test_without_a_device_the_game_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "missing")
    sound = Sound()
    make_every_kind_of_sound(sound)
    sound.set_volumes(0.5, 0.5, 0.5)
    sound.music(False)
    assert pygame.mixer.get_init() is None


def test_each_kind_of_sound_has_its_own_volume():
    sound = Sound()
    sound.set_volumes(effects=0.25, voice=0.5, music=0.75)
    make_every_kind_of_sound(sound)
    assert [effect.get_volume() for effect in sounding_effects()] == [0.25]
    assert speaking().get_volume() == 0.5
    assert pygame.mixer.music.get_volume() == 0.75


def test_a_new_line_cuts_the_last():
    sound = Sound()
    sound.say("phrase_0", "female")
    first = speaking()
    sound.say("phrase_7", "male")
    assert first.get_num_channels() == 0
    assert speaking() is not None


def test_effects_overlap_and_never_cut_the_voice():
    sound = Sound()
    sound.say("phrase_0", "female")
    line = speaking()
    for _ in range(20):
        sound.effect("win")
    assert speaking() is line
    assert len(sounding_effects()) == len(EFFECT_CHANNELS)


def test_music_plays_only_while_wanted_and_audible():
    sound = Sound()
    for wanted, volume in [(True, 1), (True, 0), (True, 0.5), (False, 0.5), (False, 1), (True, 1)]:
        sound.music(wanted)
        sound.set_volumes(1, 1, volume)
        assert pygame.mixer.music.get_busy() == (wanted and volume > 0)


def test_asking_again_does_not_restart_the_music():
    sound = Sound()
    sound.music(True)
    pygame.mixer.music.pause()  # a restart would undo this
    sound.music(True)
    sound.set_volumes(1, 1, 0.5)
    assert not pygame.mixer.music.get_busy()


def test_only_recent_clips_stay_decoded():
    sound = Sound()

    def said(clip):
        sound.say(clip, "male")
        return speaking()

    first = said("phrase_7")
    assert said("phrase_7") is first
    for clip in list(lines.LINES)[:CLIPS_KEPT]:
        said(clip)
    assert said("phrase_7") is not first


@pytest.mark.parametrize("voice", VOICES)
def test_every_line_is_recorded_trimmed_and_level(voice):
    paths = list((SOUNDS / voice).iterdir())
    assert {path.stem for path in paths} == set(lines.LINES)
    for path in paths:
        samples = decoded(path)
        energy = (samples**2).cumsum()
        onset = np.searchsorted(energy, 0.005 * energy[-1]) / pygame.mixer.get_init()[0]
        assert onset < 0.25, path
        assert loudest_fifth_of_a_second_db(samples) == pytest.approx(-16, abs=2), path


def test_every_line_was_heard_right():
    with Path(lines.__file__).with_name("transcripts.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    heard_right = {(row["voice"], row["clip"]): row["said"] for row in rows if row["verdict"] != "wrong"}
    for voice in VOICES:
        for clip, wordings in lines.LINES.items():
            assert heard_right.get((voice, clip)) in wordings, (voice, clip)


def test_no_file_clips_or_is_silent():
    peaks = {path: np.abs(decoded(path)).max() for path in SOUNDS.rglob("*.ogg")}
    assert 0.1 < min(peaks.values()) < max(peaks.values()) < 0.85


def test_the_music_loops_without_a_click():
    samples = decoded(SOUNDS / "music.ogg")
    around_the_seam = np.concatenate([samples[-1000:], samples[:1000]])
    kinks = np.abs(np.diff(around_the_seam, 2))
    assert kinks.max() < 0.1 * np.abs(around_the_seam).max()


def test_lines_started_in_the_background_keep_their_order():
    sound = Sound()
    sound.say("bomb", "male")
    last = speaking()
    with sound.in_background():
        sound.say("pass", "male")
        sound.say("rocket", "male")
    assert speaking().get_raw() == pygame.mixer.Sound(SOUNDS / "male" / "rocket.ogg").get_raw() != last.get_raw()
