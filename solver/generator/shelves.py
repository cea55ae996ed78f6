"""The kinds of puzzle that the site keeps in stock."""

from dataclasses import dataclass

from solver.engine.techniques import Difficulty

SIZES = (6, 7, 8, 10, 12, 17)
BIGGEST_ROOMS = (4, 5, 6, 7, 8, 9)
DIFFICULTIES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.EXPERT)


@dataclass(frozen=True)
class Shelf:
    width: int
    height: int
    biggest_room: int
    difficulty: Difficulty

    def __str__(self) -> str:
        return f"{self.width}×{self.height} {self.difficulty}, rooms up to {self.biggest_room}"


def biggest_rooms_for(size: int) -> tuple[int, ...]:
    """Rooms of 4 make large grids slow to build and dull; rooms of 8 and 9 crowd small ones."""
    return tuple(room for room in BIGGEST_ROOMS if (room > 4 or size <= 8) and (room < 8 or size >= 8))


SHELVES = tuple(
    Shelf(size, size, room, difficulty)
    for size in SIZES
    for room in biggest_rooms_for(size)
    for difficulty in DIFFICULTIES
)
