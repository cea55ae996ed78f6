"""Find the grids among the rows of a plain text: stacked, side by side, or rooms alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from solver.engine.puzzle import PuzzleError
from solver.formats.grids.cells import Cells
from solver.formats.grids.roles import Arrangement, assign_roles, split_block
from solver.formats.grids.sheets import place_side_by_side, place_stacked
from solver.formats.grids.table import Row, Table
from solver.language import gettext, ngettext


@dataclass
class _Block:
    """Rows with no gap between them, and what the heading above calls them."""

    rows: list[Row]
    role: str | None


def find_arrangement(table: Table, rows: list[Row]) -> Arrangement:
    rows = _without_stray_gaps(rows)
    blocks = _blocks(rows)
    data = [row for block in blocks for row in block.rows]
    if len(blocks) == 2 and len(blocks[0].rows) == len(blocks[1].rows):
        first, second = (block.rows for block in blocks)
        if len(first) > 1 and first[0].cells == second[0].cells and len(set(first[0].cells)) > 3:
            raise PuzzleError(
                gettext(
                    "Lines {first} and {second} are the same. If they are column headings, delete them."
                ).format(first=first[0].line, second=second[0].line)
            )
        return assign_roles(*(Cells.of(block.rows, block.role) for block in blocks))
    if len(blocks) == 1 and table.size and len(data) == 2 * table.size[0]:
        return assign_roles(Cells.of(data[: table.size[0]], blocks[0].role), Cells.of(data[table.size[0] :]))
    has_empty_cells = not all(all(row.cells) for row in data)
    biggest = max(blocks, key=lambda block: len(block.rows))
    others = {cell for block in blocks if block is not biggest for row in block.rows for cell in row.cells}
    is_marked = "0" in others or bool(Cells.of(data).not_labels) or Cells.of(biggest.rows).is_mostly_zeros
    has_empty_rows = table.is_sheet and len({len(block.rows) for block in blocks}) > 1 and not is_marked
    if any(all(row.cells) for row in data) and (has_empty_cells or has_empty_rows):
        return place_stacked(rows, has_size=bool(table.size))
    if len(blocks) == 1:
        side_by_side = has_empty_cells and (_split_at_gap(data) or place_side_by_side(data))
        return side_by_side or split_block(data, blocks[0].role)
    return _join_blocks(blocks)


def _split_at_gap(rows: list[Row]) -> Arrangement | None:
    """Two grids of the same width with only empty columns between them."""
    filled = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    if all(filled):
        return None
    width = filled.index(False)
    if not width or filled != [True] * width + [False] * (len(filled) - 2 * width) + [True] * width:
        return None
    left = Cells.of([Row(row.line, row.cells[:width]) for row in rows])
    return assign_roles(left, Cells.of([Row(row.line, row.cells[-width:]) for row in rows]))


def _join_blocks(blocks: list[_Block]) -> Arrangement:
    """Blank lines inside the grids are harmless if the rows still make a sound puzzle."""
    data = [row for block in blocks for row in block.rows]
    heights = [len(block.rows) for block in blocks]
    if len(blocks) > 2 and len(set(heights)) == 1 and heights[0] > 1:
        raise PuzzleError(
            ngettext(
                "This text holds {count} grid, and a puzzle has two at most. Give one puzzle at a time, "
                "and head any solution “Solution”.",
                "This text holds {count} grids, and a puzzle has two at most. Give one puzzle at a time, "
                "and head any solution “Solution”.",
                len(blocks),
            ).format(count=len(blocks))
        )
    headed = [block for block in blocks if block.role]
    if len(headed) == 2 and headed[0] is blocks[0] and data.index(headed[1].rows[0]) * 2 == len(data):
        half = len(data) // 2
        return assign_roles(Cells.of(data[:half], headed[0].role), Cells.of(data[half:], headed[1].role))
    if len(blocks) > 2 or max(heights) > 2 * min(heights) + 1 or not Cells.of(data).not_labels:
        choice = split_block(data, None)
        if not any(block.role for block in blocks[1:]) and (choice.givens or len(blocks) > 2):
            return choice
        if (
            not headed
            and not choice.givens
            and not choice.rooms.not_labels
            and not choice.rooms.repeated_labels
        ):
            return choice
    first, second = (Cells.of(block.rows) for block in blocks[:2])
    raise PuzzleError(
        ngettext(
            "The grid that starts on line {first} has {count} row, but the one that starts on line {second} "
            "has {other_count}. Is a row missing, or is there a stray blank line?",
            "The grid that starts on line {first} has {count} rows, but the one that starts on line {second} "
            "has {other_count}. Is a row missing, or is there a stray blank line?",
            first.height,
        ).format(
            first=first.first_line, count=first.height, second=second.first_line, other_count=second.height
        )
    )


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


def without_solution(rows: list[Row]) -> list[Row]:
    dropped = {row.line for block in _blocks(rows) if block.role == "solution" for row in block.rows}
    return [row for row in rows if row.line not in dropped]


def _without_stray_gaps(rows: list[Row]) -> list[Row]:
    """Close a gap that rooms run across."""
    stray: set[int] = set()
    for upper, lower in pairwise(_blocks(rows)):
        joined, seam = Cells.of(upper.rows + lower.rows), len(upper.rows) * len(upper.rows[0].cells)
        if (
            joined.height > 2
            and not (lower.role or joined.not_labels or joined.repeated_labels)
            and any(min(patch) < seam <= max(patch) for patch in joined.patches)
            and all(Cells.of(block.rows).has_equal_neighbours for block in (upper, lower))
        ):
            stray.update(range(upper.rows[-1].line + 1, lower.rows[0].line))
    return [row for row in rows if row.is_heading or row.line not in stray]
