"""What a player has written on a board, and how each kind of writing changes it.

Stored as JSON: `{"<square>": [number, notes, struck]}`, leaving out blank squares. `notes` and `struck`
have bit n set for the number n. `struck` holds the notes that the player took out by hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import possible_numbers


class Mark(NamedTuple):
    number: int = 0
    notes: int = 0
    struck: int = 0


BLANK = Mark()
Marks = dict[int, Mark]


def from_json(stored: Mapping[str, Sequence[int]]) -> Marks:
    return {int(square): Mark(*mark) for square, mark in stored.items()}


def to_json(marks: Marks) -> dict[str, Any]:
    return {str(square): list(mark) for square, mark in marks.items() if mark != BLANK}


def grid_of(puzzle: Puzzle, marks: Marks) -> Grid:
    return tuple(given or marks.get(square, BLANK).number for square, given in enumerate(puzzle.givens))


def notes_of(marks: Marks) -> dict[int, list[int]]:
    return {square: numbers_in(mark.notes) for square, mark in marks.items() if mark.notes}


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def numbers_in(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def wrong_squares(marks: Marks, answer: Grid) -> list[int]:
    return sorted(square for square, mark in marks.items() if mark.number not in (0, answer[square]))


def noted(mark: Mark, number: int, *, on: bool) -> Mark:
    bit = 1 << number
    if mark.number or bool(mark.notes & bit) == on:
        return mark
    return Mark(0, mark.notes ^ bit, mark.struck & ~bit if on else mark.struck | bit)


def without_notes(mark: Mark) -> Mark:
    return mark if mark.number else Mark(0, 0, mark.struck | mark.notes)


def with_notes_filled(puzzle: Puzzle, marks: Marks) -> Marks:
    filled = dict(marks)
    for square, possible in enumerate(possible_numbers(puzzle, grid_of(puzzle, marks))):
        mark = marks.get(square, BLANK)
        filled[square] = mark._replace(notes=mark.notes | mask_of(possible) & ~mark.struck)
    return filled


def with_notes_tidied(puzzle: Puzzle, marks: Marks) -> Marks:
    possible = possible_numbers(puzzle, grid_of(puzzle, marks))
    return {
        square: mark if mark.number else mark._replace(notes=mark.notes & mask_of(possible[square]))
        for square, mark in marks.items()
    }
