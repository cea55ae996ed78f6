from collections import Counter
from functools import cache

import pytest
from hypothesis import given

from game.guide.exercises import exercise
from solver.engine import explain, solve
from solver.engine.chains import SHORT_CHAIN
from solver.engine.deadline import Deadline
from solver.engine.explanation import next_steps
from solver.engine.grading import grade
from solver.engine.symmetry import orientations
from solver.engine.techniques import TECHNIQUES, Difficulty
from solver.formats import parse
from solver.words.steps import describe
from tests import brute_force
from tests.own_puzzles import starter_puzzles
from tests.shared_puzzles import needs_shared_puzzles, records
from tests.strategies import small_puzzles
from tests.variants import examples


def is_dead_end(pencil):
    puzzle = pencil.puzzle
    return not all(pencil.candidates.values()) or any(
        not any(pencil.grid[s] == number or number in pencil.candidates.get(s, ()) for s in room)
        for room in puzzle.rooms
        for number in range(1, len(room) + 1)
    )


def follows(pencil, links, *, with_reasons=False):
    """Whether a chain's links are forced one by one, and end in a dead end."""
    trial = pencil.copy()
    trial.place(*links[0].place[0])
    for link in links[1:]:
        if with_reasons:
            trial.check_reasons(link)
        for square, number in link.place:
            if not trial.is_single(square, number):
                return False
            trial.place(square, number)
    return is_dead_end(trial)


def check_cases(pencil, step):
    """One of the two must hold, and each forces what it says."""
    room_at = pencil.puzzle.room_at

    def is_certain(pencil, options):
        square, number = min(options)
        in_room = {(s, number) for s in room_at(square) if number in pencil.candidates.get(s, ())}
        return options in (in_room, {(square, n) for n in pencil.candidates[square]})

    assert is_certain(pencil, {(square, case.number) for case in step.cases for square in case.squares})
    for case in step.cases:
        if case.then_squares:
            trial = pencil.copy()
            trial.place(*case.squares, case.number)
            assert is_certain(trial, {(square, case.then_number) for square in case.then_squares})


def check_whole_fact(pencil, step):
    """Its places are exact, and it removes all that follows from its pattern."""
    puzzle, squares = pencil.puzzle, step.squares
    candidates = {(square, n) for square, numbers in pencil.candidates.items() for n in numbers}
    counts = {"every ripple": 1, "lever": 1, "squeeze": 2, "hidden set": len(step.numbers)}
    assert len(step.places) == counts.get(step.technique, 0)
    for number, places in step.places:
        assert places == tuple(s for s in puzzle.room_at(places[0]) if (s, number) in candidates)

    def reached(number, sources):
        others = {s for s, n in candidates if n == number} - set(squares)
        return {(s, number) for s in others if all(brute_force.clash(puzzle, s, q, number) for q in sources)}

    if step.technique in ("every ripple", "loose pair"):
        assert set(step.remove) == reached(step.numbers[0], squares)
    elif step.technique == "naked set":
        rest = set(step.room) - set(squares)
        assert set(step.remove) == {(s, n) for s, n in candidates if s in rest and n in step.numbers}
    elif step.technique == "shared pair":
        assert set(step.remove) == set().union(*(reached(number, squares) for number in step.numbers))
    elif step.technique == "hidden set":
        assert set(step.remove) == {(s, n) for s, n in candidates if s in squares and n not in step.numbers}
    elif step.technique in ("squeeze", "wing"):
        sources = [square for case in step.cases for square in case.then_squares or case.squares]
        assert set(step.remove) == reached(step.numbers[-1], sources)


def replay(puzzle, steps, grid=None):
    pencil = brute_force.Pencil(puzzle, grid)
    for step in steps:
        if step.links:
            assert follows(pencil, step.links, with_reasons=True)
            assert (len(step.links) - 2 <= SHORT_CHAIN) == (step.technique == "chain")
            for spare in step.links[1:-1]:
                assert not follows(pencil, [link for link in step.links if link is not spare])
        if step.cases:
            check_cases(pencil, step)
        check_whole_fact(pencil, step)
        for square, _ in (*step.place, *step.remove):
            assert puzzle.name(square) in describe(puzzle, step)
        pencil.apply(step)
    used = {removal for step in steps for removal in step.earlier_removals()}
    assert all(used.intersection(step.remove) for step in steps if step.remove)
    return tuple(pencil.grid)


