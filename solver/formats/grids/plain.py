"""Read and write plain grids: one of room labels and, usually, one of givens.

Of all the ways that the cells could be arranged, the one with least against it is taken. If that has a fault,
or another is as good, the text is refused.
"""

from contextlib import suppress

from solver.engine.puzzle import HOLE, Puzzle, PuzzleError, check_size
from solver.formats.grids.arrangements import Arrangement
from solver.formats.grids.cutting import arrangements
from solver.formats.grids.faults import first_fault
from solver.formats.grids.rows import Row, split_rows
from solver.formats.grids.table import Table, make_table
from solver.formats.reading import HOLE_MARK, Reading, is_number, reading_from_labels
from solver.language import gettext

FORMAT = "plain grids"


def read_grids(text: str) -> Reading:
    """A first row of one or two numbers is the size if it can't be a row, or if the grids match it."""
    rows, is_sheet = split_rows(text)
    top = next((row for row in rows if row.is_data), Row(0))
    if size := _size_in(top):
        rest = [Row(row.line, is_heading=True) if row is top else row for row in rows]
        is_under_heading = any(row.role for row in rows[: top.line])
        below = [row for row in rows[top.line :] if any(row.cells)]
        is_above_headings = not is_under_heading and below and below[0].role in ("rooms", "givens")
        if len(top.filled) == 2 and (is_above_headings or _is_no_row(top, below, is_sheet=is_sheet)):
            return _read_table(make_table(rest, size, is_sheet=is_sheet))
        if min(size) > 1 and not is_under_heading:
            with suppress(PuzzleError):
                return _read_table(make_table(rest, size, is_sheet=is_sheet))
    reading = _read_table(make_table(rows, None, is_sheet=is_sheet))
    if size and len(top.filled) == 2 and size[0] > 1 and size[1] == reading.puzzle.width:
        message = gettext("Line {line} was read as a row. If it gives the size, the grids do not match it.")
        return reading.warn(message.format(line=top.line))
    return reading


def to_text(puzzle: Puzzle) -> str:
    """Write both grids, with a size line and headings, which leave a reader nothing to guess."""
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


def _size_in(row: Row) -> tuple[int, int] | None:
    numbers = row.filled
    if len(numbers) in (1, 2) and all(is_number(text) and 0 < int(text) < 1000 for text in numbers):
        return int(numbers[0]), int(numbers[-1])
    return None


def _is_no_row(top: Row, below: list[Row], *, is_sheet: bool) -> bool:
    """Whether two numbers could not be a row of the grid below them."""
    if is_sheet:
        width = max((len(row.filled) for row in below), default=0)
        is_unpadded = len(top.cells) == 2 and any(not row.cells[-1] for row in below)
        return width > 2 and (is_unpadded or top.filled == (str(width), str(width)))
    return bool(below) and not any(row.is_data and len(row.cells) == 2 for row in below)


def _read_table(table: Table) -> Reading:
    def rank(choice: Arrangement) -> tuple[bool, bool, int]:
        return not choice.follows_headings, not choice.rooms.has_size(table.size), choice.cost

    alone, *cuts = arrangements(table.rows)
    best, *others = sorted([alone, *cuts], key=rank)
    is_tied = any(rank(other) == rank(best) for other in others)
    has_rival = is_tied or (not table.size and _could_be_one_grid(best, alone))
    if fault := first_fault(table, best, has_rival=has_rival):
        raise PuzzleError(fault)
    rooms, givens = best.rooms, best.givens
    check_size(rooms.width, rooms.height)
    pairs = zip(rooms.texts, (givens or rooms).texts, strict=True)
    labels = [None if HOLE_MARK in pair else pair[0] for pair in pairs]
    numbers = givens.numbers if givens else [0] * len(labels)
    reading = reading_from_labels(FORMAT, rooms.width, rooms.height, labels, numbers).warn(*table.warnings)
    if not (givens and best.has_empty_edge):
        return reading
    if givens.line == rooms.line:
        return reading.warn(gettext("The two grids were taken to be one column apart."))
    return reading.warn(gettext("The givens were taken to start on line {line}.").format(line=givens.line))


def _could_be_one_grid(best: Arrangement, alone: Arrangement) -> bool:
    """Whether unbroken numbers were cut in two, though that breaks many rules or they are sound as rooms."""
    if not best.givens or best.is_parted or best.rooms.lettered or best.givens.unlabelled:
        return False
    return best.wrong_givens * 8 > len(best.rooms.texts) or not alone.rooms.reused_labels
