"""Sketches as a setter might draw them, and an independent check of what is made of one."""

from solver.engine.deadline import Deadline
from solver.engine.grading import grade
from solver.engine.puzzle import neighbours
from solver.engine.sketches import Sketch, outlook_of
from tests import brute_force
from tests.benchmarks.plain_cnf import count_solutions


def pattern(rng, side):
    """Strokes over 16 to 30% of the squares, as they are or with one of three symmetries."""
    last, wanted, marked = side * side - 1, rng.uniform(0.16, 0.28) * side * side, set()
    image = rng.choice(
        [
            lambda s: s,
            lambda s: last - s,
            lambda s: s + side - 1 - 2 * (s % side),
            lambda s: s % side * side + s // side,
        ]
    )
    while len(marked) < wanted:
        x, y, (across, down) = (
            rng.randrange(side),
            rng.randrange(side),
            rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)]),
        )
        for step in range(rng.randint(1, 5)):
            column, row = x + step * across, y + step * down
            if 0 <= column < side and 0 <= row < side and len(marked) < wanted:
                marked |= {row * side + column, image(row * side + column)}
    return Sketch(side, side, (0,) * (last + 1), marked=frozenset(marked))


def kept_rooms(rng, side):
    """Winding rooms over up to a third of the squares, with nothing wrong so far."""
    taken, rooms = set(), []
    for start in rng.sample(range(side * side), 2 * side):
        room, size = [start], rng.randint(2, 10)
        if start in taken or len(taken) + size > side * side / 3:
            continue
        while len(room) < size and (
            free := sorted(set(neighbours(room[-1], side, side)) - taken - set(room))
        ):
            room.append(rng.choice(free))
        taken.update(room)
        rooms.append(tuple(sorted(room)))
    sketch = Sketch(side, side, (0,) * (side * side), tuple(rooms))
    return kept_rooms(rng, side) if outlook_of(sketch, Deadline(), finds_forced=False).fault else sketch


def check(wishes, puzzle, solution):
    sketch, given = wishes.sketch, {square for square, number in enumerate(puzzle.givens) if number}
    assert brute_force.is_solution(puzzle, solution)
    assert count_solutions(puzzle) == 1
    assert grade(puzzle).difficulty is wishes.difficulty
    assert set(sketch.rooms) <= set(puzzle.rooms)
    assert all(len(room) <= wishes.biggest_room for room in set(puzzle.rooms) - set(sketch.rooms))
    assert set(puzzle.squares) == set(range(len(sketch.givens))) - sketch.holes
    assert all(mine in (0, ours) for mine, ours in zip(sketch.givens, puzzle.givens, strict=True))
    assert given >= wishes.given_squares if wishes.symmetry else given == wishes.given_squares
