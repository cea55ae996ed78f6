import pytest

from solver.engine.grading import grade
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.rounds import deduce
from solver.engine.techniques import Difficulty, ladder_up_to
from solver.generator import GenerationError, generate, puzzles
from solver.generator.shelves import DIFFICULTIES, SHELVES, Shelf
from tests import brute_force
from tests.benchmarks.plain_cnf import count_solutions
from tests.own_puzzles import starter_puzzles
from tests.solver.generator.room_statistics import describe

KINDS = [(6, 6, 4), (7, 7, 7), (8, 8, 9), (10, 10, 6), (4, 9, 5)]


def finishes(puzzle, difficulty):
    position = Position(Layout(puzzle))
    position.fill(puzzle.givens)
    return deduce(position, ladder_up_to(difficulty)) and not position.open


def test_there_are_116_shelves():
    assert len(set(SHELVES)) == 116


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
    assert finishes(puzzle, difficulty)
    if difficulty.rank >= Difficulty.HARD.rank:
        for spare in (square for square in puzzle.squares if puzzle.givens[square]):
            without = [0 if square == spare else given for square, given in enumerate(puzzle.givens)]
            assert not finishes(puzzle.with_givens(without), difficulty)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_starter_puzzles_keep_to_the_setters_limits(difficulty):
    puzzles = starter_puzzles(difficulty, sizes=(6, 7, 8, 10, 12, 17))
    assert len(puzzles) == 5 * 29
    for puzzle in puzzles:
        area, sizes = len(puzzle.squares), [len(room) for room in puzzle.rooms]
        assert sizes.count(1) <= area * (0.2 if puzzle.biggest_room == 4 else 0.15)
        assert len(set(sizes)) >= 3
        if difficulty is Difficulty.EASY:
            assert sum(map(bool, puzzle.givens)) <= area * (0.5 if puzzle.biggest_room >= 8 else 0.4)


def test_where_a_number_sits_in_its_room_gives_nothing_away():
    made = [generate(Shelf(10, 10, 7, Difficulty.HARD), seed) for seed in range(25)]
    assert 30 < describe([(one.puzzle, one.solution) for one in made])["large rooms with 2 beside 1, %"] < 58


def test_the_seed_decides_the_puzzle():
    shelf = Shelf(7, 7, 5, Difficulty.MEDIUM)
    assert generate(shelf, 1) == generate(shelf, 1) != generate(shelf, 2)


def test_a_hopeless_request_gives_up(monkeypatch):
    monkeypatch.setattr(puzzles, "_EFFORT", 2000)
    with pytest.raises(GenerationError, match="Gave up on 20×20 expert"):
        generate(Shelf(20, 20, 3, Difficulty.EXPERT), 0)
