import pytest
from hypothesis import given

from solver.engine import Puzzle, Verdict, solve
from solver.engine.verdicts import Result
from solver.words.verdicts import describe_result, describe_suspected
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.words.sentences import Reader
from tests.strategies import drawn, small_puzzles
from tests.variants import examples

PUZZLE = drawn("AAABBB CCCDDD", "1....2 .3....")
GRID = (1,) * 12

CASES = [
    (Result(Verdict.UNIQUE), "This puzzle has exactly one solution."),
    (
        Result(Verdict.UNIQUE, complete=False),
        "This puzzle has exactly one solution. Time ran out before it was all explained.",
    ),
    (
        Result(Verdict.MULTIPLE, undecided=(1, 2, 8), suggested_givens=((1, 3), (8, 2))),
        "This puzzle has more than one solution: B1, C1 and C2 are undecided. "
        "Adding 2 givens could leave only one.",
    ),
    (
        Result(Verdict.MULTIPLE, undecided=(1, 2), complete=False),
        "This puzzle has more than one solution: B1 and C1 are undecided. "
        "Time ran out, so other squares may be too.",
    ),
    (
        Result(Verdict.NONE, conflict=(3, 4, 5, 6, 7, 8), walls_at_fault=True),
        "This puzzle has no solution. The rooms at D1 and A2 can’t all be filled, whatever the givens. "
        "Check their walls.",
    ),
    (
        Result(Verdict.NONE, conflict=(7,)),
        "This puzzle has no solution. The grid can’t be finished with the 3 at B2. "
        "Check it, and the walls near it.",
    ),
    (
        Result(Verdict.NONE, conflict=(0, 5)),
        "This puzzle has no solution. These givens can’t stand together: the 1 at A1 and the 2 at F1. "
        "Check them, and the walls near them.",
    ),
    (
        Result(Verdict.NONE, complete=False),
        "This puzzle has no solution. Its rooms can’t all be filled. "
        "Time ran out before that could be narrowed further.",
    ),
    (
        Result(Verdict.TIMEOUT, GRID, proved=(1, 2, 0, 0, 0, 2, 0, 3, 0, 0, 0, 0)),
        "Time ran out: one solution was found, but there may be more. Deduction alone settled 1 square.",
    ),
    (
        Result(Verdict.TIMEOUT, proved=GRID),
        "Time ran out: no solution was found yet. Deduction alone settled 9 squares.",
    ),
]


@pytest.mark.parametrize(("result", "text"), CASES)
def test_each_kind_of_verdict(result, text):
    assert describe_result(PUZZLE, result) == text
    with pseudo_language():
        assert untranslated(describe_result(PUZZLE, result)) == []


def test_a_verdict_with_suspects_blames_no_given_and_suggests_none():
    result = Result(Verdict.MULTIPLE, undecided=(1, 2), suggested_givens=((1, 3),))
    assert describe_suspected(PUZZLE, result) == (
        "This puzzle has more than one solution: B1 and C1 are undecided. "
        "One slip in copying would explain that."
    )


def test_a_broken_rule_is_told_only_if_it_is_among_the_givens_blamed():
    puzzle = drawn("AAABBB", "11.2.2")
    assert describe_result(puzzle, Result(Verdict.NONE, conflict=(3, 5))) == (
        "This puzzle has no solution. D1 and F1 are both 2, and a room holds each number once."
    )


def test_a_long_list_of_squares_is_cut_short():
    text = describe_result(Puzzle.from_labels(20, 1, [0] * 20), Result(Verdict.MULTIPLE, undecided=range(20)))
    assert "J1, K1, L1 and 8 more are undecided" in text


@examples(60)
@given(small_puzzles())
def test_a_real_verdict_names_the_squares_of_its_result(puzzle):
    result, reader = solve(puzzle), Reader(puzzle)
    text = describe_result(puzzle, result)
    if result.verdict is Verdict.MULTIPLE:
        undecided, count, _ = reader.read(
            "<text> are undecided. Adding <n> <text> could leave only one.", text
        )
        assert reader.squares(undecided) in (result.undecided, result.undecided[:12])
        assert count == len(result.suggested_givens)
    elif result.walls_at_fault:
        named = [puzzle.room_of[square] for square in reader.squares(text)]
        assert named == sorted({puzzle.room_of[square] for square in result.conflict})
    else:
        assert reader.squares(text) == result.conflict
