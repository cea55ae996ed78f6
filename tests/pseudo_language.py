"""A language in which every message is its English in brackets, so that whatever is not a message shows."""

import re
from contextlib import contextmanager
from unittest import mock

from django.utils import translation

_INNERMOST = re.compile(r"⟦[^⟦⟧]*⟧")


@contextmanager
def pseudo_language():
    """Stands in for the catalogue, for Python, templates and `solver.language` alike."""
    stand_ins = {
        "gettext": lambda message: f"⟦{message}⟧",
        "pgettext": lambda context, message: f"⟦{message}⟧",
        "ngettext": lambda singular, plural, count: f"⟦{singular if count == 1 else plural}⟧",
        "npgettext": lambda context, singular, plural, count: f"⟦{singular if count == 1 else plural}⟧",
    }
    with mock.patch.multiple(translation._trans, **stand_ins):
        yield


def untranslated(text):
    """The words of `text` that are outside every message. Names of squares are not words."""
    while (shorter := _INNERMOST.sub(" ", text)) != text:
        text = shorter
    return re.findall(r"\b[A-Za-z][a-z’]+\b", text)
