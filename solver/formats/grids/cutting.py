"""Cut a table in two: rooms along one edge, and givens in the rest. A strip is a row or a column."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from solver.formats.grids.arrangements import NOT_LABELS, Arrangement, Block
from solver.formats.grids.rows import TYPED_EMPTY_MARKS, Row


def arrangements(rows: list[Row]) -> Iterator[Arrangement]:
    """Rooms alone, then one grid above the other, then the two side by side."""
    data = [row for row in rows if row.is_data]
    yield Arrangement(Block(data))
    yield from _cuts(rows)

    def upright(columns: Block) -> Block:
        cells = zip(*(column.cells for column in columns.rows), strict=True)
        return Block([Row(row.line, row_cells) for row, row_cells in zip(data, cells, strict=True)])

    margin = [("",) * len(data)] * len(data[0].cells)  # A sheet leaves out the empty columns at its sides.
    columns = [*margin, *zip(*(row.cells for row in data), strict=True), *margin]
    for cut in _cuts([Row(number, cells) for number, cells in enumerate(columns, 1)], has_margin=True):
        # One column with no gap beside it is more likely half of a narrow grid.
        if cut.givens and (cut.is_parted or cut.rooms.height > 1 or not cut.givens.unlabelled):
            yield replace(cut, rooms=upright(cut.rooms), givens=upright(cut.givens))


def _cuts(strips: list[Row], *, has_margin: bool = False) -> Iterator[Arrangement]:
    """From either end, the rooms stop half way, at the first gap, or where the labels do."""
    for direction in 1, -1:
        filled = [strip for strip in strips[::direction] if strip.is_data]
        span = abs(filled[-1].line - filled[0].line) + 1
        to_gap = list(takewhile(lambda strip: strip.is_data, strips[filled[0].line - 1 :: direction]))
        labelled = list(takewhile(lambda strip: NOT_LABELS.isdisjoint(strip.cells), filled))
        for count in {len(filled) // 2, span // 2, len(to_gap), len(labelled)} & {*range(1, len(filled))}:
            rooms, givens = filled[:count][::direction], filled[count:][::direction]
            if any("" in strip.cells for strip in givens):  # Then an empty strip among them is givens too.
                givens = [each for each in strips[givens[0].line - 1 : givens[-1].line] if each.has_cells]
            is_parted = abs(filled[count].line - filled[count - 1].line) > 1
            cut = Arrangement(Block(rooms), Block(givens), is_parted)
            cells = {cell for strip in givens for cell in strip.cells}
            marks_every_square = "" not in cells and cells & TYPED_EMPTY_MARKS
            if len(givens) >= count or marks_every_square:
                yield cut
            elif whole := _with_empty_edges(strips, rooms, givens, has_margin):
                yield replace(cut, givens=Block(whole), has_empty_edge=True)
            else:
                yield replace(cut, is_unplaced=True)


def _with_empty_edges(strips: list[Row], rooms: list[Row], givens: list[Row], has_margin: bool) -> list[Row]:
    """The givens with the empty strips that make them whole, or nothing if those would be a guess.

    Empty strips look just like a gap, so the givens must lie one strip from the rooms, or under a heading.
    """
    is_above = givens[0].line < rooms[0].line
    beyond = strips[: rooms[0].line - 1][::-1] if is_above else strips[rooms[-1].line :]
    between = takewhile(lambda strip: not strip.is_data, beyond)
    past_heading = max((count for count, strip in enumerate(between, 1) if strip.is_heading), default=0)
    # If the rooms have an empty row under their heading, so do the givens.
    spacing = 1 if rooms[0].role and not strips[rooms[0].line - 2].is_heading else 0
    start = past_heading + (spacing if past_heading and not is_above else 1)
    whole, rest = beyond[start : start + len(rooms)], beyond[start + len(rooms) :]
    if len(whole) < len(rooms) or not all(strip.has_cells for strip in whole) or not {*givens} <= {*whole}:
        return []
    # An empty strip at the near edge and a spare one past the far edge could also mean a wider gap.
    has_spare = rest and rest[0].has_cells and not has_margin
    is_under_title = is_above and len(rest) > 1 and rest[1].is_heading and (spacing or not rest[1].role)
    return (
        []
        if has_spare and not (whole[0].is_data or is_under_title)
        else sorted(whole, key=lambda strip: strip.line)
    )
