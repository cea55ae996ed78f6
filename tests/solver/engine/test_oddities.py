import pytest
from hypothesis import given

from solver.engine import Verdict, solve
from solver.engine.explanation import analyse
from solver.engine.oddities import is_sound_with, unmatched_givens
from solver.engine.puzzle import Puzzle
from solver.formats import parse, to_link
from tests.brute_force import count_solutions
from tests.miscopying import renumbered
from tests.own_puzzles import starter_puzzles
from tests.strategies import drawn, small_puzzles


def with_answers_at(puzzle, squares):
    return puzzle.with_givens([number * (at in squares) for at, number in enumerate(solve(puzzle).solution)])


BOOK = starter_puzzles("easy", sizes=(7,))[0]
GIVEN = {at for at in BOOK.squares if BOOK.givens[at]}
SPARE = [at for at in range(24) if not GIVEN & {at, at + 1, 47 - at, 48 - at} and at % 7 < 6]
HALF_TURNED = GIVEN | {48 - at for at in GIVEN} | {SPARE[0], 48 - SPARE[0], 9, 39, 15, 33, 19, 29}
SYMMETRIC = with_answers_at(BOOK, HALF_TURNED)
WITH_A_GIVEN_LOST = renumbered(SYMMETRIC, {SPARE[0]: 0}).puzzle
WITH_HOLES = parse("https://puzz.link/p?ripple/5/5/vt5dpnsvx45kh000h")


def cut_before_its_holes(puzzle):
    return parse(to_link(puzzle)[:-5])


def test_a_lost_or_shifted_given_breaks_the_symmetry_and_two_slips_are_no_sign():
    at = SPARE[0]
    assert unmatched_givens(SYMMETRIC) is None
    assert solve(WITH_A_GIVEN_LOST).verdict is Verdict.UNIQUE
    assert set(unmatched_givens(WITH_A_GIVEN_LOST)) == {at, 48 - at}
    assert set(unmatched_givens(with_answers_at(BOOK, HALF_TURNED ^ {at, at + 1}))) == {at + 1, 48 - at}
    assert unmatched_givens(with_answers_at(BOOK, HALF_TURNED ^ {at, SPARE[-1]})) is None


@pytest.mark.parametrize("squares", [{0, 48, 1}, set(range(1, 49))], ids=["few", "nearly all"])
def test_symmetry_that_could_be_chance_is_no_sign(squares):
    assert unmatched_givens(with_answers_at(BOOK, squares)) is None


def test_holes_that_a_link_has_lost_are_found():
    def holes(puzzle):
        return analyse(puzzle, 600, with_suspects=True).lost_holes

    assert (holes(WITH_HOLES), holes(cut_before_its_holes(WITH_HOLES))) == ((), (0, 4, 20, 24))


@given(small_puzzles())
def test_what_is_said_of_holes_and_of_a_swap_is_true(puzzle):
    if holes := analyse(puzzle, 600, with_steps=False, with_suspects=True).lost_holes:
        labels = [None if at in holes else room for at, room in enumerate(puzzle.room_of)]
        assert count_solutions(Puzzle.from_labels(puzzle.width, puzzle.height, labels, puzzle.givens)) == 1
    blank = puzzle.with_givens([0] * len(puzzle.givens))
    assert is_sound_with(blank, puzzle.givens) == (count_solutions(puzzle) == 1)


def test_a_swap_drops_the_givens():
    assert is_sound_with(drawn("AAB", "2.1"), (0, 0, 0))
    assert not is_sound_with(drawn("AA", "2."), (0, 0))
