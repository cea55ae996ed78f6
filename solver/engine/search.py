"""SAT search over the candidates of a position."""

import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Self

from pysat.solvers import Minicard

from solver.engine.layout import bits
from solver.engine.position import Position
from solver.engine.puzzle import Grid

_LONGEST_TIMER = 86_400


class Search:
    """A variable for each candidate. Use it in a `with` block: the solver's memory is not Python's.

    Minicard is MiniSat with "at most one" built in. Spelt out in pairs, a 60×60 grid of big rooms would
    take eight million clauses.
    """

    def __init__(self, position: Position, *, optional_rooms: bool = False) -> None:
        """With `optional_rooms`, a room may stay empty unless its entry in `room_switches` is assumed."""
        self._position = position
        self._grid = position.grid()
        layout = position.layout
        # Arrays, since a tuple for each of 100,000 candidates would take as much memory as the solver does.
        self._squares = array("H")
        self._variables: dict[int, array[int]] = {}
        self._ranges: dict[int, range] = {}
        for number in layout.numbers:
            first = len(self._squares) + 1
            self._variables[number] = variables = array("I", [0]) * len(self._grid)
            for variable, bit in enumerate(bits(position.places(number)), first):
                self._squares.append(layout.square_at[bit])
                variables[layout.square_at[bit]] = variable
            self._ranges[number] = range(first, len(self._squares) + 1)
        self._last_variable = len(self._squares)
        self.room_switches = [self._new_variable() for _ in position.layout.puzzle.rooms if optional_rooms]

    def __enter__(self) -> Self:
        self._solver = Minicard()
        try:
            self._add_rooms()
            self._add_ripples()
        except BaseException:
            self._solver.delete()
            raise
        self._start_timer()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop_timer()
        self._solver.delete()

    def variable(self, square: int, number: int) -> int:
        """The variable for a number in a square, or 0 if that is no candidate."""
        return self._variables[number][square] if number in self._variables else 0

    def is_possible(self, assumptions: Sequence[int] = ()) -> bool:
        self._position.deadline.check()
        while (answer := self._solver.solve_limited(assumptions, expect_interrupt=True)) is None:
            # The timer counts wall time. The deadline's own clock may have some left.
            self._position.deadline.check()
            self._stop_timer()
            self._solver.clear_interrupt()
            self._start_timer()
        return bool(answer)

    def solution(self, assumptions: Sequence[int] = ()) -> Grid | None:
        if not self.is_possible(assumptions):
            return None
        grid = list(self._grid)
        model = self._solver.get_model()
        for number, variables in self._ranges.items():
            for literal in model[variables.start - 1 : variables.stop - 1]:
                if literal > 0:
                    grid[self._squares[literal - 1]] = number
        return tuple(grid)

    def core(self) -> set[int]:
        """The assumptions that the last failed search used."""
        return set(self._solver.get_core() or ())

    def differing(self, solution: Grid, squares: Sequence[int]) -> int:
        """An assumption that one of these open squares differs from `solution`."""
        switch = self._new_variable()
        self._solver.add_clause([-switch, *(-self.variable(square, solution[square]) for square in squares)])
        return switch

    def without(self, candidates: Iterable[tuple[int, int]]) -> int:
        """An assumption that none of these squares holds its number."""
        switch = self._new_variable()
        for candidate in candidates:
            self._solver.add_clause([-switch, -self.variable(*candidate)])
        return switch

    def shuffle(self, rng: Random) -> None:
        """Make the next solution one of chance."""
        self._solver.set_phases([v if rng.random() < 0.2 else -v for v in range(1, len(self._squares) + 1)])

    def steer_away_from(self, solution: Grid) -> None:
        """Make the next solution differ in many squares, so that few searches find all that can."""
        self._solver.set_phases(
            [v if solution[s] != n else -v for n in self._ranges for s, v in self._candidates(n)]
        )

    def _candidates(self, number: int) -> Iterator[tuple[int, int]]:
        """Each square that can hold `number`, with its variable."""
        variables = self._ranges[number]
        return zip(self._squares[variables.start - 1 : variables.stop - 1], variables, strict=True)

    def _start_timer(self) -> None:
        seconds = min(self._position.deadline.remaining, _LONGEST_TIMER)
        self._timer = threading.Timer(seconds, self._solver.interrupt)
        self._timer.daemon = True
        self._timer.start()

    def _stop_timer(self) -> None:
        self._timer.cancel()
        self._timer.join()

    def _new_variable(self) -> int:
        self._last_variable += 1
        return self._last_variable

    def _add_rooms(self) -> None:
        position, solver = self._position, self._solver
        puzzle = position.layout.puzzle
        # A group with no candidates must still be there: it is what makes a dead end unsatisfiable.
        in_square: dict[int, list[int]] = {square: [] for square in position.layout.squares(position.open)}
        in_room: dict[tuple[int, int], list[int]] = {
            (puzzle.room_of[position.layout.square_at[guard - 1]], number): []
            for number in position.layout.numbers
            for guard in bits(position.wanted[number])
        }
        for number in self._ranges:
            for square, variable in self._candidates(number):
                in_square[square].append(variable)
                in_room[puzzle.room_of[square], number].append(variable)
        exactly_one = [(puzzle.room_of[square], group) for square, group in in_square.items()]
        exactly_one += [(room, group) for (room, _), group in in_room.items()]
        for room, group in exactly_one:
            solver.add_clause([-self.room_switches[room], *group] if self.room_switches else group)
            if len(group) > 1:
                solver.add_atmost(group, 1)

    def _add_ripples(self) -> None:
        width = self._position.layout.puzzle.width
        for number in self._ranges:
            lines: dict[int, list[tuple[int, int]]] = defaultdict(list)
            for square, variable in self._candidates(number):
                row, column = divmod(square, width)
                lines[row].append((column, variable))
                lines[~column].append((row, variable))
            for line in lines.values():
                self._position.deadline.check()
                if len(line) > 1:
                    for window in _windows(sorted(line), number):
                        self._solver.add_atmost(window, 1)


def _windows(line: list[tuple[int, int]], number: int) -> Iterator[list[int]]:
    """The largest groups of a line's candidates that all lie within `number` squares of each other."""
    end = 1
    for start, (offset, _) in enumerate(line):
        reached = end = max(end, start + 1)
        while end < len(line) and line[end][0] - offset <= number:
            end += 1
        if end > reached:
            yield [variable for _, variable in line[start:end]]
