"""Figures that tell a set puzzle from a mechanical one, for the tests and the benchmark."""

from statistics import mean, median

from solver.engine.puzzle import neighbours


def describe(solved):
    """`solved` holds pairs of a puzzle and its solution. A large room has five squares or more."""
    rooms = [_numbers_beside(puzzle, solution, room) for puzzle, solution in solved for room in puzzle.rooms]
    large = [room for room in rooms if len(room) >= 5]
    squares = sum(map(len, rooms))
    return {
        "givens, median %": 100 * median(sum(map(bool, p.givens)) / len(p.squares) for p, _ in solved),
        "one-square rooms, % of squares": 100 * sum(len(room) == 1 for room in rooms) / squares,
        "mean room, squares": squares / len(rooms),
        "large rooms with a 2×2 block, %": 100 * mean(_joins(room) >= len(room) for room in large),
        "large rooms with 2 beside 1, %": 100 * mean(2 in room[1] for room in large),
        "large rooms with the top two numbers side by side, %": 100
        * mean(len(room) - 1 in room[len(room)] for room in large),
        "large rooms with 1 at an end, %": 100 * mean(len(room[1]) == 1 for room in large),
        "large rooms with the top number at an end, %": 100
        * mean(len(room[len(room)]) == 1 for room in large),
    }


def _numbers_beside(puzzle, solution, room):
    """For each number of a room, the numbers that touch it there."""
    return {
        solution[square]: [solution[s] for s in neighbours(square, puzzle.width, puzzle.height) if s in room]
        for square in room
    }


def _joins(room):
    """As many joins as squares means a loop, which in rooms this small is all but always a 2×2 block."""
    return sum(map(len, room.values())) // 2
