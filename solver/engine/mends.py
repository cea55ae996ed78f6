"""Every edit that would undo one slip in copying a puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, product

from solver.engine.cuts import halves, is_connected, walls_between
from solver.engine.deadline import Deadline
from solver.engine.leads import Lead
from solver.engine.puzzle import HOLE, MAX_ROOM, Puzzle, neighbours

MOST_SQUARES = 6


class Slip(StrEnum):
    WRONG_GIVEN = "wrong given"
    MISSING_GIVEN = "missing given"
    EXTRA_GIVEN = "extra given"
    SHIFTED_GIVEN = "shifted given"
    WRONG_ROOM = "wrong room"
    MISSING_WALL = "missing wall"
    EXTRA_WALL = "extra wall"


@dataclass(frozen=True)
class Mend:
    slip: Slip
    squares: tuple[int, ...]
    """The place to look. A given or a square that moves comes first, and then where it goes."""
    room: frozenset[int] = frozenset()
    """For a slip in the walls: squares that become a room. What is left of their old rooms stays."""

    def most_outcomes(self, puzzle: Puzzle) -> int:
        takes_number = self.slip in (Slip.WRONG_GIVEN, Slip.MISSING_GIVEN)
        return len(puzzle.room_at(self.squares[0])) if takes_number else 1

    def outcomes(self, puzzle: Puzzle) -> list[Puzzle]:
        """The mended puzzle, or one for each number if it takes a new one."""
        if self.room:
            return [_with_room(puzzle, self.room)]
        square, number = self.squares[0], puzzle.givens[self.squares[0]]
        if self.slip is Slip.EXTRA_GIVEN:
            changes = [{square: 0}]
        elif self.slip is Slip.SHIFTED_GIVEN:
            changes = [{square: 0, self.squares[1]: number}]
        else:
            changes = [{square: n} for n in range(1, len(puzzle.room_at(square)) + 1) if n != number]
        return [puzzle.with_givens([new.get(s, n) for s, n in enumerate(puzzle.givens)]) for new in changes]


def possible_mends(puzzle: Puzzle, leads: Sequence[Lead], deadline: Deadline) -> Iterator[Mend]:
    """The mends that follow every lead."""

    def is_led_to(*rooms: int) -> bool:
        return not any(lead.rooms.isdisjoint(rooms) for lead in leads)

    for square in sorted(frozenset.intersection(*(lead.squares for lead in leads))):
        deadline.check()
        yield from _of_number(puzzle, square)
    for index, room in enumerate(puzzle.rooms):
        deadline.check()
        if is_led_to(index):
            yield from _splits(puzzle, room, deadline)
        for other in sorted({other for square in room for other in _next_door(puzzle, square)}):
            if other > index and is_led_to(index, other):
                yield from _join(puzzle, room, puzzle.rooms[other])
        for square in room:
            doors = _next_door(puzzle, square)
            # A square that was put in the wrong room may have left its own in pieces.
            for homes in (homes for count in (1, 2, 3) for homes in combinations(doors, count)):
                if is_led_to(index, *homes):
                    yield from _move(puzzle, square, [doors[home] for home in homes])


def _of_number(puzzle: Puzzle, square: int) -> Iterator[Mend]:
    number = puzzle.givens[square]
    if not number:
        yield Mend(Slip.MISSING_GIVEN, (square,))
        return
    yield Mend(Slip.WRONG_GIVEN, (square,))
    yield Mend(Slip.EXTRA_GIVEN, (square,))
    row, column = divmod(square, puzzle.width)
    for r, c in product(range(row - 1, row + 2), range(column - 1, column + 2)):
        if 0 <= r < puzzle.height and 0 <= c < puzzle.width:
            other = r * puzzle.width + c
            if not puzzle.givens[other] and number <= len(puzzle.room_at(other)):
                yield Mend(Slip.SHIFTED_GIVEN, (square, other))


def _next_door(puzzle: Puzzle, square: int) -> dict[int, int]:
    """The other rooms that a square touches, each with a square where it does."""
    return {
        puzzle.room_of[other]: other
        for other in neighbours(square, puzzle.width, puzzle.height)
        if puzzle.room_of[other] not in (HOLE, puzzle.room_of[square])
    }


def _splits(puzzle: Puzzle, room: tuple[int, ...], deadline: Deadline) -> Iterator[Mend]:
    for half in halves(puzzle, room, deadline):
        place: set[int] = set()
        for wall in walls_between(puzzle, half, set(room) - half):
            if len(place.union(wall)) <= MOST_SQUARES:
                place.update(wall)
        yield Mend(Slip.MISSING_WALL, tuple(sorted(place)), half)


def _join(puzzle: Puzzle, room: tuple[int, ...], other: tuple[int, ...]) -> Iterator[Mend]:
    if len(room) + len(other) <= MAX_ROOM:
        yield Mend(Slip.EXTRA_WALL, walls_between(puzzle, room, other)[0], frozenset(room + other))


def _move(puzzle: Puzzle, square: int, doors: list[int]) -> Iterator[Mend]:
    home = frozenset([square, *(other for door in doors for other in puzzle.room_at(door))])
    if len(home) <= MAX_ROOM and is_connected(puzzle, set(puzzle.room_at(square)) - {square}):
        yield Mend(Slip.WRONG_ROOM, (square, *doors), home)


def _with_room(puzzle: Puzzle, room: frozenset[int]) -> Puzzle:
    # Every room is known to be in one piece, and the flood fill of `from_labels` would double a trial's time.
    labels = [len(puzzle.rooms) if square in room else old for square, old in enumerate(puzzle.room_of)]
    in_order = [label for label in dict.fromkeys(labels) if label != HOLE]
    index = {HOLE: HOLE} | {label: index for index, label in enumerate(in_order)}
    return Puzzle(puzzle.width, puzzle.height, tuple(index[label] for label in labels), puzzle.givens)
