"""The ways in which a table could be rooms and givens, and how much speaks against each.

The rooms lie along one edge, and the givens are a grid of the same size that covers the other cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise, takewhile
from operator import eq

from solver.engine.puzzle import MAX_ROOM, MAX_SIDE, patches
from solver.formats.grids.table import EMPTY_MARKS, HOLE_MARK, MARKS, Row, Table
from solver.formats.reading import UNKNOWN, is_number

RARE, SLIP, FAULT = 1, 3, 9
"""The costs of what sound puzzles have little of, of what they never have, and of what can't be read."""
LARGEST_ROOM_0 = 9

_BLANKS = EMPTY_MARKS | {"?"}


class Cells:
    """A rectangle of cells, and what it would mean as rooms or as givens."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows, self.line, self.role = rows, rows[0].line, rows[0].role
        self.height, self.width = len(rows), len(rows[0].cells)
        self.texts = texts = [cell for row in rows for cell in row.cells]
        self.numbers = [int(text) if is_number(text) else UNKNOWN * (text == "?") for text in texts]
        self.not_labels = [square for square, text in enumerate(texts) if text in _BLANKS]
        unmarked = [square for square, text in enumerate(texts) if text not in _BLANKS and text != HOLE_MARK]
        self.not_givens = [square for square in unmarked if not is_number(texts[square])]
        self.patches = list(patches(unmarked, self.width, self.height, lambda a, b: texts[a] == texts[b]))
        self.singles = [patch[0] for patch in self.patches if len(patch) == 1]
        self.repeats = len(self.patches) - len({texts[patch[0]] for patch in self.patches})
        self.zeros = [len(patch) for patch in self.patches if texts[patch[0]] == "0"]
        has_rooms = any(len(patch) > 1 and texts[patch[0]] != "0" for patch in self.patches)
        self.is_sparse = sum(self.zeros) * 3 > len(texts) and not has_rooms
        self.is_mixed = 0 < len(self.not_givens) < len(unmarked)
        spacing = min((lower.line - upper.line for upper, lower in pairwise(rows)), default=1)
        self.gaps = [(upper, lower) for upper, lower in pairwise(rows) if lower.line - upper.line > spacing]

    @cached_property
    def cost_as_rooms(self) -> int:
        excess = sum(max(0, len(patch) - MAX_ROOM) for patch in self.patches)
        # Rooms run across a stray blank line, and never across the gap between two grids.
        seams = sum(
            bool(lower.role) or not any(map(eq, upper.cells, lower.cells)) for upper, lower in self.gaps
        )
        oddities = self.repeats + len(self.singles) + max(0, max(self.zeros, default=0) - 6)
        return RARE * oddities + SLIP * excess + FAULT * (len(self.not_labels) + seams)


@dataclass(frozen=True)
class Arrangement:
    table: Table
    rooms: Cells
    givens: Cells | None = None
    is_guess: bool = False
    """Empty cells look just like a gap, so the givens could as well lie a row or a column along."""
    is_spaced_as_usual: bool = True
    is_parted: bool = False
    """A gap or a heading lies between the two grids."""

    @property
    def is_unplaced(self) -> bool:
        return self.is_guess and not self.is_spaced_as_usual

    @property
    def is_lopsided(self) -> bool:
        return bool(self.givens and len(self.givens.texts) != len(self.rooms.texts))

    @property
    def is_of_another_size(self) -> bool:
        size = self.table.size
        return bool(size and sorted(size) != sorted((self.rooms.height, self.rooms.width)))

    @cached_property
    def empties(self) -> int:
        """Empty squares among the rooms. Zeros count, unless they are few or could be a label."""
        rooms = self.rooms
        is_one_room = len(rooms.zeros) == 1 and rooms.zeros[0] <= LARGEST_ROOM_0
        is_label = is_one_room and self.givens and not self.givens.is_sparse
        return len(rooms.not_labels) + sum(rooms.zeros) * (rooms.is_sparse and not is_label)

    @cached_property
    def slips(self) -> int:
        """Givens that touch their equal, are too big for their room, or stand in it twice."""
        if not self.givens:
            return 0
        numbers = self.givens.numbers
        count = sum(len(patch) - 1 for patch in self.givens.patches if numbers[patch[0]] > 0)
        for patch in () if self.is_lopsided else self.rooms.patches:
            held = [numbers[square] for square in patch if numbers[square] > 0]
            count += len(held) - len({number for number in held if number <= len(patch)})
        return count

    @cached_property
    def rank(self) -> tuple[bool, bool, int]:
        """The least is best. The headings decide, then the size line, and then the cost."""
        roles = [{row.role for row in cells.rows} - {None} for cells in (self.rooms, self.givens) if cells]
        has_givens = self.givens or self.rooms.not_labels or self.rooms.is_mixed
        is_lone = roles == [{"rooms"}] and not (has_givens or self.rooms.gaps)
        return not is_lone and roles != [{"rooms"}, {"givens"}], self.is_of_another_size, self._cost

    @property
    def _cost(self) -> int:
        rooms, givens = self.rooms, self.givens
        cost = rooms.cost_as_rooms + SLIP * self.empties + RARE * self.is_unplaced
        if not givens:
            return cost + FAULT * rooms.is_mixed
        defies_headings = rooms.role == "givens" or givens.role == "rooms"
        faults = len(givens.not_givens) + 2 * (self.is_lopsided + defies_headings)
        oddities = len(givens.gaps) * (givens.line != rooms.line) + ({"", "0"} <= set(givens.texts))
        # Letters beside numbers leave no doubt which is which, whatever the slips.
        is_lettered = len(rooms.not_givens) == len(rooms.texts) and not givens.not_givens
        return cost + (RARE if is_lettered else SLIP) * self.slips + SLIP * oddities + FAULT * faults


def arrangements(table: Table) -> Iterator[Arrangement]:
    """Rooms alone, then one grid above the other, then the two side by side."""
    rows, data = table.rows, [row for row in table.rows if row.is_data]
    yield Arrangement(table, Cells(data))

    # A spreadsheet leaves out the empty rows at its end, and the empty columns at both.
    blank, last = ("",) * len(data[0].cells), rows[-1]
    is_trimmed = table.is_sheet and last.is_data and all(row.cells or row.is_heading for row in rows)
    extra = range(1, len(data) if is_trimmed and not table.size else 0)
    left_out = [Row(last.line + down, blank, role=last.role) for down in extra]
    for rooms, givens, gap, is_guess in _splits(rows + left_out):
        space, above = _above(rows, givens[0])
        # A trimmed paste loses an empty first row too, and then the gap passes for its last.
        is_cut_at_top = givens[0].line == 1 and bool(givens[0].cells[0]) and not (gap or givens[-1].is_data)
        overhangs = givens[-1] in left_out
        if above.is_heading and above.role:  # As far under their heading as the rooms are under theirs.
            is_usual = space == (_above(rows, rooms[0])[0] if rooms[0].role == "rooms" else 0)
        elif givens[0].line < rooms[0].line:
            is_usual = gap == 1 and space <= above.is_heading
        elif overhangs and last.line - rooms[-1].line >= len(rooms):
            is_usual = False
        else:
            is_usual = space == 0 if above.is_heading else gap == 1
        is_guess = is_guess or overhangs or is_cut_at_top
        is_parted = 1 not in (rooms[0].line - givens[-1].line, givens[0].line - rooms[-1].line)
        yield Arrangement(table, Cells(rooms), Cells(givens), is_guess, is_usual, is_parted)

    def upright(columns: Sequence[Row]) -> Cells:
        cells = zip(*(column.cells for column in columns), strict=True)
        return Cells([Row(row.line, part) for row, part in zip(data, cells, strict=True)])

    margin = [("",) * len(data)] * len(blank)
    columns = [*margin, *zip(*(row.cells for row in data), strict=True), *margin]
    for rooms, givens, gap, is_guess in _splits([Row(*column) for column in enumerate(columns)]):
        overhangs = givens[0].line < len(margin) or givens[-1].line >= len(columns) - len(margin)
        is_guess = is_guess or (overhangs and not gap)
        if gap or len(rooms) > 1 or all(givens[0].cells):  # Else it is one narrow grid with an empty cell.
            yield Arrangement(table, upright(rooms), upright(givens), is_guess, gap == 1, gap > 0)


def _splits(strips: list[Row]) -> Iterator[tuple[list[Row], list[Row], int, bool]]:
    """Rows or columns as rooms and givens, with the gap between them, and whether others would do too."""
    for way in 1, -1:
        ahead = strips[::way]
        filled = [strip for strip in ahead if strip.is_data]
        # The rooms end half way, at one of the first gaps, or at the first empty cell.
        ends = list(accumulate(len(list(run)) for is_data, run in groupby(ahead, _is_data) if is_data))[:3]
        full = len(list(takewhile(lambda strip: all(strip.cells), filled)))
        middle = min(full, (abs(filled[-1].line - filled[0].line) + 1) // 2)
        for count in sorted({len(filled) // 2, middle, *ends, full} - {0, len(filled)}):
            rooms, rest = filled[:count], filled[count:]
            beyond = ahead[ahead.index(rooms[-1]) + 1 :]
            if not all(all(strip.cells) for strip in rest):  # Then an empty strip among them is givens too.
                span = beyond[beyond.index(rest[0]) : beyond.index(rest[-1]) + 1]
                rest = [strip for strip in span if strip.cells and not strip.is_heading]
            windows = list(_windows(beyond, rest, count)) if count <= full and count in (full, *ends) else []
            for givens in windows or [rest]:
                gap = len(list(takewhile(_is_empty, beyond[: beyond.index(givens[0])][::-1])))
                yield rooms[::way], givens[::way], gap, len(windows) > 1


def _windows(strips: list[Row], filled: list[Row], count: int) -> Iterator[list[Row]]:
    """Each way to make `filled` up to `count` with empty strips, unless it marks all its empty squares."""
    cells = {cell for strip in filled if strip.is_data for cell in strip.cells}
    is_within_limits = max(count, len(filled[0].cells)) <= MAX_SIDE
    if is_within_limits and sum(map(_is_data, filled)) < count and ("" in cells or cells.isdisjoint(MARKS)):
        strips = [strip for strip in strips if strip.cells or strip.is_heading]
        first, last = strips.index(filled[0]), strips.index(filled[-1])
        for start in range(max(0, last + 1 - count), min(first, len(strips) - count) + 1):
            if not any(strip.is_heading for strip in strips[start : start + count]):
                yield strips[start : start + count]


def _is_data(strip: Row) -> bool:
    return strip.is_data


def _is_empty(strip: Row) -> bool:
    return not (strip.is_data or strip.is_heading)


def _above(rows: list[Row], row: Row) -> tuple[int, Row]:
    """How many empty rows are above this one, and what is above those."""
    above = next(
        (other for other in rows[::-1] if other.line < row.line and not _is_empty(other)), Row(0, ())
    )
    return sum(above.line < other.line < row.line and bool(other.cells) for other in rows), above
