"""What was seen in a picture, as plain values."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

from solver.engine.puzzle import HOLE, Grid, Puzzle, Wall, patches
from solver.formats.files.pzprv3 import to_pzprv3
from solver.formats.reading import Reading, reading_from_walls
from solver.language import gettext

FORMAT = "picture"

Outline = tuple[tuple[float, float], ...]
"""Four corners, clockwise from a grid's top left, in shares of the picture's width and height."""


@dataclass(frozen=True)
class SeenGrid:
    """One grid. It may not be a puzzle yet, since a room can be of any size."""

    width: int
    height: int
    walls: frozenset[Wall]
    holes: frozenset[int]
    givens: Grid
    entries: Grid
    doubtful_walls: frozenset[Wall]
    doubtful_squares: dict[int, tuple[int, ...]]
    """With the numbers that each may hold, the likeliest first. 0 is none."""
    is_cut_off: bool = False
    has_written_givens: bool = False

    def blank(self) -> "SeenGrid":
        """An empty grid of the same size."""
        empty = (0,) * len(self.givens)
        return SeenGrid(self.width, self.height, frozenset(), frozenset(), empty, empty, frozenset(), {})

    def reading(self) -> Reading:
        reading = reading_from_walls(FORMAT, self.width, self.height, self.walls, self.givens, self.holes)
        doubtful = frozenset(self.doubtful_squares).union(*self.doubtful_walls)
        reading = reading.played(dict(enumerate(self.entries)))
        return replace(reading, doubtful=doubtful, warnings=(*self.warnings(), *reading.warnings))

    def warnings(self) -> tuple[str, ...]:
        cut_off = gettext("The grid seems to run off the edge of the picture. Check that none is missing.")
        written = gettext(
            "No number looks printed, so all were read as givens. Check whether some are yours."
        )
        return tuple(compress([cut_off, written], [self.is_cut_off, self.has_written_givens]))

    def drawing(self) -> str:
        """The grid as a pzprv3 file, for the editor."""
        puzzle = any_rooms(self.width, self.height, self.walls, self.holes).with_givens(self.givens)
        return to_pzprv3(puzzle, self.entries, stray_walls=self.walls)


class FoundGrid(NamedTuple):
    seen: SeenGrid | None
    """None for a part of the picture that is only to be traced."""
    outline: Outline
    flat: bytes
    """The grid, made flat and upright, as a JPEG."""
    is_dark: bool
    """Light on dark."""


class Scan(NamedTuple):
    """One page, with its grids in reading order."""

    finds: list[FoundGrid]
    overview: bytes
    """The whole page, as a small JPEG."""
    page: int
    pages: int


def any_rooms(width: int, height: int, walls: frozenset[Wall], holes: frozenset[int]) -> Puzzle:
    """A puzzle with no givens, whose rooms may be of any size."""
    room_of = [HOLE] * (width * height)
    squares = set(range(width * height)) - holes
    for index, room in enumerate(patches(squares, width, height, lambda a, b: (a, b) not in walls)):
        for square in room:
            room_of[square] = index
    return Puzzle(width, height, tuple(room_of), (0,) * len(room_of))
