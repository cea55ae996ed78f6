"""How likely a mend is, before it is tried: how easily its slip is made, and how like a book's it leaves us.

Only the ratios mean anything.
"""

from collections import Counter
from collections.abc import Callable

from solver.engine.cuts import walls_between
from solver.engine.mends import Mend, Slip
from solver.engine.puzzle import Puzzle

_EASE = {
    Slip.WRONG_GIVEN: 1.0,
    Slip.MISSING_GIVEN: 1.0,
    Slip.EXTRA_GIVEN: 0.3,
    Slip.SHIFTED_GIVEN: 1.0,
    Slip.WRONG_ROOM: 0.5,
    Slip.MISSING_WALL: 1.0,
    Slip.EXTRA_WALL: 0.5,
}
_FAR_FETCHED = 0.15
"""For a diagonal shift, a square that joins two rooms, and each extra wall after the first."""
_SYMMETRIC = 300
_STRANGE_SIZE = 0.1
"""For a room that is bigger than all the others."""


class Odds:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._givens = frozenset(square for square in puzzle.squares if puzzle.givens[square])
        self._mirrors = _mirrors(puzzle.width, puzzle.height)
        self._sizes = Counter(map(len, puzzle.rooms))
        self._unmatched = [
            {square for square in self._givens if mirror[square] not in self._givens}
            for mirror in self._mirrors
        ]

    def of(self, mend: Mend) -> float:
        return self._ease(mend) * self._symmetry(mend) * self._room_sizes(mend)

    def _ease(self, mend: Mend) -> float:
        puzzle, ease = self._puzzle, _EASE[mend.slip]
        if mend.slip is Slip.SHIFTED_GIVEN and not walls_between(puzzle, mend.squares[:1], mend.squares[1:]):
            return ease * _FAR_FETCHED
        if mend.slip is Slip.WRONG_ROOM and len(mend.squares) > 2:
            return ease * _FAR_FETCHED
        if mend.slip is Slip.EXTRA_WALL:
            return ease * _FAR_FETCHED ** (len(walls_between(puzzle, *map(puzzle.room_at, mend.squares))) - 1)
        return ease

    def _symmetry(self, mend: Mend) -> float:
        """Most books set their givens symmetrically."""
        toggled = set() if mend.room or mend.slip is Slip.WRONG_GIVEN else set(mend.squares)
        givens = self._givens ^ toggled
        for mirror, unmatched in zip(self._mirrors, self._unmatched, strict=True):
            if all((square in givens) == (mirror[square] in givens) for square in (*toggled, *unmatched)):
                return _SYMMETRIC
        return 1

    def _room_sizes(self, mend: Mend) -> float:
        if not mend.room:
            return 1
        old = {self._puzzle.room_at(square) for square in mend.room}
        others = self._sizes - Counter(map(len, old))
        biggest = max(others, default=0)
        before = max(map(len, old))
        after = max(len(mend.room), *(len(set(room) - mend.room) for room in old))
        return _STRANGE_SIZE ** (max(after, biggest) - max(before, biggest))


def _mirrors(width: int, height: int) -> list[list[int]]:
    """Where each square goes in a half turn, and in each reflection that the grid has."""
    bottom, right = height - 1, width - 1
    maps: list[Callable[[int, int], tuple[int, int]]] = [
        lambda row, column: (bottom - row, right - column),
        lambda row, column: (bottom - row, column),
        lambda row, column: (row, right - column),
    ]
    if width == height:
        maps += [lambda row, column: (column, row), lambda row, column: (right - column, bottom - row)]
    images = ([to(*divmod(square, width)) for square in range(width * height)] for to in maps)
    return [[row * width + column for row, column in image] for image in images]
