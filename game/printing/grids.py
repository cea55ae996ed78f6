"""One grid on paper, with the letters and numbers that name its squares."""

from collections.abc import Iterable, Iterator
from itertools import product

from reportlab.pdfgen.canvas import Canvas

from game.printing.layout import Place, Window, whole
from game.printing.typefaces import BOLD, TEXT
from solver.board import geometry
from solver.engine.puzzle import HOLE, Grid, Puzzle, column_name


def draw_grid(
    canvas: Canvas,
    puzzle: Puzzle,
    grid: Grid,
    place: Place,
    window: Window | None = None,
    *,
    coordinates: bool = True,
) -> None:
    window = window or whole((puzzle.width, puzzle.height))
    side = place.side
    if coordinates:
        _draw_coordinates(canvas, place, window)
    canvas.saveState()
    canvas.translate(place.left, place.top)
    for (y, row), (x, column) in product(enumerate(window.rows), enumerate(window.columns)):
        square = row * puzzle.width + column
        if puzzle.room_of[square] == HOLE:
            canvas.setFillGray(0.82)
            canvas.rect(x * side, -(y + 1) * side, side, side, stroke=0, fill=1)
        elif grid[square]:
            canvas.setFillGray(0 if puzzle.givens[square] else 0.3)
            canvas.setFont(BOLD if puzzle.givens[square] else TEXT, 0.56 * side)
            canvas.drawCentredString((x + 0.5) * side, -(y + 0.71) * side, str(grid[square]))
    canvas.setLineCap(2)
    for lines, gray, thickness in (
        (geometry.hairlines(puzzle), 0.6, 0.35),
        (geometry.walls(puzzle), 0, _wall_thickness(side)),
    ):
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(thickness)
        seen = _within(window, lines)
        canvas.lines([(x1 * side, -y1 * side, x2 * side, -y2 * side) for x1, y1, x2, y2 in seen])
    canvas.restoreState()


def _wall_thickness(side: float) -> float:
    return min(3.2, 0.09 * side)


def _draw_coordinates(canvas: Canvas, place: Place, window: Window) -> None:
    left, top, side = place
    size = min(9, 0.55 * side, 3.5 + 0.17 * side)
    clearance = _wall_thickness(side) / 2 + 0.4 * size
    canvas.setFillGray(0.35)
    canvas.setFont(TEXT, size)
    for x, column in enumerate(window.columns):
        canvas.drawCentredString(left + (x + 0.5) * side, top + clearance, column_name(column))
    for y, row in enumerate(window.rows):
        canvas.drawRightString(left - clearance, top - (y + 0.5) * side - 0.35 * size, str(row + 1))


def _within(window: Window, lines: Iterable[geometry.Line]) -> Iterator[geometry.Line]:
    """What shows of each line, counted from the window's corner."""
    left, top = window.columns.start, window.rows.start
    for x1, y1, x2, y2 in lines:
        x1, x2 = max(x1, left), min(x2, window.columns.stop)
        y1, y2 = max(y1, top), min(y2, window.rows.stop)
        if x1 <= x2 and y1 <= y2 and (x1, y1) != (x2, y2):
            yield x1 - left, y1 - top, x2 - left, y2 - top
