"""What a solve must be like at each difficulty, beyond earning its grade."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf, isqrt, sqrt

from solver.engine.explanation import explain
from solver.engine.grading import EASY_PASSES, NARROW
from solver.engine.puzzle import Puzzle
from solver.engine.techniques import TECHNIQUES, Difficulty, Technique, ladder_up_to
from solver.generator.playthrough import Playthrough, StuckPoint
from solver.generator.shelves import Shelf

CHAIN = TECHNIQUES["chain"]
CHAIN_AREA = 7 * 7
"""On larger grids, looking for chains at every exchange is too slow."""

_SQUARES_PER_SINGLE = 60
"""In a large easy puzzle, a single is open for every so many squares, or finding one is a chore."""
_MOST_CHAIN_STEPS = 3
_OPENING = 3
"""The singles before the first stuck point, besides one-square rooms."""
_APART = 0.15
"""The share of the solve between two stuck points, if both are to count."""
_MOST_ROUNDS = {Difficulty.HARD: 2, Difficulty.EXPERT: 3}
"""The longest that one stuck point may hold out."""
_ROUNDS_WITH_CHAIN = 6
_WEIGHT_WITH_CHAIN = 1.4
_WEIGHT_PER_SIDE = {Difficulty.HARD: 8, Difficulty.EXPERT: 18}
"""The most weight in all the stuck points together, for each square along the side of the grid."""
_LEAST_WEIGHT = 0.37
"""The least, as a share of the most."""


@dataclass(frozen=True)
class Standard:
    shelf: Shelf
    is_eased: bool = False
    """Only the grade counts. That is for odd requests, such as a 4×4 expert, which allow no more."""
    needs_chain: bool = False
    """For an expert. Every other technique is tried first, so the chain's stuck point may be a long one."""

    @property
    def ladder(self) -> tuple[Technique, ...]:
        has_chain = self.needs_chain or (self.is_eased and self.shelf.area <= CHAIN_AREA)
        return tuple(t for t in ladder_up_to(self.shelf.difficulty) if has_chain or t is not CHAIN)

    @property
    def narrow(self) -> int:
        """The most singles in a narrow pass, or 0 where those don't matter."""
        if self.shelf.difficulty is Difficulty.EASY:
            return max(NARROW, self.shelf.area // _SQUARES_PER_SINGLE)
        return NARROW if self.shelf.difficulty is Difficulty.MEDIUM else 0

    def shortfall(self, playthrough: Playthrough) -> float:
        """0 if a finished playthrough meets the standard, and otherwise more, the further off it is."""
        difficulty, points = self.shelf.difficulty, playthrough.stuck_points
        if difficulty is Difficulty.EASY:
            return max(0, playthrough.narrow_passes - EASY_PASSES) + int(self._is_odd_length(playthrough))
        if difficulty is Difficulty.MEDIUM:
            return _distance(playthrough.narrow_passes, *self._medium_passes())
        used = [technique for point in points for technique in point.techniques]
        is_too_easy = not any(technique.difficulty is difficulty for technique in used)
        if self.is_eased:
            return int(is_too_easy)
        lacks_chain = self.needs_chain and CHAIN not in used
        faults = [is_too_easy, lacks_chain].count(True) + len(self.obstacles(playthrough))
        moments = [point.placed / playthrough.length for point in points]
        return faults + self._lack_of_spread(moments) + self._misfit(playthrough)

    def holds_when_explained(self, puzzle: Puzzle) -> bool:
        """Whether the standard holds for hints too, which stick at other moments than rounds do."""
        if self.is_eased or self.shelf.difficulty.rank < Difficulty.HARD.rank:
            return True
        steps = explain(puzzle, timeout=inf)
        placed = list(accumulate(len(step.place) for step in steps))
        moments = [count / placed[-1] for count, step in zip(placed, steps, strict=True) if step.remove]
        chain_steps = sum(step.technique == CHAIN.key for step in steps)
        return chain_steps <= _MOST_CHAIN_STEPS and not self._lack_of_spread(moments)

    def obstacles(self, playthrough: Playthrough) -> list[StuckPoint]:
        """The stuck points that come before the solver has had a start, or that hold out too long."""
        most_rounds = _ROUNDS_WITH_CHAIN if self.needs_chain else _MOST_ROUNDS.get(self.shelf.difficulty, 0)
        return [
            point
            for point in playthrough.stuck_points
            if point.placed < playthrough.lone + _OPENING or len(point.techniques) > most_rounds
        ]

    def _is_odd_length(self, playthrough: Playthrough) -> bool:
        """Whether an easy puzzle's rounds, which are most of its score, don't suit the grid."""
        side = isqrt(self.shelf.area)
        fewest, most = (3, 5) if side <= 6 else (min(2 * side // 3, 12), inf)
        return not self.is_eased and not fewest <= playthrough.rounds <= most

    def _medium_passes(self) -> tuple[float, float]:
        """The fewest narrow passes and the most. Two grade as medium, but hardly feel harder than easy."""
        if self.is_eased:
            return EASY_PASSES + 1, inf
        side = isqrt(self.shelf.area)
        return min(max(side // 2, 4), 6), 1.5 * side + 2

    def _misfit(self, playthrough: Playthrough) -> float:
        """How far the weight of all the stuck points lies outside the band that keeps a shelf even."""
        weight = sum(technique.weight for point in playthrough.stuck_points for technique in point.techniques)
        most = _WEIGHT_PER_SIDE[self.shelf.difficulty] * sqrt(max(self.shelf.area, 6 * 6))
        most *= _WEIGHT_WITH_CHAIN if self.needs_chain else 1
        return _distance(weight, most * _LEAST_WEIGHT, most) / most

    def _lack_of_spread(self, moments: Sequence[float]) -> float:
        """How far the stuck points are from lying well apart, with one in each half of the solve."""
        wanted = 3 if self.shelf.area >= 8 * 8 else 2
        if not moments:
            return wanted + 1
        count, last = 1, moments[0]
        for moment in moments:
            if moment - last >= _APART:
                count, last = count + 1, moment
        # Part marks for being nearly far enough give the search a slope to climb.
        missing = max(0, wanted - count - (moments[-1] - last) / _APART / 2)
        return missing + 2 * max(0, moments[0] - 0.5, 0.5 - moments[-1])


def _distance(value: float, least: float, most: float) -> float:
    return max(0, least - value, value - most)
