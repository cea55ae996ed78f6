"""The text on janko.at's puzzle pages: header lines, then named sections."""

import re
from collections.abc import Iterator

from solver.engine.puzzle import MAX_SIDE, PuzzleError, check_size, square_name
from solver.formats.reading import UNKNOWN, Reading, is_number, quote, reading_from_labels
from solver.language import gettext, ngettext

FORMAT = "janko.at text"

_SECTIONS = {"begin", "problem", "areas", "solution", "moves", "end"}
_KEYS = {"puzzle", "author", "source", "solver", "info", "unit", "size", "rows", "cols"}
_BEGIN = re.compile(r"^[ \t]*+\[?begin\]?[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_AREAS = re.compile(r"^[ \t]*+\[?areas\]?[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_SIZE = re.compile(r"^[ \t]*+(?:size|rows)[ \t]++[0-9]++[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"\S[^\n]*+")
_MAX_LINES = 2000
_GIVEN_MARKS = {"-": 0, ".": 0, "?": UNKNOWN}

_Section = list[tuple[int, list[str]]]
"""The number and the words of each line."""


def read_janko(text: str) -> Iterator[Reading]:
    if not _SIZE.search(text) or not (_BEGIN.search(text) or _AREAS.search(text)):
        return
    header, sections = _split(text)
    for kind in header.get("puzzle", ()):
        if not any(name in kind for name in ("hakyu", "ripple")):
            raise PuzzleError(
                gettext("This janko.at text is for another kind of puzzle, {kind}.").format(kind=quote(kind))
            )
    width, height = _side(header, "cols"), _side(header, "rows")
    check_size(width, height)
    if "areas" not in sections or not sections.keys() & {"problem", "end"}:
        missing = "problem" if "areas" in sections else "areas"
        raise PuzzleError(
            gettext("This janko.at text has no “{section}” section. Is it cut off?").format(section=missing)
        )
    labels = [
        _read_label(line, word, square_name(square, width))
        for square, (line, word) in enumerate(_cells(sections, "areas", width, height))
    ]
    givens = [
        _read_given(line, word, square_name(square, width))
        for square, (line, word) in enumerate(_cells(sections, "problem", width, height))
    ]
    yield reading_from_labels(FORMAT, width, height, labels, givens or [0] * len(labels))


def _split(text: str) -> tuple[dict[str, set[str]], dict[str, list[_Section]]]:
    """Every value of each header key, and every copy of each section."""
    header: dict[str, set[str]] = {}
    sections: dict[str, list[_Section]] = {}
    current: _Section = []
    begin = _BEGIN.search(text)
    start = begin.start() if begin and not _SIZE.search(text, 0, begin.start()) else 0
    number, position, has_ended = 1, 0, False
    for count, line in enumerate(_LINE.finditer(text, start)):
        if count > _MAX_LINES:
            raise PuzzleError(
                ngettext(
                    "This janko.at text has over {count} line. Give one puzzle at a time.",
                    "This janko.at text has over {count} lines. Give one puzzle at a time.",
                    _MAX_LINES,
                ).format(count=_MAX_LINES)
            )
        number, position = number + text.count("\n", position, line.start()), line.start()
        words = line[0].lower().split(maxsplit=2 * MAX_SIDE)
        name = words[0].strip("[]")
        if len(words) == 1 and name in _SECTIONS:
            current, has_ended = [], name == "end"
            sections.setdefault(name, []).append(current)
        elif name in _KEYS and not has_ended:
            header.setdefault(name, set()).add(" ".join(words[1:]))
        else:
            current.append((number, words))
    return header, sections


def _side(header: dict[str, set[str]], key: str) -> int:
    values = header.get(key) or header.get("size")
    if not values:
        raise PuzzleError(gettext("This janko.at text has no “{key}” or “size” line.").format(key=key))
    if len(values) > 1:
        raise PuzzleError(gettext("This text holds puzzles of two different sizes. Give one at a time."))
    (value,) = values
    if not is_number(value):
        raise PuzzleError(
            gettext("This janko.at text gives its size as {text}, which is not a number.").format(
                text=quote(value)
            )
        )
    return int(value)


def _cells(sections: dict[str, list[_Section]], name: str, width: int, height: int) -> list[tuple[int, str]]:
    if name not in sections:
        return []
    copies = [copy for copy in sections[name] if copy] or [[]]
    if len({tuple(tuple(words) for _, words in copy) for copy in copies}) > 1:
        raise PuzzleError(
            gettext(
                "This text holds two different puzzles: its “{section}” sections differ. Give one at a time."
            ).format(section=name)
        )
    for number, words in copies[0]:
        if len(words) != width:
            raise PuzzleError(
                ngettext(
                    "Line {line} has {count} square, but the grid is {width} wide.",
                    "Line {line} has {count} squares, but the grid is {width} wide.",
                    len(words),
                ).format(line=number, count=len(words), width=width)
            )
    if len(copies[0]) != height:
        raise PuzzleError(
            ngettext(
                "The “{section}” section has {count} row, but the grid is {height} high.",
                "The “{section}” section has {count} rows, but the grid is {height} high.",
                len(copies[0]),
            ).format(section=name, count=len(copies[0]), height=height)
        )
    return [(number, word) for number, words in copies[0] for word in words]


def _read_label(line: int, word: str, square: str) -> str:
    if not is_number(word):
        raise PuzzleError(
            gettext("Line {line} has {text} where the room number at {square} should be.").format(
                line=line, text=quote(word), square=square
            )
        )
    return str(int(word))


def _read_given(line: int, word: str, square: str) -> int:
    if word in _GIVEN_MARKS:
        return _GIVEN_MARKS[word]
    if not is_number(word):
        raise PuzzleError(
            gettext("Line {line} has {text} where the given at {square} should be.").format(
                line=line, text=quote(word), square=square
            )
        )
    return int(word)
