"""SAT search over the candidates of a position."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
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
        square_at = position.layout.square_at
        self._candidates = [
            (square_at[bit], number)
            for number in position.layout.numbers
            for bit in bits(position.places(number))
        ]
        self.variable = {candidate: index for index, candidate in enumerate(self._candidates, 1)}
        self._last_variable = len(self._candidates)
        self.room_switches = [self._new_variable() for _ in position.layout.puzzle.rooms if optional_rooms]

    def __enter__(self) -> Self:
        self._solver = Minicard()
        try:
            self._add_rules()
        except BaseException:
            self._solver.delete()
            raise
        self._start_timer()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop_timer()
        self._solver.delete()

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
        for (square, number), literal in zip(self._candidates, self._solver.get_model(), strict=False):
            if literal > 0:
                grid[square] = number
        return tuple(grid)

    def core(self) -> set[int]:
        """The assumptions that the last failed search used."""
        return set(self._solver.get_core() or ())

    def differing(self, solution: Grid, squares: Sequence[int]) -> int:
        """An assumption that one of these open squares differs from `solution`."""
        switch = self._new_variable()
        self._solver.add_clause([-switch, *(-self.variable[square, solution[square]] for square in squares)])
        return switch

    def steer_away_from(self, solution: Grid) -> None:
        """Make the next solution differ in many squares, so that few searches find all that can."""
        self._solver.set_phases([v if solution[s] != n else -v for (s, n), v in self.variable.items()])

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

    def _add_rules(self) -> None:
        position, solver = self._position, self._solver
        puzzle = position.layout.puzzle
        # A group with no candidates must still be there: it is what makes a dead end unsatisfiable.
        in_square: dict[int, list[int]] = {square: [] for square in position.layout.squares(position.open)}
        in_room: dict[tuple[int, int], list[int]] = {
            (puzzle.room_of[position.layout.square_at[guard - 1]], number): []
            for number in position.layout.numbers
            for guard in bits(position.wanted[number])
        }
        in_line: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for (square, number), variable in self.variable.items():
            row, column = divmod(square, puzzle.width)
            in_square[square].append(variable)
            in_room[puzzle.room_of[square], number].append(variable)
            in_line[row, number].append((column, variable))
            in_line[~column, number].append((row, variable))
        exactly_one = [(puzzle.room_of[square], group) for square, group in in_square.items()]
        exactly_one += [(room, group) for (room, _), group in in_room.items()]
        for room, group in exactly_one:
            solver.add_clause([-self.room_switches[room], *group] if self.room_switches else group)
            if len(group) > 1:
                solver.add_atmost(group, 1)
        for (_, number), line in in_line.items():
            position.deadline.check()
            if len(line) > 1:
                for window in _windows(sorted(line), number):
                    solver.add_atmost(window, 1)


def _windows(line: list[tuple[int, int]], number: int) -> Iterator[list[int]]:
    """The largest groups of a line's candidates that all lie within `number` squares of each other."""
    end = 1
    for start, (offset, _) in enumerate(line):
        reached = end = max(end, start + 1)
        while end < len(line) and line[end][0] - offset <= number:
            end += 1
        if end > reached:
            yield [variable for _, variable in line[start:end]]
