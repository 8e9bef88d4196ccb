"""Levels, fades and OGG files: what the voices, the effects and the music have in common."""

import io
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

Samples = NDArray[np.float64]

ROOT = Path(__file__).parents[2]
SOUNDS = ROOT / "assets" / "sounds"
CEILING_DB = -3  # room for the encoder's overshoot, and for sounds that overlap


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def envelope(samples: Samples, width: int) -> Samples:
    """The RMS level around each sample."""
    return np.sqrt(np.abs(uniform_filter1d(samples**2, width, mode="constant")))


def levelled(samples: Samples, rate: int, decibels: float) -> Samples:
    """Bring the loudest fifth of a second to an RMS level, or as near to it as the ceiling allows."""
    loudest = envelope(samples, rate // 5).max()
    return samples * float(min(gain(decibels) / loudest, gain(CEILING_DB) / np.abs(samples).max()))


def faded(samples: Samples, rise: int, fall: int) -> Samples:
    """Ramp both ends, over so many samples, so that neither clicks."""
    position = np.arange(len(samples))
    return samples * np.minimum(1, np.minimum(position / rise, position[::-1] / fall))


def ogg(samples: Samples, rate: int) -> bytes:
    buffer = io.BytesIO()
    channels = 1 if samples.ndim == 1 else samples.shape[1]
    with soundfile.SoundFile(buffer, "w", rate, channels, format="OGG", compression_level=0.5) as file:
        # libsndfile's Vorbis encoder overflows its stack on a long write.
        for start in range(0, len(samples), rate):
            file.write(samples[start : start + rate])
    return buffer.getvalue()


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
