"""What fills the slots of sentences: squares, numbers, and numbers at squares."""

from collections.abc import Iterable, Sequence
from typing import Literal

from solver.engine.puzzle import Puzzle
from solver.language import gettext, listed, shortened


def names(puzzle: Puzzle, squares: Iterable[int], conjunction: Literal["and", "or"] = "and") -> str:
    return listed(map(puzzle.name, squares), conjunction)


def some_names(puzzle: Puzzle, squares: Iterable[int]) -> str:
    """The names of squares, shortened if they are too many to list."""
    return shortened([puzzle.name(square) for square in squares])


def room_name(puzzle: Puzzle, squares: Sequence[int]) -> str:
    """The room of these squares. It is always called by its first square, whichever of them matter."""
    return puzzle.name(puzzle.room_at(squares[0])[0])


def a_number(number: int) -> str:
    # Translators: a number that a room needs, as in "its room needs a 3". English says "an" before some.
    message = gettext("an {number}") if number in (8, 11, 18) else gettext("a {number}")
    return message.format(number=number)


def the_number_at(puzzle: Puzzle, square: int, number: int) -> str:
    return the_number_in(puzzle, [square], number)


def the_number_in(puzzle: Puzzle, places: Iterable[int], number: int) -> str:
    """A number that is in one of these squares."""
    return gettext("the {number} at {square}").format(number=number, square=names(puzzle, places, "or"))
