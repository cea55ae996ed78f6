"""Lists within a sentence. Each language chooses its own separators."""

from collections.abc import Iterable, Sequence
from typing import Literal

from solver.language.translation import gettext, ngettext, pgettext

_MOST_ITEMS = 12


def listed(items: Iterable[object], conjunction: Literal["and", "or"] = "and") -> str:
    """A, B and C."""
    *others, last = map(str, items)
    if not others:
        return last
    pattern = gettext("{items} and {last}") if conjunction == "and" else gettext("{items} or {last}")
    return pattern.format(items=pgettext("between items", ", ").join(others), last=last)


def clauses(parts: Sequence[str]) -> str:
    """Whole clauses, each a message of its own, as one run."""
    *others, last = parts
    if not others:
        return last
    joined = pgettext("between clauses", ", ").join(others)
    return gettext("{clauses}, and {last}").format(clauses=joined, last=last)


def shortened(items: Sequence[str], most: int = _MOST_ITEMS) -> str:
    """A, B, C and 20 more."""
    extra = len(items) - most
    if extra <= 1:
        return listed(items)
    shown = pgettext("between items", ", ").join(items[:most])
    pattern = ngettext("{items} and {count} more", "{items} and {count} more", extra)
    return pattern.format(items=shown, count=extra)
