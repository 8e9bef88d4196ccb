"""Reads a file of weights. It holds plain arrays, never a pickle."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile

import numpy as np

from ddz.ai.learned.features import Floats
from ddz.paths import ASSETS
from ddz.referee.refusal import Refusal
from ddz.words import N_

MODELS = ASSETS / "models"
#: Each layer's (outputs, inputs).
Layers: TypeAlias = Mapping[str, tuple[int, int]]


def read_weights(path: Path, layers: Layers, **others: tuple[int, ...]) -> dict[str, Floats]:
    """The layers with their biases, and the other arrays. Raises Refusal unless the file has each in that shape."""
    shapes = {**layers, **{f"{name}.bias": shape[:1] for name, shape in layers.items()}, **others}
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            return {name: stored[name].astype(np.float32).reshape(shape) for name, shape in shapes.items()}
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        reason = N_("The file {name}, which the strongest players need, is missing or damaged. Install the game again")
        raise Refusal("bad_weights", reason, name=path.name) from error
