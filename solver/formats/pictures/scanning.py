"""The ways in: `read_picture` for one puzzle, `scan` for the solver page, and `read_pages` for a book."""

import gc
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from time import monotonic
from typing import NamedTuple

import cv2
import numpy as np

from solver.engine.puzzle import MAX_SIDE, PuzzleError, check_size
from solver.formats.pictures import inputs, kinds
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.books import BookPage, sorted_out
from solver.formats.pictures.finding import PDF_PIXELS, PHOTO_PIXELS, find_grids, find_printed_grids
from solver.formats.pictures.framing import grid_between, in_order
from solver.formats.pictures.grids import is_a_puzzle, read_grid
from solver.formats.pictures.mesh import Mesh
from solver.formats.pictures.opening import Page, open_page
from solver.formats.pictures.seen import FoundGrid, Outline, Scan, SeenGrid
from solver.formats.reading import Reading, name_squares
from solver.language import gettext, ngettext, sentences

Notice = Callable[[BookPage | None], object]

_MOST_GRIDS = 24
_MOST_SQUARES = 15_000
"""On one page."""
_AS_LARGE = 0.85
_OVERVIEW_SIDE, _FLAT_SIDE, _FLAT_SQUARE = 1100, 1600, 80

cv2.setNumThreads(1)  # More would take the cores that answer moves.


class _Grid(NamedTuple):
    mesh: Mesh
    page: int
    seen: SeenGrid


def read_picture(data: bytes, page: int | None = None, on_next_page: Notice = lambda page: None) -> Reading:
    """Read the largest grid, and of those about as large, the one with most squares, or else the first."""
    grids: list[_Grid] = []
    for opened in _pages(data, page, on_next_page):
        grids += [_Grid(mesh, opened.number, seen) for seen, mesh in _read_grids(opened)]
    warnings = []
    if page is None and opened.last > opened.number:
        message = gettext("Only pages 1 to {last} of {count} were searched.")
        warnings.append(message.format(last=opened.number, count=opened.last))
    if not grids:
        raise PuzzleError(sentences(no_puzzle(), *warnings))
    largest = max(grid.mesh.area for grid in grids)
    grid = max(
        (grid for grid in grids if grid.mesh.area > _AS_LARGE * largest),
        key=lambda grid: len(grid.seen.givens),
    )
    if len(grids) > 1:
        warnings.insert(0, _one_of_several(len(grids), grid, opened.last))
    reading = grid.seen.reading()
    if reading.doubtful:
        message = gettext("The picture is unclear at {squares}. Check there against the original.")
        warnings.append(message.format(squares=name_squares(reading.doubtful, grid.seen.width)))
    return replace(reading, warnings=(*warnings, *reading.warnings))


def scan(
    data: bytes,
    page: int | None = None,
    corners: Outline = (),
    *,
    is_traced: bool = False,
    on_next_page: Notice = lambda page: None,
) -> Scan:
    """Find the grids of the first page that has any, or the one between `corners`."""
    scans = []
    for opened in _pages(data, page or (1 if corners else None), on_next_page):
        if corners:
            finds = [_framed(opened.picture, corners, is_traced=is_traced)]
        else:
            finds = [_find(opened.picture, mesh, seen) for seen, mesh in _read_grids(opened)]
        scans.append(Scan(finds, _overview(opened.picture), opened.number, opened.last))
        if finds:
            return scans[-1]
    return scans[0]


def read_pages(data: bytes, first: int, seconds: float, on_next_page: Notice) -> None:
    """Tell of each page in turn, until the last, or until the time is up."""
    until = monotonic() + seconds
    for number in count(first):
        page = open_page(data, number)
        meshes = find_printed_grids(page.picture) if page.is_drawn else None
        grids, last = [(seen, mesh.area) for seen, mesh in _read_grids(page, meshes)], page.last
        del page
        gc.collect()
        on_next_page(sorted_out(number, last, grids))
        if number == last or monotonic() > until:
            return


