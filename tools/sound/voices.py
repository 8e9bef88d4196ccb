"""Records every line in both voices, and re-records it until Whisper hears the right syllables.

Takes and transcripts are cached in build/sound, so a second run costs only what changed.
"""

import argparse
import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tools.sound import audio
from tools.sound.lines import LINES
from tools.sound.listener import Listener
from tools.sound.pinyin import syllables, toneless
from tools.sound.speaker import RATE, Delivery, Speaker, Voice

VOICES = {"female": Voice("zf_xiaoxiao.bin", 185, 335), "male": Voice("zm_yunxi.bin", 108, 215)}
DELIVERIES = [
    Delivery(speed=0.88, ending="!", carrier="我要出的是"),
    Delivery(speed=0.8, ending=".", carrier="这一次我出"),
    Delivery(speed=1.0, ending="."),
    Delivery(speed=0.95, ending=".", carrier="请大家听我说"),
    Delivery(speed=0.8, ending="?", carrier="你说的是"),
]
VERDICTS = ["wrong", "other tones", "exact"]
LEVEL_DB = -16
SILENCE_DB = -38  # below the clip's loudest moment
BATCH = 12
CACHE = audio.ROOT / "build" / "sound"
TRANSCRIPTS = Path(__file__).with_name("transcripts.tsv")


@dataclass(frozen=True)
class Take:
    text: str
    ogg: bytes
    heard: str

    @property
    def passes(self) -> bool:
        return toneless(self.heard) == toneless(self.text)

    @property
    def verdict(self) -> str:
        if not self.passes:
            return "wrong"
        return "exact" if syllables(self.heard) == syllables(self.text) else "other tones"


def trimmed(samples: audio.Samples) -> audio.Samples:
    level = audio.envelope(samples, RATE // 100)
    sounding = np.flatnonzero(level > level.max() * audio.gain(SILENCE_DB))
    # A tick long before the first word is the model's, and no part of the line.
    early_gaps = np.flatnonzero(np.diff(sounding[: RATE // 20]) > RATE // 10)
    start = sounding[early_gaps[-1] + 1] if len(early_gaps) else sounding[0]
    lead, tail = RATE // 50, RATE // 20
    return audio.faded(samples[max(0, start - lead) : sounding[-1] + tail], lead, tail)


def record(speaker: Speaker, text: str, voice: Voice, delivery: Delivery) -> bytes:
    path = CACHE / f"{hashlib.sha256(repr((text, voice, delivery)).encode()).hexdigest()}.ogg"
    if not path.exists():
        samples = trimmed(speaker.speak(text, voice, delivery))
        audio.save(path, audio.ogg(audio.levelled(samples, RATE, LEVEL_DB), RATE))
    return path.read_bytes()


def best_takes(speaker: Speaker, listener: Listener, voice: Voice) -> dict[str, Take]:
    """Each clip's best take, in the first of its wordings that passes."""
    untried = {clip: [(text, each) for text in wordings for each in DELIVERIES] for clip, wordings in LINES.items()}
    best: dict[str, Take] = {}
    while waiting := [clip for clip in LINES if untried[clip]][:BATCH]:
        attempts = [untried[clip].pop(0) for clip in waiting]
        files = [record(speaker, text, voice, delivery) for text, delivery in attempts]
        for clip, (text, _), file, heard in zip(waiting, attempts, files, listener.transcribe(files), strict=True):
            take = Take(text, file, heard)
            print(voice.file, clip, text, heard, take.verdict, flush=True)
            best[clip] = max(best.get(clip, take), take, key=lambda each: VERDICTS.index(each.verdict))
            if take.verdict == "exact":
                untried[clip] = []
            elif take.passes:
                untried[clip] = [attempt for attempt in untried[clip] if attempt[0] == text]
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voice_folder", type=Path, help="the voices folder of the npm package kokoro-js")
    speaker, listener = Speaker(parser.parse_args().voice_folder), Listener(CACHE)
    rows, failures = ["voice\tclip\tsaid\theard\tverdict"], 0
    for name, voice in VOICES.items():
        for clip, take in best_takes(speaker, listener, voice).items():
            audio.save(audio.SOUNDS / name / f"{clip}.ogg", take.ogg)
            rows.append("\t".join([name, clip, take.text, take.heard, take.verdict]))
            failures += not take.passes
    TRANSCRIPTS.write_text("\n".join(rows) + "\n", "utf-8")
    print(f"{failures} of {len(VOICES) * len(LINES)} clips were misheard; see {TRANSCRIPTS.name}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
