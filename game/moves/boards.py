"""A player's marks, for the parts of the solver that draw them and reason about them."""

from game.moves.marks import Marks, grid_of, notes_of, places_of
from solver.board.model import Board
from solver.engine.notes import Notes
from solver.engine.puzzle import Grid, Puzzle


def board_with(puzzle: Puzzle, marks: Marks, label: str, **options: str) -> Board:
    return Board(puzzle, label, grid_of(puzzle, marks), notes_of(marks), places=places_of(marks), **options)


def notes_in(puzzle: Puzzle, marks: Marks, answer: Grid) -> Notes:
    return Notes(puzzle, grid_of(puzzle, marks), answer, notes_of(marks), places_of(marks))
