"""Plain grids: one of room labels and, usually, one of givens."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from solver.engine.puzzle import HOLE, MAX_SIDE, Puzzle, PuzzleError, check_size
from solver.formats.cells import Cells
from solver.formats.reading import Reading, plural, quote, reading_from_labels
from solver.formats.roles import Layout, assign_roles, check_rooms_alone, split_block
from solver.formats.sheets import place_side_by_side, place_stacked
from solver.formats.table import HOLE_MARK, Row, Table, filled_length, is_cell, read_table

FORMAT = "plain grids"

_NO_PUZZLE = (
    "No puzzle was found in this text. It can be a puzz.link or Penpa+ link, a pzprv3 file, janko.at text, "
    "or a grid of room labels with a grid of givens."
)


@dataclass
class _Block:
    """Rows with no gap between them, and what the heading above calls them."""

    rows: list[Row]
    role: str | None


def read_grids(text: str) -> Reading:
    table = read_table(text)
    rows = _without_solution(table.rows)
    if not any(row.is_data for row in rows):
        raise PuzzleError(_NO_PUZZLE)
    try:
        layout = _find_layout(table, _even_rows(rows, table.is_sheet))
        reading = _read_layout(layout, table.size)
    except PuzzleError:
        _refuse_spoilt_row(table)
        raise
    if not layout.givens:
        _refuse_spoilt_row(table)
        if not layout.rooms.role and not table.size:
            if table.is_packed and layout.rooms.height == 1:
                raise PuzzleError(_NO_PUZZLE)
            check_rooms_alone(layout.rooms)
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


def _read_layout(layout: Layout, size: tuple[int, int] | None) -> Reading:
    rooms = layout.rooms
    check_size(rooms.width, rooms.height)
    if size and sorted(size) != sorted((rooms.height, rooms.width)):
        raise PuzzleError(
            f"The size line says {size[0]} by {size[1]}, but the grid on {rooms.place} has "
            f"{plural(rooms.height, 'row')} of {rooms.width}."
        )
    labels = rooms.labels()
    givens = [0] * len(labels)
    if layout.givens:
        givens = layout.givens.givens()
        labels = [
            None if text == HOLE_MARK else n for text, n in zip(layout.givens.texts, labels, strict=True)
        ]
    return reading_from_labels(FORMAT, rooms.width, rooms.height, labels, givens).warn(*layout.warnings)


def _blocks(rows: Sequence[Row]) -> list[_Block]:
    blocks: list[_Block] = []
    role, is_open = None, False
    for row in rows:
        if row.is_data and not is_open:
            blocks.append(_Block([], role))
            role = None
        if row.is_data:
            blocks[-1].rows.append(row)
        role, is_open = row.role or role, row.is_data
    return blocks


def _without_solution(rows: list[Row]) -> list[Row]:
    dropped = {row.line for block in _blocks(rows) if block.role == "solution" for row in block.rows}
    return [row for row in rows if row.line not in dropped]


def _even_rows(rows: list[Row], is_sheet: bool) -> list[Row]:
    """Give every row the same length. Only a sheet may leave off the empty cells at the end of one."""
    data = [row for row in rows if row.is_data]
    lengths = [filled_length(row.cells) for row in data]
    width = max(lengths) if is_sheet else Counter(lengths).most_common(1)[0][0]
    if width > 2 * MAX_SIDE + 10 or len(data) > 2 * MAX_SIDE:
        check_size(width, len(data) // 2 + 1 if len(data) > 2 * MAX_SIDE else len(data))
    if is_sheet:
        # Trimming a paste takes the tabs off its first line, which moves that row's givens to the left.
        is_trimmed = data[0].line == 1 and any(not row.cells[-1] for row in data[1:])
        usual = Counter(len(row.cells) for row in data).most_common(1)[0][0]
        uneven = [row for row in data if filled_length(row.cells) > usual] if is_trimmed else []
        uneven += [data[0]] if is_trimmed and len(data[0].cells) < min(width, usual) else []
        width = usual if uneven else width
    else:
        uneven = [row for row in data if len(row.cells) != width]
    for row in uneven[:1]:
        raise PuzzleError(
            f"Line {row.line} has {plural(len(row.cells), 'square')}, but other rows have {width}."
        )
    return [
        replace(row, cells=(row.cells + ("",) * width)[:width]) if row.cells and not row.is_heading else row
        for row in rows
    ]


def _find_layout(table: Table, rows: list[Row]) -> Layout:
    blocks = _blocks(rows)
    data = [row for block in blocks for row in block.rows]
    if len(blocks) == 2 and len(blocks[0].rows) == len(blocks[1].rows):
        first, second = (block.rows for block in blocks)
        if len(first) > 1 and first[0].cells == second[0].cells and len(set(first[0].cells)) > 3:
            raise PuzzleError(
                f"Lines {first[0].line} and {second[0].line} are the same. If they are column headings, "
                "delete them."
            )
        return assign_roles(*(Cells.of(block.rows, block.role) for block in blocks))
    if len(blocks) == 1 and table.size and len(data) == 2 * table.size[0]:
        return assign_roles(Cells.of(data[: table.size[0]], blocks[0].role), Cells.of(data[table.size[0] :]))
    has_empty_cells = not all(all(row.cells) for row in data)
    has_empty_rows = len(blocks) > 1 and table.is_sheet and len({len(block.rows) for block in blocks}) > 1
    if any(all(row.cells) for row in data) and (has_empty_cells or has_empty_rows):
        return place_stacked(rows, len(data[0].cells))
    if len(blocks) == 1:
        side_by_side = place_side_by_side(data) if has_empty_cells else None
        return side_by_side or _split_at_gap(data) or split_block(data, blocks[0].role)
    return _join_blocks(blocks)


def _split_at_gap(rows: list[Row]) -> Layout | None:
    """Two grids of the same width with only empty columns between them."""
    filled = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    if all(filled):
        return None
    width = filled.index(False)
    if not width or filled != [True] * width + [False] * (len(filled) - 2 * width) + [True] * width:
        return None
    left = Cells.of([Row(row.line, row.cells[:width]) for row in rows])
    return assign_roles(left, Cells.of([Row(row.line, row.cells[-width:]) for row in rows]))


def _join_blocks(blocks: list[_Block]) -> Layout:
    """Blank lines inside the grids are harmless if the rows still make a sound puzzle."""
    data = [row for block in blocks for row in block.rows]
    heights = [len(block.rows) for block in blocks]
    if len(blocks) > 2 and len(set(heights)) == 1 and heights[0] > 1:
        raise PuzzleError(
            f"This text holds {len(blocks)} grids, and a puzzle has two at most. Give one puzzle at a time, "
            "and head any solution “Solution”."
        )
    headed = [block for block in blocks if block.role]
    if len(headed) == 2 and headed[0] is blocks[0] and data.index(headed[1].rows[0]) * 2 == len(data):
        half = len(data) // 2
        return assign_roles(Cells.of(data[:half], headed[0].role), Cells.of(data[half:], headed[1].role))
    if len(blocks) > 2 or max(heights) > 2 * min(heights) + 1 or not Cells.of(data).not_labels:
        layout = split_block(data, None)
        if not any(block.role for block in blocks[1:]) and (layout.givens or len(blocks) > 2):
            return layout
        if (
            not headed
            and not layout.givens
            and not layout.rooms.not_labels
            and not layout.rooms.repeated_labels
        ):
            return layout
    first, second = (Cells.of(block.rows) for block in blocks[:2])
    raise PuzzleError(
        f"The grid on {first.place} has {plural(first.height, 'row')}, but the one on {second.place} has "
        f"{second.height}. Is a row missing, or is there a stray blank line?"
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
        else:
            twins = sum(len(other.cells) == len(row.cells) for other in headings)
            is_mostly_cells = len(words) * 2 < filled_length(row.cells) or (table.is_sheet and twins > 3)
            is_row = -1 <= len(row.cells) - width <= (width if table.is_sheet else 1) and is_mostly_cells
        if is_row and words:
            raise PuzzleError(
                f"Line {row.line} looks like a row of the grid, but {quote(words[0])} is neither a number "
                "nor a room label. Labels are numbers, or one or two letters."
            )
