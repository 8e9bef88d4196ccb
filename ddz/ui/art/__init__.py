"""Cards, felts and pictures, drawn at any size in pixels.

The surfaces are cached and shared, so copy one before changing it.
"""

from ddz.ui.art.blank import Look, card_size
from ddz.ui.art.cards import BACKS, INDEX_SHARE, back, face, mini_face
from ddz.ui.art.felts import FELTS, draw_table, felt
from ddz.ui.art.pictures import AVATAR_COUNT, avatar, figure, picture

__all__ = [
    "AVATAR_COUNT",
    "BACKS",
    "FELTS",
    "INDEX_SHARE",
    "Look",
    "avatar",
    "back",
    "card_size",
    "draw_table",
    "face",
    "felt",
    "figure",
    "mini_face",
    "picture",
]
