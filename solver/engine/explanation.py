"""Explaining a puzzle one number at a time, each with only the steps that it depends on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from solver.engine.deadline import DEFAULT_TIMEOUT, Deadline, OutOfTime
from solver.engine.grading import Grade, grade
from solver.engine.layout import Layout, bits
from solver.engine.patterns import Finding
from solver.engine.position import Position, moves
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import Step, removal_step, single_step, ways_to_place
from solver.engine.techniques import (
    ONE_SQUARE_ROOM,
    ONLY_PLACE,
    SEARCH,
    SINGLE_SQUARE,
    TECHNIQUES,
    Technique,
    easiest_findings,
)
from solver.engine.verdicts import Result, Verdict, solve_by


@dataclass(frozen=True)
class Analysis:
    result: Result
    grade: Grade | None = None
    steps: tuple[Step, ...] = ()


def explain(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> list[Step]:
    """The steps to every number that all solutions share, or as many as were found in time."""
    return list(analyse(puzzle, timeout, with_grade=False).steps)


def analyse(
    puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, *, with_grade: bool = True, with_steps: bool = True
) -> Analysis:
    """The verdict, the grade and the steps, all within one time limit."""
    deadline = Deadline(timeout)
    # A search that runs out must leave time to explain what it did prove.
    result = solve_by(puzzle, Deadline(0.9 * timeout) if with_steps else deadline)
    found_grade = None
    steps: list[Step] = []
    try:
        if with_grade and result.verdict is Verdict.UNIQUE:
            found_grade = grade(puzzle, deadline)
        if with_steps and (known := _known_numbers(result)):
            for group in _groups(puzzle, puzzle.givens, known, deadline):
                steps += group
    except OutOfTime:
        result = replace(result, complete=False)
    return Analysis(result, found_grade, tuple(steps))


def next_steps(
    puzzle: Puzzle,
    grid: Sequence[int],
    solution: Grid,
    *,
    near: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> list[Step]:
    """The easiest next number in a correct, unfinished `grid`, after the steps that it depends on.

    Of equally easy numbers, the closest to `near` is chosen. If time runs out, search gives one.
    """
    with suppress(OutOfTime):
        return next(_groups(puzzle, grid, solution, Deadline(timeout), near))
    position = Position(Layout(puzzle))
    position.fill(grid)
    return _by_search(position, solution)


def _known_numbers(result: Result) -> Grid | None:
    if result.verdict is Verdict.TIMEOUT:
        return result.proved
    if result.solution is None or not result.complete:
        return None
    undecided = set(result.undecided)
    return tuple(0 if square in undecided else number for square, number in enumerate(result.solution))


def _groups(
    puzzle: Puzzle, grid: Sequence[int], known: Grid, deadline: Deadline, near: int | None = None
) -> Iterator[list[Step]]:
    layout = Layout(puzzle)
    position = Position(layout, deadline)
    position.fill(grid)
    goal = sum(1 << layout.bit_of[square] for square, number in enumerate(known) if number)
    while position.open & goal:
        deadline.check()
        single = _easiest_single(position, near or 0)
        group = [single] if single else _after_removals(position) or _by_search(position, known)
        yield group
        for step in group:
            position.remove((number, 1 << layout.bit_of[square]) for square, number in step.remove)
        ((near, number),) = group[-1].place
        position.place(number, 1 << layout.bit_of[near])


def _easiest_single(position: Position, near: int) -> Step | None:
    """The lowest technique, then the fullest room, then the shortest way for the eye."""
    layout = position.layout
    once = twice = 0
    for number in layout.numbers:
        places = position.places(number)
        twice |= once & places
        once |= places
    if choices := position.open & ~layout.fits[2]:
        technique = ONE_SQUARE_ROOM
    elif choices := once ^ twice:
        technique = SINGLE_SQUARE
    else:
        technique = ONLY_PLACE
        singles = position.singles() or []
        choices = sum(singles)
    if not choices:
        return None
    width = layout.puzzle.width
    near_row, near_column = divmod(near, width)

    def effort(bit: int) -> tuple[int, int]:
        row, column = divmod(layout.square_at[bit], width)
        return (position.open & layout.room_mask[bit]).bit_count(), abs(row - near_row) + abs(
            column - near_column
        )

    bit = min(bits(choices), key=effort)
    holders = singles if technique is ONLY_PLACE else position.allowed
    number = next(number for number in layout.numbers if holders[number] >> bit & 1)
    return single_step(position, technique, number, bit)


@dataclass(eq=False)
class _Removal:
    """A finding that a placement may turn out to need. Most never have their evidence gathered."""

    order: int
    position: Position
    technique: Technique
    finding: Finding

    @cached_property
    def step(self) -> Step:
        return removal_step(self.position, self.technique, self.finding)


def _after_removals(start: Position) -> list[Step] | None:
    """Climb the ladder until singles appear, then keep the one with the lightest proof."""
    position = start.copy()
    layout = position.layout
    removed_by: dict[tuple[int, int], _Removal] = {}
    while not any(singles := position.singles() or []):
        found = easiest_findings(position)
        if not found:
            return None
        before = position.copy()
        for finding in sorted(
            found[1], key=lambda finding: (len(finding.chain), finding.squares.bit_count())
        ):
            removal = _Removal(len(removed_by), before, found[0], finding)
            for number, mask in finding.removes:
                for bit in bits(mask):
                    removed_by.setdefault((layout.square_at[bit], number), removal)
            position.remove(finding.removes)
    placements = (step for move in moves(singles) for step in ways_to_place(position, *move))
    return min((_proof(step, removed_by) for step in placements), key=effort_of)


def _proof(placement: Step, removed_by: dict[tuple[int, int], _Removal]) -> list[Step]:
    needed: dict[_Removal, set[tuple[int, int]]] = {}
    wanted = list(placement.earlier_removals())
    for candidate in wanted:
        # A candidate that is not listed was removed by a step that has been told already.
        if removal := removed_by.get(candidate):
            if removal not in needed:
                wanted += removal.step.earlier_removals()
            needed.setdefault(removal, set()).add(candidate)
    in_order = sorted(needed, key=lambda removal: removal.order)
    return [
        *(replace(removal.step, remove=tuple(sorted(needed[removal]))) for removal in in_order),
        placement,
    ]


def _by_search(position: Position, known: Grid) -> list[Step]:
    layout = position.layout
    choices = (bit for bit in bits(position.open) if known[layout.square_at[bit]])
    bit = min(choices, key=lambda bit: len(position.candidates(bit)))
    square = layout.square_at[bit]
    wrong = tuple(number for number in position.candidates(bit) if number != known[square])
    placement = single_step(position, SINGLE_SQUARE, known[square], bit)
    search = Step(SEARCH.name, (square,), wrong, remove=tuple((square, number) for number in wrong))
    return [search, placement] if wrong else [placement]


def effort_of(steps: Sequence[Step]) -> int:
    """How much work these steps are to follow, for comparing them with others."""
    return sum(TECHNIQUES[s.technique].effort + 5 * len(s.links) + len(s.squares) for s in steps)
