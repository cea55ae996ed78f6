from itertools import islice
from random import Random

from solver.engine import solve
from solver.engine.variants import variants
from tests.own_puzzles import starter_puzzles


def test_variants_keep_the_one_solution_and_have_no_given_to_spare():
    puzzle = starter_puzzles("medium", sizes=(8,))[0]
    solution = solve(puzzle).solution
    made = {variant for variant, _ in islice(variants(puzzle, solution, Random(0)), 12)}
    assert len(made) > 1
    for variant in made:
        assert (solve(variant).verdict, solve(variant).solution) == ("unique", solution)
        for square in (square for square in puzzle.squares if variant.givens[square]):
            fewer = variant.with_givens([n * (s != square) for s, n in enumerate(variant.givens)])
            assert solve(fewer).verdict == "multiple"
