"""What a player's notes say that they have ruled out. A note that is merely missing says nothing."""

from collections.abc import Iterable

from game.moves.marks import BLANK, Mark, Marks, grid_of, mask_of, numbers_in
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import possible_numbers


def wrongly_struck(marks: Marks, answer: Grid) -> list[int]:
    """The empty squares whose true number was struck out.

    Wiping a square's notes is no such claim, and nor is taking back a stray tap on a board with no notes.
    """
    keeps_notes = any(mark.notes for mark in marks.values())
    return sorted(
        square
        for square, (number, notes, struck) in marks.items()
        if not number
        and struck >> answer[square] & 1
        and (notes or (keeps_notes and struck.bit_count() == 1))
    )


class Notes:
    """The notes of a board with no mistake in it."""

    def __init__(self, puzzle: Puzzle, marks: Marks, answer: Grid) -> None:
        grid = grid_of(puzzle, marks)
        self._possible = [mask_of(numbers) for numbers in possible_numbers(puzzle, grid)]
        self._out: dict[int, int] = {}
        for room in puzzle.rooms:
            empty = {square: marks.get(square, BLANK) for square in room if not grid[square]}
            # Notes that are still being written seldom have the true number of every square of a room.
            is_complete = all(mark.notes >> answer[square] & 1 for square, mark in empty.items())
            for square, (_, notes, struck) in empty.items():
                # A lone note may be a guess, and with none, a removal can't be seen.
                if is_complete and notes.bit_count() > 1:
                    self._out[square] = self._possible[square] & ~notes
                elif notes:
                    self._out[square] = self._possible[square] & struck

    @property
    def ruled_out(self) -> list[tuple[int, int]]:
        """The squares and numbers that no number on the board rules out, but the player has."""
        return [(square, number) for square, mask in self._out.items() for number in numbers_in(mask)]

    def showing(self, removals: Iterable[tuple[int, int]]) -> Marks:
        """Notes that make these removals visible: what their squares can still hold, and what is struck."""
        out: dict[int, int] = {}
        for square, number in removals:
            out[square] = out.get(square, self._out.get(square, 0)) | 1 << number
        return {square: Mark(0, self._possible[square] & ~struck, struck) for square, struck in out.items()}
