"""A hint: where to look, and then why. The game, its review and the solver's Next step all give these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from solver.board.scenes import Frame, frames, nudge_frame
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import Step
from solver.engine.techniques import LADDER, TECHNIQUES


@dataclass(frozen=True)
class Hint:
    technique: str
    """The hardest that it uses, or `MISTAKE`."""
    where: Frame
    why: Sequence[Frame]
    square: int
    number: int = 0
    """What Apply writes in the square. 0 erases it."""
    notes: Mapping[int, tuple[int, int, int, int]] = field(default_factory=dict)
    """If there are any, Apply adds these marks' notes, strikes and place marks instead."""

    @classmethod
    def of(cls, puzzle: Puzzle, steps: Sequence[Step]) -> "Hint":
        """The hint that tells these steps. It is about the square that the last one changes."""
        first, last = steps[0], steps[-1]
        hardest = max((TECHNIQUES[step.technique] for step in steps), key=LADDER.index)
        where = nudge_frame(puzzle, first)
        why = [frame for step in steps for frame in frames(puzzle, step)]
        return cls(hardest.key, where, why, *(last.place[0] if last.place else (last.remove[0][0], 0)))

    def signature(self, grid: Grid) -> str:
        """Tells it from the hint before. static/js/core/advice.js signs its own alike."""
        if self.notes:
            written = sum(
                (s + 1) * (note + 3 * strike + 7 * place)
                for s, (_, note, strike, place) in self.notes.items()
            )
            return f"{self.square} *{written}"
        return f"{self.square} {self.number} {grid[self.square]}"
