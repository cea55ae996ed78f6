"""What the solver page shows for an analysed puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames
from solver.engine.explanation import Analysis
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import effort_of
from solver.engine.verdicts import Result, Verdict
from solver.words.steps import describe_result

_HEADINGS = {
    Verdict.UNIQUE: "Exactly one solution",
    Verdict.MULTIPLE: "More than one solution",
    Verdict.NONE: "No solution",
    Verdict.TIMEOUT: "Out of time",
}


@dataclass(frozen=True)
class Outcome:
    puzzle: Puzzle
    analysis: Analysis

    @property
    def result(self) -> Result:
        return self.analysis.result

    @property
    def heading(self) -> str:
        return _HEADINGS[self.result.verdict]

    @property
    def message(self) -> str:
        return describe_result(self.puzzle, self.result)

    @property
    def board(self) -> Board:
        return Board(self.puzzle, "The puzzle", scene=self._trouble().svg(), id="outcome-board")

    @cached_property
    def frames(self) -> list[Frame]:
        """The start, every step, and the end. Empty if there is nothing to walk through."""
        is_unique = self.result.verdict is Verdict.UNIQUE
        known = self.result.solution if is_unique else self.result.proved
        if not known or not (is_unique or self.analysis.steps):
            return []
        steps = [frame for group in self._frames_by_step for frame in group]
        told = {square for frame in steps for square, _ in frame.place}
        untold = tuple(
            (s, n) for s, n in enumerate(known) if n and not self.puzzle.givens[s] and s not in told
        )
        start = "Press Next for the first number, or tap any square to ask why it is what it is."
        end = "That is the solution." if is_unique else "That is all that was proved in the time."
        return [Frame("", start), *steps, Frame("", end, place=untold)]

    @property
    def hardest_frame(self) -> int:
        steps = self.analysis.steps
        hardest = max(range(len(steps)), key=lambda index: effort_of([steps[index]]), default=0)
        return 1 + sum(map(len, self._frames_by_step[:hardest]))

    @property
    def views(self) -> list[tuple[str, str]]:
        """For several solutions: the name and scene of each thing to flip between."""
        result = self.result
        assert result.solution and result.other_solution
        differing = [s for s in self.puzzle.squares if result.solution[s] != result.other_solution[s]]
        views = [
            ("Undecided", self._trouble()),
            ("Solution 1", self._filled(result.solution, differing)),
            ("Solution 2", self._filled(result.other_solution, differing)),
        ]
        if result.suggested_givens:
            scene = Scene(self.puzzle).tint(result.undecided)
            for square, number in result.suggested_givens:
                scene.frame([square]).number(square, number, "answer")
            views.append(("To add", scene))
        return [(name, scene.svg()) for name, scene in views]

    @cached_property
    def _frames_by_step(self) -> list[list[Frame]]:
        return [list(frames(self.puzzle, step)) for step in self.analysis.steps]

    def _trouble(self) -> Scene:
        result, scene = self.result, Scene(self.puzzle)
        if result.walls_at_fault:
            return scene.tint(result.conflict, "broken").frame(result.conflict, "mistake perhaps")
        for square in result.undecided:
            scene.number(square, "?", "entry")
        return scene.frame(result.conflict, "mistake").tint(result.undecided)

    def _filled(self, solution: Grid, differing: Sequence[int]) -> Scene:
        scene = Scene(self.puzzle).tint(differing).frame(differing)
        for square in self.puzzle.squares:
            if not self.puzzle.givens[square]:
                scene.number(square, solution[square], "entry")
        return scene
