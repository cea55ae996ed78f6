"""gettext for code that must also work without Django. It knows nothing about puzzles."""

from solver.language.lists import clauses
from solver.language.lists import listed
from solver.language.lists import shortened
from solver.language.translation import gettext
from solver.language.translation import gettext_lazy
from solver.language.translation import ngettext
from solver.language.translation import pgettext

__all__ = ["clauses", "gettext", "gettext_lazy", "listed", "ngettext", "pgettext", "shortened"]
