"""Messages are in English until the site hands over Django's translations, which follow the request."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class _Remembered:
    def __init__(self, translations: Translations) -> None:
        self.gettext = cache(translations.gettext)
        self.ngettext = cache(translations.ngettext)
        self.pgettext = cache(translations.pgettext)


_translations: Translations = NullTranslations()
_remembered: ContextVar[Translations] = ContextVar("remembered")


def translate_with(translations: Translations) -> None:
    global _translations
    _translations = translations


@contextmanager
def remembering_messages() -> Iterator[None]:
    """For many sentences in one language. Django takes longer to look one up than we take to write it."""
    token = _remembered.set(_Remembered(_translations))
    try:
        yield
    finally:
        _remembered.reset(token)


def gettext(message: str) -> str:
    return _remembered.get(_translations).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _remembered.get(_translations).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _remembered.get(_translations).pgettext(context, message)


@dataclass(frozen=True)
class LazyMessage:
    message: str

    def __str__(self) -> str:
        return gettext(self.message)


def gettext_lazy(message: str) -> LazyMessage:
    """For a message that is declared at import time. `str` gives it in the language of the moment."""
    return LazyMessage(message)
