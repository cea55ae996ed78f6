"""How a puzzle is to look. The figures follow averages of published puzzles, and each draw strays."""

import math
from dataclasses import dataclass, field, replace
from random import Random

from solver.engine.techniques import Difficulty
from solver.generator.shelves import Shelf

_ROOM_COUNTS = {4: (2.5, 2.1, 2, 5.2), 5: (5, 2.4, 3, 3, 2), 6: (6, 4.2, 4.2, 4, 3.4, 5)}
"""By biggest room: how common rooms of 1, 2, 3 and so on are. With bigger rooms, they are much alike."""
_FINE_COUNTS = (27, 9.3, 7, 5, 4.9, 4, 1.7, 0.8)
_IN_SMALL_GRIDS = {3: 1.9, 4: 1.25}
"""By size, the factor below 10×10."""
_BY_GRID = {
    (9, 9): {4: 1.25},
    (10, 10): {2: 0.9, 4: 1.3},
    (18, 10): {1: 0.85, 4: 1.3, 5: 1.3},
    (24, 14): {1: 0.85, 4: 1.3, 5: 1.3},
}
"""And in these grids, for easy and medium."""
_LEAN = {(8, 8): -0.08, (9, 9): -0.08, (10, 10): 0.2, (18, 10): -0.25, (24, 14): -0.15}
"""By grid: how far its rooms lean to the big sizes, or to the small ones."""
_FOR_STUCK_POINTS = (0.5, 0.5, 0.5, 1, 1, 1.2, 0.8, 0.6, 0.5)
"""By size, the factor for hard and expert. Small rooms give numbers away, and huge ones need many givens."""
_CROWDED_FIVES = 3
"""The factor for rooms of 5 in a crowded grid. They thin out the low numbers."""
_LARGEST_STYLED = 20 * 20
"""In a larger grid, being choosy about shapes takes too long."""
_LARGEST_COMMON = 9
"""Rooms bigger than this grow rare fast."""
_GIVEN = {4: 0.12, 5: 0.165, 6: 0.17, 7: 0.21, 8: 0.27, 9: 0.31}
"""By biggest room: the share of squares that an easy 10×10 gives. Larger grids give a little less."""
_FINE_GIVEN = 0.135


@dataclass(frozen=True)
class Style:
    rooms: dict[int, float]
    """By size, the number of rooms to aim for."""
    most_lone: int
    """The most rooms of one square."""
    givens: int
    """The number to aim for, or 0 for no aim. A puzzle that can't do with so few has more."""
    is_loose: bool = False
    """Whether a one-square room may fill any gap, however many there are already, up to the most."""
    fillers: tuple[int, ...] = ()
    """Sizes to try where none of those wanted will fit."""
    compact: float = 1
    """The share of rooms that tend to blocks. The others wind."""
    rectangles: dict[int, float] = field(default_factory=dict)
    """By size, the chance that a room is first tried as a rectangle two squares wide."""
    straight: float = 1
    """The chance that a straight room is let stand."""
    thin: dict[int, float] = field(default_factory=dict)
    """By size, the same for any room with no 2×2 block in it. Sizes left out always stand."""
    inland: dict[int, float] = field(default_factory=dict)
    """By size, the chance that a room will not grow on to the edge."""
    outwards: float = 0
    """How strongly small rooms are put off until the edge."""

    def due(self, size: int, done: float) -> float:
        """How many rooms of a size there should be once this share is laid, from the middle outwards."""
        lateness = self.outwards * (4 / 3 - (2 * size - 1) / len(self.rooms))
        return self.rooms[size] * done * (1 - lateness * (1 - done))


