"""Cut plain text or a spreadsheet export into rows of cells, and tell rows from headings."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import multimode

from solver.engine.puzzle import MAX_SIDE, PuzzleError, check_size, column_name
from solver.formats.reading import is_number, quote
from solver.language import gettext, ngettext

EMPTY_MARKS = frozenset({"", ".", "-", "_", "·", "•", "・", "。", "ー", "□"})
HOLE_MARK = "#"
MARKS = EMPTY_MARKS - {""} | {"0"}
"""What people type for an empty square."""
JOINED = re.compile(r"([A-Za-z])[:/]?[0-9]{1,2}")
"""A room label and a given in one cell."""

_MAX_LINES = 500
_MAX_LINE_LENGTH = 5000
_CELL = re.compile(r"[^\s,;]?|[0-9]{1,9}|[A-Z]{2}|[a-z]{2}|[A-Za-z]{1,4}[0-9]{1,4}")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]00?)?")
_RULE = re.compile(r"[=*~`]{3,}|(?=.*[|+])(?=.*--)[-|+: ]+")
_CAPITALISED = re.compile(r"[A-Z][a-z]{3,}[0-9]*")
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
    cells: tuple[str, ...]
    is_heading: bool = False
    role: str | None = None
    """What the heading above, or this one, says that the grid is: rooms, givens or solution."""

    @property
    def is_data(self) -> bool:
        return not self.is_heading and any(self.cells)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    size: tuple[int, int] | None
    """The two numbers of a size line, which is not among the rows."""
    is_sheet: bool
    """Cells have a delimiter, so they can be empty."""
    is_packed: bool
    warnings: list[str]


def read_table(text: str) -> Table:
    lines = _split_lines(text.replace("、", ","))
    delimiter = _find_delimiter(lines)
    rows = [_read_row(number, line, delimiter) for number, line in enumerate(lines, 1)]
    rows = _without_margin(_without_rulers(_without_margin(rows))) if delimiter else _without_rulers(rows)
    size, rows = _take_size(rows, is_sheet=bool(delimiter))
    unpacked = rows if delimiter else _unpack(rows, size)
    rows = [row if row.is_heading else replace(row, cells=tuple(map(_plain, row.cells))) for row in unpacked]
    is_packed = any(len(row.cells) > len(lines[row.line - 1].split()) for row in rows) and not delimiter
    rows = list(_with_roles(rows))
    if sum(row.is_data for row in rows) <= (is_packed and not size and not any(row.role for row in rows)):
        raise PuzzleError(
            gettext(
                "No puzzle was found in this text. It can be a puzz.link, Penpa+ or kanpen.net link, a "
                "pzprv3 or PencilBox file, janko.at text, walls drawn with characters, or a grid of room "
                "labels with a grid of givens."
            )
        )
    rows, warnings = _even_rows(rows, bool(delimiter))
    return Table(rows, size, bool(delimiter), is_packed, warnings)


def _with_roles(rows: list[Row]) -> Iterator[Row]:
    """A heading speaks for the rows down to the end of the next grid. A solution is left out."""
    role = None
    for above, row in pairwise([Row(0, ()), *rows]):
        role = row.role or (None if above.is_data and not row.is_data else role)
        if role != "solution" or not row.is_data:
            yield row if row.is_heading else replace(row, role=role)


def is_cell(text: str) -> bool:
    return bool(_CELL.fullmatch(text) or _WHOLE_NUMBER.fullmatch(text))


def filled_length(cells: tuple[str, ...]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _split_lines(text: str) -> list[str]:
    *lines, rest = text.split("\n", _MAX_LINES)
    if len(lines) < _MAX_LINES:
        lines += [rest] if rest else []
    elif rest.strip(' \t\n,;"'):
        raise PuzzleError(
            ngettext(
                "No link was found, and this text is too long for a grid: over {count} line.",
                "No link was found, and this text is too long for a grid: over {count} lines.",
                _MAX_LINES,
            ).format(count=_MAX_LINES)
        )
    for number, line in enumerate(lines, 1):
        if len(line.rstrip(" \t,;")) > _MAX_LINE_LENGTH:
            raise PuzzleError(
                gettext("No link was found, and line {line} is too long to be a row of a grid.").format(
                    line=number
                )
            )
    if all(line.startswith(">") for line in lines if line):
        lines = [line.lstrip("> ") for line in lines]
    return [line[:_MAX_LINE_LENGTH] for line in lines]


def _find_delimiter(lines: list[str]) -> str | None:
    """The delimiter that makes the most lines into rows of several cells. Commas in a title do not."""
    votes: Counter[str | None] = Counter()
    for line in lines:
        for delimiter in "\t;,|":
            if delimiter in line:
                cells = _split_cells(line, delimiter)
                several = delimiter != "\t" or sum(map(bool, cells)) > 1
                votes[delimiter] += several and any(cells) and all(map(is_cell, cells))
        if "\t" not in line.strip() or any(len(cell.split()) > 1 for cell in line.split("\t")):
            votes[None] += len(words := line.split()) > 2 and all(map(is_cell, words))
    best = max(("\t", ";", ",", "|", None), key=lambda delimiter: votes[delimiter])
    return best if votes[best] else None


def _split_cells(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None or not line.strip(" "):
        cells = line.replace("|", " ").split()
    else:
        line = line.strip().removeprefix("|") if delimiter == "|" else line
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    # Spreadsheets mark a cell as text with a leading apostrophe, or with ="...".
    return [cell.strip().removeprefix('="').strip("\"'“”’ ") for cell in cells[: 4 * MAX_SIDE]]


def _read_row(number: int, line: str, delimiter: str | None) -> Row:
    if _RULE.fullmatch(line.strip()):
        return Row(number, (), is_heading=True)
    cells = tuple(_split_cells(line, delimiter))
    is_heading = not all(map(is_cell, cells))
    return Row(number, cells, is_heading, _role_of(*cells) if is_heading else None)


def _role_of(*cells: str) -> str | None:
    heading = " ".join(cells).partition("(")[0]
    if role := _OTHER_HEADINGS.get(heading.strip(" :#*[]【】「」").lower()):
        return role
    roles = [role for role, pattern in _ENGLISH_HEADINGS.items() if pattern.search(heading)]
    is_short = len(heading.split()) <= 3 and not any(map(str.isdigit, heading))
    return roles[0] if is_short and len(roles) == 1 else None


def _plain(cell: str) -> str:
    return str(int(number[1])) if len(cell) > 1 and (number := _WHOLE_NUMBER.fullmatch(cell)) else cell


def _without_margin(rows: list[Row]) -> list[Row]:
    starts = [next(index for index, cell in enumerate(row.cells) if cell) for row in rows if row.is_data]
    margin = min(starts, default=0)
    # Of two headings side by side, only the second counts if the grid under the first is empty.
    rows = [replace(row, role=row.role or _role_of(*row.cells[margin:])) for row in rows]
    return [row if row.is_heading else replace(row, cells=row.cells[margin:]) for row in rows]


def _without_rulers(rows: list[Row]) -> list[Row]:
    """Drop column letters or numbers, along with the row numbers under their empty corner."""
    rows = list(rows)
    for top, row in enumerate(rows):
        has_corner = row.cells[:1] == ("",)
        ruler = list(row.cells[has_corner : filled_length(row.cells)])
        columns = range(len(ruler))
        rulers = [list(map(column_name, columns)), *([str(c + first) for c in columns] for first in (0, 1))]
        if len(ruler) < 3 or ruler not in rulers:
            continue
        first = int(any(below.cells[:1] == ("1",) for below in rows[top + 1 : top + 2]))
        numbered = []
        for count, below in enumerate(rows[top + 1 :]):
            if below.cells[:1] != (str(first + count),) or len(below.cells) <= len(ruler):
                break
            numbered.append(replace(below, cells=below.cells[1:]))
        if len(numbered) > 1:
            rows[top : top + 1 + len(numbered)] = [Row(row.line, (), is_heading=True), *numbered]
    return rows


def _take_size(rows: list[Row], is_sheet: bool) -> tuple[tuple[int, int] | None, list[Row]]:
    first = next((row for row in rows if row.is_data), None)
    if not first:
        return None, rows
    numbers = first.cells[: filled_length(first.cells)]
    rest = rows[first.line :]
    data = [row for row in rest if row.is_data or len(row.cells) == 1]
    if len(numbers) > 2 or not data or not all(is_number(n) and len(n) < 4 and int(n) for n in numbers):
        return None, rows
    height, width = int(numbers[0]), int(numbers[-1])
    widest = max(filled_length(row.cells) for row in data)
    # In a sheet it could as well be a row of givens that ends in empty cells, if such a grid would fit.
    gappy = [row.line - first.line for row in data if row.is_data and sum(map(bool, row.cells)) < widest]
    count, empty = sum(row.is_data for row in rest), sum(not any(row.cells) for row in rows)
    could_be_a_row = max(gappy, default=0) < height <= 1 + len(gappy) + empty
    is_that_of_the_rooms = sorted((height, width)) == sorted((count - len(gappy), widest))
    is_of_one_band = count == height and 2 < 2 * width <= widest
    role = next((row.role for row in rest if any(row.cells)), None)
    is_under_heading = any(row.role for row in rows[: first.line])
    is_above_headings = role in ("rooms", "givens") and not is_under_heading
    could_be_a_row |= is_under_heading or (widest == 2 and (count % 2 == 1 or width != 2))
    if len(numbers) == 2 and (
        is_above_headings or ((is_that_of_the_rooms or is_of_one_band) and not could_be_a_row)
    ):
        is_size = True
    elif is_sheet and widest > 2:
        is_unpadded = len(first.cells) == 2 and any(row.cells[-1:] == ("",) for row in rest)
        is_square = numbers == (str(width),) * 2
        is_size = width == widest and (len(data) == 2 * height or is_square or is_unpadded)
    elif len(numbers) == 1:
        is_size = widest == width > 1 or (width > 3 and len(data[-1].cells[0]) == width)
    elif widest == 2:
        has_more = any(row.role or EMPTY_MARKS.intersection(row.cells) for row in rest)
        data = [row for row in data if row.is_data]
        is_size = width == 2 and len(data) == 2 * height and (has_more or height > 2)
    else:
        is_size = True
    if not is_size:
        return None, rows
    return (height, width), [Row(row.line, (), is_heading=True) if row is first else row for row in rows]


def _unpack(rows: list[Row], size: tuple[int, int] | None) -> list[Row]:
    """Split rows that have one character for each square, such as AABBC, or AAB ..1 side by side."""
    if size and size[1] == 1:
        return rows
    texts = {row.line: "".join(row.cells) for row in rows if _may_be_packed(row)}
    titles = {line for line, text in texts.items() if _CAPITALISED.fullmatch(text)}
    others = "".join(text for line, text in texts.items() if line not in titles)
    if others in (others.upper(), others.lower()):
        texts = {line: text for line, text in texts.items() if line not in titles}
    alone = {line for line in texts if line - 1 not in texts and line + 1 not in texts}
    if len(alone) * 3 < sum(row.is_data or row.line in texts for row in rows):
        texts = {line: text for line, text in texts.items() if line not in alone or not text.isalpha()}
    widths = Counter(len(row.cells) for row in rows if row.is_data and row.line not in texts)
    widths.update(map(len, texts.values()))
    width = widths.most_common(1)[0][0] if widths else 0
    if width == 1:
        return rows
    # Words of another length are titles. Anything else is kept, so that a short row is reported.
    slack = 2 if sum(len(text) == width for text in texts.values()) > 1 else 0
    texts = {n: text for n, text in texts.items() if abs(len(text) - width) <= slack * (not text.isalpha())}
    return [Row(row.line, tuple(texts[row.line])) if row.line in texts else row for row in rows]


def _may_be_packed(row: Row) -> bool:
    if row.role or any(mark in cell for cell in row.cells for mark in ":,;"):
        return False
    lengths = [len(cell) for cell in row.cells]
    if len(lengths) == 2:
        return lengths[0] == lengths[1] > 2 and row.is_heading
    return len(lengths) == 1 and lengths[0] > 1


def _even_rows(rows: list[Row], is_sheet: bool) -> tuple[list[Row], list[str]]:
    """Give every row the same length. Only a sheet may leave off the empty cells at the end of one."""
    data = [row for row in rows if row.is_data]
    lengths = [filled_length(row.cells) for row in data]
    width = max(lengths) if is_sheet else Counter(lengths).most_common(1)[0][0]
    if width > 2 * MAX_SIDE + 10 or len(data) > 2 * MAX_SIDE:
        check_size(width, len(data) // 2 + 1 if len(data) > 2 * MAX_SIDE else len(data))
    if not is_sheet:
        _refuse_uneven([row for row in data if len(row.cells) != width], width)
        return rows, []
    keeps_empty_cells = any(row.cells[-1:] == ("",) for row in rows[1:] if not row.is_heading)
    if keeps_empty_cells and data[0].line == 1:
        # Trimming a paste takes the tabs off its first line, which moves that row's cells to the left.
        usual = Counter(len(row.cells) for row in rows if row.cells).most_common(1)[0][0]
        _refuse_uneven([row for row in data[:1] if len(row.cells) < min(width, usual)], width)
    # Where empty cells are written out, an uneven row may have slid, and a line with no cells is a gap.
    most = max(multimode(len(row.cells) for row in data))
    odd = [row for row in data if len(row.cells) != most and (keeps_empty_cells or MARKS & set(row.cells))]
    return [
        row
        if row.is_heading or (keeps_empty_cells and not row.cells)
        else replace(row, cells=(row.cells + ("",) * width)[:width])
        for row in rows
    ], [_uneven(row, most) for row in odd[:1]]


def _refuse_uneven(uneven: list[Row], width: int) -> None:
    if uneven:
        raise PuzzleError(_uneven(uneven[0], width))


def _uneven(row: Row, width: int) -> str:
    return ngettext(
        "Line {line} has {count} square, but other rows have {width}.",
        "Line {line} has {count} squares, but other rows have {width}.",
        len(row.cells),
    ).format(line=row.line, count=len(row.cells), width=width)


def refuse_spoilt_row(table: Table) -> None:
    """A row with a slip in it looks like a heading, and must not vanish as one."""
    lengths = Counter(filled_length(row.cells) for row in table.rows if row.is_data)
    width = lengths.most_common(1)[0][0]
    lines = {row.line: row for row in table.rows if row.is_data}
    headings = [row for row in table.rows if row.is_heading and any(row.cells) and not row.role]
    headings = [row for row in headings if not all(map(_role_of, filter(None, row.cells)))]  # Side by side.
    for row in headings:
        words = [cell for cell in row.cells if not is_cell(cell)]
        near = {cell for step in (-1, 1) if (other := lines.get(row.line + step)) for cell in other.cells}
        if table.is_packed:
            text = "".join(row.cells)
            is_row = sum(character in near for character in text) * 2 + text.isupper() > len(text)
            if is_row and len(text) != width:
                _refuse_uneven([Row(row.line, tuple(text))], width)
        else:
            twins = sum(len(other.cells) == len(row.cells) for other in headings)
            cells = filled_length(row.cells) + any(cell in near for cell in row.cells if cell)
            is_mostly_cells = len(words) * 2 < cells and (bool(near) or twins > 1)
            is_mostly_cells |= any(map(JOINED.fullmatch, words))
            is_as_wide = abs(filled_length(row.cells) - width) <= 1 or len(row.cells) == width
            is_as_wide |= table.is_sheet and len(words) * 4 < sum(map(bool, row.cells))
            is_row = is_as_wide and (is_mostly_cells or (len(words) == width > 2 and twins > 2))
        if is_row and words:
            raise PuzzleError(
                gettext(
                    "Line {line} looks like a row of the grid, but {text} is neither a number nor a room "
                    "label. Labels are numbers, or one or two letters."
                ).format(line=row.line, text=quote(words[0]))
            )
