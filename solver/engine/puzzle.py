"""A puzzle: a grid of squares, divided into rooms, some squares holding givens.

A square is its index in reading order. People see its name: A1 is top left, C4 is column 3, row 4.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from solver.language import refusals

MAX_SIDE = 60
MAX_ROOM = 30
HOLE = -1

Grid = tuple[int, ...]
"""A number for each square, in reading order. 0 stands for an empty square or a hole."""

Wall = tuple[int, int]
"""Two neighbouring squares, the lower index first."""


class PuzzleError(ValueError):
    """The input is not a puzzle that we can take. The message names the cause, in plain words."""


def check_size(width: int, height: int) -> None:
    """Refuse a size past the limits. Readers call this before they allocate anything."""
    if width < 1 or height < 1:
        raise PuzzleError(refusals.no_squares(width, height))
    if width > MAX_SIDE or height > MAX_SIDE:
        raise PuzzleError(refusals.side_too_long(width, height, MAX_SIDE))


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


def square_name(square: int, width: int) -> str:
    row, column = divmod(square, width)
    return f"{column_name(column)}{row + 1}"


def neighbours(square: int, width: int, height: int) -> Iterator[int]:
    row, column = divmod(square, width)
    if row:
        yield square - width
    if column:
        yield square - 1
    if column + 1 < width:
        yield square + 1
    if row + 1 < height:
        yield square + width


def patches(
    squares: Iterable[int], width: int, height: int, is_joined: Callable[[int, int], bool]
) -> Iterator[list[int]]:
    """Flood fill. `is_joined` is asked about two neighbours among `squares`, the lower one first."""
    unseen = set(squares)
    for start in sorted(unseen):
        if start in unseen:
            unseen.remove(start)
            patch = [start]
            for square in patch:
                for other in neighbours(square, width, height):
                    if other in unseen and is_joined(min(square, other), max(square, other)):
                        unseen.remove(other)
                        patch.append(other)
            yield patch


@dataclass(frozen=True)
class Puzzle:
    """Rooms are numbered in reading order of their first squares, so equal puzzles compare equal.

    Build one with `from_walls` or `from_labels`, which do that and hold the limits. A given that is too
    big for its room is allowed here: it is a slip that the engine points out.
    """

    width: int
    height: int
    room_of: tuple[int, ...]
    givens: Grid

    @classmethod
    def from_walls(
        cls,
        width: int,
        height: int,
        is_wall: Callable[[int, int], bool],
        givens: Sequence[int] | None = None,
        holes: frozenset[int] = frozenset(),
    ) -> "Puzzle":
        """`is_wall` is asked about two neighbours, the lower one first."""
        check_size(width, height)
        room_of = [HOLE] * (width * height)
        squares = set(range(width * height)) - holes
        if not squares:
            raise PuzzleError(refusals.no_rooms())
        for index, room in enumerate(patches(squares, width, height, lambda a, b: not is_wall(a, b))):
            if len(room) > MAX_ROOM:
                raise PuzzleError(refusals.room_too_big(square_name(room[0], width), len(room), MAX_ROOM))
            for square in room:
                room_of[square] = index
        numbers = zip(room_of, givens or [0] * len(room_of), strict=True)
        return cls(width, height, tuple(room_of), tuple(0 if room == HOLE else n for room, n in numbers))

    @classmethod
    def from_labels(
        cls, width: int, height: int, labels: Sequence[Hashable | None], givens: Sequence[int] | None = None
    ) -> "Puzzle":
        """Neighbours with equal labels share a room. `None` is a hole."""
        holes = frozenset(square for square, label in enumerate(labels) if label is None)
        return cls.from_walls(width, height, lambda a, b: labels[a] != labels[b], givens, holes)

    @cached_property
    def rooms(self) -> tuple[tuple[int, ...], ...]:
        """The squares of each room."""
        rooms: list[list[int]] = [[] for _ in range(max(self.room_of) + 1)]
        for square, room in enumerate(self.room_of):
            if room != HOLE:
                rooms[room].append(square)
        return tuple(map(tuple, rooms))

    @cached_property
    def squares(self) -> tuple[int, ...]:
        """Every square that is not a hole."""
        return tuple(square for square, room in enumerate(self.room_of) if room != HOLE)

    @cached_property
    def biggest_room(self) -> int:
        return max(map(len, self.rooms))

    def room_at(self, square: int) -> tuple[int, ...]:
        room = self.room_of[square]
        return () if room == HOLE else self.rooms[room]

    def name(self, square: int) -> str:
        return square_name(square, self.width)

    def ripple(self, square: int, number: int) -> list[int]:
        """The squares in line that cannot repeat `number`. It crosses walls and holes."""
        row, column = divmod(square, self.width)
        rows = range(max(0, row - number), min(self.height, row + number + 1))
        columns = range(max(0, column - number), min(self.width, column + number + 1))
        cross = [r * self.width + column for r in rows] + [row * self.width + c for c in columns]
        return [other for other in cross if other != square and self.room_of[other] != HOLE]

    def rows(self, grid: Sequence[int]) -> list[list[int]]:
        return [list(grid[start : start + self.width]) for start in range(0, len(grid), self.width)]

    def with_givens(self, givens: Sequence[int]) -> "Puzzle":
        return replace(self, givens=tuple(givens))
