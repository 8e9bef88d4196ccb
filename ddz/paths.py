"""Where the game's own files and the user's files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

DATA_DIR_VARIABLE = "DDZ_DATA_DIR"

_PACKAGE = Path(__file__).parent
# A wheel and the executable carry the assets inside the package; a checkout has them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"


def data_dir() -> Path:
    """The user's data folder. `--data-dir` sets the variable, so that child processes agree."""
    folder = Path(os.environ.get(DATA_DIR_VARIABLE) or user_data_path("ddz", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
