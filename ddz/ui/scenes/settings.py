"""The settings, as an overlay above any scene. Every change takes effect at once."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import pygame

from ddz.ui import art, i18n, shapes, theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, pgettext
from ddz.ui.widgets import Label, Panel, Segmented, Slider, Tile, Toggle, Widget, form, row

SECTION_TITLE = 40
SAMPLE_CLIP = "pair_3"


class SettingsScene(Dialog):
    size = (1400, 840)

    def title(self) -> str:
        return _("Settings")

    def content(self, box: Box) -> Iterator[Widget]:
        (display, sound), (table, looks) = (side.rows(2, theme.GAP) for side in box.columns(2, theme.GAP))
        yield from _section(display, _("Display"), _fields(self._display_fields()))
        yield from _section(sound, _("Sound"), _fields(self._sound_fields()))
        yield from _section(table, _("At the table"), _fields(self._table_fields()))
        yield from _section(looks, _("Felt and card back"), self._looks)

    def _display_fields(self) -> list[tuple[str, Widget]]:
        return [
            (_("Language"), Segmented(i18n.LANGUAGE_NAMES, i18n.language(), self._setter("language"))),
            (_("Full screen (F11)"), self._toggle("full_screen")),
            (_("Large text"), self._toggle("large_text")),
            (_("Reduced motion"), self._toggle("reduced_motion")),
        ]

    def _sound_fields(self) -> list[tuple[str, Widget]]:
        chosen = self.app.settings
        voices = {"female": _("Female"), "male": _("Male")}
        return [
            (_("Music"), Slider(chosen.music_volume, self._setter("music_volume"))),
            (_("Effects"), Slider(chosen.effects_volume, self._setter("effects_volume"))),
            (_("Speech"), Slider(chosen.voice_volume, self._setter("voice_volume", speak=True))),
            (_("Voice"), Segmented(voices, chosen.voice, self._setter("voice", speak=True))),
        ]

    def _table_fields(self) -> list[tuple[str, Widget]]:
        paces = {
            "relaxed": pgettext("pace", "Relaxed"),
            "normal": pgettext("pace", "Normal"),
            "instant": pgettext("pace", "Instant"),
        }
        return [
            (_("Computer's pace"), Segmented(paces, self.app.settings.pace, self._setter("pace"))),
            (_("Pass for me when I can't play"), self._toggle("auto_pass")),
            (_("Group my hand by count"), self._toggle("group_by_count")),
            (_("Four-colour deck"), self._toggle("four_colours")),
        ]

    def _looks(self, box: Box) -> Iterator[Widget]:
        felts, backs = box.inset(0, 4).rows(2, gap=theme.GAP)
        yield from row(felts, self._swatches("felt", art.FELTS, _felt_sample))
        yield from row(backs, self._swatches("card_back", art.BACKS, art.back))

    def _swatches(
        self, setting: str, names: Mapping[str, str], picture: Callable[[str, int], pygame.Surface]
    ) -> list[Widget]:
        def paint(style: str, canvas: Canvas, box: Box) -> None:
            caption, sample = box.inset(8).split_bottom(26, gap=4)
            chosen = style == getattr(self.app.settings, setting)
            canvas.image(canvas.cache.get(picture, style, canvas.px(sample.h - 4)), sample)
            canvas.text(_(names[style]), caption, theme.SMALL, theme.GOLD if chosen else theme.TEXT_SOFT, bold=chosen)

        current = getattr(self.app.settings, setting)
        return [
            Tile(_(name), partial(self._setter(setting), style), partial(paint, style), chosen=style == current)
            for style, name in names.items()
        ]

    def _toggle(self, setting: str) -> Toggle:
        return Toggle(getattr(self.app.settings, setting), self._setter(setting))

    def _setter(self, setting: str, speak: bool = False) -> Callable[[object], None]:
        def change(value: object) -> None:
            self.app.change_settings(**{setting: value})
            if speak:
                self.app.sound.say(SAMPLE_CLIP, self.app.settings.voice)

        return change


def _felt_sample(style: str, height: int) -> pygame.Surface:
    size = round(height * 1.3), height
    sample = shapes.rounded(*size, height // 8, theme.Style((255, 255, 255)), 1)
    sample.blit(art.felt(style, size), special_flags=pygame.BLEND_RGB_MULT)
    return sample


def _fields(fields: list[tuple[str, Widget]]) -> Callable[[Box], Iterator[Widget]]:
    return lambda box: form(box, fields, gap=12)


def _section(box: Box, title: str, content: Callable[[Box], Iterator[Widget]]) -> Iterator[Widget]:
    heading, inner = box.inset(theme.MARGIN, 14).split_top(SECTION_TITLE, gap=4)
    yield Panel(theme.SECTION, theme.RADIUS + 4).at(box)
    yield Label(title, theme.BODY, theme.GOLD, bold=True).at(heading)
    yield from content(inner)
