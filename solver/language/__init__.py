"""gettext for code that must also work without Django."""

from solver.language.lists import clauses, listed, sentences, shortened
from solver.language.translation import gettext, gettext_lazy, ngettext, pgettext, remembering_messages

__all__ = [
    "clauses",
    "gettext",
    "gettext_lazy",
    "listed",
    "ngettext",
    "pgettext",
    "remembering_messages",
    "sentences",
    "shortened",
]
