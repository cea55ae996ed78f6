"""Positions in which one technique is the next move, and every use of it there."""

from collections.abc import Iterator
from functools import cached_property

from solver.engine.evidence import removal_step, ways_to_place
from solver.engine.grading import kind_of_single
from solver.engine.layout import Layout
from solver.engine.position import Position, candidates_in
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, Technique, easiest_findings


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
    while position.open:
        if kinds := {
            single: kind_of_single(position, *single) for single in candidates_in(position.singles() or [])
        }:
            easiest = min(kinds.values(), key=LADDER.index)
            yield Situation(easiest, position)
            for (number, bit), kind in kinds.items():
                if kind is easiest:
                    position.place(number, 1 << bit)
        elif found := easiest_findings(position):
            yield Situation(found[0], position)
            for finding in found[1]:
                position.remove(finding.removes)
        else:
            return
