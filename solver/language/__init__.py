"""gettext for code that must also work without Django. It knows nothing about puzzles."""

from solver.language.lists import clauses, listed, shortened
from solver.language.translation import gettext, gettext_lazy, ngettext, pgettext

__all__ = ["clauses", "gettext", "gettext_lazy", "listed", "ngettext", "pgettext", "shortened"]
