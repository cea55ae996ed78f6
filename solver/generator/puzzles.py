"""One puzzle for a shelf: lay rooms, choose givens, and keep the result only if it is what was asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt
from random import Random

from solver.engine.grading import Grade, grade
from solver.engine.puzzle import MAX_ROOM, Grid, Puzzle
from solver.engine.techniques import Difficulty
from solver.engine.verdicts import is_unique_by_search
from solver.generator.givens import dropping_order, generous_givens, minimal_givens, narrow_passes
from solver.generator.rooms import Tiling
from solver.generator.shelves import DIFFICULTIES, Shelf

SHORTEST_SIDE = 4
LARGEST_GRID = (45, 30)

_EFFORT = 400_000
"""The work after which a request counts as impossible, in steps of a tiling. A clock would not repeat."""
_STEPS_PER_SQUARE = 100
"""A tiling that takes longer is started afresh."""
_FEWEST_ROOM_SIZES = 3


class GenerationError(ValueError):
    """The puzzle that was asked for can't be made. The message says why, in plain words."""


@dataclass(frozen=True)
class Generated:
    puzzle: Puzzle
    solution: Grid
    grade: Grade


def generate(shelf: Shelf, seed: int | str) -> Generated:
    """The same shelf and seed always give the same puzzle. The shelf need not be one that the site stocks."""
    check_request(shelf)
    rng = Random(f"{shelf.width} {shelf.height} {shelf.biggest_room} {shelf.difficulty} {seed}")
    advice = "its rooms would not fit together. Try another biggest room"
    for solved in _solved_grids(shelf, rng):
        puzzle = _with_givens(solved, shelf, rng)
        if puzzle and (found := grade(puzzle)).difficulty == shelf.difficulty and is_unique_by_search(puzzle):
            return Generated(puzzle, solved.givens, found)
        advice = f"no attempt came out {shelf.difficulty}. Try another difficulty, size or biggest room"
    raise GenerationError(f"Gave up on {shelf}: {advice}.")


def check_request(shelf: Shelf) -> None:
    """Refuse at once what is out of range or plainly impossible."""
    short, long = sorted((shelf.width, shelf.height))
    size, room = f"{shelf.width}×{shelf.height}", shelf.biggest_room
    if short < SHORTEST_SIDE or short > min(LARGEST_GRID) or long > max(LARGEST_GRID):
        raise GenerationError(
            f"Can't make a {size} grid: sizes run from {SHORTEST_SIDE}×{SHORTEST_SIDE} to "
            f"{LARGEST_GRID[0]}×{LARGEST_GRID[1]}, either way round."
        )
    if shelf.difficulty not in DIFFICULTIES:
        raise GenerationError(f"The difficulty must be one of {', '.join(DIFFICULTIES)}.")
    if room < 3:
        raise GenerationError(
            f"The biggest room must be 3 or more, not {room}: 1s and 2s alone can't keep their distance."
        )
    if room > MAX_ROOM:
        raise GenerationError(f"A biggest room of {room} is past the limit of {MAX_ROOM} squares.")
    if room > short * long:
        raise GenerationError(f"A room of {room} squares does not fit in a {size} grid.")
    if room + sum(range(_FEWEST_ROOM_SIZES)) > short * long:
        raise GenerationError(f"A room of {room} squares leaves a {size} grid no space for varied rooms.")


def _solved_grids(shelf: Shelf, rng: Random) -> Iterator[Puzzle]:
    """Rooms with their solution, each a small change of the last, until the effort is spent."""
    area, biggest = shelf.width * shelf.height, shelf.biggest_room
    most_lone = area * (20 if biggest == 4 else 15) // 100
    effort = _EFFORT
    while effort > 0:
        tiling = Tiling(shelf.width, shelf.height, biggest, most_lone, rng)
        steps = 0
        while steps < area * _STEPS_PER_SQUARE and effort > 0:
            tiling.advance()
            steps += 1
            effort -= 1 + biggest // 8
            if tiling.is_finished:
                solved = tiling.solved()
                sizes = set(map(len, solved.rooms))
                if biggest in sizes and len(sizes) >= _FEWEST_ROOM_SIZES:
                    yield solved
                effort -= _cost_of_givens(area, shelf.difficulty)
                steps = 0
                tiling.reopen()


def _cost_of_givens(area: int, difficulty: Difficulty) -> int:
    """Roughly how many steps of a tiling take as long as choosing givens once."""
    return area * {Difficulty.EASY: 1 + area // 100, Difficulty.EXPERT: 3}.get(difficulty, 1)


def _with_givens(solved: Puzzle, shelf: Shelf, rng: Random) -> Puzzle | None:
    order = dropping_order(solved, rng)
    if shelf.difficulty is Difficulty.EASY:
        puzzle = generous_givens(solved, order)
        most = len(order) * (50 if shelf.biggest_room >= 8 else 40) // 100
        return puzzle if sum(map(bool, puzzle.givens)) <= most else None
    puzzle = minimal_givens(solved, order, shelf.difficulty)
    if shelf.difficulty is Difficulty.MEDIUM and narrow_passes(puzzle) < _medium_passes(len(order)):
        return None
    return puzzle


def _medium_passes(area: int) -> int:
    """The grader calls two narrow passes medium, but a player would hardly tell that from easy."""
    return min(max(isqrt(area) // 2, 4), 6)
