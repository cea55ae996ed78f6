"""Plain grids: one of room labels and, usually, one of givens."""

from collections import Counter
from dataclasses import replace

from solver.engine.puzzle import HOLE, MAX_SIDE, Puzzle, PuzzleError, check_size
from solver.formats.grids.blocks import find_arrangement, without_solution
from solver.formats.grids.roles import Arrangement, check_rooms_alone
from solver.formats.grids.table import HOLE_MARK, Row, Table, filled_length, is_cell, read_table
from solver.formats.reading import Reading, quote, reading_from_labels
from solver.language import gettext, gettext_lazy, ngettext

FORMAT = "plain grids"

_NO_PUZZLE = gettext_lazy(
    "No puzzle was found in this text. It can be a puzz.link or Penpa+ link, a pzprv3 file, janko.at text, "
    "or a grid of room labels with a grid of givens."
)


def read_grids(text: str) -> Reading:
    table = read_table(text)
    rows = without_solution(table.rows)
    if not any(row.is_data for row in rows):
        raise PuzzleError(str(_NO_PUZZLE))
    try:
        choice = find_arrangement(table, _even_rows(rows, table.is_sheet))
        reading = _read_arrangement(choice, table.size)
    except PuzzleError:
        _refuse_spoilt_row(table)
        raise
    if not choice.givens or sum(row.is_data for row in rows) != 2 * choice.rooms.height:
        _refuse_spoilt_row(table)
    if not (choice.givens or choice.rooms.role or table.size):
        if table.is_packed and choice.rooms.height == 1:
            raise PuzzleError(str(_NO_PUZZLE))
        check_rooms_alone(choice.rooms)
    return reading


def to_text(puzzle: Puzzle) -> str:
    """The size line and the headings leave a reader nothing to guess, whatever the grids hold."""
    rooms = [HOLE_MARK if room == HOLE else str(room + 1) for room in puzzle.room_of]
    givens = [
        room if room == HOLE_MARK else str(n or ".") for room, n in zip(rooms, puzzle.givens, strict=True)
    ]
    lines = [f"{puzzle.height} {puzzle.width}"]
    for heading, cells in (("Givens", givens), ("Rooms", rooms)):
        digits = max(map(len, cells))
        lines += ["", heading]
        for start in range(0, len(cells), puzzle.width):
            lines.append(" ".join(cell.rjust(digits) for cell in cells[start : start + puzzle.width]))
    return "\n".join(lines) + "\n"


def _read_arrangement(choice: Arrangement, size: tuple[int, int] | None) -> Reading:
    rooms = choice.rooms
    check_size(rooms.width, rooms.height)
    if size and sorted(size) != sorted((rooms.height, rooms.width)):
        raise PuzzleError(
            ngettext(
                "The size line says {first} by {second}, but the grid that starts on line {line} has {count} "
                "row of {width}.",
                "The size line says {first} by {second}, but the grid that starts on line {line} has {count} "
                "rows of {width}.",
                rooms.height,
            ).format(
                first=size[0], second=size[1], line=rooms.first_line, count=rooms.height, width=rooms.width
            )
        )
    labels = rooms.labels()
    givens = [0] * len(labels)
    if choice.givens:
        givens = choice.givens.givens()
        labels = [
            None if text == HOLE_MARK else n for text, n in zip(choice.givens.texts, labels, strict=True)
        ]
    return reading_from_labels(FORMAT, rooms.width, rooms.height, labels, givens).warn(*choice.warnings)


def _even_rows(rows: list[Row], is_sheet: bool) -> list[Row]:
    """Give every row the same length. Only a sheet may leave off the empty cells at the end of one."""
    data = [row for row in rows if row.is_data]
    lengths = [filled_length(row.cells) for row in data]
    width = max(lengths) if is_sheet else Counter(lengths).most_common(1)[0][0]
    if width > 2 * MAX_SIDE + 10 or len(data) > 2 * MAX_SIDE:
        check_size(width, len(data) // 2 + 1 if len(data) > 2 * MAX_SIDE else len(data))
    if not is_sheet:
        _refuse_uneven([row for row in data if len(row.cells) != width], width)
        return rows
    keeps_empty_cells = any(row.cells[-1:] == ("",) for row in rows[1:] if not row.is_heading)
    if keeps_empty_cells and data[0].line == 1:
        # Trimming a paste takes the tabs off its first line, which moves that row's cells to the left.
        usual = Counter(len(row.cells) for row in rows if row.cells).most_common(1)[0][0]
        _refuse_uneven([row for row in data[:1] if len(row.cells) < min(width, usual)], width)
    # Where empty cells are written out, a line with none is a gap, and stays without cells.
    return [
        row
        if row.is_heading or (keeps_empty_cells and not row.cells)
        else replace(row, cells=(row.cells + ("",) * width)[:width])
        for row in rows
    ]


def _refuse_uneven(uneven: list[Row], width: int) -> None:
    if uneven:
        count = len(uneven[0].cells)
        raise PuzzleError(
            ngettext(
                "Line {line} has {count} square, but other rows have {width}.",
                "Line {line} has {count} squares, but other rows have {width}.",
                count,
            ).format(line=uneven[0].line, count=count, width=width)
        )


def _refuse_spoilt_row(table: Table) -> None:
    """A row with a slip in it looks like a heading, and must not vanish as one."""
    lengths = Counter(filled_length(row.cells) for row in table.rows if row.is_data)
    width = lengths.most_common(1)[0][0]
    lines = {row.line: row for row in table.rows if row.is_data}
    headings = [row for row in table.rows if row.is_heading and any(row.cells) and not row.role]
    for row in headings:
        words = [cell for cell in row.cells if not is_cell(cell)]
        near = {cell for step in (-1, 1) if (other := lines.get(row.line + step)) for cell in other.cells}
        if table.is_packed:
            text = "".join(row.cells)
            is_row = sum(character in near for character in text) * 2 > len(text)
            if is_row and len(text) != width:
                _refuse_uneven([Row(row.line, tuple(text))], width)
        else:
            twins = sum(len(other.cells) == len(row.cells) for other in headings)
            is_mostly_cells = len(words) * 2 < filled_length(row.cells) and (bool(near) or twins > 1)
            is_as_wide = abs(filled_length(row.cells) - width) <= 1 or len(row.cells) == width
            is_row = is_as_wide and (is_mostly_cells or (len(words) == width > 2 and twins > 2))
        if is_row and words:
            raise PuzzleError(
                gettext(
                    "Line {line} looks like a row of the grid, but {text} is neither a number nor a room "
                    "label. Labels are numbers, or one or two letters."
                ).format(line=row.line, text=quote(words[0]))
            )
