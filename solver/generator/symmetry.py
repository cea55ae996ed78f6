"""The pattern that the givens make."""

from enum import StrEnum
from random import Random

Orbit = tuple[int, ...]
"""Squares that are given together or not at all."""

_MIRRORED = 0.05


class Symmetry(StrEnum):
    HALF_TURN = "half-turn"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    NONE = "none"

    def orbits(self, width: int, height: int) -> list[Orbit]:
        flips_rows = self in (Symmetry.HALF_TURN, Symmetry.TOP_BOTTOM)
        flips_columns = self in (Symmetry.HALF_TURN, Symmetry.LEFT_RIGHT)
        images = [
            (height - 1 - row if flips_rows else row) * width
            + (width - 1 - column if flips_columns else column)
            for row in range(height)
            for column in range(width)
        ]
        return [tuple(sorted({square, image})) for square, image in enumerate(images) if square <= image]


def usual_symmetry(rng: Random) -> Symmetry:
    if rng.random() < _MIRRORED:
        return rng.choice((Symmetry.LEFT_RIGHT, Symmetry.TOP_BOTTOM))
    return Symmetry.HALF_TURN
