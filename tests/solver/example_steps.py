"""Real steps of every technique, for the tests of their words and marks."""

from functools import cache

from game.guide.exercises import exercise
from solver.engine import Puzzle, explain, solve
from solver.engine.deadline import Deadline
from solver.engine.explanation import next_steps
from solver.engine.techniques import LADDER, SEARCH
from tests.strategies import drawn

each_key = [technique.key for technique in LADDER]


@cache
def steps_of(key):
    """Pairs of a puzzle and a step."""
    found = [(puzzle, step) for puzzle, step in _all_steps() if step.technique == key]
    assert found
    return found


@cache
def _all_steps():
    practised = [exercise(t, index) for t in LADDER if t is not SEARCH for index in range(8)]
    found = [(each.puzzle, step) for each in practised for step in each.steps[:12]]
    one_room = [Puzzle.from_labels(n, 1, [0] * n, [*range(1, n), 0]) for n in (2, 8, 9, 11, 18, 28)]
    oblong = [drawn("AAB CC# CDD", "... ... 3.."), drawn("AAAB C#DD", "3... ...."), drawn("A A B")]
    for puzzle in [*one_room, *oblong, *(each.puzzle for each in practised[::4])]:
        found += [(puzzle, step) for step in explain(puzzle)]
    for stuck in practised[-8:]:
        by_search = next_steps(stuck.puzzle, stuck.situation.grid, solve(stuck.puzzle).solution, Deadline(-1))
        found += [(stuck.puzzle, step) for step in by_search]
    return found
