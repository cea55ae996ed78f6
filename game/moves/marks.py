"""What a player has written on a board.

Stored as JSON: `{"<square>": [number, notes, struck, places]}`, leaving out blank squares. The last three
have bit n set for the number n. Releases 1 and 2 had no `places`, and kept unseen strikes in `struck`,
which are dropped as they are read.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from solver.engine.puzzle import Grid, Puzzle

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
"""A whole number that a page sends, and that fits a column."""


class Mark(NamedTuple):
    number: Count = 0
    notes: Count = 0
    struck: Count = 0
    """Only in a hint's changes: what to take out. On a board it is 0."""
    places: Count = 0


BLANK = Mark()
Marks = Mapping[Count, Mark]
"""By square. A blank square is left out."""
Difference = Mapping[int, tuple[Mark, Mark]]
"""By square, its mark before and after."""


def from_json(stored: Mapping[str, Sequence[int]]) -> Marks:
    return {int(square): mark for square, parts in stored.items() if (mark := _read(parts)) != BLANK}


def difference_from_json(stored: Mapping[str, Sequence[Sequence[int]]]) -> Difference:
    return {int(square): (_read(before), _read(after)) for square, (before, after) in stored.items()}


def _read(parts: Sequence[int]) -> Mark:
    return Mark(parts[0], parts[1], 0, *parts[3:])


def difference(marks: Marks, new: Marks) -> Difference:
    """What writing `new` over `marks` would change."""
    return {square: (old, mark) for square, mark in new.items() if (old := marks.get(square, BLANK)) != mark}


def overwritten(marks: Marks, changes: Difference) -> Marks:
    result = dict(marks)
    for square, (_, mark) in changes.items():
        if mark == BLANK:
            result.pop(square, None)
        else:
            result[square] = mark
    return result


def grid_of(puzzle: Puzzle, marks: Marks) -> Grid:
    grid = list(puzzle.givens)
    for square, mark in marks.items():
        grid[square] = grid[square] or mark.number
    return tuple(grid)


def notes_of(marks: Marks) -> dict[int, list[int]]:
    return {square: numbers_in(mark.notes) for square, mark in marks.items() if mark.notes}


def places_of(marks: Marks) -> dict[int, list[int]]:
    return {square: numbers_in(mark.places) for square, mark in marks.items() if mark.places}


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def numbers_in(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]
