"""Synthesises the sound effects. The tuned ones keep to the music's scale, D major pentatonic."""

import numpy as np

from tools.sound import audio
from tools.sound.audio import Samples
from tools.sound.synth import (
    RATE,
    arpeggio,
    bell,
    clock,
    drum,
    glide,
    gong,
    in_hall,
    marimba,
    mix,
    noise,
    string,
    struck,
    swelled,
    wood,
)

D4, E4, FS4, A4, B4 = 62, 64, 66, 69, 71
D5, E5, FS5, A5, B5 = 74, 76, 78, 81, 83
D6, E6, FS6, A6 = 86, 88, 90, 93
D2, A2, D3, A3, B3 = 38, 45, 50, 57, 59

INAUDIBLE_DB = -54  # below the effect's peak


def flick(seed: int = 0) -> Samples:
    """A card slides off the pack, and its corner snaps."""
    slide = swelled(noise(0.05, 1400, 5000, seed), peak=0.7)
    return mix([(0, 0.35 * slide), (0.03, struck(noise(0.05, 600, 3500, seed + 1), 0.008, attack=0.001))])


def shuffle() -> Samples:
    """A riffle that gathers speed, and two taps to square the pack."""
    starts = 0.6 * np.linspace(0, 1, 26) ** 0.8
    riffle = [(start, (0.4 + 0.6 * np.sin(start * 4.5)) * flick(seed)) for seed, start in enumerate(starts)]
    return mix([*riffle, (0.72, 0.7 * slap()), (0.86, 0.5 * slap())])


def slap() -> Samples:
    """Cards land on felt."""
    thud = struck(glide(0.14, [D4, D3, D3]), 0.025)
    return mix([(0, 0.6 * flick(7)), (0.03, 1.2 * thud), (0.03, 0.6 * struck(noise(0.12, 250, 1600), 0.02))])


def explosion(seconds: float) -> Samples:
    """The highs die first. The middle band carries the blast on small loudspeakers."""
    bands = [(40, 160, 0.6, 0.24), (140, 600, 0.55, 0.18), (500, 1800, 0.3, 0.09), (1500, 4500, 0.1, 0.03)]
    blast = [(0, level * struck(noise(seconds, low, high, low), decay * seconds)) for low, high, level, decay in bands]
    return np.tanh(0.8 * mix([*blast, (0, struck(glide(0.7, [D3, D2, D2 - 5, D2 - 7]), 0.2))]))


def rocket() -> Samples:
    """Lift-off, a burst, and falling sparks."""
    climb = swelled(0.25 * noise(0.6, 300, 2200) + 0.2 * glide(0.6, [A3, A4, A5, E6], (1, 0.2)), peak=0.8)
    sparks = arpeggio(bell, [A6, FS6, E6, D6, B5, A5], 0.08)
    return in_hall(mix([(0, climb), (0.52, explosion(1.3)), (0.72, 0.12 * sparks)]))


def plane() -> Samples:
    """A propeller plane flies past, its pitch dropping as it goes."""
    seconds = 1.5
    engine = glide(seconds, [D3, D3, D3 - 0.5, D3 - 4, D3 - 5, D3 - 5], [1 / number for number in range(1, 11)])
    blades = 1 + 0.35 * np.sin(2 * np.pi * 24 * clock(seconds))
    return swelled(0.5 * engine * blades + 0.3 * noise(seconds, 400, 2200), peak=0.4)


def landlord() -> Samples:
    return in_hall(mix([(0, drum(D3)), (0.13, drum(D3)), (0.28, drum(A2)), (0.28, 0.45 * gong(D4))]))


def spring() -> Samples:
    """A sweep up the zither, answered by a bird."""
    sweep = arpeggio(string, [D4, E4, FS4, A4, B4, D5, E5, FS5, A5, B5, D6], 0.045)
    chirp = 0.25 * swelled(glide(0.08, [A6, A6 + 7, A6 + 5]))
    return in_hall(mix([(0, sweep), (0.5, 0.4 * bell(D6, 1.4)), (0.75, chirp), (0.87, chirp), (1.05, chirp)]))


def win() -> Samples:
    tune = [(0, A4), (0.12, D5), (0.24, E5), (0.36, FS5), (0.6, E5), (0.72, FS5), (0.84, A5), (1.08, D6)]
    melody = [(start, mix([(0, string(note)), (0, 0.3 * bell(note))])) for start, note in tune]
    chord = arpeggio(string, [D3, A3, D4, FS4, A4], 0.02)
    return in_hall(mix([*melody, (0, 0.5 * drum(D3)), (0.6, 0.5 * drum(A2)), (1.04, 0.6 * chord)]))


def lose() -> Samples:
    descent = arpeggio(string, [A4, FS4, E4], 0.26)
    return in_hall(mix([(0, descent), (0.82, string(B3, 1.8, vibrato=0.3)), (0.82, 0.5 * string(B3 - 12))]))


def effects() -> dict[str, tuple[Samples, float]]:
    """Each effect with its level in dB. The more often one is heard, the quieter it is."""
    return {
        "click": (wood(A5), -28),
        "select": (mix([(0, 0.3 * wood(D6)), (0, 0.5 * struck(noise(0.04, 1200, 4500), 0.007))]), -32),
        "deal": (flick(), -31),
        "shuffle": (shuffle(), -25),
        "play": (slap(), -24),
        "pass": (arpeggio(wood, [A4, E4], 0.09), -27),
        "turn": (in_hall(arpeggio(lambda note: bell(note, 0.6), [A5, D6], 0.09)), -24),
        "tick": (wood(D6), -29),
        "error": (arpeggio(marimba, [E4, B3], 0.11), -22),
        "landlord": (landlord(), -18),
        "multiplier": (in_hall(arpeggio(marimba, [D5, FS5, A5, D6], 0.055)), -21),
        "coin": (arpeggio(lambda note: bell(note, 0.3), [E6, A6], 0.05), -27),
        "alarm": (arpeggio(marimba, [B5, FS5, B5, FS5], 0.13), -21),
        "bomb": (in_hall(explosion(1.3)), -15),
        "rocket": (rocket(), -15),
        "plane": (plane(), -20),
        "run": (in_hall(arpeggio(lambda note: string(note, 0.7), [A4, B4, D5, E5, FS5, A5, B5, D6], 0.04)), -22),
        "spring": (spring(), -19),
        "win": (win(), -18),
        "lose": (lose(), -21),
        "chat": (struck(glide(0.14, [D5, B5, D6, D6]), 0.04, attack=0.006), -26),
        "join": (in_hall(arpeggio(marimba, [D5, A5], 0.12)), -23),
    }


def main() -> None:
    for name, (samples, decibels) in effects().items():
        end = np.flatnonzero(np.abs(samples) > np.abs(samples).max() * audio.gain(INAUDIBLE_DB))[-1]
        finished = audio.levelled(audio.faded(samples[:end], 1, RATE // 200), RATE, decibels)
        audio.save(audio.SOUNDS / "effects" / f"{name}.ogg", audio.ogg(finished, RATE))


if __name__ == "__main__":
    main()
