"""A puzzle that is still being set, and what is certain of it however the rest is drawn."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Grid, Puzzle, patches
from solver.engine.rounds import deduce
from solver.engine.search import Search
from solver.engine.verdicts import BEFORE_SEARCH, other_solutions, shrink

Room = tuple[int, ...]
_SURELY_A_ROOM = 2
"""A gap of this many squares can be nothing else, since two 1s can't touch."""


@dataclass(frozen=True)
class Sketch:
    width: int
    height: int
    givens: Grid
    """They may lie outside the rooms."""
    rooms: tuple[Room, ...] = ()
    marked: frozenset[int] = frozenset()
    """Squares that are to hold a given, of any number."""
    holes: frozenset[int] = frozenset()

    @classmethod
    def blank(cls, width: int, height: int) -> "Sketch":
        return cls(width, height, (0,) * (width * height))

    @cached_property
    def whole(self) -> Puzzle:
        """For its names and ripples. Each square is a room."""
        labels = [-1 if square in self.holes else square for square in range(len(self.givens))]
        return Puzzle(self.width, self.height, tuple(labels), self.givens)

    @cached_property
    def gaps(self) -> list[list[int]]:
        """The patches of squares that have no room yet."""
        free = set(self.whole.squares).difference(*self.rooms)
        return list(patches(free, self.width, self.height, lambda a, b: True))

    @cached_property
    def settled(self) -> "Sketch":
        """With the gaps that can only be a room taken for one."""
        more = tuple(tuple(sorted(gap)) for gap in self.gaps if len(gap) <= _SURELY_A_ROOM)
        return replace(self, rooms=self.rooms + more) if more else self

    @cached_property
    def drawn(self) -> Puzzle:
        """Its rooms, of which it must have some, with holes for the rest."""
        labels = {square: index for index, room in enumerate(self.rooms) for square in room}
        return Puzzle.from_labels(
            self.width, self.height, list(map(labels.get, range(len(self.givens)))), self.givens
        )

    @property
    def outline(self) -> Puzzle:
        """For a picture of it. All the gaps are as one room."""
        labels = {square: index for index, room in enumerate(self.rooms) for square in room}
        room_of = (
            min(whole, 0) or labels.get(s, len(self.rooms)) for s, whole in enumerate(self.whole.room_of)
        )
        return Puzzle(self.width, self.height, tuple(room_of), self.givens)

    def position(self, deadline: Deadline | None = None) -> Position | None:
        """Of its rooms, as far as deduction goes. None at a dead end."""
        position = Position(layout := Layout(self.drawn), deadline)
        for square in self.loose_givens:
            position.remove((n, 1 << layout.bit_of[other]) for other, n in self.ruled_out_by(square))
        return position if position.fill(self.drawn.givens) and deduce(position, BEFORE_SEARCH) else None

    @property
    def loose_givens(self) -> list[int]:
        """Those with no room yet. Their ripples count all the same."""
        return [square for gap in self.gaps for square in gap if self.givens[square]]

    def ruled_out_by(self, square: int) -> list[tuple[int, int]]:
        number = self.givens[square]
        reached = self.drawn.ripple(square, number)
        return [(other, number) for other in reached if number <= len(self.drawn.room_at(other))]


class Fault(NamedTuple):
    """Rooms and givens that can't stand together."""

    rooms: tuple[Room, ...] = ()
    givens: tuple[int, ...] = ()

    @property
    def squares(self) -> set[int]:
        return set(self.givens).union(*self.rooms)


class Outlook(NamedTuple):
    forced: Grid = ()
    """The numbers that every way of finishing the sketch has in its rooms, besides the givens."""
    undecided: tuple[int, ...] = ()
    """The squares of its rooms that, so far, could hold more than one number."""
    fault: Fault | None = None
    is_complete: bool = True
    """False if time ran out. What it says is still true, but there may be more to say."""


def outlook_of(sketch: Sketch, deadline: Deadline, *, finds_forced: bool = True) -> Outlook:
    found = Outlook()
    with suppress(OutOfTime):
        for found in _ever_better(sketch.settled, deadline):
            if not (finds_forced or found.fault):
                break
        return found
    return found._replace(is_complete=False)


def _ever_better(sketch: Sketch, deadline: Deadline) -> Iterator[Outlook]:
    if (fault := _plain_fault(sketch)) or not sketch.rooms:
        yield Outlook(fault=fault)
        return
    if position := sketch.position(deadline):
        with Search(position) as search:
            if solution := search.solution():
                deduced, undecided = _besides_givens(sketch, position.grid()), set()
                yield Outlook(deduced)
                for _, differing in other_solutions(search, solution, position.layout.squares(position.open)):
                    undecided.update(differing)
                    yield Outlook(deduced, tuple(sorted(undecided)))
                shared = tuple(number * (square not in undecided) for square, number in enumerate(solution))
                yield Outlook(_besides_givens(sketch, shared), tuple(sorted(undecided)))
                return
    yield from (Outlook(fault=fault) for fault in _faults(sketch, deadline))


def _besides_givens(sketch: Sketch, grid: Grid) -> Grid:
    return tuple(0 if given else number for given, number in zip(sketch.givens, grid, strict=True))


def _plain_fault(sketch: Sketch) -> Fault | None:
    """A given that is too big for the space that it has, or too near another."""
    for patch in (*sketch.rooms, *sketch.gaps):
        for square in filter(sketch.givens.__getitem__, patch):
            number = sketch.givens[square]
            if number > len(patch):
                return Fault((tuple(sorted(patch)),), (square,))
            for other in sketch.whole.ripple(square, number):
                if sketch.givens[other] == number:
                    return Fault((), tuple(sorted((square, other))))
    return None


def _faults(sketch: Sketch, deadline: Deadline) -> Iterator[Fault]:
    """Ever smaller ones. Givens are blamed only if the rooms would do without them."""
    puzzle, given = sketch.drawn, [square for square, number in enumerate(sketch.givens) if number]
    yield Fault(puzzle.rooms, tuple(given))
    with Search(Position(Layout(puzzle), deadline), optional_rooms=True) as search:
        rooms = dict(zip(search.room_switches, puzzle.rooms, strict=True))
        givens = {
            search.variable(square, puzzle.givens[square])
            or search.without(sketch.ruled_out_by(square)): square
            for square in (given if search.is_possible(list(rooms)) else ())
        }
        for core in shrink(search, [], [*givens, *rooms]):
            yield Fault(
                tuple(rooms[each] for each in core if each in rooms),
                tuple(sorted(givens[each] for each in core if each in givens)),
            )
