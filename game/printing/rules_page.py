"""A booklet's first page: the rules, and the guide's example with the engine's own steps and words."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from game.guide.diagrams import EXAMPLE
from game.printing.grids import draw_grid
from game.printing.layout import GUTTER, MARGIN, Place
from game.printing.typefaces import BOLD, TEXT, lines_of
from solver.engine import Puzzle, Step, explain
from solver.engine.puzzle import Grid
from solver.words.steps import describe

ROOMS = Puzzle.from_labels(4, 2, "AABCABBB").with_givens([3, 1, 2, 1, 2, 4, 1, 3])
TOO_CLOSE = Puzzle.from_labels(6, 1, "AAABBB").with_givens([0, 3, 0, 0, 3, 0])
FAR_ENOUGH = TOO_CLOSE.with_givens([0, 3, 0, 0, 0, 3])

_STEPS_SHOWN = 6
_COLUMNS = 4
_GAP = 5 * mm
_SIDE = 7 * mm


class Panel(NamedTuple):
    title: str
    text: str
    grid: Grid
    step: Step | None = None


def panels() -> Iterator[Panel]:
    """The puzzle, its first few steps, and its solution."""
    grid = list(EXAMPLE.givens)
    naming = gettext("A letter and a number name each square. A1 is at the top left.")
    yield Panel(gettext("The puzzle"), naming, EXAMPLE.givens)
    for index, step in enumerate(explain(EXAMPLE), 1):
        for square, number in step.place:
            grid[square] = number
        if index <= _STEPS_SHOWN:
            title = gettext("Step {number}").format(number=index)
            yield Panel(title, describe(EXAMPLE, step), tuple(grid), step)
    ending = gettext("Go on in the same way until the grid is full. You never need to guess.")
    yield Panel(gettext("The solution"), ending, tuple(grid))


def draw_rules_page(canvas: Canvas, page_size: tuple[float, float]) -> None:
    width, top = page_size[0] - 2 * MARGIN, page_size[1] - MARGIN - 15 * mm
    _draw_rules(canvas, top, width)
    _draw_example(canvas, top - 75 * mm, width)


def _draw_rules(canvas: Canvas, top: float, width: float) -> None:
    column = (width - _GAP) / 2
    right = MARGIN + column + _GAP
    _write(canvas, gettext("The rules"), MARGIN, top, width, BOLD, 15)
    rooms = gettext(
        "Thick walls divide the grid into rooms. A room of three squares holds 1, 2 and 3, "
        "a room of four holds 1 to 4, and so on."
    )
    ripples = gettext(
        "Equal numbers in a row or column keep their distance: at least one square between two 1s, "
        "two squares between two 2s, and so on. Walls make no difference. "
        "The squares that are too close to a number are its ripple."
    )
    for left, title, text in (
        (MARGIN, gettext("1. Fill each room"), rooms),
        (right, gettext("2. Keep equal numbers apart"), ripples),
    ):
        _write(canvas, title, left, top - 9 * mm, column, BOLD, 11)
        _write(canvas, text, left, top - 15 * mm, column, TEXT, 9)
    top -= 41 * mm
    draw_grid(canvas, ROOMS, ROOMS.givens, Place(MARGIN + GUTTER, top, 1.5 * _SIDE))
    beside = GUTTER + 6 * _SIDE + 3 * mm
    rooms_caption = gettext("Rooms of three squares, four squares and one square.")
    _write(canvas, rooms_caption, MARGIN + beside, top, column - beside - _GAP, TEXT, 9)
    for strip, strip_top, caption in (
        (TOO_CLOSE, top, gettext("Wrong: only two squares between the 3s.")),
        (FAR_ENOUGH, top - 2 * _SIDE, gettext("Right: three squares between the 3s.")),
    ):
        draw_grid(canvas, strip, strip.givens, Place(right + GUTTER, strip_top, _SIDE))
        _write(canvas, caption, right + beside, strip_top, column - beside, TEXT, 9)


def _draw_example(canvas: Canvas, top: float, width: float) -> None:
    _write(canvas, gettext("A worked example"), MARGIN, top, width, BOLD, 15)
    key = gettext(
        "Each step looks at the shaded room, and fills the framed square. "
        "An arrow comes from a number that is too close to be repeated there."
    )
    _write(canvas, key, MARGIN, top - 8 * mm, width, TEXT, 10)
    column = (width + _GAP) / _COLUMNS - _GAP
    for index, panel in enumerate(panels()):
        left = MARGIN + index % _COLUMNS * (column + _GAP)
        panel_top = top - 22 * mm - index // _COLUMNS * 69 * mm
        _write(canvas, panel.title, left, panel_top, column, BOLD, 10)
        place = Place(left + GUTTER - 1 * mm, panel_top - 5 * mm - GUTTER, _SIDE)
        if panel.step:
            _shade_room(canvas, panel.step, place)
        draw_grid(canvas, EXAMPLE, panel.grid, place)
        if panel.step:
            _mark_reasons(canvas, panel.step, place)
        _write(canvas, panel.text, left, place.top - EXAMPLE.height * _SIDE - 3 * mm, column, TEXT, 9)


def _write(canvas: Canvas, text: str, left: float, top: float, width: float, font: str, size: float) -> None:
    canvas.setFillGray(0)
    canvas.setFont(font, size)
    for index, line in enumerate(lines_of(text, font, size, width)):
        canvas.drawString(left, top - size * (0.8 + 1.28 * index), line)


def _centre(square: int, place: Place) -> tuple[float, float]:
    row, column = divmod(square, EXAMPLE.width)
    return place.left + (column + 0.5) * _SIDE, place.top - (row + 0.5) * _SIDE


def _shade_room(canvas: Canvas, step: Step, place: Place) -> None:
    canvas.setFillGray(0.88)
    for square in step.room:
        x, y = _centre(square, place)
        canvas.rect(x - _SIDE / 2, y - _SIDE / 2, _SIDE, _SIDE, stroke=0, fill=1)


def _mark_reasons(canvas: Canvas, step: Step, place: Place) -> None:
    reach = 0.36 * _SIDE
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.7)
    for square, _ in step.place:
        x, y = _centre(square, place)
        canvas.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, 0.12 * _SIDE)
    for square, _, cause, source, _ in step.reasons:
        if cause == "ripple" and source is not None:
            canvas.circle(*_centre(source, place), reach)
            _draw_arrow(canvas, _centre(source, place), _centre(square, place))


def _draw_arrow(canvas: Canvas, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Draw an arrow. As on the screen, it breaks off inside each square, to leave the number clear."""
    squares = round(math.dist(start, end) / _SIDE)
    canvas.saveState()
    canvas.translate(*start)
    canvas.rotate(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
    canvas.scale(_SIDE, _SIDE)
    canvas.setLineWidth(0.045)
    canvas.lines([(passed + 0.34, 0, passed + 0.7, 0) for passed in range(squares)])
    head = canvas.beginPath()
    head.moveTo(squares - 0.2, 0)
    head.lineTo(squares - 0.43, 0.13)
    head.lineTo(squares - 0.43, -0.13)
    canvas.setFillGray(0)
    canvas.drawPath(head, stroke=0, fill=1)
    canvas.restoreState()
