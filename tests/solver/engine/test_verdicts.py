import pytest
from hypothesis import given

from solver.engine import Puzzle, PuzzleError, Verdict, solve
from solver.engine.verdicts import is_unique_by_search
from solver.formats import parse
from tests import brute_force
from tests.shared_puzzles import FOLDER, needs_shared_puzzles, records
from tests.strategies import drawn, small_puzzles
from tests.variants import examples, thorough


def has_solution(puzzle, only_squares=None):
    return next(brute_force.solutions(puzzle, only_squares), None) is not None


def with_only(puzzle, squares):
    return puzzle.with_givens([n if square in squares else 0 for square, n in enumerate(puzzle.givens)])


def check_conflict(puzzle, result):
    if result.walls_at_fault:
        blank = with_only(puzzle, ())
        assert not has_solution(blank, result.conflict)
        for room in {puzzle.room_at(square) for square in result.conflict}:
            assert has_solution(blank, [square for square in result.conflict if square not in room])
    else:
        assert not has_solution(with_only(puzzle, result.conflict))
        for square in result.conflict:
            assert has_solution(with_only(puzzle, set(result.conflict) - {square}))


def check_undecided(puzzle, result, solutions):
    assert result.solution != result.other_solution
    assert {result.solution, result.other_solution} <= set(solutions)
    assert set(result.undecided) == {s for s in puzzle.squares if len({grid[s] for grid in solutions}) > 1}

    def surviving(givens):
        return [grid for grid in solutions if all(grid[square] == number for square, number in givens)]

    assert surviving(result.suggested_givens) == [result.solution]
    for spare in result.suggested_givens:
        assert len(surviving(set(result.suggested_givens) - {spare})) > 1


@examples(300)
@given(small_puzzles())
def test_the_verdict_and_its_diagnosis_agree_with_brute_force(puzzle):
    solutions = list(brute_force.solutions(puzzle))
    result = solve(puzzle)
    assert result.complete
    assert is_unique_by_search(puzzle) == (len(solutions) == 1)
    if not solutions:
        assert result.verdict is Verdict.NONE
        check_conflict(puzzle, result)
    elif len(solutions) == 1:
        assert (result.verdict, result.solution) == (Verdict.UNIQUE, solutions[0])
    else:
        assert result.verdict is Verdict.MULTIPLE
        check_undecided(puzzle, result, solutions)


@pytest.mark.parametrize(
    ("rooms", "givens", "verdict"),
    [
        ("AA#BB", "12#..", Verdict.UNIQUE),
        ("AA#BB", "12#2.", Verdict.NONE),
        ("AB", "", Verdict.NONE),
        ("A# #B", "", Verdict.UNIQUE),
        ("AAA A## ###", "", Verdict.MULTIPLE),
        ("A#B A#B A#B", "3.3 ... ...", Verdict.NONE),
    ],
    ids=["over a hole", "a hole stops nothing", "1s touch", "diagonal", "blank", "as long as the line"],
)
def test_edges_of_the_ripple_rule(rooms, givens, verdict):
    assert solve(drawn(rooms, givens)).verdict is verdict


def test_a_room_of_thirty_takes_numbers_above_nine():
    puzzle = Puzzle.from_labels(6, 5, [0] * 30, [*range(1, 30), 0])
    assert solve(puzzle).solution == tuple(range(1, 31))


@pytest.mark.parametrize(("width", "height", "cause"), [(61, 1, "60 squares a side"), (31, 1, "31 squares")])
def test_past_the_limits_is_refused_by_name(width, height, cause):
    with pytest.raises(PuzzleError, match=cause):
        Puzzle.from_labels(width, height, [0] * width * height)


def test_running_out_of_time_keeps_what_was_proved():
    labels = [square // 12 for square in range(480)]
    puzzle = Puzzle.from_labels(12, 40, labels, [*range(1, 12), *[0] * 469])
    result = solve(puzzle, timeout=0.2)
    assert (result.verdict, result.complete) == (Verdict.TIMEOUT, False)
    assert result.proved[11] == 12


@needs_shared_puzzles
@pytest.mark.parametrize("name", ["published", thorough("sparse")])
def test_published_puzzles_get_their_published_answers(name):
    for record in records(name):
        puzzle = parse(record["link"])
        result = solve(puzzle)
        assert (result.verdict, puzzle.rows(result.solution)) == (Verdict.UNIQUE, record["solution"])


@needs_shared_puzzles
def test_a_miscopied_given_is_among_those_blamed():
    blamed = []
    for record in records("published")[::12]:
        puzzle = parse(record["link"])
        slip = next((s for s in puzzle.squares if puzzle.givens[s] > 1), None)
        if slip is not None:
            result = solve(puzzle.with_givens([n - (s == slip) for s, n in enumerate(puzzle.givens)]))
            if result.verdict is Verdict.NONE:
                blamed.append(slip in result.conflict)
    assert len(blamed) >= 10, "Most slips leave no solution."
    assert all(blamed)


@needs_shared_puzzles
def test_samples_get_their_verdicts():
    for line in (FOLDER / "samples.tsv").read_text().splitlines()[1:]:
        name, verdict, *_ = line.split("\t")
        if verdict != "unreadable":
            assert solve(parse((FOLDER / "samples" / name).read_bytes())).verdict == verdict, name
