"""When a setter's wishes can't be met: the nearest thing that we can find."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.grading import grade
from solver.engine.puzzle import MAX_ROOM, Puzzle, neighbours, patches
from solver.engine.sketches import Fault, Room, Sketch, outlook_of
from solver.engine.techniques import Difficulty
from solver.generator.puzzles import Generated
from solver.generator.wishes import Wishes, with_givens_at

_SQUARES_TRIED = 60
"""For each given that is added."""
_WALLS_FOR_A_GIVEN = 2.5
"""A setter would rather move two walls than lose a number."""

Labels = dict[int, int]
"""The room of each square that has one."""


class Mended(NamedTuple):
    sketch: Sketch
    walls: tuple[tuple[int, int], ...]
    """Those added or removed."""
    freed: tuple[int, ...]
    """Squares that keep a given, but not its number."""


def mended(sketch: Sketch, fault: Fault, deadline: Deadline) -> Mended | None:
    """The sketch made possible, one fault after another, each by the cheapest edits that get past it."""
    queue: list[tuple[int, float, int, Mended, Fault]] = []
    seen, order = set[Sketch](), count()

    def consider(before: Sketch, its_fault: Fault, passed: int) -> None:
        for edited in set(_edits(before, its_fault)) - seen:
            seen.add(edited)
            found = _difference(sketch, edited)
            cost = len(found.walls) + _WALLS_FOR_A_GIVEN * len(found.freed)
            heappush(queue, (-passed, cost, next(order), found, its_fault))

    consider(sketch := sketch.settled, fault, 0)
    while queue and deadline.remaining > 0:
        passed, _, _, found, earlier = heappop(queue)
        outlook = outlook_of(found.sketch, deadline, finds_forced=False)
        if outlook.fault:
            consider(
                found.sketch.settled,
                outlook.fault,
                -passed + outlook.fault.squares.isdisjoint(earlier.squares),
            )
        elif outlook.is_complete:
            return found
    return None


def _labels(sketch: Sketch) -> Labels:
    return {square: index for index, room in enumerate(sketch.rooms) for square in room}


def _rooms(sketch: Sketch, labels: Labels) -> tuple[Room, ...]:
    found = patches(labels, sketch.width, sketch.height, lambda a, b: labels[a] == labels[b])
    return tuple(tuple(sorted(room)) for room in found)


def _edits(sketch: Sketch, fault: Fault) -> Iterator[Sketch]:
    """Free a given's number, join two rooms, or move one square into or out of a room at fault."""
    for square in fault.givens:
        givens = tuple(number * (other != square) for other, number in enumerate(sketch.givens))
        yield replace(sketch, givens=givens, marked=sketch.marked | {square})
    labels = _labels(sketch)
    for square in (square for room in fault.rooms for square in room if square in labels):
        moves = [{square: -1}]
        for other in set(neighbours(square, sketch.width, sketch.height)) - sketch.holes:
            moves.append({other: labels[square]})
            if other in labels:
                moves += [{square: labels[other]}, dict.fromkeys(sketch.rooms[labels[other]], labels[square])]
        for moved in (labels | move for move in moves):
            edited = replace(sketch, rooms=_rooms(sketch, moved))
            if max(map(len, edited.rooms)) <= MAX_ROOM:
                yield edited


def _difference(sketch: Sketch, edited: Sketch) -> Mended:
    before, after = _labels(sketch), _labels(edited)
    walls = tuple(
        (a, b)
        for a in sketch.whole.squares
        for b in neighbours(a, sketch.width, sketch.height)
        if a < b
        and b not in sketch.holes
        and (before.get(a) == before.get(b)) != (after.get(a) == after.get(b))
    )
    return Mended(
        edited, walls, tuple(s for s, given in enumerate(sketch.givens) if given != edited.givens[s])
    )


def with_fewest_givens(wishes: Wishes, solved: Puzzle, deadline: Deadline) -> Generated | None:
    """These rooms, with the givens that help most added, until they are no harder than was wished."""

    def state(added: list[int]) -> tuple[bool, float, tuple[int, ...]]:
        deadline.check()
        distance, left = wishes.distance(with_givens_at(solved, wishes.given_squares.union(added)))
        return bool(left or (distance and wishes.difficulty is Difficulty.EASY)), distance, left

    added: list[int] = []
    with suppress(OutOfTime):
        while (now := state(added))[0]:
            choices = now[2] or [s for s in solved.squares if s not in wishes.given_squares.union(added)]
            added.append(
                min(choices[:: 1 + len(choices) // _SQUARES_TRIED], key=lambda s: state([*added, s])[:2])
            )
        for square in added.copy():
            if not state(fewer := [other for other in added if other != square])[0]:
                added = fewer
        puzzle = with_givens_at(solved, wishes.given_squares.union(added))
        return Generated(puzzle, solved.givens, grade(puzzle, deadline))
    return None
