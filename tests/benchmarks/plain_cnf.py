"""The yardstick for `solve`: the obvious encoding on MiniSat. Solve, block the answer, solve again."""

from itertools import combinations

from pysat.solvers import Minisat22


def count_solutions(puzzle):
    """0, 1, or 2 for more than one."""
    with Minisat22() as solver:
        _encode(puzzle, solver.add_clause)
        if not solver.solve():
            return 0
        solver.add_clause([-literal for literal in solver.get_model() if literal > 0])
        return 2 if solver.solve() else 1


def _encode(puzzle, add):
    width, height = puzzle.width, puzzle.height
    rooms, first, size = _variables(puzzle)
    for squares in rooms:
        for number in range(1, len(squares) + 1):
            _exactly_one([first[square] + number for square in squares], add)
    for square, given in enumerate(puzzle.givens):
        if size[square]:
            _exactly_one([first[square] + number for number in range(1, size[square] + 1)], add)
        if given:
            add([first[square] + given])
        row, column = divmod(square, width)
        for number in range(1, size[square] + 1):
            across = range(square + 1, square + min(number, width - 1 - column) + 1)
            down = range(square + width, square + min(number, height - 1 - row) * width + 1, width)
            for other in (*across, *down):
                if size[other] >= number:
                    add([-(first[square] + number), -(first[other] + number)])


def _variables(puzzle):
    """The rooms, and for each square the variable before its first, and how many it has."""
    rooms = {}
    for square, room in enumerate(puzzle.room_of):
        rooms.setdefault(room, []).append(square)
    first, size, count = {}, dict.fromkeys(rooms.pop(-1, ()), 0), 0
    for squares in rooms.values():
        for square in squares:
            first[square], size[square] = count, len(squares)
            count += len(squares)
    return rooms.values(), first, size


def _exactly_one(variables, add):
    add(variables)
    for a, b in combinations(variables, 2):
        add([-a, -b])
