"""How a sound puzzle falls, for its setter."""

from typing import NamedTuple

from solver.engine.deadline import Deadline
from solver.engine.explanation import steps_to
from solver.engine.grading import Grade, grade
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.search import Search
from solver.engine.techniques import LADDER


class StuckPoint(NamedTuple):
    square: int
    """The one that falls once the solver is past it."""
    techniques: tuple[str, ...]


class SolvingPath(NamedTuple):
    grade: Grade
    order: list[int]
    """The squares, as hints would fill them."""
    stuck_points: list[StuckPoint]
    spare_givens: list[int]
    """Without any one of these, there is still one solution."""


def solving_path(puzzle: Puzzle, solution: Grid, deadline: Deadline) -> SolvingPath:
    """Raises `OutOfTime`."""
    order, stuck_points = [], []
    for *removals, placing in steps_to(puzzle, solution, deadline):
        order.append(placing.squares[0])
        if used := {step.technique for step in removals}:
            stuck_points.append(StuckPoint(order[-1], tuple(each.key for each in LADDER if each.key in used)))
    return SolvingPath(
        grade(puzzle, deadline), order, stuck_points, _spare_givens(puzzle, solution, deadline)
    )


def _spare_givens(puzzle: Puzzle, solution: Grid, deadline: Deadline) -> list[int]:
    with Search(Position(Layout(puzzle), deadline)) as search:
        givens = {search.variable(s, solution[s]): s for s in puzzle.squares if puzzle.givens[s]}
        return [
            square
            for given, square in givens.items()
            if not search.is_possible([-given, *givens.keys() - {given}])
        ]
