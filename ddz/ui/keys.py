"""Key presses as scenes and widgets see them."""

from typing import NamedTuple

import pygame

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
# Holding any other key counts once, so that a long press on Enter does not play two turns.
REPEATING = {*ARROWS, pygame.K_TAB, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_PAGEUP, pygame.K_PAGEDOWN}


class Key(NamedTuple):
    code: int  # pygame.K_*; the keypad's Enter counts as K_RETURN
    character: str = ""
    shift: bool = False
    command: bool = False  # Ctrl, or Cmd on a Mac

    @staticmethod
    def of(event: pygame.Event) -> "Key":
        return Key(
            pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key,
            event.unicode,
            shift=bool(event.mod & pygame.KMOD_SHIFT),
            # Windows reports AltGr, which types characters, as Ctrl with Alt.
            command=bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not event.mod & pygame.KMOD_ALT,
        )

    @property
    def activates(self) -> bool:
        return self.code in (pygame.K_RETURN, pygame.K_SPACE)

    @property
    def sideways(self) -> int:
        """-1 for the left arrow, 1 for the right, otherwise 0."""
        return ARROWS.get(self.code, (0, 0))[0]
