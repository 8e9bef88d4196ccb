"""Mandarin speech from Kokoro, with its tones corrected.

Left alone, Kokoro gives a short call the melody of a sentence: the level tone of 三 in 对三 falls. So the model is cut
in two where it has planned its pitch, and that plan is pulled towards the textbook contour of each syllable.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from misaki.zh import ZHG2P
from onnx.utils import Extractor
from scipy.ndimage import gaussian_filter1d
from scipy.signal import filtfilt, iirnotch

from tools.sound.audio import Samples, envelope
from tools.sound.pinyin import spoken

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
RATE = 24_000

_INPUTS = ["input_ids", "style", "speed"]
_DURATIONS = "/encoder/Clip_output_0"
_PITCH = "/encoder/F0_proj/Conv_output_0"  # in hertz, two values to each frame of the durations
_WHISTLES = (4800, 9600)  # faint tones that the vocoder leaves in all its speech
_VOWELS = "aeiouyɛɤəɨʊɔɚ"
_NON_SYLLABIC_MARK = "\u032f"

# Tone contours, on the usual scale from 1 (the bottom of the voice) to 5 (its top).
_CONTOURS = {"1": (4.6, 4.6), "2": (2.9, 2.7, 4.5), "3": (2.4, 1.5, 1.4), "4": (5, 4.4, 2.6), "5": (3.2, 2.4)}
_FINAL_CONTOURS = _CONTOURS | {"2": (2.7, 2.4, 3.4, 4.8), "3": (2.3, 1.2, 1.2, 2.7), "4": (5, 4.6, 2.8, 1.2)}
_CORRECTION = 0.8  # 0 keeps the model's pitch, and 1 replaces it
_DECLINATION = 0.07  # the voice sinks by so much with each syllable of a clause


@dataclass(frozen=True)
class Voice:
    file: str
    low_hertz: float
    high_hertz: float


@dataclass(frozen=True)
class Delivery:
    speed: float
    ending: str
    carrier: str = ""  # a clause said first and cut away, since Kokoro stumbles into a very short line


@dataclass(frozen=True)
class _Syllable:
    first_vowel: int  # places in the phoneme string
    last: int
    contour: Samples


class Speaker:
    def __init__(self, voice_folder: Path) -> None:
        self._voice_folder = voice_folder
        self._vocabulary = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
        model = onnx.load(hf_hub_download(MODEL, "onnx/model.onnx"))
        for name in (_DURATIONS, _PITCH):
            model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        parts = Extractor(model)
        self._planner = _session(parts.extract_model(_INPUTS, [_DURATIONS, _PITCH]))
        self._renderer = _session(parts.extract_model([*_INPUTS, _DURATIONS, _PITCH], ["waveform"]))

    def speak(self, text: str, voice: Voice, delivery: Delivery) -> Samples:
        phonemes, syllables = _spell(f"{delivery.carrier}，{text}" if delivery.carrier else text)
        tokens = [self._vocabulary[phoneme] for phoneme in phonemes + delivery.ending]
        styles = np.fromfile(self._voice_folder / voice.file, np.float32).reshape(-1, 1, 256)
        style = styles[len(tokens)]
        feed = {"input_ids": [[0, *tokens, 0]], "style": style, "speed": np.float32([delivery.speed])}
        durations, pitch = self._planner.run(None, feed)
        wanted = _textbook_pitch(syllables, durations[0], voice)
        voiced = pitch > 0.6 * voice.low_hertz
        corrected = np.where(voiced, pitch + _CORRECTION * (wanted - pitch), pitch).astype(np.float32)
        (waveform,) = self._renderer.run(None, feed | {_DURATIONS: durations, _PITCH: corrected})
        samples = waveform[0]
        for hertz in _WHISTLES:
            samples = filtfilt(*iirnotch(hertz, Q=60, fs=RATE), samples)
        return _after_pause(samples, durations[0], phonemes.index(",")) if delivery.carrier else samples


def _session(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def _after_pause(samples: Samples, durations: Samples, comma: int) -> Samples:
    edges = (durations.cumsum() * len(samples) / durations.sum()).astype(int)
    start, end = edges[comma - 1], edges[comma + 2]
    return samples[start + envelope(samples, RATE // 25)[start:end].argmin() :]


def _spell(text: str) -> tuple[str, list[_Syllable]]:
    phonemes, syllables = "", []
    for clause in text.split("，"):
        readings = spoken(clause)
        for index, reading in enumerate(readings):
            sounds = ZHG2P.py2ipa(reading).replace(_NON_SYLLABIC_MARK, "")
            vowel = next(place for place, sound in enumerate(sounds) if sound in _VOWELS + "jwɥ")
            contours = _FINAL_CONTOURS if index == len(readings) - 1 else _CONTOURS
            contour = np.array(contours[reading[-1]]) - index * _DECLINATION
            syllables.append(_Syllable(len(phonemes) + vowel, len(phonemes) + len(sounds) - 1, contour))
            phonemes += sounds
        phonemes += ", "
    return phonemes.removesuffix(", "), syllables


def _textbook_pitch(syllables: list[_Syllable], durations: Samples, voice: Voice) -> Samples:
    # Kokoro sounds each phoneme one slot early, and the padding takes the first slot: phoneme n sounds in slot n.
    edges = 2 * np.concatenate([[0], durations.cumsum()])
    times = [np.linspace(edges[each.first_vowel], edges[each.last + 1], len(each.contour)) for each in syllables]
    if times[0][0] == 0:  # a line that opens on a vowel: most of the padding is silence
        times[0] = np.linspace(edges[1] - 4, times[0][-1], len(times[0]))
    levels = np.concatenate([each.contour for each in syllables])
    curve = gaussian_filter1d(np.interp(np.arange(edges[-1]), np.concatenate(times), levels), 1.2)
    return np.asarray(voice.low_hertz * (voice.high_hertz / voice.low_hertz) ** ((curve - 1) / 4))
