"""Find XML documents in a text, and parse them with no entities."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from solver.engine.puzzle import PuzzleError
from solver.formats.reading import find_starts
from solver.language import gettext, ngettext

_MAX_TAGS = 50_000
_DOCTYPE = re.compile(r"<!DOCTYPE\s++(?!html)")
_PREFIX = r"(?:\w{1,20}+:)?"


def documents(text: str, root: str, attribute: str) -> Iterator[Element]:
    """Each element `root` with that attribute, whatever surrounds it. Tags lose their namespaces."""
    starts = find_starts(re.compile(rf"<{_PREFIX}{root}\s[^<>]{{0,2000}}?\b{attribute}\s*+="), text)
    if starts and text.count("<") > _MAX_TAGS:
        raise PuzzleError(
            ngettext(
                "This XML has over {count} tag, which is more than any puzzle needs.",
                "This XML has over {count} tags, which is more than any puzzle needs.",
                _MAX_TAGS,
            ).format(count=_MAX_TAGS)
        )
    closing_tag = re.compile(rf"</{_PREFIX}{root}\s*+>")
    position = 0
    for start in starts:
        if start.start() < position:
            continue
        first = (_DOCTYPE.search(text, position, start.start()) or start).start()
        end = closing_tag.search(text, start.end())
        position = end.end() if end else len(text)
        yield _parse(text[first:position], text.count("\n", 0, first))


def _parse(source: str, lines_above: int) -> Element:
    try:
        document: Element = fromstring(source)
    except DefusedXmlException:
        raise PuzzleError(
            gettext("This XML declares entities, which no puzzle needs. They are not read, for safety.")
        ) from None
    except ParseError as error:
        message = gettext("This XML is damaged or cut off at line {line}.")
        raise PuzzleError(message.format(line=lines_above + error.position[0])) from None
    for element in document.iter():
        element.tag = element.tag.rpartition("}")[2]
    return document
