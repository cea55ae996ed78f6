"""The ways in which a table could be rooms and givens, and how much speaks against each.

The rooms lie along one edge, and the givens are a grid of the same size that covers the other cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq

from solver.engine.puzzle import MAX_ROOM, MAX_SIDE, patches
from solver.formats.grids.table import EMPTY_MARKS, HOLE_MARK, Row, Table
from solver.formats.reading import UNKNOWN, is_number

RARE, SLIP, FAULT = 1, 3, 9
"""The costs of what sound puzzles have little of, of what they never have, and of what can't be read."""

_BLANKS = EMPTY_MARKS | {"?"}
_LARGEST_ROOM_0 = 9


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
        spacing = min((lower.line - upper.line for upper, lower in pairwise(rows)), default=1)
        self.gaps = [(upper, lower) for upper, lower in pairwise(rows) if lower.line - upper.line > spacing]

    @cached_property
    def empties(self) -> int:
        """Zeros are among them, unless they are few or could be one room beside others."""
        zeros = [len(patch) for patch in self.patches if self.texts[patch[0]] == "0"]
        is_one_room = (
            len(zeros) == 1 and zeros[0] <= _LARGEST_ROOM_0 and len(self.patches) > 1 + len(self.singles)
        )
        return len(self.not_labels) + sum(zeros) * (sum(zeros) * 3 > len(self.texts) and not is_one_room)

    @cached_property
    def cost_as_rooms(self) -> int:
        excess = sum(max(0, len(patch) - MAX_ROOM) for patch in self.patches)
        # Rooms run across a stray blank line, and never across the gap between two grids.
        seams = sum(
            bool(lower.role) or not any(map(eq, upper.cells, lower.cells)) for upper, lower in self.gaps
        )
        oddities = RARE * (self.repeats + len(self.singles) + max(0, self.texts.count("0") - 5)) + SLIP * (
            excess + self.empties
        )
        return oddities + FAULT * (len(self.not_labels) + seams)


@dataclass(frozen=True)
class Arrangement:
    table: Table
    rooms: Cells
    givens: Cells | None = None
    is_guess: bool = False
    """Empty cells look just like a gap, so the givens could as well lie a row or a column along."""
    is_spaced_as_usual: bool = True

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
        """The least is best. The two headings decide, then the size line, and then the cost."""
        roles = [{row.role for row in cells.rows} - {None} for cells in (self.rooms, self.givens) if cells]
        return roles != [{"rooms"}, {"givens"}], self.is_of_another_size, self._cost

    @property
    def _cost(self) -> int:
        rooms, givens = self.rooms, self.givens
        cost = rooms.cost_as_rooms + RARE * self.is_unplaced
        if not givens:
            return cost
        defies_headings = rooms.role == "givens" or givens.role == "rooms"
        faults = len(givens.not_givens) + 2 * (self.is_lopsided + defies_headings)
        # Letters beside numbers leave no doubt which is which, whatever the slips.
        is_lettered = len(rooms.not_givens) == len(rooms.texts) and not givens.not_givens
        return cost + (RARE if is_lettered else SLIP) * self.slips + SLIP * len(givens.gaps) + FAULT * faults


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
        yield Arrangement(
            table, Cells(rooms), Cells(givens), is_guess or overhangs or is_cut_at_top, is_usual
        )

    def upright(columns: Sequence[Row]) -> Cells:
        cells = zip(*(column.cells for column in columns), strict=True)
        return Cells([Row(row.line, part) for row, part in zip(data, cells, strict=True)])

    margin = [("",) * len(data)] * len(blank)
    columns = [*margin, *zip(*(row.cells for row in data), strict=True), *margin]
    for rooms, givens, gap, is_guess in _splits([Row(*column) for column in enumerate(columns)]):
        overhangs = givens[0].line < len(margin) or givens[-1].line >= len(columns) - len(margin)
        yield Arrangement(
            table, upright(rooms), upright(givens), is_guess or (overhangs and not gap), gap == 1
        )


def _splits(strips: list[Row]) -> Iterator[tuple[list[Row], list[Row], int, bool]]:
    """Rows or columns as rooms and givens, with the gap between them, and whether others would do too."""
    for way in 1, -1:
        ahead = strips[::way]
        filled = [strip for strip in ahead if strip.is_data]
        # The rooms end half way, at the first gap, or at the first empty cell.
        unbroken = len(list(takewhile(_is_data, ahead[ahead.index(filled[0]) :])))
        full = len(list(takewhile(lambda strip: all(strip.cells), filled)))
        for count in sorted({len(filled) // 2, unbroken, full} - {0, len(filled)}):
            rooms, rest = filled[:count], filled[count:]
            beyond = ahead[ahead.index(rooms[-1]) + 1 :]
            windows = list(_windows(beyond, rest, count)) if count in (full, min(unbroken, full)) else []
            for givens in windows or [rest]:
                gap = len(list(takewhile(_is_empty, beyond[: beyond.index(givens[0])][::-1])))
                yield rooms[::way], givens[::way], gap, len(windows) > 1


def _windows(strips: list[Row], filled: list[Row], count: int) -> Iterator[list[Row]]:
    """Each way to make `filled` up to `count` with empty strips, unless it marks its empty squares."""
    marks = EMPTY_MARKS - {""} | {"0"}
    is_within_limits = max(count, len(filled[0].cells)) <= MAX_SIDE
    if is_within_limits and len(filled) < count and all(marks.isdisjoint(strip.cells) for strip in filled):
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
