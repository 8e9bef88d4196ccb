"""The window.

`app` runs a stack of scenes (`scene`, `dialogs`), which build `widgets` and draw on a `canvas` in the design
units of `geometry` and the colours of `theme`. `motion` times things, and `i18n` translates them.
"""

import os

# Standard output is for data, so pygame must not greet there.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
