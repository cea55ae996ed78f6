from collections import Counter

import pytest

from solver.engine import explain
from solver.engine.grading import grade
from solver.engine.techniques import Difficulty
from solver.generator import GenerationError, generate, puzzles
from solver.generator.shelves import BIGGEST_ROOMS, DIFFICULTIES, SHELVES, Shelf
from solver.generator.symmetry import Symmetry
from tests import brute_force
from tests.benchmarks.plain_cnf import count_solutions
from tests.own_puzzles import starter_puzzles
from tests.solver.generator.looks import symmetries
from tests.solver.generator.room_statistics import describe
from tests.solver.generator.stuck_points import every_ripple, following, stuck_points
from tests.variants import thorough

KINDS = [(5, 5, 5), (7, 7, 7), thorough(8, 8, 9), thorough(10, 10, 6), (4, 9, 5)]
WIDTHS = tuple(width for width, _ in BIGGEST_ROOMS)


def patterns_of(puzzle):
    agreeing = [
        name for name, share in symmetries(puzzle).items() if share == 1 and name.startswith("givens")
    ]
    return {name.removeprefix("givens agree, ") for name in agreeing}


def check_stuck_points(puzzle, way_on):
    points = stuck_points(puzzle, way_on)
    length = puzzle.givens.count(0)
    lone = sum(len(room) == 1 and not puzzle.givens[room[0]] for room in puzzle.rooms)
    apart = points[:1]
    for point in points:
        apart += [point] if point - apart[-1] >= 0.149 * length else []
    assert len(apart) >= (3 if len(puzzle.squares) >= 64 else 2)
    assert lone + 3 <= points[0] <= length / 2 <= points[-1]


def check_expert(puzzle):
    """Gives the number of chain steps."""
    steps = explain(puzzle, timeout=600)
    check_stuck_points(puzzle, following(steps))
    with pytest.raises(AssertionError, match="no way on"):
        stuck_points(puzzle, every_ripple)
    return sum(step.technique == "chain" for step in steps)


def test_the_shelves_have_the_sizes_of_books_and_all_that_earlier_releases_had():
    earlier = {6: "4567", 7: "4567", 8: "456789", 10: "56789", 12: "56789", 17: "56789"}
    assert set(SHELVES) > {
        Shelf(side, side, int(room), level)
        for side in earlier
        for room in earlier[side]
        for level in DIFFICULTIES
    }
    assert {(shelf.width, shelf.height) for shelf in SHELVES} > {(5, 5), (9, 9), (18, 10), (24, 14)}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(("width", "height", "biggest"), KINDS)
def test_a_puzzle_is_unique_and_just_what_was_asked_for(width, height, biggest, difficulty):
    made = generate(Shelf(width, height, biggest, difficulty), "test")
    puzzle = made.puzzle
    assert (puzzle.width, puzzle.height, puzzle.biggest_room) == (width, height, biggest)
    assert brute_force.is_solution(puzzle, made.solution)
    assert count_solutions(puzzle) == 1
    assert grade(puzzle) == made.grade
    assert made.grade.difficulty is difficulty
    assert patterns_of(puzzle)
    if difficulty is Difficulty.HARD:
        check_stuck_points(puzzle, every_ripple)
    if difficulty is Difficulty.EXPERT:
        assert check_expert(puzzle) <= 3


@pytest.mark.parametrize(
    ("symmetry", "patterns"),
    [
        (Symmetry.HALF_TURN, {"half turn"}),
        (Symmetry.LEFT_RIGHT, {"left to right"}),
        (Symmetry.TOP_BOTTOM, {"top to bottom"}),
        (Symmetry.NONE, set()),
    ],
)
def test_the_symmetry_can_be_chosen(symmetry, patterns):
    assert patterns_of(generate(Shelf(9, 7, 7, Difficulty.MEDIUM), 0, symmetry).puzzle) == patterns


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_starter_puzzles_keep_to_the_setters_limits(difficulty):
    puzzles = starter_puzzles(difficulty, WIDTHS)
    assert len(puzzles) == 5 * len(SHELVES) // 4
    patterns = Counter(min(patterns_of(puzzle)) for puzzle in puzzles)
    assert 0.8 * len(puzzles) < patterns["half turn"] < len(puzzles)
    for puzzle in puzzles:
        area, sizes = len(puzzle.squares), [len(room) for room in puzzle.rooms]
        assert sizes.count(1) <= area * (0.2 if puzzle.biggest_room == 4 else 0.15)
        assert len(set(sizes)) >= 3
        if difficulty is Difficulty.EASY:
            assert sum(map(bool, puzzle.givens)) <= area * (0.5 if puzzle.biggest_room >= 8 else 0.4)


def test_hard_starter_puzzles_stick_all_through_the_solve():
    for puzzle in starter_puzzles(Difficulty.HARD, WIDTHS)[::5]:
        check_stuck_points(puzzle, every_ripple)


def test_so_do_the_experts_and_few_need_chains():
    chains = [check_expert(puzzle) for puzzle in starter_puzzles(Difficulty.EXPERT, (5, 6, 7, 8, 9, 10))[::3]]
    assert 0 < max(chains) <= 3
    assert chains.count(0) >= 0.75 * len(chains)


@pytest.mark.parametrize("difficulty", [DIFFICULTIES[0], *map(thorough, DIFFICULTIES[1:])])
def test_the_scores_on_a_shelf_stay_close(difficulty):
    scores = sorted(generate(Shelf(8, 8, 6, difficulty), seed).grade.score for seed in range(11))
    assert scores[9] <= 2.5 * scores[1]


def test_where_a_number_sits_in_its_room_gives_nothing_away():
    made = [generate(Shelf(10, 10, 7, Difficulty.EASY), seed) for seed in range(25)]
    assert 30 < describe([(one.puzzle, one.solution) for one in made])["large rooms with 2 beside 1, %"] < 58


def test_the_seed_decides_the_puzzle():
    shelf = Shelf(7, 7, 5, Difficulty.MEDIUM)
    assert generate(shelf, 1) == generate(shelf, 1) != generate(shelf, 2)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_kind_that_is_not_stocked_eases_the_standard_rather_than_give_up(monkeypatch, difficulty):
    monkeypatch.setattr(puzzles, "_TRIAL", 0)
    made = generate(Shelf(4, 4, 5, difficulty), 0)
    assert (grade(made.puzzle).difficulty, count_solutions(made.puzzle)) == (difficulty, 1)


def test_a_hopeless_request_gives_up(monkeypatch):
    monkeypatch.setattr(puzzles, "_EFFORT", 2000)
    monkeypatch.setattr(puzzles, "_TRIAL", 10)
    with pytest.raises(GenerationError, match="Gave up on 20×20 expert"):
        generate(Shelf(20, 20, 3, Difficulty.EXPERT), 0)
