"""Rotations and mirror images of a puzzle."""

import hashlib
from collections.abc import Iterator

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
