"""Signs that a puzzle was brought in wrongly, other than the slips that `slips.py` finds."""

from collections.abc import Iterator
from contextlib import suppress
from time import thread_time

from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.puzzle import HOLE, MAX_ROOM, Grid, Puzzle
from solver.engine.symmetry import mirrors
from solver.engine.trials import weight_by_search

_FEWEST_MATCHED, _MOST_MATCHED = 8, 0.7
"""Symmetry could be chance with fewer givens than this, or with a greater share of the squares."""
_SQUARES_TO_TRY = 2_400
"""Patterns of holes are tried until their puzzles come to this many squares."""
_SHORT_TRY_SECONDS = 0.06


def unmatched_givens(puzzle: Puzzle) -> tuple[int, int] | None:
    """Two squares to check, where one slip would account for all that breaks the givens' symmetry.

    They are a given and its empty image, or two givens of which either could have been shifted.
    """
    givens = {square for square in puzzle.squares if puzzle.givens[square]}
    images = mirrors(puzzle.width, puzzle.height)
    unmatched, image = min(
        ((sorted(square for square in givens if image[square] not in givens), image) for image in images),
        key=lambda each: len(each[0]),
    )
    matched = len(givens) - len(unmatched)
    if not _FEWEST_MATCHED <= matched <= _MOST_MATCHED * len(puzzle.squares):
        return None
    if len(unmatched) == 1 and puzzle.room_at(image[unmatched[0]]):
        return unmatched[0], image[unmatched[0]]
    if len(unmatched) == 2:
        (row, column), (other_row, other_column) = (
            divmod(square, puzzle.width) for square in (image[unmatched[0]], unmatched[1])
        )
        if abs(row - other_row) + abs(column - other_column) == 1:
            return unmatched[0], unmatched[1]
    return None


def lost_holes(puzzle: Puzzle, deadline: Deadline) -> tuple[int, ...]:
    """Rooms in a symmetric pattern that leave one solution if they are holes, which a link lists last."""
    if HOLE not in puzzle.room_of:
        patterns = sorted(set(_patterns(puzzle)), key=lambda holes: (-len(holes), holes))
        with suppress(OutOfTime):
            for holes in patterns[: _SQUARES_TO_TRY // len(puzzle.givens)]:
                labels = [None if square in holes else room for square, room in enumerate(puzzle.room_of)]
                holed = Puzzle.from_labels(puzzle.width, puzzle.height, labels, puzzle.givens)
                if weight_by_search(holed, deadline):
                    return holes
    return ()


def _patterns(puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
    """Each room without givens, with all its like mirror images. Then all of those together."""
    bare = {frozenset(room) for room in puzzle.rooms if not any(puzzle.givens[square] for square in room)}
    images = mirrors(puzzle.width, puzzle.height)
    patterns = []
    for room in bare:
        half_turned, *reflected = (frozenset(image[square] for square in room) for image in images)
        if half_turned in bare:
            patterns.append(room.union(half_turned, *bare.intersection(reflected)))
    for holes in *patterns, frozenset[int]().union(*patterns):
        if 0 < len(holes) < len(puzzle.squares) / 2:
            yield tuple(sorted(holes))


def is_sound_with(puzzle: Puzzle, givens: Grid) -> bool:
    """Whether a short try shows one solution, with these givens in place of its own."""
    if puzzle.biggest_room <= MAX_ROOM:  # A picture's rooms may be of any size.
        with suppress(OutOfTime):
            return bool(
                weight_by_search(puzzle.with_givens(givens), Deadline(_SHORT_TRY_SECONDS, thread_time))
            )
    return False