def no_puzzle() -> str:
    return gettext("We found no puzzle in this picture.")


def _pages(data: bytes, number: int | None, on_next_page: Notice) -> Iterator[Page]:
    page = open_page(data, 1 if number is None else number)
    yield page
    while number is None and page.number < min(page.last, kinds.PAGES_SEARCHED):
        on_next_page(None)
        page = open_page(data, page.number + 1)
        yield page


def _read_grids(page: Page, meshes: list[Mesh] | None = None) -> list[tuple[SeenGrid, Mesh]]:
    """The grids of a page, in reading order."""
    meshes = meshes or find_grids(page.picture, PDF_PIXELS if page.is_drawn else PHOTO_PIXELS)
    grids: list[tuple[SeenGrid, Mesh]] = []
    squares = 0
    for mesh in islice(meshes, _MOST_GRIDS):
        squares += mesh.width * mesh.height
        if squares <= _MOST_SQUARES and is_a_puzzle(page.picture, mesh):
            if not grids:
                check_size(mesh.width, mesh.height)
            if max(mesh.width, mesh.height) <= MAX_SIDE:
                grids.append(read_grid(page.picture, mesh))
    return _in_reading_order(grids)


def _in_reading_order(grids: list[tuple[SeenGrid, Mesh]]) -> list[tuple[SeenGrid, Mesh]]:
    left, ordered = sorted(grids, key=lambda grid: grid[1].outline[:, 1].mean()), []
    while left:
        bottom = left[0][1].outline[:, 1].max()
        beside = sum(mesh.outline[:, 1].mean() < bottom for _, mesh in left)
        ordered += sorted(left[:beside], key=lambda grid: grid[1].outline[:, 0].mean())
        left = left[beside:]
    return ordered


def _framed(picture: Array, corners: Outline, *, is_traced: bool) -> FoundGrid:
    outline = in_order(np.array(corners) * picture.shape[1::-1] - 0.5)
    mesh = grid_between(picture, outline)
    if mesh is None or max(mesh.width, mesh.height) > MAX_SIDE:
        return _find(picture, Mesh.between(outline, 12, 12), None)
    seen, mesh = read_grid(picture, mesh)
    return _find(picture, mesh, seen.blank() if is_traced else seen)


def _find(picture: Array, mesh: Mesh, seen: SeenGrid | None) -> FoundGrid:
    side = min(_FLAT_SQUARE, _FLAT_SIDE // max(mesh.width, mesh.height)) // 2 * 2
    outline = tuple(map(tuple, ((mesh.outline + 0.5) / picture.shape[1::-1]).round(4).tolist()))
    is_dark = inputs.ink_sign(inputs.grey(mesh.flatten(picture, 24, inputs.MARGIN)).astype(np.float32)) > 0
    flat = mesh.flatten(picture, side)
    if not is_dark:  # Paper is grey in a photo.
        flat = cv2.convertScaleAbs(flat, alpha=250 / max(np.percentile(flat[::8, ::8], 95), 60))
    return FoundGrid(seen, outline, _jpeg(flat), is_dark)


def _overview(picture: Array) -> bytes:
    scale = min(1, _OVERVIEW_SIDE / max(picture.shape))
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return _jpeg(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def _jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 72])[1].tobytes()


def _one_of_several(found: int, grid: _Grid, pages: int) -> str:
    if pages > 1:
        message = ngettext(
            "We found {count} grid, and read the largest: {width}×{height}, on page {page}.",
            "We found {count} grids, and read the largest: {width}×{height}, on page {page}.",
            found,
        )
    else:
        message = ngettext(
            "We found {count} grid, and read the largest: {width}×{height}.",
            "We found {count} grids, and read the largest: {width}×{height}.",
            found,
        )
    return message.format(count=found, width=grid.seen.width, height=grid.seen.height, page=grid.page)
