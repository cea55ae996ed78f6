"""Messages are in English until the site hands over Django's translations, which follow the request."""

from dataclasses import dataclass
from gettext import NullTranslations
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_translations: Translations = NullTranslations()


def translate_with(translations: Translations) -> None:
    global _translations
    _translations = translations


def gettext(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translations.pgettext(context, message)


@dataclass(frozen=True)
class LazyMessage:
    message: str

    def __str__(self) -> str:
        return gettext(self.message)


def gettext_lazy(message: str) -> LazyMessage:
    """For a message that is declared at import time. `str` gives it in the language of the moment."""
    return LazyMessage(message)
