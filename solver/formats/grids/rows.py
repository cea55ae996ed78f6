"""Cut plain text or a spreadsheet export into rows of cells, and tell rows from headings."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from solver.engine.puzzle import MAX_SIDE, PuzzleError, column_name
from solver.formats.reading import EMPTY_MARKS
from solver.language import gettext, ngettext

TYPED_EMPTY_MARKS = EMPTY_MARKS - {""} | {"0"}

_MAX_LINES = 500
_MAX_LINE_LENGTH = 5000
_DELIMITERS = ("\t", ";", ",", "|", None)  # None is for spaces.
_CELL = re.compile(r"[^\s,;]?|[0-9]{1,9}(?:[.,]00?)?|[A-Z]{2}|[a-z]{2}|[A-Za-z]{1,4}[0-9]{1,4}")
_RULED_LINE = re.compile(r"[=*~`]{3,}|(?=.*[|+])(?=.*--)[-|+: ]+")
_ENGLISH_HEADINGS = {
    "rooms": re.compile(r"\b(?:room|area|region|cage|block|label)s?\b", re.IGNORECASE),
    "givens": re.compile(r"\b(?<!room )(?:given|clue|hint|problem|number|digit)s?\b", re.IGNORECASE),
    "solution": re.compile(r"\b(?:solution|answer)s?\b", re.IGNORECASE),
}
# Only on their own, since Japanese has no spaces to show where a word in a title ends.
_OTHER_HEADINGS = {
    **dict.fromkeys(["gebiete", "regionen", "räume", "部屋", "部屋割り", "ブロック"], "rooms"),
    **dict.fromkeys(["vorgaben", "zahlen", "問題の数字", "問題", "数字"], "givens"),
    **dict.fromkeys(["lösung", "答え", "解答"], "solution"),
}


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...] = ()
    is_heading: bool = False
    """True of any line that is no part of a grid, such as a title or a ruled line."""
    role: str | None = None
    """What this heading, or the one above, calls the grid: rooms, givens or solution."""

    @property
    def has_cells(self) -> bool:
        return not self.is_heading and bool(self.cells)

    @property
    def is_data(self) -> bool:
        return self.has_cells and any(self.cells)

    @property
    def filled(self) -> tuple[str, ...]:
        """The cells up to the last that holds anything."""
        return self.cells[: max((index + 1 for index, cell in enumerate(self.cells) if cell), default=0)]


def split_rows(text: str) -> tuple[list[Row], bool]:
    """A row for each line, and whether they are a sheet: cells parted by a delimiter, which can be empty."""
    lines = _split_lines(text.replace("、", ","))
    votes = Counter(each for each in _DELIMITERS for line in lines if _makes_a_row(line, each))
    delimiter = votes.most_common(1)[0][0] if votes else None
    rows = [_read_row(number, line, delimiter) for number, line in enumerate(lines, 1)]
    return _without_margin(_without_coordinates(_without_margin(rows))), bool(delimiter)


def is_cell(text: str) -> bool:
    return bool(_CELL.fullmatch(text))


def _split_lines(text: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES and lines.pop().strip(' \t\n,;"'):
        raise PuzzleError(
            ngettext(
                "No link was found, and this text is too long for a grid: over {count} line.",
                "No link was found, and this text is too long for a grid: over {count} lines.",
                _MAX_LINES,
            ).format(count=_MAX_LINES)
        )
    for number, line in enumerate(lines, 1):
        if len(line.rstrip(" \t,;")) > _MAX_LINE_LENGTH:
            message = gettext("No link was found, and line {line} is too long to be a row of a grid.")
            raise PuzzleError(message.format(line=number))
    if all(line.startswith(">") for line in lines if line):  # Quoted in a mail.
        lines = [line.lstrip("> ") for line in lines]
    return [line[:_MAX_LINE_LENGTH] for line in lines]


def _makes_a_row(line: str, delimiter: str | None) -> bool:
    if delimiter is None:
        return len(words := line.split()) > 2 and all(map(is_cell, words)) and not _makes_a_row(line, "\t")
    cells = [cell for cell in _split_cells(line, delimiter) if cell] if delimiter in line else []
    least = 2 if delimiter == "\t" else 1  # A tab before a single cell may only indent it.
    return len(cells) >= least and all(map(is_cell, cells))


def _split_cells(line: str, delimiter: str | None) -> tuple[str, ...]:
    if delimiter is None or not line.strip(" "):
        cells = line.replace("|", " ").split()
    else:
        line = line.strip().removeprefix("|") if delimiter == "|" else line
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    # Spreadsheets mark a cell as text with a leading apostrophe, or with ="...".
    return tuple(cell.strip().removeprefix('="').strip("\"'“”’ ") for cell in cells[: 4 * MAX_SIDE])


def _read_row(number: int, line: str, delimiter: str | None) -> Row:
    if _RULED_LINE.fullmatch(line.strip()):
        return Row(number, is_heading=True)
    cells = _split_cells(line, delimiter)
    is_heading = not all(map(is_cell, cells))
    return Row(number, cells, is_heading, _role_of(cells) if is_heading else None)


def _role_of(cells: tuple[str, ...]) -> str | None:
    heading = " ".join(cells).partition("(")[0]
    if role := _OTHER_HEADINGS.get(heading.strip(" :#*[]【】「」").lower()):
        return role
    roles = [role for role, pattern in _ENGLISH_HEADINGS.items() if pattern.search(heading)]
    is_title = len(heading.split()) > 3 or any(map(str.isdigit, heading))
    return roles[0] if len(roles) == 1 and not is_title else None


def _without_margin(rows: list[Row]) -> list[Row]:
    """Drop the empty columns to the left of the grids."""
    starts = [next(index for index, cell in enumerate(row.cells) if cell) for row in rows if row.is_data]
    margin = min(starts, default=0)
    # Of two headings side by side, only the second counts if the grid under the first is empty.
    return [
        replace(row, role=row.role or _role_of(row.cells[margin:]))
        if row.is_heading
        else replace(row, cells=row.cells[margin:])
        for row in rows
    ]


def _without_coordinates(rows: list[Row]) -> list[Row]:
    """Drop a line of column letters or numbers, along with the row numbers under its empty corner."""
    rows = list(rows)
    for index, (row, below) in enumerate(pairwise(rows)):
        names = row.filled[1:] if row.cells[:1] == ("",) else row.filled
        numbers = tuple(map(str, range(len(names) + 1)))
        if len(names) < 3 or names not in (
            tuple(map(column_name, range(len(names)))),
            numbers[1:],
            numbers[:-1],
        ):
            continue
        numbered = []
        for number, other in enumerate(rows[index + 1 :], 0 if below.cells[:1] == ("0",) else 1):
            if len(other.cells) <= len(names) or other.cells[0] != str(number):
                break
            numbered.append(replace(other, cells=other.cells[1:]))
        if len(numbered) > 1:
            rows[index : index + 1 + len(numbered)] = [Row(row.line, is_heading=True), *numbered]
    return rows
