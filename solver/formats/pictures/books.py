"""Reading every puzzle of a book, some pages at a time, without its worked examples and answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.engine.puzzle import PuzzleError
from solver.formats.pictures.capped import MOST_MEGABYTES, run_capped
from solver.formats.pictures.seen import SeenGrid
from solver.formats.reading import Reading

_SHORTEST_SIDE = 4
"""Anything thinner is a diagram."""
_FULL = 0.9
_LARGEST_EXAMPLE = 7 * 7
_AS_LARGE = 0.6
_SECONDS_A_PROCESS = 10


class BookPage(NamedTuple):
    number: int
    last: int
    puzzles: Sequence[Reading] = ()
    passed_over: int = 0
    problems: Sequence[str] = ()
    """Why the page, or some grid on it, could not be read."""


def sorted_out(number: int, last: int, grids: Sequence[tuple[SeenGrid, float]]) -> BookPage:
    """From a page's grids in reading order, each with the area that it takes there."""
    wanted = [seen for seen, area in grids if not (_is_an_answer(seen) or _is_an_example(seen, area, grids))]
    puzzles, problems = [], []
    for seen in wanted:
        try:
            puzzles.append(seen.reading())
        except PuzzleError as error:
            problems.append(str(error))
    return BookPage(number, last, puzzles, len(grids) - len(wanted), problems)


def _is_an_answer(seen: SeenGrid) -> bool:
    filled = sum(bool(given or entry) for given, entry in zip(seen.givens, seen.entries, strict=True))
    return filled >= _FULL * (len(seen.givens) - len(seen.holes))


def _is_an_example(seen: SeenGrid, area: float, grids: Sequence[tuple[SeenGrid, float]]) -> bool:
    """A small grid that its page shows again, about as large, as it is solved. An answer is smaller."""
    again = (
        other is not seen and other.walls == seen.walls and other_area >= _AS_LARGE * area
        for other, other_area in grids
    )
    return min(seen.width, seen.height) < _SHORTEST_SIDE or (
        len(seen.givens) <= _LARGEST_EXAMPLE and any(again)
    )


def read_some(
    data: bytes, first: int, last: int, seconds: float, megabytes: int = MOST_MEGABYTES
) -> list[BookPage]:
    """One page or more. `last` is 0 while it is not known, and only then can this raise `PuzzleError`."""
    pages: list[BookPage] = []
    try:
        run_capped("read_pages", data, megabytes, pages.append, first=first, seconds=seconds)
    except PuzzleError as error:
        if not (last := pages[-1].last if pages else last):
            raise
        pages.append(BookPage(first + len(pages), last, problems=[str(error)]))
    return pages


def read_all(data: bytes) -> Iterator[BookPage]:
    page = BookPage(0, 0)
    while not page.last or page.number < page.last:
        pages = read_some(data, page.number + 1, page.last, _SECONDS_A_PROCESS)
        yield from pages
        page = pages[-1]
