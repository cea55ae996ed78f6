"""The kinds of puzzle that the site keeps in stock."""

from dataclasses import dataclass

from solver.engine.techniques import Difficulty

BIGGEST_ROOMS = {
    (5, 5): range(4, 6),
    (6, 6): range(4, 8),
    (7, 7): range(4, 8),
    (8, 8): range(4, 10),
    (9, 9): range(5, 10),
    (10, 10): range(5, 10),
    (12, 12): range(5, 10),
    (18, 10): range(6, 9),
    (17, 17): range(5, 10),
    (24, 14): range(7, 10),
}
"""By width and height. Small rooms make large grids slow to build and dull; big ones crowd small grids."""
DIFFICULTIES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.EXPERT)


@dataclass(frozen=True)
class Shelf:
    width: int
    height: int
    biggest_room: int
    difficulty: Difficulty

    def __str__(self) -> str:
        return f"{self.width}×{self.height} {self.difficulty}, rooms up to {self.biggest_room}"

    @property
    def area(self) -> int:
        return self.width * self.height


SHELVES = tuple(
    Shelf(width, height, room, difficulty)
    for (width, height), rooms in BIGGEST_ROOMS.items()
    for room in rooms
    for difficulty in DIFFICULTIES
)
