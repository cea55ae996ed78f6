"""Positions in which one technique comes next, and every use of it there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from solver.engine.evidence import removal_step, ways_to_place
from solver.engine.grading import kind_of_single
from solver.engine.layout import Layout
from solver.engine.position import Position, candidates_in
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rounds import Singles, rounds
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, Technique


class Situation:
    """A puzzle part way through, in squares and numbers, with the easiest technique that works in it."""

    def __init__(self, technique: Technique, position: Position) -> None:
        self.technique = technique
        self.puzzle = position.layout.puzzle
        self._position = position.copy()

    @cached_property
    def grid(self) -> Grid:
        return self._position.grid()

    def candidates(self, square: int) -> list[int]:
        """Empty for a filled square."""
        return [] if self.grid[square] else self._position.candidates(self._position.layout.bit_of[square])

    def uses(self) -> list[Step]:
        """Every step that the technique can make here."""
        position, technique = self._position, self.technique
        if technique.find_one:
            candidates = candidates_in([mask & position.open for mask in position.allowed])
            findings = [
                finding for candidate in candidates for finding in technique.find_one(position, candidate)
            ]
        elif technique.find:
            findings = list(technique.find(position))
        else:
            steps = (
                step
                for single in candidates_in(position.singles() or [])
                for step in ways_to_place(position, *single)
            )
            return [step for step in steps if step.technique == technique.key]
        return [removal_step(position, technique, finding) for finding in findings]


def situations(puzzle: Puzzle) -> Iterator[Situation]:
    """Each position on the way through a puzzle. Stored exercises count on this order."""
    position = Position(Layout(puzzle))
    position.fill(puzzle.givens)
    for found in rounds(position, choose=_of_easiest_kind):
        if isinstance(found, Singles):
            yield Situation(kind_of_single(position, *candidates_in(found.masks)[0]), position)
        else:
            yield Situation(found.technique, position)


def _of_easiest_kind(position: Position, singles: list[int]) -> list[int]:
    by_kind: dict[str, list[int]] = defaultdict(lambda: [0] * len(singles))
    for number, bit in candidates_in(singles):
        by_kind[kind_of_single(position, number, bit).key][number] |= 1 << bit
    return next(by_kind[technique.key] for technique in LADDER if technique.key in by_kind)
