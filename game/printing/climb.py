"""A booklet that starts small and easy, and ends at the kind that was chosen."""

from collections.abc import Sequence
from typing import TypeVar

from solver.generator.shelves import BIGGEST_ROOMS, DIFFICULTIES, Shelf

T = TypeVar("T")


def climb_to(top: Shelf, count: int) -> list[Shelf]:
    """A shelf for each puzzle. Neither size nor difficulty ever falls."""
    lower = [(width, height) for width, height in BIGGEST_ROOMS if width == height and width**2 < top.area]
    sizes = _spread([*lower, (top.width, top.height)], count)
    difficulties = _spread(DIFFICULTIES[: DIFFICULTIES.index(top.difficulty) + 1], count)
    return [
        Shelf(*size, min(top.biggest_room, max(BIGGEST_ROOMS[size])), difficulty)
        for size, difficulty in zip(sizes, difficulties, strict=True)
    ]


def _spread(rungs: Sequence[T], count: int) -> list[T]:
    """An even share of each rung, or with too few to go round, the two ends and some between."""
    return [*(rungs[index * len(rungs) // (count - 1)] for index in range(count - 1)), rungs[-1]]
