"""The instruments, built from sine waves and filtered noise. Times are in seconds and pitches are MIDI notes."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.signal import butter, fftconvolve, sosfilt

from tools.sound.audio import Samples, faded

RATE = 44_100
HIGHEST_PARTIAL_HERTZ = 9000


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def struck(samples: Samples, decay: float, attack: float = 0.002) -> Samples:
    """Shape a sound to rise quickly and die away."""
    times = np.arange(len(samples)) / RATE
    return faded(samples * np.exp(-times / decay), round(attack * RATE), len(samples) // 5)


def swelled(samples: Samples, peak: float = 0.5) -> Samples:
    """Shape a sound to grow until a share of its length, and then fade."""
    return samples * np.sin(np.interp(np.linspace(0, 1, len(samples)), [0, peak, 1], [0, np.pi / 2, np.pi])) ** 2


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Samples:
    """Noise between two frequencies, at an RMS level of 1."""
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    band = sosfilt(butter(2, [low, high], "bandpass", fs=RATE, output="sos"), white)
    return np.asarray(band / band.std())


def glide(seconds: float, pitches: Sequence[float], harmonics: Sequence[float] = (1,)) -> Samples:
    """A tone that slides through the pitches."""
    path = np.interp(clock(seconds), np.linspace(0, seconds, len(pitches)), [hertz(pitch) for pitch in pitches])
    phase = 2 * np.pi * path.cumsum() / RATE
    return np.sum([level * np.sin(number * phase) for number, level in enumerate(harmonics, 1)], axis=0)


def modes(note: float, seconds: float, partials: Iterable[tuple[float, float, float]], attack: float) -> Samples:
    """A struck body. Each partial is a multiple of the note's frequency, a level and a decay time."""
    phase = 2 * np.pi * hertz(note) * clock(seconds)
    waves = [
        struck(level * np.sin(ratio * phase), decay, attack)
        for ratio, level, decay in partials
        if ratio * hertz(note) < HIGHEST_PARTIAL_HERTZ
    ]
    return np.sum(waves, axis=0)


def wood(note: float) -> Samples:
    return modes(note, 0.12, [(1, 1, 0.02), (2.3, 0.3, 0.009), (3.9, 0.12, 0.005)], attack=0.001)


def marimba(note: float) -> Samples:
    return modes(note, 0.5, [(1, 1, 0.11), (4, 0.18, 0.03), (9.2, 0.04, 0.01)], attack=0.002)


def bell(note: float, seconds: float = 0.9) -> Samples:
    partials = [(1, 1, seconds / 4), (2, 0.25, seconds / 7), (3, 0.08, seconds / 10), (4.2, 0.06, seconds / 20)]
    return modes(note, seconds, partials, attack=0.002)


def gong(note: float) -> Samples:
    ratios = (1, 1.01, 1.52, 2, 2.44, 2.98, 3.61, 4.27, 5.4, 6.8)
    return modes(note, 1.8, [(ratio, 1 / ratio, 0.6 / ratio**0.5) for ratio in ratios], attack=0.008)


def drum(note: float) -> Samples:
    skin = struck(glide(0.4, [note + 7, note, note - 1, note - 2, note - 2], (1, 0.4, 0.15)), 0.08)
    return mix([(0, skin), (0, 0.2 * struck(noise(0.1, 200, 1500), 0.015))])


def string(note: float, seconds: float = 1.6, vibrato: float = 0) -> Samples:
    """A zither's string, plucked near the bridge. Vibrato, in semitones, sets in after the pluck."""
    times = clock(seconds)
    bend = vibrato * np.clip(2 * times - 0.4, 0, 1) * np.sin(2 * np.pi * 5 * times)
    phase = 2 * np.pi * hertz(note) * (2 ** (bend / 12)).cumsum() / RATE
    wave = np.zeros_like(times)
    for number in range(1, min(16, int(HIGHEST_PARTIAL_HERTZ / hertz(note))) + 1):
        level = np.sin(np.pi * number * 0.14) / number**1.35
        stiffness = np.sqrt(1 + 6e-5 * number**2)
        wave += level * np.exp(-times * number * hertz(note) / 700) * np.sin(number * stiffness * phase)
    return mix([(0, 1.4 * struck(wave, seconds / 3, attack=0.003)), (0, 0.03 * struck(noise(0.03, 900, 3500), 0.006))])


def mix(parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Lay sounds over each other, each from its own time."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    result = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        result[start : start + len(samples)] += samples
    return result


def arpeggio(instrument: Callable[[float], Samples], notes: Iterable[float], step: float) -> Samples:
    return mix((index * step, instrument(note)) for index, note in enumerate(notes))


def in_hall(samples: Samples, seconds: float = 0.6, wet: float = 0.22, seed: int = 0) -> Samples:
    """Add reverberation that lasts so many seconds."""
    echoes = struck(noise(seconds, 150, 4000, seed), seconds / 6, attack=0.02)
    return mix([(0, samples), (0.015, wet * fftconvolve(samples, echoes / np.linalg.norm(echoes)))])