def draw_style(shelf: Shelf, rng: Random, *, is_plain: bool = False) -> Style:
    """Draw a style for one puzzle. A plain style takes any shape that fits."""
    counts = _room_counts(shelf, rng)
    scale = shelf.area / sum(size * count for size, count in counts.items())
    rooms = {size: count * scale for size, count in counts.items()}
    most_lone = shelf.area * (20 if shelf.biggest_room == 4 else 15) // 100
    givens = round(shelf.area * _share_given(shelf) * rng.lognormvariate(0, 0.17))
    plain = Style(rooms, most_lone, givens)
    if is_plain or shelf.area > _LARGEST_STYLED:
        return replace(plain, is_loose=True, fillers=(3, 3, 2, 2, 2))
    if _is_crowded(shelf):
        return replace(plain, is_loose=True)
    if _is_fine(shelf):
        inland = {size: 0.4 * (size - 3) for size in rooms}
        return replace(
            plain,
            is_loose=True,
            compact=0.15,
            rectangles={4: 0.3},
            straight=0.08,
            inland=inland,
            outwards=0.8,
        )
    rectangles, outwards = rng.uniform(0, 0.9), rng.uniform(0, 0.7)
    blocky = replace(
        plain,
        rectangles={4: rectangles, 6: rectangles / (2 if _is_hard(shelf) else 1)},
        straight=0.7,
        thin={4: 0.5, 5: 0.5},
        inland={size: outwards / 2 for size in rooms if size > 4},
        outwards=outwards,
    )
    # Blocks fit easily in a large grid, and need less help.
    if _is_hard(shelf) or shelf.area < 10 * 10:
        return blocky
    if shelf.area <= 12 * 12:
        return replace(blocky, thin={}, straight=1)
    return replace(blocky, thin={}, rectangles={4: rectangles / 2, 6: rectangles})


def _is_hard(shelf: Shelf) -> bool:
    """Hard or expert. Hardly any published puzzle is, so these are styled for their stuck points."""
    return shelf.difficulty.rank >= Difficulty.HARD.rank


def _is_crowded(shelf: Shelf) -> bool:
    """Whether a large grid has only low numbers, so that rooms barely fit and any shape must do."""
    return shelf.biggest_room <= 5 and shelf.area > (shelf.biggest_room + 2) ** 2


def _is_fine(shelf: Shelf) -> bool:
    """Whether to follow published 12×12s: many one-square rooms, winding ones between, few givens."""
    return (
        shelf.width == shelf.height == 12
        and 6 <= shelf.biggest_room <= len(_FINE_COUNTS)
        and not _is_hard(shelf)
    )


def _room_counts(shelf: Shelf, rng: Random) -> dict[int, float]:
    """How many rooms of each size to aim for, in proportion."""
    biggest = shelf.biggest_room
    if _is_fine(shelf):
        larger = enumerate(_FINE_COUNTS[1:biggest], 2)
        return {1: _FINE_COUNTS[0]} | {size: count * rng.lognormvariate(0, 0.33) for size, count in larger}
    usual = _ROOM_COUNTS.get(biggest, (1.4, *[1] * (biggest - 2), 0.9))
    usual_lean = _LEAN.get((shelf.width, shelf.height), 0)
    lean = rng.gauss(0, 0.15) if _is_hard(shelf) else rng.gauss(usual_lean, 0.2)
    counts = {size: count * size**lean * rng.lognormvariate(0, 0.33) for size, count in enumerate(usual, 1)}
    if _is_crowded(shelf) and biggest == 5:
        counts[5] *= _CROWDED_FIVES
    for size in counts:
        counts[size] *= min(1, (_LARGEST_COMMON / size) ** 4)
        if shelf.area < 10 * 10:
            counts[size] *= _IN_SMALL_GRIDS.get(size, 1)
        if _is_hard(shelf):
            counts[size] *= _FOR_STUCK_POINTS[min(size, len(_FOR_STUCK_POINTS)) - 1]
        else:
            counts[size] *= _BY_GRID.get((shelf.width, shelf.height), {}).get(size, 1)
    return counts


def _share_given(shelf: Shelf) -> float:
    easy = _FINE_GIVEN if _is_fine(shelf) else _GIVEN[min(max(shelf.biggest_room, min(_GIVEN)), max(_GIVEN))]
    easy *= math.pow(10 * 10 / shelf.area, 0.15)
    return easy * {Difficulty.EASY: 1, Difficulty.MEDIUM: 0.9}.get(shelf.difficulty, 0)
