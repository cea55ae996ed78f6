"""The yardstick for `solve`: the obvious encoding on MiniSat. Solve, block the answer, solve again."""

from itertools import combinations

from pysat.solvers import Minisat22


def count_solutions(puzzle):
    """0, 1, or 2 for more than one."""
    width, height = puzzle.width, puzzle.height
    rooms = {}
    for square, room in enumerate(puzzle.room_of):
        rooms.setdefault(room, []).append(square)
    first, size, count = {}, {}, 0
    for squares in rooms.values():
        for square in squares:
            first[square], size[square] = count, len(squares)
            count += len(squares)
    with Minisat22() as solver:
        add = solver.add_clause

        def exactly_one(variables):
            add(variables)
            for a, b in combinations(variables, 2):
                add([-a, -b])

        for squares in rooms.values():
            for number in range(1, len(squares) + 1):
                exactly_one([first[square] + number for square in squares])
        for square, given in enumerate(puzzle.givens):
            exactly_one([first[square] + number for number in range(1, size[square] + 1)])
            if given:
                add([first[square] + given])
            row, column = divmod(square, width)
            for number in range(1, size[square] + 1):
                across = range(square + 1, square + min(number, width - 1 - column) + 1)
                down = range(square + width, square + min(number, height - 1 - row) * width + 1, width)
                for other in (*across, *down):
                    if size[other] >= number:
                        add([-(first[square] + number), -(first[other] + number)])
        if not solver.solve():
            return 0
        add([-literal for literal in solver.get_model() if literal > 0])
        return 2 if solver.solve() else 1
