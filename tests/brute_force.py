"""An independent checker. It is written from the rules alone, and shares no logic with the engine."""

import copy
from itertools import combinations, islice


def clash(puzzle, a, b, number):
    (row_a, column_a), (row_b, column_b) = divmod(a, puzzle.width), divmod(b, puzzle.width)
    if puzzle.room_of[a] == puzzle.room_of[b]:
        return True
    between = abs(row_a - row_b) + abs(column_a - column_b) - 1
    return (row_a == row_b or column_a == column_b) and between < number


def is_solution(puzzle, grid):
    for room in set(puzzle.room_of) - {-1}:
        numbers = sorted(grid[s] for s, label in enumerate(puzzle.room_of) if label == room)
        if numbers != list(range(1, len(numbers) + 1)):
            return False
    if any(given and given != number for given, number in zip(puzzle.givens, grid, strict=True)):
        return False
    filled = [square for square, number in enumerate(grid) if number]
    return not any(grid[a] == grid[b] and clash(puzzle, a, b, grid[a]) for a, b in combinations(filled, 2))


def solutions(puzzle, only_squares=None):
    """Every way to fill the grid, or just `only_squares`, by plain backtracking."""
    squares = only_squares or [square for square, room in enumerate(puzzle.room_of) if room != -1]
    squares = sorted(squares, key=lambda square: (not puzzle.givens[square], puzzle.room_of[square]))
    grid = [0] * len(puzzle.room_of)

    def fill(done):
        if done == len(squares):
            yield tuple(grid)
            return
        square = squares[done]
        for number in range(1, puzzle.room_of.count(puzzle.room_of[square]) + 1):
            clashes = (
                grid[other] == number and clash(puzzle, square, other, number) for other in squares[:done]
            )
            if puzzle.givens[square] in (0, number) and not any(clashes):
                grid[square] = number
                yield from fill(done + 1)
                grid[square] = 0

    return fill(0)


class Pencil:
    """Replays steps as a person would, on candidates kept as plain sets."""

    def __init__(self, puzzle, grid=None):
        self.puzzle = puzzle
        self.grid = [0] * len(puzzle.room_of)
        self.candidates = {
            square: set(range(1, puzzle.room_of.count(room) + 1))
            for square, room in enumerate(puzzle.room_of)
            if room != -1
        }
        for square, number in enumerate(grid or puzzle.givens):
            if number:
                self.place(square, number)

    def copy(self):
        twin = copy.copy(self)
        twin.grid = self.grid.copy()
        twin.candidates = {square: numbers.copy() for square, numbers in self.candidates.items()}
        return twin

    def place(self, square, number):
        self.grid[square] = number
        del self.candidates[square]
        for other, numbers in self.candidates.items():
            if number in numbers and clash(self.puzzle, square, other, number):
                numbers.remove(number)

    def is_single(self, square, number):
        room = self.puzzle.room_of[square]
        places = [s for s, ns in self.candidates.items() if self.puzzle.room_of[s] == room and number in ns]
        return self.candidates[square] == {number} or places == [square]

    def check_reasons(self, step):
        for square, number, cause, source, places in step.reasons:
            assert number not in self.candidates[square]
            if places:
                room = self.puzzle.room_at(places[0])
                assert square not in room and number not in [self.grid[s] for s in room]
                assert {s for s in room if number in self.candidates.get(s, ())} <= set(places)
                assert all(clash(self.puzzle, square, place, number) for place in places)
            if cause != "earlier step":
                assert self.grid[source] == number
                assert clash(self.puzzle, square, source, number)
                assert (cause == "room") == (self.puzzle.room_of[square] == self.puzzle.room_of[source])

    def apply(self, step):
        self.check_reasons(step)
        for square, number in step.remove:
            self.candidates[square].remove(number)
        for square, number in step.place:
            assert self.is_single(square, number)
            self.place(square, number)


def count_solutions(puzzle):
    """0, 1, or 2 for more than one."""
    return len(list(islice(solutions(puzzle), 2)))
