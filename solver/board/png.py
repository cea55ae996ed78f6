"""A puzzle as the picture that a shared link shows."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from solver.board import geometry
from solver.engine.puzzle import HOLE, Puzzle

SIZE = (1200, 630)
"""What link previews ask for. Some crop it to the square in the middle, so the grid keeps to the height."""
_MARGIN, _TITLE, _TITLE_SIZE = 32, 70, 38
_PAGE, _PAPER, _INK, _HAIRLINE = "#f6f2ea", "#fffdf9", "#1b2630", "#c9c6bd"


def to_png(puzzle: Puzzle, title: str, typeface: Path) -> bytes:
    side = min((SIZE[0] - 2 * _MARGIN) // puzzle.width, (SIZE[1] - 2 * _MARGIN - _TITLE) // puzzle.height)
    left, top = (SIZE[0] - side * puzzle.width) // 2, (SIZE[1] + _TITLE - side * puzzle.height) // 2
    image = Image.new("RGB", SIZE, _PAGE)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(side * 0.62)
    heading = ImageFont.truetype(typeface, _TITLE_SIZE)
    size = _TITLE_SIZE * min(1, (SIZE[0] - 2 * _MARGIN) / heading.getlength(title))
    draw.text((SIZE[0] / 2, top - _TITLE * 0.7), title, _INK, heading.font_variant(size=size), anchor="mm")

    def fill(line: geometry.Line, colour: str, spread: int = 0) -> None:
        x1, y1, x2, y2 = (side * each for each in line)
        draw.rectangle((left + x1 - spread, top + y1 - spread, left + x2 + spread, top + y2 + spread), colour)

    for square, (room, given) in enumerate(zip(puzzle.room_of, puzzle.givens, strict=True)):
        row, column = divmod(square, puzzle.width)
        fill((column, row, column + 1, row + 1), _HAIRLINE if room == HOLE else _PAPER)
        if given:
            centre = left + side * (column + 0.5), top + side * (row + 0.5)
            draw.text(centre, str(given), _INK, font, anchor="mm", stroke_width=side / 70)
    for line in geometry.hairlines(puzzle):
        fill(line, _HAIRLINE, spread=side // 80)
    for line in geometry.walls(puzzle):
        fill(line, _INK, spread=max(1, side // 24))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
