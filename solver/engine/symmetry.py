"""Rotations and mirror images of a puzzle."""

import hashlib
from collections.abc import Callable, Iterator

from solver.engine.puzzle import HOLE, Puzzle


def orientations(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The eight rotations and mirror images, starting with the puzzle itself."""
    rows = puzzle.rows(range(len(puzzle.room_of)))
    for _ in range(4):
        for image in (rows, rows[::-1]):
            order = [square for row in image for square in row]
            labels = [None if puzzle.room_of[square] == HOLE else puzzle.room_of[square] for square in order]
            yield Puzzle.from_labels(len(image[0]), len(image), labels, [puzzle.givens[s] for s in order])
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]


def fingerprint(puzzle: Puzzle) -> str:
    """A digest that all orientations of a puzzle share. It is stored, so its recipe must never change."""
    first = min((image.width, image.room_of, image.givens) for image in orientations(puzzle))
    return hashlib.sha256(repr(first).encode()).hexdigest()[:32]


def mirrors(width: int, height: int) -> list[list[int]]:
    """Where each square goes in a half turn, and in each reflection that the grid has."""
    bottom, right = height - 1, width - 1
    maps: list[Callable[[int, int], tuple[int, int]]] = [
        lambda row, column: (bottom - row, right - column),
        lambda row, column: (bottom - row, column),
        lambda row, column: (row, right - column),
    ]
    if width == height:
        maps += [lambda row, column: (column, row), lambda row, column: (right - column, bottom - row)]
    images = ([to(*divmod(square, width)) for square in range(width * height)] for to in maps)
    return [[row * width + column for row, column in image] for image in images]
