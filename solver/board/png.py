"""A puzzle as a PNG: the picture that a shared link shows, or the grid alone."""

import io
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from solver.board import geometry
from solver.engine.puzzle import HOLE, Grid, Puzzle

SIZE = (1200, 630)
"""What link previews ask for. Some crop it to the square in the middle, so the grid keeps to the height."""
_MARGIN, _TITLE, _TITLE_SIZE = 32, 70, 38
_PAGE = "#f6f2ea"
_SQUARE, _LONGEST_SIDE = 120, 2400
"""Pixels, of a grid alone."""


class _Colours(NamedTuple):
    paper: str
    ink: str
    hairline: str


_ON_SCREEN, _IN_PRINT = _Colours("#fffdf9", "#1b2630", "#c9c6bd"), _Colours("white", "black", "#aaa")


def to_png(puzzle: Puzzle, title: str, typeface: Path) -> bytes:
    side = min((SIZE[0] - 2 * _MARGIN) // puzzle.width, (SIZE[1] - 2 * _MARGIN - _TITLE) // puzzle.height)
    left, top = (SIZE[0] - side * puzzle.width) // 2, (SIZE[1] + _TITLE - side * puzzle.height) // 2
    image, heading = Image.new("RGB", SIZE, _PAGE), ImageFont.truetype(typeface, _TITLE_SIZE)
    font = heading.font_variant(size=_TITLE_SIZE * min(1, (SIZE[0] - 2 * _MARGIN) / heading.getlength(title)))
    ImageDraw.Draw(image).text((SIZE[0] / 2, top - _TITLE * 0.7), title, _ON_SCREEN.ink, font, anchor="mm")
    return _with_grid(image, puzzle, puzzle.givens, (left, top, side), _ON_SCREEN)


def grid_png(puzzle: Puzzle, grid: Grid) -> bytes:
    side = min(_SQUARE, _LONGEST_SIDE // max(puzzle.width, puzzle.height))
    rim = side // 10
    image = Image.new("L", (side * puzzle.width + 2 * rim, side * puzzle.height + 2 * rim), _IN_PRINT.paper)
    return _with_grid(image, puzzle, grid, (rim, rim, side), _IN_PRINT)


def _with_grid(
    image: Image.Image, puzzle: Puzzle, grid: Grid, place: tuple[int, int, int], colours: _Colours
) -> bytes:
    left, top, side = place
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(side * 0.62)

    def fill(line: geometry.Line, colour: str, spread: int = 0) -> None:
        x1, y1, x2, y2 = (side * each for each in line)
        draw.rectangle((left + x1 - spread, top + y1 - spread, left + x2 + spread, top + y2 + spread), colour)

    for square, (room, number) in enumerate(zip(puzzle.room_of, grid, strict=True)):
        row, column = divmod(square, puzzle.width)
        fill((column, row, column + 1, row + 1), colours.hairline if room == HOLE else colours.paper)
        if number:
            centre, weight = (
                (left + side * (column + 0.5), top + side * (row + 0.5)),
                side / 70 * bool(puzzle.givens[square]),
            )
            draw.text(centre, str(number), colours.ink, font, anchor="mm", stroke_width=weight)
    for line in geometry.hairlines(puzzle):
        fill(line, colours.hairline, spread=side // 80)
    for line in geometry.walls(puzzle):
        fill(line, colours.ink, spread=max(1, side // 24))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
