"""Transcribes clips with Whisper, which is told the language and never the expected words."""

import hashlib
import io
from pathlib import Path

import soundfile
import torch
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from tools.sound.audio import save

MODEL = "openai/whisper-small"
RATE = 16_000
WINDOW_SECONDS = 5  # of Whisper's 30, which makes its encoder seven times as fast
POSITIONS_A_SECOND = 50
LEAD_IN = RATE // 4


class Listener:
    def __init__(self, cache: Path) -> None:
        torch.set_num_threads(1)
        self._cache = cache
        self._processor = WhisperProcessor.from_pretrained(MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(MODEL)
        positions = self._model.config.max_source_positions = WINDOW_SECONDS * POSITIONS_A_SECOND
        encoder = self._model.model.encoder
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(encoder.embed_positions.weight[:positions])

    def transcribe(self, clips: list[bytes]) -> list[str]:
        """What is heard in each OGG file."""
        notes = [self._cache / f"{hashlib.sha256(clip).hexdigest()}.txt" for clip in clips]
        unheard = {note: clip for note, clip in zip(notes, clips, strict=True) if not note.exists()}
        if unheard:
            for note, text in zip(unheard, self._recognise(list(unheard.values())), strict=True):
                save(note, text.encode())
        return [note.read_text("utf-8") for note in notes]

    def _recognise(self, clips: list[bytes]) -> list[str]:
        decoded = [soundfile.read(io.BytesIO(clip)) for clip in clips]
        waves = [[0.0] * LEAD_IN + resample_poly(samples, RATE, rate).tolist() for samples, rate in decoded]
        features = self._processor.feature_extractor(
            waves, sampling_rate=RATE, max_length=WINDOW_SECONDS * RATE, return_tensors="pt"
        ).input_features
        longest = max(len(samples) / rate for samples, rate in decoded)
        with torch.inference_mode():
            tokens = self._model.generate(features, language="zh", max_new_tokens=6 + round(8 * longest))
        return [text.strip() for text in self._processor.batch_decode(tokens, skip_special_tokens=True)]