@examples(200)
@given(small_puzzles())
def test_steps_reach_what_all_solutions_share_and_remove_nothing_that_any_uses(puzzle):
    solutions = list(brute_force.solutions(puzzle))
    steps = explain(puzzle)
    if not solutions:
        assert steps == []
        return
    for step in steps:
        assert not any(grid[square] == number for square, number in step.remove for grid in solutions)
    shared = tuple(numbers[0] if len(set(numbers)) == 1 else 0 for numbers in zip(*solutions, strict=True))
    assert replay(puzzle, steps) == shared


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_the_hardest_step_matches_the_difficulty(difficulty):
    for puzzle in starter_puzzles(difficulty, sizes=(6, 7, 8))[::3]:
        steps = explain(puzzle)
        assert brute_force.is_solution(puzzle, replay(puzzle, steps))
        hardest = max(TECHNIQUES[step.technique].difficulty.rank for step in steps)
        assert hardest == Difficulty("easy" if difficulty == "medium" else difficulty).rank


def test_from_any_correct_position_the_next_number_stands_on_its_own_steps():
    for puzzle in starter_puzzles("expert", sizes=(7,))[:6]:
        solution, grid = solve(puzzle).solution, puzzle.givens
        while grid != solution:
            steps = next_steps(puzzle, grid, solution)
            assert [bool(step.place) for step in steps] == [False] * (len(steps) - 1) + [True]
            grid = replay(puzzle, steps, grid)


@pytest.mark.parametrize("difficulty", ["hard", "expert"])
def test_hints_that_are_applied_tell_no_fact_twice(difficulty):
    for puzzle in starter_puzzles(difficulty, sizes=(10,))[:4]:
        solution, pencil, told = solve(puzzle).solution, brute_force.Pencil(puzzle), []
        while pencil.candidates:
            ruled_out = [removal for step in told for removal in step.remove]
            told.append(next_steps(puzzle, pencil.grid, solution, ruled_out=ruled_out)[0])
            check_whole_fact(pencil, told[-1])
            pencil.apply(told[-1])
        facts = Counter((step.technique, step.squares, step.numbers, step.cases) for step in told)
        assert max(facts.values()) == 1


def test_with_no_time_left_the_next_number_says_that_it_used_search():
    stuck = exercise(TECHNIQUES["chain"], 0)
    solution = solve(stuck.puzzle).solution
    search, placement = next_steps(stuck.puzzle, stuck.situation.grid, solution, Deadline(-1))
    ((square, number),) = placement.place
    assert (search.technique, solution[square]) == ("search", number)


def test_turning_or_mirroring_a_puzzle_does_not_change_its_grade():
    for difficulty in ("easy", "medium", "hard", "expert"):
        for puzzle in starter_puzzles(difficulty, sizes=(7,))[::2]:
            assert len({grade(image) for image in orientations(puzzle)}) == 1


@cache
def explained(name):
    puzzles = [parse(record["link"]) for record in records(name)]
    return [(puzzle, explain(puzzle, timeout=60)) for puzzle in puzzles]


@needs_shared_puzzles
@pytest.mark.parametrize(("name", "least"), [("published", 240), ("sparse", 116)])
@pytest.mark.thorough
def test_published_puzzles_are_explained_without_search(name, least):
    for (puzzle, steps), record in zip(explained(name), records(name), strict=True):
        if len(puzzle.squares) <= 200:
            assert puzzle.rows(replay(puzzle, steps)) == record["solution"]
        assert sum(len(step.place) for step in steps) == puzzle.givens.count(0)
    assert sum(all(step.technique != "search" for step in steps) for _, steps in explained(name)) >= least


@needs_shared_puzzles
@pytest.mark.thorough
def test_grades_agree_with_what_published_puzzles_need():
    levels = {"singles": {"easy", "medium"}, "every ripple": {"hard"}, "more": {"expert", "beyond"}}
    found = Counter()
    for record in records("published"):
        difficulty = grade(parse(record["link"])).difficulty
        assert difficulty in levels[record["needs"]]
        found[difficulty] += 1
    assert 0.3 < found["medium"] / (found["easy"] + found["medium"]) < 0.7
