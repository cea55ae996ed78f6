"""A puzzle as SVG: a file of its own, or a small picture in a page."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from solver.board.geometry import UNIT
from solver.board.model import Board
from solver.engine.puzzle import HOLE, Puzzle

_LEGIBLE_SIDE = 18


def to_svg(puzzle: Puzzle, grid: Sequence[int] = ()) -> str:
    squares = [
        (
            square % puzzle.width * UNIT,
            square // puzzle.width * UNIT,
            room == HOLE,
            number,
            puzzle.givens[square],
        )
        for square, (room, number) in enumerate(zip(puzzle.room_of, grid or puzzle.givens, strict=True))
        if number or room == HOLE
    ]
    size = {"width": puzzle.width * UNIT + 20, "height": puzzle.height * UNIT + 20}
    return render_to_string("board/export.svg", {"board": Board(puzzle, ""), "squares": squares, **size})


def thumbnail(puzzle: Puzzle, grid: Sequence[int] | None = None) -> SafeString:
    """The walls and givens, with the squares that are filled in `grid` shaded."""
    board, shaded, givens = Board(puzzle, ""), [], []
    for square in puzzle.squares:
        x, y = square % puzzle.width * UNIT, square // puzzle.width * UNIT
        if given := puzzle.givens[square]:
            givens.append(f'<text x="{x + 50}" y="{y + 72}">{given}</text>')
        elif grid and grid[square]:
            shaded.append(f"M{x} {y}h100v100h-100z")
    is_legible = max(puzzle.width, puzzle.height) <= _LEGIBLE_SIDE
    return mark_safe(
        f'<svg class="thumbnail" viewBox="{board.view_box}" aria-hidden="true">'
        f'<rect width="{puzzle.width * UNIT}" height="{puzzle.height * UNIT}"/>'
        f'<path class="filled" d="{"".join(shaded)}"/><path class="walls" d="{board.walls}"/>'
        f"{''.join(givens) if is_legible else ''}</svg>"
    )
