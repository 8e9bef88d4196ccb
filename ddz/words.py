"""Marks text for translation in layers that do not know the player's language."""


def N_(text: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Put `text` in the translation catalogue and return it as it is. The window translates it when it draws."""
    return text
