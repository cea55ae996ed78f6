"""The search for a puzzle that keeps a setter's sketch. docs/setting.md has the method."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import exp, inf
from random import Random
from typing import NamedTuple

from solver.engine.grading import grade
from solver.engine.puzzle import Puzzle
from solver.engine.search import Search
from solver.engine.verdicts import is_unique_by_search
from solver.generator.givens import Givens
from solver.generator.puzzles import Generated
from solver.generator.rooms import Tiling
from solver.generator.standards import Standard
from solver.generator.style import Style, draw_style
from solver.generator.wishes import Wishes, with_givens_at

_NEAR_THE_TROUBLE = 0.85
_ROOMS_TORN_OUT = (1, 2)
_STEPS_FOR_A_PATCH, _STEPS_FOR_A_SQUARE, _STEPS_AT_A_TIME = 30, 10, 50
_IDLE_TRIES, _IDLE_TRIES_WITH_FREE_GIVENS = 800, 6
"""After this many with no gain, the search starts afresh."""
_STRICT_TRIES = 12
"""With free givens, the first tries hold out for a solve as well shaped as our own puzzles have."""
_FEW_GIVENS, _LEAN_TO_SMALL_ROOMS = 0.16, 0.7
"""Below that share of givens, it is small rooms that give a solver a start."""


class Try(NamedTuple):
    """How the search stands after one more step."""

    solved: Puzzle | None = None
    """The rooms and solution that it is going on from."""
    distance: float = inf
    made: Generated | None = None
    trouble: tuple[int, ...] = ()


def tries(wishes: Wishes, seed: int | str, start: Puzzle | None = None) -> Iterator[Try]:
    """A step at a time, for as long as the caller likes. It ends only if there is nothing more to try.

    The sketch must be possible as far as it goes. `start` is the `solved` of an earlier try, to go on from.
    """
    search = _Search(replace(wishes, sketch=wishes.sketch.settled), Random(seed))
    return search.by_tiling(start) if search.sketch.gaps else search.by_numbering()


class _Search:
    def __init__(self, wishes: Wishes, rng: Random) -> None:
        self.sketch, self._wishes, self._rng, self._judged = wishes.sketch, wishes, rng, 0

    def by_numbering(self) -> Iterator[Try]:
        style = self._style(0)
        return (self._judge(solved, style) for solved in self._numberings())

    def by_tiling(self, start: Puzzle | None) -> Iterator[Try]:
        numberings = self._numberings()
        self._judged += _STRICT_TRIES * bool(start)
        for restarts in count():
            style = self._style(restarts)
            tiling, start = Tiling(self.sketch, style, self._rng, start or next(numberings, None)), None
            for _ in range(len(self.sketch.givens) * _STEPS_FOR_A_SQUARE // _STEPS_AT_A_TIME):
                if _finishes(tiling, _STEPS_AT_A_TIME):
                    yield from self._climb(tiling, style)
                    break
                yield Try()

    def _numberings(self) -> Iterator[Puzzle]:
        """Ways to fill the sketch's own rooms. If it has all its rooms and givens, no two give the same."""
        sketch = self.sketch
        if not (position := sketch.rooms and sketch.position()):
            return
        marked, untried = sketch.marked.intersection(position.layout.squares(position.open)), list[int]()
        with Search(position) as search:
            while True:
                search.shuffle(self._rng)
                if not (solution := search.solution(untried)):
                    return
                yield sketch.drawn.with_givens(solution)
                if not (sketch.gaps or self._wishes.symmetry):
                    untried.append(search.differing(solution, sorted(marked)))

    def _style(self, restarts: int) -> Style:
        wishes, area = self._wishes, len(self.sketch.givens)
        style = draw_style(wishes.shelf, self._rng, is_plain=restarts > 0 or not wishes.symmetry)
        lack = 0 if wishes.symmetry else max(0, 1 - len(wishes.given_squares) / area / _FEW_GIVENS)
        counts = {size: rooms / size ** (lack * _LEAN_TO_SMALL_ROOMS) for size, rooms in style.rooms.items()}
        free = sum(map(len, self.sketch.gaps))
        scale = free / sum(size * rooms for size, rooms in counts.items())
        most_lone = style.most_lone * free // area + min(restarts, 5) + 1
        return replace(
            style, rooms={size: rooms * scale for size, rooms in counts.items()}, most_lone=most_lone
        )

    def _climb(self, tiling: Tiling, style: Style) -> Iterator[Try]:
        """Regrow a patch near the trouble. Keep it if it is no worse, and at times if it is a little."""
        rng, current = self._rng, self._judge(tiling.solved(), style)
        least, idle = current.distance, 0
        while idle < (_IDLE_TRIES_WITH_FREE_GIVENS if self._wishes.symmetry else _IDLE_TRIES):
            yield current
            idle += 1
            near = rng.choice(
                (rng.random() < _NEAR_THE_TROUBLE and current.trouble) or self.sketch.whole.squares
            )
            other = tiling.reopened(near, rng.choice(_ROOMS_TORN_OUT))
            if not _finishes(other, _STEPS_FOR_A_PATCH) or (solved := other.solved()) == current.solved:
                continue
            judged = self._judge(solved, style)
            if rng.random() < exp(min(0, current.distance - judged.distance)):
                tiling, current = other, judged
            if current.distance < least:
                least, idle = current.distance, 0

    def _judge(self, solved: Puzzle, style: Style) -> Try:
        wishes, trouble = self._wishes, tuple[int, ...]()
        self._judged += 1
        if wishes.symmetry:
            standard = Standard(wishes.shelf, is_eased=self._judged > _STRICT_TRIES)
            orbits = wishes.symmetry.orbits(solved.width, solved.height)
            orbits = [left for orbit in orbits if (left := tuple(filter(solved.room_at, orbit)))]
            givens = Givens(solved, orbits, standard, style.givens, self._rng, kept=wishes.given_squares)
            givens.improve()
            puzzle, distance = givens.puzzle, givens.shortfall
        else:
            distance, trouble = wishes.distance(puzzle := with_givens_at(solved, wishes.given_squares))
        has_space = max(map(len, self.sketch.gaps), default=0) >= 2 * wishes.biggest_room
        distance += has_space and solved.biggest_room < wishes.biggest_room
        if (
            not distance
            and (found := grade(puzzle)).difficulty is wishes.difficulty
            and is_unique_by_search(puzzle)
        ):
            return Try(solved, 0, Generated(puzzle, solved.givens, found))
        return Try(solved, distance or 1, trouble=trouble)


def _finishes(tiling: Tiling, steps: int) -> bool:
    for _ in range(steps):
        if tiling.is_finished:
            break
        tiling.advance()
    return tiling.is_finished
