"""What the solver page shows for an analysed puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy

from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames
from solver.engine.explanation import Analysis
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import weight_of
from solver.engine.verdicts import Result, Verdict
from solver.language import remembering_messages
from solver.views import host
from solver.words.kinds import difficulty_name
from solver.words.oddities import describe_oddity
from solver.words.verdicts import describe_result

_HEADINGS = {
    Verdict.UNIQUE: gettext_lazy("Exactly one solution"),
    Verdict.MULTIPLE: gettext_lazy("More than one solution"),
    Verdict.NONE: gettext_lazy("No solution"),
    Verdict.TIMEOUT: gettext_lazy("Out of time"),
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
        return str(_HEADINGS[self.result.verdict])

    @property
    def message(self) -> str:
        return describe_result(self.puzzle, self.result)

    @property
    def oddity(self) -> str:
        return describe_oddity(self.puzzle, self.analysis)

    @property
    def difficulty(self) -> str:
        return difficulty_name(self.analysis.grade.difficulty) if self.analysis.grade else ""

    @property
    def board(self) -> Board:
        return Board(self.puzzle, gettext("The puzzle"), scene=self._trouble().svg(), id="outcome-board")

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
        start = gettext("Press Next for the first number, or tap any square to ask why it is what it is.")
        end = (
            gettext("That is the solution.")
            if is_unique
            else gettext("That is all that was proved in the time.")
        )
        return [Frame("", start), *steps, Frame("", end, place=untold)]

    @property
    def hardest_frame(self) -> int:
        steps = self.analysis.steps
        hardest = max(range(len(steps)), key=lambda index: weight_of([steps[index]]), default=0)
        return 1 + sum(map(len, self._frames_by_step[:hardest]))

    @property
    def views(self) -> list[tuple[str, str]]:
        """For several solutions: the name and scene of each thing to flip between."""
        result = self.result
        assert result.solution and result.other_solution
        differing = [s for s in self.puzzle.squares if result.solution[s] != result.other_solution[s]]
        views = [
            (gettext("Undecided"), self._trouble()),
            (gettext("Solution 1"), self._filled(result.solution, differing)),
            (gettext("Solution 2"), self._filled(result.other_solution, differing)),
        ]
        return [(name, scene.svg()) for name, scene in views]

    @cached_property
    def _frames_by_step(self) -> list[list[Frame]]:
        with remembering_messages():
            return [list(frames(self.puzzle, step)) for step in self.analysis.steps]

    def _trouble(self) -> Scene:
        result, scene = self.result, Scene(self.puzzle)
        if result.walls_at_fault:
            for room in sorted(set(map(self.puzzle.room_at, result.conflict))):
                scene.outline(room)
            return scene.tint(result.conflict, "broken")
        for square in result.undecided:
            scene.number(square, "?", "entry")
        return scene.frame(result.conflict, "mistake").tint(result.undecided)

    def _filled(self, solution: Grid, differing: Sequence[int]) -> Scene:
        scene = Scene(self.puzzle).tint(differing).frame(differing)
        for square in self.puzzle.squares:
            if not self.puzzle.givens[square]:
                scene.number(square, solution[square], "entry")
        return scene


class DrawnOutcome(NamedTuple):
    """An outcome with its large parts drawn. It is the same for everybody, so it can be kept."""

    outcome: Outcome
    board: SafeString
    frames: SafeString
    """Empty if there is nothing to walk through."""
    hardest_frame: int


def draw_outcome(puzzle: Puzzle, analysis: Analysis) -> DrawnOutcome:
    outcome = Outcome(puzzle, analysis)
    walkthrough = {"frames": outcome.frames, "guide": host.addresses()["guide"]}
    return DrawnOutcome(
        Outcome(puzzle, replace(analysis, steps=())),
        render_to_string("board/board.html", {"board": outcome.board}),
        render_to_string("board/frames.html", walkthrough) if outcome.frames else SafeString(),
        outcome.hardest_frame,
    )
