"""A line of text to edit, with selection, the clipboard and input methods. It keeps its text, so make it once."""

from collections.abc import Callable

import pygame

from ddz.ui import theme, typeset
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Point, clamp
from ddz.ui.i18n import _
from ddz.ui.keys import Key
from ddz.ui.widgets.base import Look, Widget

MASK = "●"
LONGEST_PASTE = 10_000
_NOT_FOR_EDITING = {pygame.K_TAB, pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN}


class TextField(Widget):
    """Read and set `text`. Enter calls `submit`, or without one presses the scene's default button."""

    keeps_focus = True
    takes_text = True

    def __init__(
        self,
        text: str = "",
        placeholder: str = "",
        *,
        limit: int = 64,
        password: bool = False,
        submit: Callable[[], object] | None = None,
    ) -> None:
        """Mark `placeholder` with `N_`: the field outlives a change of language, so it translates it itself."""
        self.placeholder, self.limit, self.password, self.submit = placeholder, limit, password, submit
        self.text = text
        self._composing = ""
        self._scroll = 0.0
        self._edges = [0.0]  # where each gap between characters was last drawn

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self._caret = self._anchor = len(text)

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def on_text(self, text: str, final: bool) -> None:
        self._composing = "" if final else text
        if final:
            self._insert(text)

    def on_key(self, key: Key) -> bool:
        if self._composing:
            return True  # the input method is using the keys
        if key.code == pygame.K_RETURN:
            if self.submit:
                self.submit()
            return self.submit is not None
        if key.command:
            self._shortcut(key.code)
        elif key.code in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._caret == self._anchor:
                self._move(self._caret + (1 if key.code == pygame.K_DELETE else -1), extend=True)
            self._insert("")
        elif key.sideways and self._caret != self._anchor and not key.shift:
            self._move(self._selection[key.sideways > 0], extend=False)
        elif key.sideways:
            self._move(self._caret + key.sideways, key.shift)
        elif key.code in (pygame.K_HOME, pygame.K_END):
            self._move(0 if key.code == pygame.K_HOME else len(self._text), key.shift)
        return key.code not in _NOT_FOR_EDITING

    def on_press(self, point: Point) -> None:
        self.on_drag(point)
        self._anchor = self._caret

    def on_drag(self, point: Point) -> None:
        self._move(min(range(len(self._edges)), key=lambda gap: abs(self._edges[gap] - point[0])), extend=True)

    def draw(self, canvas: Canvas, look: Look) -> None:
        if not look.focused:
            self._composing = ""
        canvas.shape(self.box, theme.WELL)
        inner = self.box.inset(theme.GAP, 8)
        shown = self._text[: self._caret] + self._composing + self._text[self._caret :]
        if self.password:
            shown = MASK * len(shown)
        if not shown:
            canvas.text(_(self.placeholder), inner, colour=theme.TEXT_FAINT, align="left")
        widths = [canvas.text_width(shown[:length]) for length in range(len(shown) + 1)]
        caret = self._caret + len(self._composing)
        self._scroll = clamp(self._scroll, widths[caret] - inner.w, widths[caret])
        self._scroll = clamp(self._scroll, 0, widths[-1] - inner.w)
        edges = self._edges = [inner.x - self._scroll + width for width in widths]
        with canvas.clipped(self.box.inset(theme.GAP - 3, 0)):
            start, end = (self._caret, caret) if self._composing else self._selection
            marked = inner._replace(x=edges[start], w=edges[end] - edges[start])
            if self._composing:
                canvas.fill(marked.split_bottom(2)[0], theme.GOLD)
            elif look.focused:
                canvas.fill(marked, theme.SELECTION)
            ink = theme.TEXT if self.enabled else theme.TEXT_FAINT
            canvas.text(shown, self.box._replace(x=edges[0], w=widths[-1]), colour=ink, align="left", ellipsis=True)
            if look.focused:
                canvas.fill(inner._replace(x=edges[caret] - 1, w=2), theme.GOLD)

    def _move(self, place: int, extend: bool) -> None:
        self._caret = int(clamp(place, 0, len(self._text)))
        if not extend:
            self._anchor = self._caret

    def _insert(self, text: str) -> None:
        start, end = self._selection
        text = typeset.printable(text[:LONGEST_PASTE])[: max(0, self.limit - len(self._text) + end - start)]
        self._text = self._text[:start] + text + self._text[end:]
        self._move(start + len(text), extend=False)

    def _shortcut(self, code: int) -> None:
        start, end = self._selection
        if code == pygame.K_a:
            self._anchor, self._caret = 0, len(self._text)
        elif code == pygame.K_v:
            self._insert(pygame.scrap.get_text().strip("\r\n"))
        elif code in (pygame.K_c, pygame.K_x) and start < end and not self.password:
            pygame.scrap.put_text(self._text[start:end])
            if code == pygame.K_x:
                self._insert("")
