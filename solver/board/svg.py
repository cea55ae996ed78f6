"""A puzzle as an SVG file of its own."""

from django.template.loader import render_to_string

from solver.board.geometry import UNIT
from solver.board.model import Board
from solver.engine.puzzle import HOLE, Puzzle


def to_svg(puzzle: Puzzle) -> str:
    squares = [
        (square % puzzle.width * UNIT, square // puzzle.width * UNIT, room == HOLE, given)
        for square, (room, given) in enumerate(zip(puzzle.room_of, puzzle.givens, strict=True))
        if given or room == HOLE
    ]
    size = {"width": puzzle.width * UNIT + 20, "height": puzzle.height * UNIT + 20}
    return render_to_string("board/export.svg", {"board": Board(puzzle, ""), "squares": squares, **size})
