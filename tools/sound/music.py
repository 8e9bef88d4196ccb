"""Synthesises the music: a loop for two zithers in D major pentatonic."""

from collections.abc import Iterator

import numpy as np

from tools.sound import audio
from tools.sound.audio import Samples
from tools.sound.synth import RATE, in_hall, mix, string

EIGHTH_SECONDS = 0.32
EIGHTHS_A_BAR = 8
LEVEL_DB = -24
TONIC = 62
SEMITONES = {"1": 0, "2": 2, "3": 4, "5": 7, "6": 9}

# Numbered notation (简谱), an eighth to each sign. ' raises an octave, a comma lowers one, and - holds the note.
# Each bar has its bass note and its melody.
SCORE = [
    ("1,", "3 - 5 6 1' - 6 5"),
    ("6,,", "6 - - 1' 5 - 3 -"),
    ("2,", "2 - 3 5 6 5 3 2"),
    ("5,,", "5 - - - - - 2 3"),
    ("1,", "5 - 6 1' 2' - 1' 6"),
    ("6,,", "1' - 6 5 3 - - 5"),
    ("5,,", "2 - 5 3 2 - 6, -"),
    ("1,", "1 - - - - - 5 6"),
    ("6,,", "1' - - 2' 3' - 2' 1'"),
    ("2,", "2' - 6 - 1' 6 5 -"),
    ("6,,", "6 - 1' 2' 1' - 6 3"),
    ("5,,", "5 - - - - - 6 1'"),
    ("2,", "2' - 3' 2' 1' - 6 -"),
    ("1,", "5 6 1' - 5 - 3 -"),
    ("2,", "2 - 3 5 6 - 3 -"),
    ("5,,", "2 - - - - - - -"),
    ("1,", "3 - 5 6 1' - 6 5"),
    ("6,,", "6 - - 1' 5 - 3 -"),
    ("2,", "2 - 3 5 6 - 1' -"),
    ("5,,", "2' - - - - - 1' 6"),
    ("1,", "5 - 1' 6 5 - 3 -"),
    ("6,,", "6, - 1 2 3 - 5 -"),
    ("5,,", "2 - - 3 2 - 6, -"),
    ("1,", "1 - - - - - 1 2"),
]
# Under each bar: the eighth, the semitones above the bass, and the strength. Fifths and octaves stay in the scale.
ACCOMPANIMENT = [(0, 0, 0.55), (2, 7, 0.3), (3, 12, 0.26), (6, 7, 0.24)]
LOOP_SAMPLES = round(len(SCORE) * EIGHTHS_A_BAR * EIGHTH_SECONDS * RATE)


def pitch(sign: str) -> int:
    return TONIC + SEMITONES[sign[0]] + 12 * (sign.count("'") - sign.count(","))


def melody(touch: np.random.Generator) -> Iterator[tuple[float, Samples]]:
    signs = " ".join(bar for _, bar in SCORE).split()
    starts = [eighth for eighth, sign in enumerate(signs) if sign != "-"]
    for start, end in zip(starts, [*starts[1:], len(signs)], strict=True):
        held = end - start
        strength = (0.75 if start % 2 else 0.95) * touch.uniform(0.85, 1)
        note = string(pitch(signs[start]), 1.3 + held * EIGHTH_SECONDS, vibrato=0.22 if held > 2 else 0)
        yield start * EIGHTH_SECONDS + touch.uniform(0.005, 0.02), strength * note


def accompaniment(touch: np.random.Generator) -> Iterator[tuple[float, Samples]]:
    for bar, (bass, _) in enumerate(SCORE):
        for eighth, interval, strength in ACCOMPANIMENT:
            start = (bar * EIGHTHS_A_BAR + eighth) * EIGHTH_SECONDS + touch.uniform(0, 0.012)
            yield start, strength * string(pitch(bass) + interval, 2.8)


def looped(samples: Samples) -> Samples:
    """Fold what rings on past the end back over the start, so that the loop has no seam."""
    loop, overhang = samples[:LOOP_SAMPLES].copy(), samples[LOOP_SAMPLES:]
    loop[: len(overhang)] += overhang
    # Open just before the first pluck: the encoder is least exact at a file's ends, and it is quietest there.
    return np.roll(loop, RATE // 20)


def main() -> None:
    touch = np.random.default_rng(0)
    high, low = mix(melody(touch)), mix(accompaniment(touch))
    sides = [mix([(0, high), (0, 0.7 * low)]), mix([(0, 0.75 * high), (0, low)])]
    channels = [looped(in_hall(side, seconds=2.2, wet=0.35, seed=seed)) for seed, side in enumerate(sides)]
    stereo = np.column_stack([audio.levelled(channel, RATE, LEVEL_DB) for channel in channels])
    audio.save(audio.SOUNDS / "music.ogg", audio.ogg(stereo, RATE))


if __name__ == "__main__":
    main()
