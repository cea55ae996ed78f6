"""Where a puzzle's lines lie, for the page, the SVG export and paper alike."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from solver.engine.puzzle import HOLE, Puzzle

UNIT = 100
"""A square's side in SVG units."""

Line = tuple[int, int, int, int]
"""From x, y to x, y, counted in squares from the top left corner."""


def walls(puzzle: Puzzle) -> list[Line]:
    return list(_lines(puzzle, lambda a, b: a != b))


def hairlines(puzzle: Puzzle) -> list[Line]:
    return list(_lines(puzzle, lambda a, b: a == b != HOLE))


def svg_path(lines: Iterable[Line]) -> str:
    return "".join(f"M{x1 * UNIT} {y1 * UNIT}L{x2 * UNIT} {y2 * UNIT}" for x1, y1, x2, y2 in lines)


def _lines(puzzle: Puzzle, is_drawn: Callable[[int, int], bool]) -> Iterator[Line]:
    """Unbroken runs of the edges for which `is_drawn` holds of the rooms on either side."""
    rows = puzzle.rows(puzzle.room_of)
    for y, start, end in _runs(rows, is_drawn):
        yield start, y, end, y
    for x, start, end in _runs([list(column) for column in zip(*rows, strict=True)], is_drawn):
        yield x, start, x, end


def _runs(rows: list[list[int]], is_drawn: Callable[[int, int], bool]) -> Iterator[tuple[int, int, int]]:
    outside = [HOLE] * len(rows[0])
    for offset, (above, below) in enumerate(zip([outside, *rows], [*rows, outside], strict=True)):
        start = 0
        for drawn, run in groupby(map(is_drawn, above, below)):
            end = start + len(list(run))
            if drawn:
                yield offset, start, end
            start = end
