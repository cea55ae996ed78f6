"""Make rows into a table: one cell for each square, and every row as long as the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mode, multimode

from solver.engine.puzzle import MAX_SIDE, PuzzleError, check_size
from solver.formats.grids.rows import TYPED_EMPTY_MARKS, Row, is_cell
from solver.formats.reading import quote
from solver.language import gettext, ngettext

_WHOLE_NUMBER = re.compile(r"([0-9]+)(?:[.,]00?)?")
_CAPITALISED = re.compile(r"[A-Z][a-z]{3,}[0-9]*")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    """One for each line of the text."""
    size: tuple[int, int] | None
    """What the size line says, if there is one. It may give the width first."""
    warnings: list[str]
    damaged_rows: list[str]
    """A complaint about each line that was passed over as a heading, but looks like a row with a slip."""


def make_table(rows: list[Row], size: tuple[int, int] | None, *, is_sheet: bool) -> Table:
    unpacked = rows if is_sheet or (size and size[1] == 1) else _unpack(rows)
    is_packed = unpacked != rows
    rows = list(_with_roles(unpacked))
    data = [row for row in rows if row.is_data]
    is_one_word = is_packed and len(data) == 1 and not (size or data[0].role)
    if not data or is_one_word:
        raise PuzzleError(
            gettext(
                "No puzzle was found in this text. It can be a puzz.link, Penpa+ or kanpen.net link, a "
                "pzprv3 or PencilBox file, janko.at text, walls drawn with characters, or a grid of room "
                "labels with a grid of givens."
            )
        )
    width = max(len(row.filled) for row in data) if is_sheet else mode(len(row.cells) for row in data)
    if width > 2 * MAX_SIDE + 10 or len(data) > 2 * MAX_SIDE:  # Too large even for two grids.
        check_size(width, len(data) // 2 + 1 if len(data) > 2 * MAX_SIDE else len(data))
    damaged = list(_damaged_rows(rows, width, is_packed=is_packed))
    if is_sheet:
        rows, warnings = _pad_sheet(rows, width)
        return Table(rows, size, warnings, damaged)
    for row in data:
        if len(row.cells) != width:
            raise PuzzleError(_uneven(row.line, len(row.cells), width))
    return Table(rows, size, [], damaged)


def _with_roles(rows: list[Row]) -> Iterator[Row]:
    """Give a heading's role to the rows down to the end of the next grid, and leave out a solution."""
    role = None
    for above, row in pairwise([Row(0), *rows]):
        is_past_the_grid = above.is_data and not row.is_data
        role = row.role or (None if is_past_the_grid else role)
        if role == "solution" and row.is_data:
            yield Row(row.line, is_heading=True)
        else:
            yield row if row.is_heading else Row(row.line, tuple(map(_plain_number, row.cells)), role=role)


def _plain_number(cell: str) -> str:
    """Spell “03” and “3.0” as “3”."""
    return str(int(number[1])) if (number := _WHOLE_NUMBER.fullmatch(cell)) else cell


def _unpack(rows: list[Row]) -> list[Row]:
    """Split packed rows, which have one character for each square: AABBC, or AAB ..1 side by side."""
    packed = {row.line: "".join(row.cells) for row in rows if _may_be_packed(row)}
    spaced = [row for row in rows if row.is_data and row.line not in packed]
    titles = _titles_among(packed, row_count=len(packed) + len(spaced))
    packed = {line: text for line, text in packed.items() if line not in titles}
    lengths = [len(text) for text in packed.values()]
    width = mode([len(row.cells) for row in spaced] + lengths or [1])
    # A row that is a little short or long is kept, to be reported, unless it could be a word.
    slack = 2 if lengths.count(width) > 1 else 0
    kept = {n for n, text in packed.items() if abs(len(text) - width) <= (0 if text.isalpha() else slack)}
    return [Row(row.line, tuple(packed[row.line])) if row.line in kept and width > 1 else row for row in rows]


def _may_be_packed(row: Row) -> bool:
    if row.role or any(mark in cell for cell in row.cells for mark in ":,;"):
        return False
    lengths = [len(cell) for cell in row.cells]
    if len(lengths) == 2:
        return lengths[0] == lengths[1] > 2 and row.is_heading
    return len(lengths) == 1 and lengths[0] > 1


def _titles_among(packed: dict[int, str], row_count: int) -> set[int]:
    """Lines with a capitalised word among rows of one case, or with a word that stands apart."""
    capitalised = {line for line, text in packed.items() if _CAPITALISED.fullmatch(text)}
    others = "".join(text for line, text in packed.items() if line not in capitalised)
    titles = capitalised if others in (others.upper(), others.lower()) else set()
    rest = packed.keys() - titles
    apart = {line for line in rest if rest.isdisjoint({line - 1, line + 1})}
    is_double_spaced = len(apart) * 3 >= row_count - len(titles)
    return titles if is_double_spaced else titles | {line for line in apart if packed[line].isalpha()}


def _pad_sheet(rows: list[Row], width: int) -> tuple[list[Row], list[str]]:
    """Make every row `width` long, and warn of the first whose cells may have slid."""
    usual = max(multimode(len(row.cells) for row in rows if row.has_cells))
    uneven = [row for row in rows if row.is_data and len(row.cells) != usual]
    if not any(row.has_cells and not row.cells[-1] for row in rows[1:]):
        # This sheet leaves off the empty cells at the end of a row, so a blank line is a row too.
        uneven = [row for row in uneven if TYPED_EMPTY_MARKS.intersection(row.cells)]
        rows = [replace(row, cells=row.cells or ("",)) for row in rows]
    elif uneven[:1] == rows[:1] and len(rows[0].cells) < min(width, usual):
        # Trimming a paste takes the tabs off its first line, which moves that row's cells to the left.
        raise PuzzleError(_uneven(1, len(rows[0].cells), width))
    empty = ("",) * width
    padded = [replace(row, cells=(row.cells + empty)[:width]) if row.has_cells else row for row in rows]
    return padded, [_uneven(row.line, len(row.cells), usual) for row in uneven[:1]]


def _uneven(line: int, count: int, width: int) -> str:
    return ngettext(
        "Line {line} has {count} square, but other rows have {width}.",
        "Line {line} has {count} squares, but other rows have {width}.",
        count,
    ).format(line=line, count=count, width=width)


def _damaged_rows(rows: list[Row], width: int, *, is_packed: bool) -> Iterator[str]:
    """Complain of each heading that lies between two rows, or is made of much the same as a row."""
    cells_on = {row.line: row.cells for row in rows if row.is_data}
    for row in rows:
        words = [cell for cell in row.cells if not is_cell(cell)]
        if row.role or not words:
            continue
        above, below = cells_on.get(row.line - 1, ()), cells_on.get(row.line + 1, ())
        text, count = "".join(row.cells), sum(map(bool, row.cells))
        is_wide = count * 3 > width if "" in row.cells else count >= width - 1
        if is_packed and len(text) != width:
            is_like_a_neighbour = sum(character in above + below for character in text) * 2 >= len(text)
            is_repetitive = len(row.cells) == 1 and 1 < len(set(text)) <= len(text) / 3
            if (above and below) or is_like_a_neighbour or is_repetitive:
                yield _uneven(row.line, len(text), width)
        elif is_wide and ((above and below) or len(set(words)) * 2 < count):
            yield gettext(
                "Line {line} looks like a row of the grid, but {text} is neither a number nor a room label. "
                "Labels are numbers, or one or two letters."
            ).format(line=row.line, text=quote(words[0]))
