"""What can be wrong with a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

_SLOT = re.compile(r"\{\w+\}|%\(\w+\)s")
# Pages don't escape a translation, and some go in attributes.
_MARKUP = re.compile(r'<[^<>]*>|&\w+;|[<>&"]')
_MAY_GO = re.compile(r"</?(em|span)\b|&")


def faults_in(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and not source.get(message.id, message.context):
            yield f"stale: {forms(message.id)[0]!r}"
    for wanted in source:
        if wanted.id and (fault := _fault(wanted, catalogue)):
            yield f"{fault}: {forms(wanted.id)[0]!r}"


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _fault(wanted: Message, catalogue: Catalog) -> str | None:
    message = catalogue.get(wanted.id, wanted.context)
    if not message or not all(forms(message.string)):
        return "missing"
    english = forms(wanted.id)
    if message.fuzzy or forms(message.id) != english:
        return "stale"
    if len(forms(message.string)) != (catalogue.num_plurals if wanted.pluralizable else 1):
        return "wrong plurals"
    for text in forms(message.string):
        if not _has_the_slots(text, english):
            return "wrong slots"
        if not _has_the_markup(text, english[-1]):
            return "wrong markup"
    return None


def _has_the_slots(text: str, english: tuple[str, ...]) -> bool:
    """Whether a translation has its slots. It may leave one out only if an English form does."""
    slots = [set(_SLOT.findall(form)) for form in english]
    if not set.intersection(*slots) <= set(_SLOT.findall(text)) <= set.union(*slots):
        return False
    rest = _SLOT.sub("", text)
    has_lone_percent = "%(" in english[-1] and "%" in rest.replace("%%", "")
    return not (has_lone_percent or {"{", "}"} & set(rest))


def _has_the_markup(text: str, english: str) -> bool:
    ours, theirs = Counter(_MARKUP.findall(text)), Counter(_MARKUP.findall(english))
    is_closed = text.count("<") == 2 * text.count("</")
    return is_closed and not ours - theirs and all(map(_MAY_GO.match, theirs - ours))
