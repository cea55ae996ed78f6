"""Which grids go on which page, and where. Lengths are in points, from a page's bottom left corner."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

PAGE_SIZES = {"A4": A4, "Letter": LETTER}
PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows."""
SMALLEST_SQUARE_MM = 7.5
"""Any less is too small to write in."""

MARGIN = 14 * mm
CODE = 17 * mm
GUTTER = 5 * mm
"""For the letters above a grid, and the numbers to its left."""
LABEL_GAP = 3 * mm
_HEADER = 12 * mm
_FOOTER = 4 * mm
_GAP = 8 * mm
_LARGEST_SQUARE = 20 * mm

Size = tuple[int, int]
"""A grid's width and height, in squares."""


class Needs(NamedTuple):
    smallest_square: float
    label_height: float
    """When the label is above the grid."""
    label_width: float
    """When it is beside the grid."""


_PUZZLE = Needs(SMALLEST_SQUARE_MM * mm, CODE + 1 * mm, 27 * mm)
_ANSWER = Needs(3.2 * mm, 5 * mm, math.inf)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Window(NamedTuple):
    """The part of a grid that is drawn."""

    columns: range
    rows: range


class Place(NamedTuple):
    """Where a grid's top left corner is, and the side of its squares."""

    left: float
    top: float
    side: float


class Slot(NamedTuple):
    item: int
    window: Window
    box: Box
    place: Place
    is_label_beside: bool
    part: int = 1
    parts: int = 1


class Page(NamedTuple):
    size: tuple[float, float]
    slots: list[Slot]

    @property
    def is_sideways(self) -> bool:
        return self.size[0] > self.size[1]


def whole(size: Size) -> Window:
    return Window(range(size[0]), range(size[1]))


def puzzle_pages(sizes: Sequence[Size], paper: str, per_page: int) -> Iterator[Page]:
    """As many to a page as leave room to write. A grid too large for any page is split over several."""
    for page in _pages(sizes, paper, per_page, _PUZZLE):
        if _is_roomy(page, _PUZZLE):
            yield page
        else:
            item = page.slots[0].item
            splits = [_tiles(item, sizes[item], way) for way in _ways_up(paper)]
            yield from min(splits, key=lambda pages: (len(pages), -pages[0].slots[0].place.side))


def answer_pages(sizes: Sequence[Size], paper: str, per_page: int) -> Iterator[Page]:
    return _pages(sizes, paper, per_page, _ANSWER)


def _ways_up(paper: str) -> list[tuple[float, float]]:
    width, height = PAGE_SIZES[paper]
    return [(width, height), (height, width)]


def _pages(sizes: Sequence[Size], paper: str, per_page: int, needs: Needs) -> Iterator[Page]:
    """Lay out the pages. One that isn't roomy has a single grid, as large as it can be."""
    upright, sideways = _ways_up(paper)
    layouts = [*((upright, count) for count in reversed(PER_PAGE) if count <= per_page), (sideways, 1)]
    done = 0
    while done < len(sizes):
        tries = []
        for page_size, count in layouts:
            waiting = zip(range(done, len(sizes)), _boxes(page_size, count), strict=False)
            tries.append(Page(page_size, [_slot(item, sizes[item], box, needs) for item, box in waiting]))
        alone = max(tries[-2:], key=lambda page: page.slots[0].place.side)
        page = next((page for page in tries if _is_roomy(page, needs)), alone)
        done += len(page.slots)
        yield page


def _is_roomy(page: Page, needs: Needs) -> bool:
    return all(slot.place.side >= needs.smallest_square for slot in page.slots)


def _boxes(page_size: tuple[float, float], count: int) -> list[Box]:
    columns, rows = PER_PAGE[count]
    top = page_size[1] - MARGIN - _HEADER
    width = (page_size[0] - 2 * MARGIN + _GAP) / columns - _GAP
    height = (top - MARGIN - _FOOTER + _GAP) / rows - _GAP
    return [
        Box(MARGIN + column * (width + _GAP), top - row * (height + _GAP), width, height)
        for row, column in product(range(rows), range(columns))
    ]


def _slot(item: int, size: Size, box: Box, needs: Needs) -> Slot:
    """Place a grid and its label: above or to the right, whichever leaves larger squares."""
    columns, rows = size
    width, height = box.width - GUTTER, box.height - GUTTER
    under = min(width / columns, (height - needs.label_height) / rows, _LARGEST_SQUARE)
    beside = min((width - needs.label_width) / columns, height / rows, _LARGEST_SQUARE)
    if beside > under:
        spare, top = width - needs.label_width - beside * columns, box.top - GUTTER
    else:
        spare, top = width - under * columns, box.top - needs.label_height - GUTTER
    place = Place(box.left + GUTTER + spare / 2, top, max(under, beside))
    return Slot(item, whole(size), box, place, beside > under)


def _tiles(item: int, size: Size, page_size: tuple[float, float]) -> list[Page]:
    """The pages of a split grid. All have squares of one size, so that they can be joined."""
    (box,) = _boxes(page_size, 1)
    columns = _shares(size[0], box.width - GUTTER)
    rows = _shares(size[1], box.height - GUTTER - _PUZZLE.label_height)
    largest = _slot(item, (max(map(len, columns)), max(map(len, rows))), box, _PUZZLE)
    windows = [Window(across, down) for down, across in product(rows, columns)]
    return [
        Page(page_size, [largest._replace(window=window, part=part, parts=len(windows))])
        for part, window in enumerate(windows, 1)
    ]


def _shares(squares: int, length: float) -> list[range]:
    """The fewest even runs of these squares that each fit the length."""
    count = math.ceil(squares / (length // _PUZZLE.smallest_square))
    return [range(*ends) for ends in pairwise(squares * cut // count for cut in range(count + 1))]
