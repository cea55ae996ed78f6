"""How likely a mend is before its trial: how easily the slip is made, and how like a book's the result looks.

Only the ratios mean anything.
"""

from collections import Counter
from collections.abc import Sequence

from solver.engine.cuts import walls_between
from solver.engine.mends import Mend, Slip
from solver.engine.puzzle import Puzzle
from solver.engine.symmetry import mirrors

_EASE = {
    Slip.WRONG_GIVEN: 1.0,
    Slip.MISSING_GIVEN: 1.0,
    Slip.EXTRA_GIVEN: 0.3,
    Slip.SHIFTED_GIVEN: 1.0,
    Slip.WRONG_ROOM: 0.7,
    Slip.MISSING_WALL: 1.0,
    Slip.EXTRA_WALL: 0.5,
}
_FAR_FETCHED = 0.15
"""For a diagonal shift, a square that joins rooms together, and each extra wall after the first."""
_SYMMETRIC = 20
_MATCHED_GIVEN = 4
"""For each given fewer that lacks a mirror image, where most have one."""
_OVERSIZE = 0.2
"""For each square that the biggest room gains."""
_USUALLY_EMPTY = 4
"""A room lacks a given about in proportion to its empty squares."""
_STEP_AWAY = 0.99
"""For each square's distance from the undecided ones. It is slight, but sets what a big puzzle tries."""


class Odds:
    def __init__(self, puzzle: Puzzle, undecided: Sequence[int] = ()) -> None:
        self._puzzle = puzzle
        self._undecided = [divmod(square, puzzle.width) for square in undecided]
        self._sizes = Counter(map(len, puzzle.rooms))
        self._givens = givens = frozenset(square for square in puzzle.squares if puzzle.givens[square])
        self._mirrors = [
            (mirror, sum(mirror[square] not in givens for square in givens))
            for mirror in mirrors(puzzle.width, puzzle.height)
        ]
        """Each with the number of givens that lack an image in it."""

    def of(self, mend: Mend) -> float:
        return self._ease(mend) * self._symmetry(mend) * self._room_sizes(mend) * self._nearness(mend)

    def _ease(self, mend: Mend) -> float:
        puzzle, ease = self._puzzle, _EASE[mend.slip]
        if mend.slip is Slip.MISSING_GIVEN:
            return ease * len(set(puzzle.room_at(mend.squares[0])) - self._givens) / _USUALLY_EMPTY
        if mend.slip is Slip.SHIFTED_GIVEN and not walls_between(puzzle, mend.squares[:1], mend.squares[1:]):
            return ease * _FAR_FETCHED
        if mend.slip is Slip.WRONG_ROOM and len(mend.squares) > 2:
            return ease * _FAR_FETCHED
        if mend.slip is Slip.EXTRA_WALL:
            return ease * _FAR_FETCHED ** (len(walls_between(puzzle, *map(puzzle.room_at, mend.squares))) - 1)
        return ease

    def _symmetry(self, mend: Mend) -> float:
        """The odds from the givens' symmetry, which most books have, or nearly."""
        toggled = set() if mend.room or mend.slip is Slip.WRONG_GIVEN else set(mend.squares)

        def unmatched_after(mirror: list[int], before: int) -> int:
            touched = toggled | {mirror[square] for square in toggled}
            old = self._givens & touched
            new = old ^ toggled
            return before + sum(mirror[s] not in new for s in new) - sum(mirror[s] not in old for s in old)

        before = min(unmatched for _, unmatched in self._mirrors)
        after = min(unmatched_after(*each) for each in self._mirrors)
        gain = before - after if 3 * before <= len(self._givens) else 0
        return float(_MATCHED_GIVEN**gain * (1 if after else _SYMMETRIC))

    def _room_sizes(self, mend: Mend) -> float:
        if not mend.room:
            return 1
        old = {self._puzzle.room_at(square) for square in mend.room}
        untouched = self._sizes - Counter(map(len, old))
        biggest = max(len(mend.room), *untouched, *(len(set(room) - mend.room) for room in old))
        return _OVERSIZE ** (biggest - self._puzzle.biggest_room)

    def _nearness(self, mend: Mend) -> float:
        row, column = divmod(mend.squares[0], self._puzzle.width)
        return _STEP_AWAY ** min((abs(row - r) + abs(column - c) for r, c in self._undecided), default=0)
