"""A time limit is read from the clock that the caller chooses."""

from itertools import count

from solver.engine import Verdict, solve
from solver.engine.deadline import Deadline
from solver.engine.explanation import analyse, next_steps
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.search import Search
from tests.own_puzzles import starter_puzzles


def stopped_clock():
    return 0


def test_an_analysis_goes_by_the_clock_that_it_is_given():
    puzzle = starter_puzzles("expert", sizes=(7,))[0]
    hurried = analyse(puzzle, 60, clock=count(step=100).__next__)
    assert (hurried.result.verdict, hurried.result.complete) == (Verdict.TIMEOUT, False)
    assert analyse(puzzle, 1e-4, clock=stopped_clock) == analyse(puzzle, 60)


def test_the_next_steps_go_by_the_clock_that_they_are_given():
    puzzle = starter_puzzles("expert", sizes=(7,))[0]
    asked = puzzle, puzzle.givens, solve(puzzle).solution
    assert next_steps(*asked, Deadline(0, stopped_clock)) == next_steps(*asked)
    assert next_steps(*asked, Deadline(60, count(step=100).__next__)) != next_steps(*asked)


def test_a_search_goes_on_when_its_timer_rings_before_the_deadline():
    puzzle = starter_puzzles("easy", sizes=(6,))[0]
    with Search(Position(Layout(puzzle), Deadline(0.01, stopped_clock))) as search:
        search._timer.join()
        assert search.is_possible()
