"""Rooms and numbers at random. They obey no rule, so the networks learn to read what is there."""

from dataclasses import dataclass
from random import Random

import numpy as np

from solver.engine.puzzle import MAX_ROOM, neighbours
from solver.formats.pictures.arrays import Array

_IN_BLOCKS, _BLOCKS = 0.07, [(3, 2), (2, 3), (2, 2)]
"""Some grids have rooms all of one shape, whose walls run from side to side."""


@dataclass(frozen=True)
class Contents:
    """The rooms and numbers of a grid. Each array has a value for each square."""

    rooms: Array
    holes: Array
    wall_right: Array
    wall_below: Array
    givens: Array
    entries: Array

    @property
    def is_nearly_solved(self) -> bool:
        return bool((self.entries > 0).mean() > 0.62)


def make_contents(
    random: Random, width: int, height: int, *, is_sudoku: bool, may_misprint: bool
) -> Contents:
    chance = np.random.default_rng(random.getrandbits(32))
    rows, columns = np.mgrid[:height, :width]
    if is_sudoku or random.random() < _IN_BLOCKS:
        across, down = (3, 3) if is_sudoku else random.choice([(width, 1), (1, height), *_BLOCKS])
        rooms = rows // down * width + columns // across
    else:
        rooms = _grow_rooms(random, width, height)
    holes = np.zeros_like(rooms, bool)
    if not is_sudoku and random.random() < 0.22:
        holes = (chance.random(rooms.max() + 1) < random.uniform(0.05, 0.25))[rooms]
        rooms = np.where(holes, -1, rooms)
    walls = [rooms != np.roll(rooms, -1, axis) for axis in (1, 0)]
    if may_misprint and random.random() < 0.25 and not holes.any():
        walls = [wall ^ (chance.random(wall.shape) < 0.015) for wall in walls]
    biggest = random.choice([6, 9, 9, 9, 9, 9, 9, 9, 12, 16, 20, MAX_ROOM])
    numbers = np.where(holes, 0, chance.integers(1, biggest + 1, rooms.shape))
    is_played = random.random() < 0.7
    shares = [0, 0.1, 0.1, 0.2, 0.2, 0.2, 0.3, 0.3, 0.4, 0.55, *([] if is_played else [0.7, 1])]
    is_given = chance.random(rooms.shape) < random.choice(shares)
    is_entered = (
        ~is_given & is_played & (chance.random(rooms.shape) < random.choice([0.07, 0.2, 0.5, 0.8, 1, 1]))
    )
    givens, entries = np.where(is_given, numbers, 0), np.where(is_entered, numbers, 0)
    return Contents(rooms, holes, walls[0], walls[1], givens, entries)


def _grow_rooms(random: Random, width: int, height: int) -> Array:
    rooms, biggest = [-1] * (width * height), random.choice([3, 4, 5, 5, 6, 6, 7, 9, 12, 16, 24])
    for label, start in enumerate(random.sample(range(len(rooms)), len(rooms))):
        edge, size = [start], random.randint(1 + biggest // 3, biggest)
        while edge and size:
            square = edge.pop(random.randrange(len(edge)))
            if rooms[square] < 0:
                rooms[square], size = label, size - 1
                edge += neighbours(square, width, height)
    return np.array(rooms).reshape(height, width)
