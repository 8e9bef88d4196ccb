"""The player's language. Source strings are English; translate when building or drawing, never at import.

    _("{name} is thinking").format(name=name)
    ngettext("{n} card", "{n} cards", n).format(n=n)
    pgettext("menu", "Play")        # where one English word needs a second translation
    _(reason)                       # text that a lower layer or a constant marked with `ddz.words.N_`

`tools/translate.py` keeps the catalogues, one for each area of the source.
"""

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Literal, Protocol

import pygame

from ddz.paths import ASSETS

Language = Literal["zh", "en"]
LANGUAGE_NAMES: dict[Language, str] = {"zh": "简体中文", "en": "English"}

_current: Language = "en"


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    merged = gettext.NullTranslations()
    for path in sorted((ASSETS / "translations" / language).glob("*.mo")):
        with path.open("rb") as file:
            merged.add_fallback(gettext.GNUTranslations(file))
    return merged


def system_language() -> Language:
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    return "zh" if preferred[:1] == ["zh"] else "en"


def language() -> Language:
    return _current


def set_language(chosen: Language) -> None:
    global _current
    _current = chosen


@lru_cache(maxsize=2048)
def _look_up(language: Language, context: str, text: str) -> str:
    """Every frame asks again, and the answer may lie in the last of the areas' catalogues."""
    catalogue = _catalogue(language)
    return catalogue.pgettext(context, text) if context else catalogue.gettext(text)


def _(text: str) -> str:
    # A catalogue keeps its own header under the empty string.
    return text and _look_up(_current, "", text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_current).ngettext(singular, plural, count)


def pgettext(context: str, text: str) -> str:
    return _look_up(_current, context, text)


def listed(names: Iterable[str]) -> str:
    return pgettext("between names", ", ").join(names)


def figure(points: int) -> str:
    return f"{points:,}".replace("-", "−")


def signed(points: int) -> str:
    return f"+{points:,}" if points > 0 else figure(points)


class Reasoned(Protocol):
    """A refusal, raised here or sent by a host."""

    @property
    def reason(self) -> str: ...

    @property
    def details(self) -> Mapping[str, str]: ...


def explain(refusal: Reasoned) -> str:
    """Its reason in the player's language. The template may come from the network, so `format` must not see it."""
    return re.sub(r"\{(\w+)\}", lambda field: _(refusal.details.get(field[1], field[0])), _(refusal.reason))
