"""Puzzles on paper, as a vector PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import segno
from django.utils.translation import get_language, gettext, to_locale
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from solver.board import geometry
from solver.engine.puzzle import HOLE, Grid, Puzzle

PAGE_SIZES = {"A4": A4, "Letter": LETTER}
PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows."""

_MARGIN = 14 * mm
_GAP = 8 * mm
_CODE = 17 * mm
_LARGEST_SQUARE = 20 * mm
_LARGE_GRID = 20
"""Above this many squares a side, an answer is unreadable at six to a page."""


class Item(NamedTuple):
    puzzle: Puzzle
    answer: Grid
    """Empty if there is none to print."""
    caption: str
    address: str


class _Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def make_pdf(items: Sequence[Item], paper: str, per_page: int, *, answers: bool) -> bytes:
    file = BytesIO()
    size = PAGE_SIZES[paper]
    canvas = Canvas(file, pagesize=size, lang=to_locale(get_language() or "en").replace("_", "-"))
    canvas.setTitle(gettext("Ripple Effect puzzles"))
    canvas.setAuthor("Ripple")
    numbered = list(enumerate(items, 1))
    boxes = _boxes(canvas, size, per_page, gettext("Ripple Effect"))
    for (number, item), box in zip(numbered, boxes, strict=False):
        _draw_item(canvas, box, item, gettext("Puzzle {number}").format(number=number), is_answer=False)
    canvas.showPage()
    if solved := [(number, item) for number, item in numbered if answers and item.answer]:
        is_large = any(max(item.puzzle.width, item.puzzle.height) > _LARGE_GRID for item in items)
        boxes = _boxes(canvas, size, per_page if is_large or len(solved) == 1 else 6, gettext("Answers"))
        for (number, item), box in zip(solved, boxes, strict=False):
            _draw_item(canvas, box, item, gettext("Answer {number}").format(number=number), is_answer=True)
    canvas.save()
    return file.getvalue()


def _boxes(canvas: Canvas, size: tuple[float, float], per_page: int, heading: str) -> Iterator[_Box]:
    """The places for puzzles, without end. It turns the page when asked for one past the last."""
    page_width, page_height = size
    columns, rows = PER_PAGE[per_page]
    top, bottom = page_height - _MARGIN - 10 * mm, _MARGIN + 4 * mm
    width = (page_width - 2 * _MARGIN + _GAP) / columns - _GAP
    height = (top - bottom + _GAP) / rows - _GAP
    rules = gettext(
        "A room of n squares holds 1 to n once each. "
        "Two equal numbers N in a row or column have at least N squares between them."
    )
    while True:
        canvas.setFillGray(0)
        canvas.setFont("Times-Bold", 17)
        canvas.drawString(_MARGIN, page_height - _MARGIN - 4 * mm, heading)
        canvas.setFillGray(0.3)
        canvas.setFont("Helvetica", 8)
        canvas.drawString(_MARGIN, _MARGIN - 2 * mm, rules)
        canvas.drawRightString(page_width - _MARGIN, _MARGIN - 2 * mm, str(canvas.getPageNumber()))
        for row in range(rows):
            for column in range(columns):
                yield _Box(_MARGIN + column * (width + _GAP), top - row * (height + _GAP), width, height)
        canvas.showPage()


def _draw_item(canvas: Canvas, box: _Box, item: Item, title: str, *, is_answer: bool) -> None:
    """The label and code go above the grid or to its right, whichever leaves larger squares."""
    puzzle = item.puzzle
    space = 10 * mm if is_answer else _CODE + 3 * mm
    under = min(box.width / puzzle.width, (box.height - space) / puzzle.height, _LARGEST_SQUARE)
    beside = min((box.width - space) / puzzle.width, box.height / puzzle.height, _LARGEST_SQUARE)
    if beside > under and not is_answer:
        side, grid_top = beside, box.top
        left = box.left + (box.width - space - side * puzzle.width) / 2
        label_left = code_left = left + side * puzzle.width + 3 * mm
        baseline = box.top - _CODE - 6 * mm
    else:
        side, grid_top = under, box.top - space
        left = box.left + (box.width - side * puzzle.width) / 2
        span = max(side * puzzle.width, 50 * mm)
        label_left = box.left + (box.width - span) / 2
        code_left, baseline = label_left + span - _CODE, grid_top + (6.5 if is_answer else 11) * mm
    canvas.setFillGray(0)
    canvas.setFont("Helvetica-Bold", 10.5)
    canvas.drawString(label_left, baseline, title)
    canvas.setFillGray(0.3)
    canvas.setFont("Helvetica", 7.5)
    canvas.drawString(label_left, baseline - 4 * mm, item.caption)
    if not is_answer:
        canvas.drawString(label_left, baseline - 7.6 * mm, gettext("Scan for a hint"))
        _draw_code(canvas, item.address, code_left, box.top)
    canvas.saveState()
    canvas.translate(left, grid_top)
    _draw_grid(canvas, puzzle, item.answer if is_answer else puzzle.givens, side)
    canvas.restoreState()


def _draw_grid(canvas: Canvas, puzzle: Puzzle, grid: Grid, side: float) -> None:
    """Downwards from the origin."""
    for square, number in enumerate(grid):
        row, column = divmod(square, puzzle.width)
        if puzzle.room_of[square] == HOLE:
            canvas.setFillGray(0.82)
            canvas.rect(column * side, -(row + 1) * side, side, side, stroke=0, fill=1)
        elif number:
            canvas.setFillGray(0 if puzzle.givens[square] else 0.3)
            canvas.setFont("Helvetica-Bold" if puzzle.givens[square] else "Helvetica", 0.58 * side)
            canvas.drawCentredString((column + 0.5) * side, -(row + 0.705) * side, str(number))
    canvas.setLineCap(2)
    for lines, gray, thickness in (
        (geometry.hairlines(puzzle), 0.6, 0.35),
        (geometry.walls(puzzle), 0, min(3.2, 0.09 * side)),
    ):
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(thickness)
        canvas.lines([(x1 * side, -y1 * side, x2 * side, -y2 * side) for x1, y1, x2, y2 in lines])


def _draw_code(canvas: Canvas, address: str, left: float, top: float) -> None:
    # Trying all eight masks would take most of a booklet's time, and any of them scans.
    matrix = segno.make_qr(address, mask=2).matrix
    dot = _CODE / len(matrix)
    path = canvas.beginPath()
    for y, row in enumerate(matrix, 1):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                path.rect(left + x * dot, top - y * dot, length * dot, dot)
            x += length
    canvas.setFillGray(0)
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.linkURL(address, (left, top - _CODE, left + _CODE, top))
