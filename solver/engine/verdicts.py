"""Whether a puzzle has one solution, several or none, and what is wrong if it has not one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from solver.engine.deadline import DEFAULT_TIMEOUT, Deadline, OutOfTime
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rounds import deduce
from solver.engine.rules import breaches
from solver.engine.search import Search
from solver.engine.techniques import Difficulty, ladder_up_to

# Harder techniques cost more than the search that they would save.
BEFORE_SEARCH = ladder_up_to(Difficulty.HARD)


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    solution: Grid | None = None
    """The solution, or the first one found."""
    other_solution: Grid | None = None
    undecided: tuple[int, ...] = ()
    """The squares that differ between solutions."""
    suggested_givens: tuple[tuple[int, int], ...] = ()
    """Squares and numbers that would leave only `solution`."""
    conflict: tuple[int, ...] = ()
    """Givens that cannot stand together, or the squares of rooms that cannot all be filled."""
    walls_at_fault: bool = False
    proved: Grid | None = None
    """After a timeout: the numbers that any solution must hold."""
    complete: bool = True
    """False if time ran out. Then `undecided` may be too small and `conflict` too large."""

    @property
    def is_broken(self) -> bool:
        return self.verdict in (Verdict.NONE, Verdict.MULTIPLE)


def solve(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Result:
    return solve_by(puzzle, Deadline(timeout))


def solve_by(puzzle: Puzzle, deadline: Deadline) -> Result:
    position = Position(Layout(puzzle), deadline)
    result = None
    try:
        for result in _ever_better_results(position):  # noqa: B007 (the last one reached is the answer)
            pass
    except OutOfTime:
        result = replace(result or Result(Verdict.TIMEOUT), complete=False)
    assert result
    return replace(result, proved=position.grid()) if result.verdict is Verdict.TIMEOUT else result


def is_unique_by_search(puzzle: Puzzle) -> bool:
    """A second opinion that uses none of the techniques."""
    with Search(Position(Layout(puzzle))) as search:
        givens = [search.variable(s, number) for s, number in enumerate(puzzle.givens) if number]
        solution = search.solution(givens) if all(givens) else None
        return bool(
            solution and not search.is_possible([*givens, search.differing(solution, puzzle.squares)])
        )


def _ever_better_results(position: Position) -> Iterator[Result]:
    layout = position.layout
    if position.fill(layout.puzzle.givens) and deduce(position, BEFORE_SEARCH):
        if not position.open:
            yield Result(Verdict.UNIQUE, position.grid())
            return
        with Search(position) as search:
            if solution := search.solution():
                yield Result(Verdict.TIMEOUT, solution)
                yield from _count_solutions(search, solution, layout.squares(position.open))
                return
    yield from _find_fault(Position(layout, position.deadline))


def other_solutions(
    search: Search, solution: Grid, squares: Sequence[int]
) -> Iterator[tuple[Grid, list[int]]]:
    """Each with the squares where it differs, until every square that can differ has."""
    decided = squares
    while other := search.solution([search.differing(solution, decided)]):
        yield other, [square for square in squares if other[square] != solution[square]]
        decided = [square for square in decided if other[square] == solution[square]]
        search.steer_away_from(solution)


def _count_solutions(search: Search, solution: Grid, open_squares: Sequence[int]) -> Iterator[Result]:
    result = Result(Verdict.UNIQUE, solution)
    differences: Counter[int] = Counter()
    for other, differing in other_solutions(search, solution, open_squares):
        differences.update(differing)
        result = Result(
            Verdict.MULTIPLE, solution, result.other_solution or other, tuple(sorted(differences))
        )
        yield result
    if differences:
        result = replace(result, suggested_givens=_settling_givens(search, solution, differences))
    yield result


def _settling_givens(
    search: Search, solution: Grid, differences: Counter[int]
) -> tuple[tuple[int, int], ...]:
    another = search.differing(solution, list(differences))
    chosen: dict[int, int] = {}
    while other := search.solution([another, *chosen]):
        differing = [square for square in differences if other[square] != solution[square]]
        differences.update(differing)
        square = max(differing, key=lambda square: (differences[square], solution[square]))
        chosen[search.variable(square, solution[square])] = square
    *_, needed = shrink(search, [another], list(chosen))
    return tuple(sorted((chosen[variable], solution[chosen[variable]]) for variable in needed))


def _find_fault(blank: Position) -> Iterator[Result]:
    puzzle = blank.layout.puzzle
    breach = min(breaches(puzzle, puzzle.givens), key=lambda breach: len(breach.squares), default=None)
    suspects = breach.squares if breach else tuple(s for s, number in enumerate(puzzle.givens) if number)
    yield Result(Verdict.NONE, conflict=suspects)
    with Search(blank, optional_rooms=True) as search:
        rooms = search.room_switches
        if breach and breach.rule == "too big":
            if search.is_possible(rooms):
                return
        else:
            givens = {search.variable(square, puzzle.givens[square]): square for square in suspects}
            for core in shrink(search, rooms, list(givens)):
                yield Result(Verdict.NONE, conflict=tuple(sorted(givens[variable] for variable in core)))
            if core:
                return
        squares_of = dict(zip(rooms, puzzle.rooms, strict=True))
        for core in shrink(search, [], rooms):
            squares = sorted(square for switch in core for square in squares_of[switch])
            yield Result(Verdict.NONE, conflict=tuple(squares), walls_at_fault=True)


def shrink(search: Search, fixed: list[int], assumptions: list[int]) -> Iterator[list[int]]:
    """Ever smaller sets of assumptions that are impossible together. The last has none to spare."""
    needed: list[int] = []
    untested = assumptions
    trial = None
    while True:
        if search.is_possible([*fixed, *needed, *untested]):
            assert trial, "The full set is impossible."
            needed.append(trial)
        else:
            core = search.core()
            untested = [assumption for assumption in untested if assumption in core]
            yield needed + untested
        if not untested:
            return
        trial, *untested = untested
