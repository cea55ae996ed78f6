"""The same rooms and solution with other givens, tending to get harder. Rare techniques turn up in them."""

from collections.abc import Iterator
from random import Random

from solver.engine.grading import grade
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.search import Search

_OFFERED = 3
"""How many new givens each variant may take, in exchange for all the old ones that it can then spare."""


def variants(puzzle: Puzzle, solution: Grid, rng: Random) -> Iterator[tuple[Puzzle, tuple[str, ...]]]:
    """Puzzles with one solution, without end, each with the keys of the techniques that it needs."""
    givens, best = [square for square in puzzle.squares if puzzle.givens[square]], 0
    with Search(Position(Layout(puzzle))) as search:
        another = search.differing(solution, puzzle.squares)
        while True:
            offered = rng.sample(puzzle.squares, _OFFERED)
            order = [square for square in rng.sample(givens, len(givens)) if square not in offered] + offered
            kept = {square: search.variable(square, solution[square]) for square in order}
            for square in order:
                given = kept.pop(square)
                if search.is_possible([another, *kept.values()]):
                    kept[square] = given
            variant = puzzle.with_givens([n if square in kept else 0 for square, n in enumerate(solution)])
            found = grade(variant)
            yield variant, found.techniques
            if found.score >= best:
                givens, best = list(kept), found.score
