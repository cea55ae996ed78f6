"""PencilBox text: height, width and the number of rooms, then rooms, givens, and perhaps a player's rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal

from solver.engine.puzzle import MAX_ROOM, MAX_SIDE, PuzzleError, check_size, square_name
from solver.formats.reading import UNKNOWN, Reading, find_starts, is_number, quote, reading_from_labels
from solver.language import gettext, ngettext

FORMAT = "PencilBox text"

_NUMBER_LINE = r"[0-9]{1,9}+[ \t]*+\n[\s>]*+"
# Three numbers alone on their lines are the header if a row follows, or if rows are one square wide.
_HEADER = re.compile(
    rf"^[ \t>]*+(?:(?:{_NUMBER_LINE}){{3}}(?=[0-9]++[ \t]++[0-9])"
    rf"|\A{_NUMBER_LINE}1[ \t]*+\n[\s>]*+{_NUMBER_LINE}(?=0\s))",
    re.MULTILINE,
)
_ROW = re.compile(r"^[ \t]*+\S{1,2}+(?:[ \t]++\S{1,2}+){2,}+[ \t]*+$", re.MULTILINE)
_LINE = re.compile(r"[^\s>][^\n]*+")
_GIVEN_MARKS = {".": 0, "0": 0, "?": UNKNOWN}

_Part = Literal["rooms", "givens", "entries"]
Rows = Sequence[Sequence[str]]


def read_pencilbox(text: str) -> Iterator[Reading]:
    headers = find_starts(_HEADER, text)
    # Under other rows, three lone numbers are givens in a spreadsheet.
    if headers and _ROW.search(text, 0, headers[0].start()):
        return
    for header in headers:
        yield read_lines(FORMAT, (line[0] for line in _LINE.finditer(text, header.start())))


def read_lines(format_name: str, lines: Iterable[str]) -> Reading:
    rows = filter(None, (line.split(maxsplit=2 * MAX_SIDE) for line in lines))
    header = [" ".join(row) for row in islice(rows, 3)]
    if len(header) < 3 or not all(map(is_number, header)):
        raise PuzzleError(gettext("It should start with the height, the width and the number of rooms."))
    height, width, count = map(int, header)
    check_size(width, height)
    rooms, givens, entries = (list(islice(rows, height)) for _ in range(3))
    # The player's rows may be missing, and words or another copy may stand in their place.
    first = entries[0] if entries else []
    is_played = sum(word == "." or is_number(word) for word in first) > max(len(first), width) / 2
    reading = reading_from_rows(format_name, width, height, rooms, givens, entries if is_played else [])
    found = len({int(label) for row in rooms for label in row})
    if found == count:
        return reading
    message = ngettext(
        "The header counts {count} room, but the grid has {found}.",
        "The header counts {count} rooms, but the grid has {found}.",
        count,
    )
    return reading.warn(message.format(count=count, found=found))


def reading_from_rows(
    format_name: str, width: int, height: int, rooms: Rows, givens: Rows, entries: Rows
) -> Reading:
    labels = [int(word) for word in _words("rooms", rooms, width, height)]
    numbers = [
        _GIVEN_MARKS[word] if word in _GIVEN_MARKS else int(word)
        for word in _words("givens", givens, width, height)
    ]
    reading = reading_from_labels(format_name, width, height, labels, numbers)
    try:
        played = _words("entries", entries, width, height) if entries else []
    except PuzzleError as error:
        return reading.unplayed(error)
    return reading.played({square: int(word) for square, word in enumerate(played) if word != "."})


def _words(part: _Part, rows: Rows, width: int, height: int) -> list[str]:
    for number, row in enumerate([*rows, *[()] * (height - len(rows))], 1):
        if not row:
            raise PuzzleError(_missing_row_message(part).format(row=number))
        if len(row) != width:
            message = _wrong_length_message(part, len(row))
            raise PuzzleError(message.format(row=number, count=len(row), width=width))
    words = [word for row in rows for word in row]
    for square, word in enumerate(words):
        if misplaced := _misplaced_message(part, word):
            raise PuzzleError(misplaced.format(text=quote(word), square=square_name(square, width)))
    return words


def _missing_row_message(part: _Part) -> str:
    match part:
        case "rooms":
            return gettext("Row {row} of the PencilBox rooms is missing. Is the puzzle cut off?")
        case "givens":
            return gettext("Row {row} of the PencilBox givens is missing. Is the puzzle cut off?")
        case "entries":
            return gettext("Row {row} of the player’s numbers is missing.")


def _wrong_length_message(part: _Part, count: int) -> str:
    match part:
        case "rooms":
            return ngettext(
                "Row {row} of the PencilBox rooms has {count} square, but the grid is {width} wide.",
                "Row {row} of the PencilBox rooms has {count} squares, but the grid is {width} wide.",
                count,
            )
        case "givens":
            return ngettext(
                "Row {row} of the PencilBox givens has {count} square, but the grid is {width} wide.",
                "Row {row} of the PencilBox givens has {count} squares, but the grid is {width} wide.",
                count,
            )
        case "entries":
            return ngettext(
                "Row {row} of the player’s numbers has {count} square, but the grid is {width} wide.",
                "Row {row} of the player’s numbers has {count} squares, but the grid is {width} wide.",
                count,
            )


def _misplaced_message(part: _Part, word: str) -> str | None:
    # pzprjs numbers its first room -1.
    if part == "rooms" and not (is_number(word) or word == "-1"):
        return gettext("The PencilBox rooms have {text} at {square}, where a room’s number should be.")
    if part == "givens" and not (is_number(word) or word in _GIVEN_MARKS):
        return gettext("The PencilBox givens have {text} at {square}, where a number or a dot should be.")
    if part == "entries" and not (word == "." or (is_number(word) and int(word) <= MAX_ROOM)):
        return gettext("The player’s numbers have {text} at {square}, which no room could hold.")
    return None
