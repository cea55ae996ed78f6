"""The ways to divide a room in two."""

from collections.abc import Collection, Iterator

from solver.engine.deadline import Deadline
from solver.engine.puzzle import Puzzle, Wall, neighbours, patches

_BIG_ROOM = 18
_LONGEST_CUT, _LONGEST_CUT_OF_BIG_ROOM = 7, 4
"""In walls. A big room has too many longer ones to try."""


def is_connected(puzzle: Puzzle, squares: Collection[int]) -> bool:
    return sum(1 for _ in patches(squares, puzzle.width, puzzle.height, lambda a, b: True)) == 1


def walls_between(puzzle: Puzzle, these: Collection[int], those: Collection[int]) -> list[Wall]:
    return sorted(
        (min(square, other), max(square, other))
        for square in these
        for other in neighbours(square, puzzle.width, puzzle.height)
        if other in those
    )


def halves(puzzle: Puzzle, room: Collection[int], deadline: Deadline) -> Iterator[frozenset[int]]:
    """One side of each short cut that leaves two rooms."""
    beside = {s: [n for n in neighbours(s, puzzle.width, puzzle.height) if n in room] for s in room}
    seen: set[frozenset[int]] = set()
    for first in sorted(set(walls_between(puzzle, room, room))):
        # A cut must cross every way round its first wall, so it grows by a wall of the shortest.
        cuts = {frozenset([first])}
        for _ in range(_LONGEST_CUT if len(room) <= _BIG_ROOM else _LONGEST_CUT_OF_BIG_ROOM):
            longer = set()
            for cut in cuts:
                deadline.check()
                routes = _routes(beside, first, cut)
                if first[1] in routes:
                    longer |= {cut | {wall} for wall in routes[first[1]] if wall > first}
                elif (half := frozenset(routes)) not in seen:
                    rest = frozenset(room) - half
                    seen |= {half, rest}
                    if is_connected(puzzle, rest):
                        yield half
            cuts = longer


def _routes(beside: dict[int, list[int]], ends: Wall, cut: frozenset[Wall]) -> dict[int, tuple[Wall, ...]]:
    """The edges crossed on the shortest way from one end to each square, until the other end is reached."""
    start, goal = ends
    routes: dict[int, tuple[Wall, ...]] = {start: ()}
    queue = [start]
    for square in queue:
        for other in beside[square]:
            if other not in routes and (edge := (min(square, other), max(square, other))) not in cut:
                routes[other] = (*routes[square], edge)
                queue.append(other)
        if goal in routes:
            break
    return routes
