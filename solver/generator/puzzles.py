"""One puzzle for a shelf: lay rooms, choose givens, and keep the result only if it is what was asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt
from random import Random

from solver.engine.grading import Grade, grade
from solver.engine.puzzle import MAX_ROOM, Grid, Puzzle
from solver.engine.sketches import Sketch
from solver.engine.techniques import Difficulty
from solver.engine.verdicts import is_unique_by_search
from solver.generator.givens import Givens
from solver.generator.rooms import Tiling
from solver.generator.shelves import DIFFICULTIES, SHELVES, Shelf
from solver.generator.standards import CHAIN_AREA, Standard
from solver.generator.style import draw_style
from solver.generator.symmetry import Symmetry, usual_symmetry

SHORTEST_SIDE = 4
LARGEST_GRID = (45, 30)

_EFFORT = 400_000
"""The work after which a request counts as impossible, in steps of a tiling. A clock would not repeat."""
_STEPS_PER_SQUARE = 100
"""A tiling that takes longer is started afresh."""
_IDLE_CHANGES = 20
"""So is one that has been changed this often to no gain: its style may be the trouble."""
_FEWEST_ROOM_SIZES = 3
_LENIENCE = 0.02
"""Each attempt may give this share of the squares more than the one before, over what its style aims for."""
_TRIAL = 2_500
"""For a kind that is not stocked: the effort of each stricter attempt, for each square along a side."""
_WITH_CHAINS = 0.125
"""The share of small experts in which a chain is sought."""
_CHAIN_EFFORT = 5_000


class GenerationError(ValueError):
    """The puzzle that was asked for can't be made. The message says why, in plain words."""


@dataclass(frozen=True)
class Generated:
    puzzle: Puzzle
    solution: Grid
    grade: Grade


def generate(
    shelf: Shelf, seed: int | str, symmetry: Symmetry | None = None, *, chains: bool = False
) -> Generated:
    """Make a puzzle, the same for the same arguments. The shelf need not be one that the site stocks.

    With `chains`, one is sought in every expert up to 7×7, and not just in a few. It may not be found.
    """
    check_request(shelf)
    rng = Random(f"{shelf.width} {shelf.height} {shelf.biggest_room} {shelf.difficulty} {seed}")
    chains = rng.random() < _WITH_CHAINS or chains
    advice = "its rooms would not fit together. Try another biggest room"
    for standard, pattern, effort in _attempts(shelf, symmetry, chains, rng):
        for tries, givens in enumerate(_drafts(standard, pattern, effort, rng), 1):
            is_lean = standard.is_eased or givens.excess <= tries * _LENIENCE
            if is_lean and not givens.shortfall and (made := _confirmed(givens, standard)):
                return made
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


@dataclass
class _Effort:
    left: float


def _attempts(
    shelf: Shelf, asked: Symmetry | None, chains: bool, rng: Random
) -> Iterator[tuple[Standard, Symmetry, _Effort]]:
    """The standards to try. Only a kind that is not stocked lowers them, and then drops its symmetry."""
    symmetry = asked or usual_symmetry(rng)
    if chains and shelf.difficulty is Difficulty.EXPERT and shelf.area <= CHAIN_AREA:
        yield Standard(shelf, needs_chain=True), symmetry, _Effort(_CHAIN_EFFORT)
    if shelf in SHELVES:
        yield Standard(shelf), symmetry, _Effort(4 * _EFFORT)
        return
    trial = _TRIAL * isqrt(shelf.area)
    yield Standard(shelf), symmetry, _Effort(trial)
    yield Standard(shelf, is_eased=True), symmetry, _Effort(trial)
    yield Standard(shelf, is_eased=True), asked or Symmetry.NONE, _Effort(_EFFORT)


def _drafts(standard: Standard, symmetry: Symmetry, effort: _Effort, rng: Random) -> Iterator[Givens]:
    """Rooms with their best givens, each a small change of the best so far, until the effort is spent."""
    shelf = standard.shelf
    orbits = symmetry.orbits(shelf.width, shelf.height)
    while effort.left > 0:
        style = draw_style(shelf, rng, is_plain=standard.is_eased)
        tiling = best_tiling = Tiling(Sketch.blank(shelf.width, shelf.height), style, rng)
        best = None
        tries_left = _IDLE_CHANGES
        while tries_left and (finished := _finished(tiling, shelf, effort)):
            givens = Givens(finished.solved(), orbits, standard, style.givens, rng, like=best)
            givens.improve()
            yield givens
            effort.left -= givens.solves * (1 + shelf.area // 16)
            tries_left = _IDLE_CHANGES if best and givens.cost < best.cost else tries_left - 1
            if not best or givens.cost <= best.cost:
                best, best_tiling = givens, finished
            tiling = best_tiling.reopened()


def _finished(tiling: Tiling, shelf: Shelf, effort: _Effort) -> Tiling | None:
    for _ in range(shelf.area * _STEPS_PER_SQUARE):
        if effort.left <= 0:
            break
        effort.left -= 1 + shelf.biggest_room // 8
        tiling.advance()
        if tiling.is_finished:
            if shelf.biggest_room in tiling.sizes and len(tiling.sizes) >= _FEWEST_ROOM_SIZES:
                return tiling
            tiling = tiling.reopened()
    return None


def _confirmed(givens: Givens, standard: Standard) -> Generated | None:
    puzzle, shelf = givens.puzzle, standard.shelf
    if not standard.holds_when_explained(puzzle):
        return None
    most_given = shelf.area * (50 if shelf.biggest_room >= 8 else 40) // 100
    if shelf.difficulty is Difficulty.EASY and sum(map(bool, puzzle.givens)) > most_given:
        return None
    found = grade(puzzle)
    is_right = found.difficulty is shelf.difficulty and is_unique_by_search(puzzle)
    return Generated(puzzle, givens.solved.givens, found) if is_right else None
