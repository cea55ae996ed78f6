"""Lists within a sentence, and sentences in a row. Each language chooses its own separators."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Literal

from solver.language.translation import gettext, ngettext, pgettext

_MOST_ITEMS = 12


def listed(items: Iterable[object], conjunction: Literal["and", "or", "nor"] = "and") -> str:
    """A, B and C. "nor" is for a list of what something can't be."""
    *others, last = map(str, items)
    if not others:
        return last
    if conjunction == "nor":
        pattern = pgettext("none of them", "{items} or {last}")
    elif len(others) == 1:
        pattern = gettext("{items} and {last}") if conjunction == "and" else gettext("{items} or {last}")
    elif conjunction == "and":
        pattern = pgettext("three or more", "{items} and {last}")
    else:
        pattern = pgettext("three or more", "{items} or {last}")
    return pattern.format(items=pgettext("between items", ", ").join(others), last=last)


def clauses(parts: Sequence[str]) -> str:
    """Whole clauses, each a message of its own, as one run."""
    *others, last = parts
    if not others:
        return last
    joined = pgettext("between clauses", ", ").join(others)
    return gettext("{clauses}, and {last}").format(clauses=joined, last=last)


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another."""
    said = [part for part in parts if part] or [""]
    # Translators: two whole sentences, and whatever goes between them.
    return reduce(lambda first, second: gettext("{first} {second}").format(first=first, second=second), said)


def shortened(items: Sequence[str], most: int = _MOST_ITEMS) -> str:
    """A, B, C and 20 more."""
    extra = len(items) - most
    if extra <= 1:
        return listed(items)
    shown = pgettext("between items", ", ").join(items[:most])
    pattern = ngettext("{items} and {count} more", "{items} and {count} more", extra)
    return pattern.format(items=shown, count=extra)
