"""Chooses among likely readings with the help of the rules, and says what is still in doubt.

A reading costs the odds of all that it takes otherwise than the networks did, and a fine for each thing
that no puzzle should have. Only what is unsure can change, so what is plainly printed stays, right or wrong.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from solver.engine.puzzle import HOLE, MAX_ROOM, Grid, Puzzle, Wall
from solver.engine.rules import breaches
from solver.engine.verdicts import Verdict, solve
from solver.formats.pictures.arrays import Array
from solver.formats.pictures.seen import any_rooms
from solver.formats.reading import possible_walls

PLAIN = 5.5
"""What has longer odds than this is plainly there."""
_DOUBT = 3.0
"""A reading that costs less than this much more than the best one is a doubt."""
_STRAY_FINE, _BREACH_FINE, _ODD_ROOM_FINE, _UNSOLVABLE_FINE = 3.0, 3.0, 2.0, 3.5
_MOST_SQUARES_WEIGHED = 150_000
_MOST_SOLVED, _SOLVE_SECONDS = 12, 0.03
"""These bound the work."""


class Alternative(NamedTuple):
    """A wall put in or left out, or another number in a square."""

    cost: float
    wall: Wall | None = None
    square: int = -1
    number: int = 0


Changes = frozenset[Alternative]


@dataclass(frozen=True)
class Choice:
    walls: frozenset[Wall]
    numbers: Grid
    doubtful_walls: frozenset[Wall]
    doubtful_squares: frozenset[int]


def choose(
    width: int, height: int, walls: Array, holes: frozenset[int], numbers: Array, is_entry: Array
) -> Choice:
    """The likeliest reading and its doubts, from `walls` and `numbers` as the networks give them."""
    judge = _Judge(width, height, walls, holes, numbers, is_entry)
    chosen = judge.solvable_near(judge.cheapest())
    rivals = [change for change in judge.changes if judge.margin(chosen, change) < _DOUBT]
    # What the rules overruled is always shown, since the slip may be the book's or the player's.
    doubts = [*rivals, *(change for change in chosen if change.cost > 1), *judge.unweighed]
    puzzle, chosen_walls, grid = judge.read(chosen)
    return Choice(
        chosen_walls,
        grid,
        frozenset(change.wall for change in doubts if change.wall) | _strays(puzzle, chosen_walls),
        frozenset(change.square for change in doubts if not change.wall),
    )


class _Judge:
    def __init__(
        self, width: int, height: int, walls: Array, holes: frozenset[int], numbers: Array, is_entry: Array
    ) -> None:
        beside, below = possible_walls(width, height)
        odds = {
            wall: value
            for wall, value in zip(beside + below, walls.tolist(), strict=True)
            if holes.isdisjoint(wall)
        }
        self._walls = frozenset(wall for wall, value in odds.items() if value > 0)
        self._numbers: list[int] = numbers.argmax(1).tolist()
        self._is_entry: list[bool] = is_entry.tolist()
        self._rooms = lru_cache(64)(lambda walls: any_rooms(width, height, walls, holes))
        self._costs: dict[Changes, float] = {}
        self._solved: dict[Puzzle, bool] = {}
        self._most_weighed = _MOST_SQUARES_WEIGHED // (width * height)

        costs = numbers.max(1, keepdims=True) - numbers
        changes = [Alternative(abs(value), wall) for wall, value in odds.items() if abs(value) < PLAIN]
        changes += [
            Alternative(float(costs[square, number]), None, square, number)
            for square, number in np.argwhere(costs < PLAIN).tolist()
            if number != self._numbers[square]
        ]
        strays = _strays(self._rooms(self._walls), self._walls)
        changes.sort(key=lambda change: change.cost - (_STRAY_FINE if change.wall in strays else 0))
        most = min(80, self._most_weighed // 8)
        self.changes, self.unweighed = (
            changes[:most],
            [change for change in changes[most:] if change.cost < _DOUBT / 2],
        )

        # A rule that the plain reading often breaks is not this puzzle's rule.
        puzzle, _, grid = self.read(frozenset())
        broken = Counter(breach.rule for breach in breaches(puzzle, grid))
        self._is_a_rule = {
            rule: broken[rule] <= 3 + np.count_nonzero(grid) / 5 for rule in ("too big", "room", "ripple")
        }
        size, count = Counter(map(len, puzzle.rooms)).most_common(1)[0]
        self._usual_room = size if size > 3 and count >= 3 and width == height == size else 0

    def read(self, changes: Changes) -> tuple[Puzzle, frozenset[Wall], Grid]:
        walls, numbers = self._walls ^ {change.wall for change in changes if change.wall}, list(self._numbers)
        for change in changes:
            if not change.wall:
                numbers[change.square] = change.number
        return self._rooms(walls), walls, tuple(numbers)

    def cheapest(self) -> Changes:
        """The cheapest reading that is reached downhill, by one change or two walls that meet at a time."""
        walls = [change for change in self.changes if change.wall]
        moves: list[tuple[Alternative, ...]] = [(change,) for change in self.changes]
        moves += [
            pair for pair in combinations(walls[:24], 2) if _are_near(*pair, self._rooms(self._walls).width)
        ]
        chosen: Changes = frozenset()
        while (
            self._cost(chosen) > sum(change.cost for change in chosen)
            and len(self._costs) < self._most_weighed
        ):
            before = chosen
            for move in sorted(moves, key=lambda move: self._cost(_toggled(before, move))):
                if self._cost(_toggled(chosen, move)) >= self._cost(chosen):
                    break
                chosen = _toggled(chosen, move)
            if chosen == before:
                break
        return chosen

    def solvable_near(self, chosen: Changes) -> Changes:
        """A reading with one solution, if there is one that costs little more."""
        if not self.changes or self._is_solvable(chosen):
            return chosen
        moves: list[tuple[Alternative, ...]] = [
            *((change,) for change in self.changes),
            *combinations(self.changes[:6], 2),
        ]
        near = sorted((_toggled(chosen, move) for move in moves), key=self._cost)[:_MOST_SOLVED]
        affordable = (other for other in near if self._cost(other) < self._cost(chosen) + _UNSOLVABLE_FINE)
        return next(filter(self._is_solvable, affordable), chosen)

    def margin(self, chosen: Changes, change: Alternative) -> float:
        """How much more the reading would cost with this change made, or taken back."""
        other = _toggled(chosen, [change])
        margin = self._cost(other) - self._cost(chosen)
        if margin < _DOUBT and self._is_solvable(chosen) and not self._is_solvable(other):
            return margin + _UNSOLVABLE_FINE
        return margin

    def _cost(self, changes: Changes) -> float:
        if changes not in self._costs:
            self._costs[changes] = sum(change.cost for change in changes) + self._fines(*self.read(changes))
        return self._costs[changes]

    def _fines(self, puzzle: Puzzle, walls: frozenset[Wall], grid: Grid) -> float:
        fines = _STRAY_FINE * len(_strays(puzzle, walls))
        for breach in breaches(puzzle, grid):
            if self._is_a_rule[breach.rule]:  # Players slip more often than printers.
                fines += _BREACH_FINE * (0.7 if any(self._is_entry[at] for at in breach.squares) else 1)
        if self._usual_room:
            fines += _ODD_ROOM_FINE * sum(len(room) != self._usual_room for room in puzzle.rooms)
        return fines

    def _is_solvable(self, changes: Changes) -> bool:
        puzzle, _, grid = self.read(changes)
        puzzle = puzzle.with_givens(
            [0 if is_entry else number for number, is_entry in zip(grid, self._is_entry, strict=True)]
        )
        if puzzle not in self._solved:
            if len(self._solved) > 2 * _MOST_SOLVED or puzzle.biggest_room > MAX_ROOM or self._usual_room > 6:
                return False
            self._solved[puzzle] = solve(puzzle, _SOLVE_SECONDS).verdict is Verdict.UNIQUE
        return self._solved[puzzle]


def _toggled(chosen: Changes, move: Iterable[Alternative]) -> Changes:
    for change in move:
        in_its_place = {
            other for other in chosen if (other.wall, other.square) == (change.wall, change.square)
        }
        chosen = chosen - in_its_place | ({change} - chosen)
    return chosen


def _are_near(first: Alternative, second: Alternative, width: int) -> bool:
    (row, column), (other_row, other_column) = (
        divmod(min(change.wall or ()), width) for change in (first, second)
    )
    return abs(row - other_row) + abs(column - other_column) <= 2


def _strays(puzzle: Puzzle, walls: frozenset[Wall]) -> frozenset[Wall]:
    return frozenset((a, b) for a, b in walls if puzzle.room_of[a] == puzzle.room_of[b] != HOLE)
