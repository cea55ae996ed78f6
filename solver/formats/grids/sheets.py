"""Find the givens in a spreadsheet, where an empty row of givens looks just like a gap between grids."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from solver.engine.puzzle import PuzzleError, check_size
from solver.formats.grids.cells import Cells, count_oddities
from solver.formats.grids.roles import Arrangement
from solver.formats.grids.table import Row
from solver.language import gettext, ngettext


def place_stacked(rows: list[Row], has_size: bool) -> Arrangement:
    """The rooms are the longest run of full rows. The givens lie above or below them."""
    has_blank_line = any(not row.cells and not row.is_heading for row in rows)
    runs = [list(run) for is_full, run in groupby(rows, lambda r: r.is_data and all(r.cells)) if is_full]
    room_rows = max(runs, key=len)
    rooms = Cells.of(room_rows)
    check_size(rooms.width, rooms.height)
    ends_in_blank_line = any(row.line == room_rows[-1].line + 1 and not row.cells for row in rows)
    rows = [row for row in rows if row.cells or row.is_heading]
    start = rows.index(room_rows[0])
    above, below = rows[:start], rows[start + rooms.height :]
    givens_first = any(row.is_data for row in above)
    side = above if givens_first else below
    filled = [index for index, row in enumerate(side) if row.is_data]
    mismatch = PuzzleError(
        ngettext(
            "The room labels that start on line {line} make {count} full row, and the other rows are not a "
            "grid of givens of the same size. Is a room label missing, or a row?",
            "The room labels that start on line {line} make {count} full rows, and the other rows are not a "
            "grid of givens of the same size. Is a room label missing, or a row?",
            rooms.height,
        ).format(line=rooms.first_line, count=rooms.height)
    )
    if (givens_first and any(row.is_data for row in below)) or filled[-1] - filled[0] >= rooms.height:
        raise mismatch
    middle = side[filled[0] : filled[-1] + 1]
    if any(row.is_heading for row in middle):
        raise mismatch
    before, after = _empty_rows(side[: filled[0]][::-1])[::-1], _empty_rows(side[filled[-1] + 1 :])
    heading = side[filled[0] - len(before) - 1] if filled[0] > len(before) else None
    region, first = before + middle + after, len(before)
    spare = len(region) - rooms.height
    starts_the_text = middle[0].line == 1 and middle[0].cells[0]
    if givens_first and starts_the_text and after and not spare and not has_blank_line:
        raise _unclear(rooms)  # The last row may be the gap, and an empty first row trimmed away.
    # A spreadsheet leaves out empty rows at the end of the file.
    is_fixed = givens_first or has_size or ends_in_blank_line
    may_overhang = not is_fixed and filled[0] > 0 and middle[-1] is side[-1]
    last_start = first if may_overhang else min(first, spare)
    choices = {
        index: Arrangement(rooms, _window(region, index, rooms))
        for index in range(max(0, first + len(middle) - rooms.height), last_start + 1)
    }
    if not choices:
        raise mismatch
    if len(choices) == 1 and spare >= 0:
        return next(iter(choices.values()))

    gap_above_rooms = len(_empty_rows(above[::-1]))
    has_rooms_heading = gap_above_rooms < len(above) and above[-gap_above_rooms - 1].role == "rooms"
    usual: int | None
    if heading and heading.role == "givens":
        usual = gap_above_rooms if has_rooms_heading else 0
    elif givens_first:
        usual = max(0, spare - 1) if spare <= 1 + bool(heading) else None
    else:
        usual = 1 if not heading and (spare == 1 or (spare < 0 and first == 1)) else None
    choice = _confirm(choices, usual)
    assert choice.givens
    return replace(
        choice,
        warnings=(
            gettext("The givens were taken to start on line {line}.").format(line=choice.givens.first_line),
        ),
    )


def place_side_by_side(rows: list[Row]) -> Arrangement | None:
    """The rooms are a run of full columns at one edge. None if the rows are not laid out so."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    givens_first = not all(columns[0]) or (all(columns[-1]) and _full_run(columns[::-1]) > _full_run(columns))
    width = _full_run(columns[::-1] if givens_first else columns)
    start, end = (0, len(columns) - width) if givens_first else (width, len(columns))
    filled = [index for index in range(start, end) if any(columns[index])]
    if not width or not filled or any(columns[end - 1 if givens_first else start]):
        return None

    def cut(first: int) -> Cells:
        padding = ("",) * width
        cells = [(padding + row.cells + padding)[first + width : first + 2 * width] for row in rows]
        return Cells.of([Row(row.line, part) for row, part in zip(rows, cells, strict=True)])

    check_size(width, len(rows))
    rooms = cut(end if givens_first else 0)
    lowest, highest = (-width, end - 1 - width) if givens_first else (start + 1, end)
    starts = range(max(lowest, filled[-1] - width + 1), min(highest, filled[0]) + 1)
    choices = {first: Arrangement(rooms, cut(first)) for first in starts}
    if len(choices) <= 1:
        return next(iter(choices.values()), None)
    choice = _confirm(choices, highest if givens_first else lowest)
    return replace(choice, warnings=(gettext("The two grids were taken to be one column apart."),))


def _full_run(columns: Sequence[tuple[str, ...]]) -> int:
    return len(list(takewhile(all, columns)))


def _empty_rows(rows: list[Row]) -> list[Row]:
    return list(takewhile(lambda row: not row.is_data and not row.is_heading, rows))


def _window(rows: list[Row], start: int, rooms: Cells) -> Cells:
    window = rows[start : start + rooms.height]
    return Cells.of(window + [Row(window[-1].line, ("",) * rooms.width)] * (rooms.height - len(window)))


def _unclear(rooms: Cells) -> PuzzleError:
    return PuzzleError(
        gettext(
            "The rooms start on line {line}, but it is unclear where the grid of givens starts, because its "
            "empty cells look like a gap. Type “.” in the empty cells of its first and last rows."
        ).format(line=rooms.first_line)
    )


def _confirm(choices: dict[int, Arrangement], usual: int | None) -> Arrangement:
    """The usual spacing is believed unless another suits the rooms better."""
    oddities = {start: count_oddities(choice.rooms, choice.givens) for start, choice in choices.items()}
    if usual is None or oddities.get(usual) != min(oddities.values()):
        raise _unclear(next(iter(choices.values())).rooms)
    return choices[usual]
