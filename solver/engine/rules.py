"""The rules, applied to the numbers written in a grid."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from solver.engine.puzzle import Puzzle


class Breach(NamedTuple):
    rule: Literal["too big", "room", "ripple"]
    number: int
    squares: tuple[int, ...]


def breaches(puzzle: Puzzle, grid: Sequence[int]) -> Iterator[Breach]:
    """Every broken rule in a grid, full or not. Each pair of squares is reported once."""
    for square in puzzle.squares:
        number = grid[square]
        if not number:
            continue
        room = puzzle.room_at(square)
        if number > len(room):
            yield Breach("too big", number, (square,))
        for other in room:
            if other > square and grid[other] == number:
                yield Breach("room", number, (square, other))
        for other in puzzle.ripple(square, number):
            if other > square and grid[other] == number and other not in room:
                yield Breach("ripple", number, (square, other))


def wrong_squares(grid: Sequence[int], answer: Sequence[int]) -> list[int]:
    return [square for square, number in enumerate(grid) if number not in (0, answer[square])]


def possible_numbers(puzzle: Puzzle, grid: Sequence[int]) -> list[set[int]]:
    """For each empty square, the numbers that no room or ripple in sight rules out."""
    possible = [set(range(1, len(puzzle.room_at(square)) + 1)) for square in range(len(grid))]
    for square, number in enumerate(grid):
        if number:
            possible[square].clear()
            for other in (*puzzle.room_at(square), *puzzle.ripple(square, number)):
                possible[other].discard(number)
    return possible
