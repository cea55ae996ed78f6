"""Explaining a puzzle one number at a time, each with only the steps that it depends on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from solver.engine.deadline import DEFAULT_TIMEOUT, Clock, Deadline, OutOfTime
from solver.engine.grading import Grade, grade
from solver.engine.known_places import KnownPlaces
from solver.engine.layout import Layout, bits
from solver.engine.oddities import lost_holes
from solver.engine.position import Position
from solver.engine.proofs import lightest_proof
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.slips import Suspect, find_suspects
from solver.engine.step_building import single_step
from solver.engine.steps import Places, Step
from solver.engine.techniques import (
    ONE_SQUARE_ROOM,
    ONLY_PLACE,
    SEARCH,
    SINGLE_SQUARE,
)
from solver.engine.verdicts import Result, Verdict, solve_by


@dataclass(frozen=True)
class Analysis:
    result: Result
    grade: Grade | None = None
    steps: tuple[Step, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    """The slips in copying that would explain the verdict, likeliest first."""
    has_all_suspects: bool = True
    """False if time ran out in looking for them. That takes nothing from `result`."""
    lost_holes: tuple[int, ...] = ()
    """Squares that would explain the verdict if they were holes."""

    @property
    def is_complete(self) -> bool:
        return self.result.complete and self.has_all_suspects


def explain(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> list[Step]:
    """The steps to every number that all solutions share, or as many as were found in time."""
    return list(analyse(puzzle, timeout, with_grade=False).steps)


def analyse(
    puzzle: Puzzle,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    with_grade: bool = True,
    with_steps: bool = True,
    with_suspects: bool = False,
    clock: Clock = monotonic,
) -> Analysis:
    """The verdict, the grade, the steps and the suspects, all within one time limit."""
    deadline = Deadline(timeout, clock)
    # A search that runs out must leave time to explain what it did prove.
    result = solve_by(puzzle, Deadline(0.9 * timeout, clock) if with_steps else deadline)
    found_grade = None
    steps: list[Step] = []
    try:
        if with_grade and result.verdict is Verdict.UNIQUE:
            found_grade = grade(puzzle, deadline)
        if with_steps and (known := _known_numbers(result)):
            for group in steps_to(puzzle, known, deadline):
                steps += group
    except OutOfTime:
        result = replace(result, complete=False)
    if with_suspects and result.complete and result.is_broken:
        holes = lost_holes(puzzle, deadline)
        return Analysis(result, found_grade, tuple(steps), *find_suspects(puzzle, result, deadline), holes)
    return Analysis(result, found_grade, tuple(steps))


def next_steps(
    puzzle: Puzzle,
    grid: Sequence[int],
    solution: Grid,
    deadline: Deadline | None = None,
    *,
    ruled_out: Sequence[tuple[int, int]] = (),
    places: Sequence[Places] = (),
    near: int | None = None,
) -> list[Step]:
    """The easiest next number in a correct, unfinished `grid`, after the steps that it depends on.

    `ruled_out` has wrong candidates, as squares and numbers, that need no step, and `places` any
    true facts behind them.
    Of equally easy numbers, the closest to `near` is chosen. If time runs out, search gives one.
    """
    position = _position(puzzle, grid, deadline or Deadline(DEFAULT_TIMEOUT))
    _rule_out(position, ruled_out)
    with suppress(OutOfTime):
        return next(_groups(position, solution, near, places))
    return _by_search(position, solution)


def steps_to(puzzle: Puzzle, solution: Grid, deadline: Deadline) -> Iterator[list[Step]]:
    """The steps to each number in turn. Raises `OutOfTime`."""
    return _groups(_position(puzzle, puzzle.givens, deadline), solution)


def hint_path(puzzle: Puzzle, solution: Grid, deadline: Deadline) -> list[list[Step]]:
    """The steps to each number in turn, as far as time allows. Each rests only on the numbers before it."""
    path: list[list[Step]] = []
    with suppress(OutOfTime):
        position = _position(puzzle, puzzle.givens, deadline)
        for group in _groups(position, solution, keeps_removals=False):
            path.append(group)
    return path


def _position(puzzle: Puzzle, grid: Sequence[int], deadline: Deadline) -> Position:
    position = Position(Layout(puzzle), deadline)
    position.fill(grid)
    return position


def _rule_out(position: Position, candidates: Sequence[tuple[int, int]]) -> None:
    position.remove((number, 1 << position.layout.bit_of[square]) for square, number in candidates)


def _known_numbers(result: Result) -> Grid | None:
    if result.verdict is Verdict.TIMEOUT:
        return result.proved
    if result.solution is None or not result.complete:
        return None
    undecided = set(result.undecided)
    return tuple(0 if square in undecided else number for square, number in enumerate(result.solution))


def _groups(
    position: Position,
    known: Grid,
    near: int | None = None,
    places: Sequence[Places] = (),
    *,
    keeps_removals: bool = True,
) -> Iterator[list[Step]]:
    layout, memory = position.layout, KnownPlaces(position, places)
    goal = sum(1 << layout.bit_of[square] for square, number in enumerate(known) if number)
    # Not `rounds`: finding every single in order to tell one made explaining 25% slower.
    while position.open & goal:
        position.deadline.check()
        single = _easiest_single(position, near or 0)
        group = [single] if single else lightest_proof(position) or _by_search(position, known)
        yield list(map(memory.tell, group))
        if keeps_removals:
            _rule_out(position, [removal for step in group for removal in step.remove])
        else:
            memory = KnownPlaces(position)
        ((near, number),) = group[-1].place
        position.place(number, 1 << layout.bit_of[near])


def _easiest_single(position: Position, near: int) -> Step | None:
    """The single to tell next: the lowest technique, then the fullest room, then the nearest."""
    layout = position.layout
    if choices := position.open & ~layout.fits[2]:
        technique = ONE_SQUARE_ROOM
    elif choices := position.last_candidates():
        technique = SINGLE_SQUARE
    else:
        technique = ONLY_PLACE
        singles = position.singles() or []
        choices = sum(singles)
    if not choices:
        return None
    width = layout.puzzle.width
    near_row, near_column = divmod(near, width)

    def farness(bit: int) -> tuple[int, int]:
        row, column = divmod(layout.square_at[bit], width)
        return (position.open & layout.room_mask[bit]).bit_count(), abs(row - near_row) + abs(
            column - near_column
        )

    bit = min(bits(choices), key=farness)
    holders = singles if technique is ONLY_PLACE else position.allowed
    number = next(number for number in layout.numbers if holders[number] >> bit & 1)
    return single_step(position, technique, number, bit)


def _by_search(position: Position, known: Grid) -> list[Step]:
    layout = position.layout
    choices = (bit for bit in bits(position.open) if known[layout.square_at[bit]])
    bit = min(choices, key=lambda bit: len(position.candidates(bit)))
    square = layout.square_at[bit]
    wrong = tuple(number for number in position.candidates(bit) if number != known[square])
    placement = single_step(position, SINGLE_SQUARE, known[square], bit)
    search = Step(SEARCH.key, (square,), wrong, remove=tuple((square, number) for number in wrong))
    return [search, placement] if wrong else [placement]
