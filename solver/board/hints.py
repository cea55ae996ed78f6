"""A hint: where to look, and then why. The game, its review and the solver's Next step all give these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from solver.board.scenes import Frame, Scene, frames
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, TECHNIQUES
from solver.words.steps import nudge


@dataclass(frozen=True)
class Hint:
    technique: str
    """The hardest that it uses, or `MISTAKE`."""
    where: Frame
    why: Sequence[Frame]
    square: int
    number: int = 0
    """What Apply writes in the square. 0 erases it."""
    notes: Mapping[int, tuple[int, int, int]] = field(default_factory=dict)
    """If there are any, Apply adds these marks' notes and strikes instead."""

    @classmethod
    def of(cls, puzzle: Puzzle, steps: Sequence[Step]) -> "Hint":
        """The hint that tells these steps. It is about the square that the last one changes."""
        first, last = steps[0], steps[-1]
        hardest = max((TECHNIQUES[step.technique] for step in steps), key=LADDER.index)
        where = Frame(first.technique, nudge(puzzle, first), Scene(puzzle).tint(first.area(puzzle)).svg())
        why = [frame for step in steps for frame in frames(puzzle, step)]
        return cls(hardest.key, where, why, *(last.place[0] if last.place else (last.remove[0][0], 0)))

    def signature(self, grid: Grid) -> str:
        """Tells it from the hint before. static/js/core/advice.js signs its own alike."""
        if change := self.notes.get(self.square):
            return f"{self.square} +{change[1]} -{change[2]}"
        return f"{self.square} {self.number} {grid[self.square]}"
