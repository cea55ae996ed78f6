"""What a setter asks for, and how near a puzzle comes to it."""

from dataclasses import dataclass
from functools import cached_property

from solver.engine.grading import EASY_PASSES, NARROW
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.sketches import Sketch
from solver.engine.techniques import Difficulty, ladder_up_to
from solver.generator.playthrough import follow
from solver.generator.shelves import Shelf
from solver.generator.standards import Standard
from solver.generator.symmetry import Symmetry

_MISFIT = 3
"""The most that it counts to be too easy. Two squares left open count as much."""


@dataclass(frozen=True)
class Wishes:
    sketch: Sketch
    difficulty: Difficulty
    biggest_room: int
    """Of the rooms that we add."""
    symmetry: Symmetry | None = None
    """The pattern of the givens that we may add. With none, there are just the sketch's, and its marks."""

    def __str__(self) -> str:
        return f"that sketch, as {self.shelf}"

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.sketch.width, self.sketch.height, self.biggest_room, self.difficulty)

    @cached_property
    def given_squares(self) -> frozenset[int]:
        return self.sketch.marked.union(s for s, number in enumerate(self.sketch.givens) if number)

    def distance(self, puzzle: Puzzle) -> tuple[float, tuple[int, ...]]:
        """0 if the puzzle has the difficulty, or more the further off it is. Also the squares left open."""
        position, is_easy = Position(layout := Layout(puzzle)), self.difficulty is Difficulty.EASY
        position.fill(puzzle.givens)
        # Looking for chains is too slow for a search among rooms.
        ladder = Standard(self.shelf).ladder if self.sketch.settled.gaps else ladder_up_to(self.difficulty)
        played = follow(position, ladder, NARROW)
        passes, stuck_points = played.narrow_passes, played.stuck_points
        if position.open:
            return 1 + position.open.bit_count() + is_easy * passes, layout.squares(position.open)
        if is_easy:
            return _MISFIT * max(0, passes - EASY_PASSES), ()
        if self.difficulty is Difficulty.MEDIUM:
            return max(0, EASY_PASSES + 1 - passes), ()
        if any(each.difficulty is self.difficulty for point in stuck_points for each in point.techniques):
            return 0, ()
        return _MISFIT / (1 + len(stuck_points) + passes / 4), ()


def with_givens_at(solved: Puzzle, squares: frozenset[int]) -> Puzzle:
    return solved.with_givens([number * (square in squares) for square, number in enumerate(solved.givens)])
