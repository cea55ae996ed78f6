"""Positions in which one technique comes next, and every use of it there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from solver.engine.grading import kind_of_single
from solver.engine.layout import Layout
from solver.engine.patterns import all_sets, hidden_set, naked_set
from solver.engine.position import Position, candidates_in
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rounds import Singles, rounds
from solver.engine.step_building import removal_step, ways_to_place
from solver.engine.steps import SUPPOSE, Step
from solver.engine.techniques import LADDER, Technique, easiest_finding_against


class Situation:
    """A puzzle part way through, in squares and numbers, with the easiest technique that works in it."""

    def __init__(self, technique: Technique, position: Position) -> None:
        self.technique = technique
        self.puzzle = position.layout.puzzle
        self._position = position.copy()

    @classmethod
    def of(cls, technique: Technique, puzzle: Puzzle, grid: Grid) -> "Situation":
        """The situation in which nothing is ruled out but what the grid's numbers rule out."""
        position = Position(Layout(puzzle))
        position.fill(grid)
        return cls(technique, position)

    @cached_property
    def grid(self) -> Grid:
        return self._position.grid()

    def candidates(self, square: int) -> list[int]:
        """The numbers that a square can still hold, or none if it is filled."""
        return [] if self.grid[square] else self._position.candidates(self._position.layout.bit_of[square])

    def uses(self) -> list[Step]:
        """Every step that the technique can make here."""
        position, technique = self._position, self.technique
        if technique.find_one:
            candidates = candidates_in([mask & position.open for mask in position.allowed])
            findings = [
                finding for candidate in candidates for finding in technique.find_one(position, candidate)
            ]
        elif technique.find in (naked_set, hidden_set):
            findings = list(all_sets(position, are_hidden=technique.find is hidden_set))
        elif technique.find:
            findings = list(technique.find(position))
        else:
            return [step for step in self.singles() if step.technique == technique.key]
        return [removal_step(position, technique, finding) for finding in findings]

    def singles(self) -> list[Step]:
        """Every number that can be placed at once, by any technique."""
        return _singles(self._position)

    def refutation(self, square: int, number: int) -> Step | None:
        """The easiest step that rules a candidate out, in a position with no singles."""
        found = easiest_finding_against(self._position, number, self._position.layout.bit_of[square])
        return removal_step(self._position, *found) if found else None

    def supposing(self, square: int, number: int, most: int) -> list[Step]:
        """A candidate supposed, and up to `most` of the numbers that it forces, as the links of a chain."""
        trial = self._position.copy()
        links = [Step(SUPPOSE, (square,), (number,), place=((square, number),))]
        while len(links) <= most:
            ((square, number),) = links[-1].place
            trial.place(number, 1 << trial.layout.bit_of[square])
            if not (forced := _singles(trial)):
                break
            links.append(min(forced, key=lambda step: len(step.reasons)))
        return links


def _singles(position: Position) -> list[Step]:
    singles = candidates_in(position.singles() or [])
    return [step for single in singles for step in ways_to_place(position, *single)]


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
