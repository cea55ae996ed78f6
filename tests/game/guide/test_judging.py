"""What is said of an answer is true, and is drawn."""

import re

import pytest

from game.guide.exercises import PRACTISED, exercise
from game.guide.judging import Tone, judge
from solver.engine import solve
from tests import brute_force
from tests.game.guide.uses import Uses
from tests.solver.board.marks import marks_in
from tests.variants import thorough


def check_objection(found, square, number, frame):
    puzzle, marks = found.puzzle, marks_in(found.puzzle, frame.scene)
    named = [at for at in puzzle.squares if re.search(rf"\b{puzzle.name(at)}\b", frame.text)]
    supposed = {mark[2]: int(mark[3]) for mark in marks if mark[:2] == ("number", "supposed")}
    assert square in named
    if "could also" in frame.text:
        places = [at for at in puzzle.room_at(square) if number in found.candidates(at)]
        assert named == places != [square]
        assert {("candidate", "possible", at, number) for at in places} <= marks
    elif "misses" in frame.text:
        misses = [mark[2] for mark in marks if mark[:2] == ("frame", "mistake")]
        assert misses
        assert all(number in found.candidates(at) and at in named for at in misses)
        assert not any(brute_force.clash(puzzle, at, square, number) for at in misses)
    elif "No other room" in frame.text:
        outside = [at for at in puzzle.squares if at not in puzzle.room_at(square)]
        assert not any(
            number in found.candidates(at) and brute_force.clash(puzzle, at, square, number) for at in outside
        )
    else:
        assert supposed[square] == number
        assert all(held in found.candidates(at) for at, held in supposed.items())
        pairs = [(a, b) for a in supposed for b in supposed if a < b and supposed[a] == supposed[b]]
        assert not any(brute_force.clash(puzzle, a, b, supposed[a]) for a, b in pairs)
        if "filled" in frame.text:
            assert set(supposed) == {at for at in puzzle.room_at(square) if found.candidates(at)}


@pytest.mark.parametrize("technique", PRACTISED, ids=lambda technique: technique.key)
def test_any_valid_use_counts_and_every_other_answer_gets_a_true_reason(technique):
    found = exercise(technique, 3003)
    valid = {move for step in found.steps for move in (*step.place, *step.remove)}
    solution, objections = solve(found.puzzle).solution, 0
    for square, number in ((square, number) for square in found.puzzle.squares for number in range(9)):
        judgement = judge(found, square, number)
        assert (judgement.tone is Tone.RIGHT) == ((square, number) in valid)
        if judgement.headline.startswith("True"):
            assert (solution[square] == number) == found.places
        elif judgement.tone is Tone.WRONG and number in found.candidates(square):
            check_objection(found, square, number, *judgement.frames)
            objections += 1
        elif judgement.tone is Tone.WRONG:
            assert 'class="mistake"' in judgement.frames[0].scene
    assert objections


@pytest.mark.parametrize("lines", [range(20, 23), thorough(range(120))], ids=["a few", "all"])
@pytest.mark.parametrize("technique", PRACTISED, ids=lambda technique: technique.key)
def test_the_right_answers_are_just_those_that_the_task_allows(technique, lines):
    for line in lines:
        found = exercise(technique, line)
        uses = Uses(found)
        assert {answer for answer in uses.all if found.step_for(*answer)} == uses.of(technique.key), line
