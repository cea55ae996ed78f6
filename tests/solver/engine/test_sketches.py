"""What is claimed of a part-drawn puzzle holds however the rest is drawn."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.guide.diagrams import EXAMPLE
from solver.engine import solve
from solver.engine.deadline import Deadline
from solver.engine.sketches import Sketch, outlook_of
from solver.engine.solving_path import solving_path
from tests import brute_force
from tests.strategies import small_puzzles
from tests.variants import examples


def sketch_of(puzzle, rooms):
    holes = frozenset(range(len(puzzle.givens))).difference(puzzle.squares)
    return Sketch(puzzle.width, puzzle.height, puzzle.givens, tuple(rooms), holes=holes)


@examples(300)
@given(small_puzzles(), st.integers(0, 99))
def test_a_part_claims_only_what_holds_in_the_whole(puzzle, seed):
    rng, solutions = Random(seed), list(brute_force.solutions(puzzle))
    outlook = outlook_of(sketch_of(puzzle, [room for room in puzzle.rooms if rng.random() < 0.6]), Deadline())
    assert not (outlook.fault and solutions)
    for square, number in enumerate(outlook.forced):
        assert not number or all(solution[square] == number for solution in solutions)


@examples(200)
@given(small_puzzles())
def test_of_a_whole_puzzle_it_tells_everything(puzzle):
    outlook = outlook_of(sketch_of(puzzle, puzzle.rooms), Deadline())
    if not (solutions := list(brute_force.solutions(puzzle))):
        blamed = [number * (square in outlook.fault.givens) for square, number in enumerate(puzzle.givens)]
        assert not any(brute_force.solutions(puzzle.with_givens(blamed), outlook.fault.squares))
        return
    numbers = {s: {solution[s] for solution in solutions} for s in puzzle.squares if not puzzle.givens[s]}
    assert set(outlook.undecided) == {square for square, some in numbers.items() if len(some) > 1}
    forced = {square: {number} for square, number in enumerate(outlook.forced) if number}
    assert forced == {square: some for square, some in numbers.items() if len(some) == 1}


def test_the_path_has_every_free_square_and_just_the_givens_that_can_go():
    solution = solve(EXAMPLE).solution
    puzzle = EXAMPLE.with_givens([n if s < 3 else EXAMPLE.givens[s] for s, n in enumerate(solution)])
    path = solving_path(puzzle, solution, Deadline())
    assert sorted(path.order) == [square for square in puzzle.squares if not puzzle.givens[square]]
    without = {
        square: puzzle.with_givens([n * (s != square) for s, n in enumerate(puzzle.givens)])
        for square in puzzle.squares
        if puzzle.givens[square]
    }
    spare = [square for square, fewer in without.items() if brute_force.count_solutions(fewer) == 1]
    assert sorted(path.spare_givens) == spare != []
