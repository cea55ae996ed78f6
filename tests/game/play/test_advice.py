"""What Check and Hint say and draw, held against the position."""

import pytest

from game.guide.exercises import PRACTISED, exercise
from game.models import StoredPuzzle, pack_grid
from game.play import advice
from solver.engine import solve
from solver.engine.explanation import next_steps
from solver.engine.techniques import LADDER, TECHNIQUES
from solver.formats import to_link
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.board.marks import each, marks_in
from tests.solver.words.sentences import Reader
from tests.solver.words.step_checks import check_frames
from tests.strategies import drawn

ROOMS = "AAAA BBBB CCCC DDDD"
PUZZLE = drawn(ROOMS, "1... .... .... ....")
ANSWER = drawn(ROOMS, "1234 2143 3412 4321").givens
"""It need only differ from a player's numbers in known places."""

NUDGES = {
    "one-square room": "How many squares does it have?",
    "single square": "One of its squares has only one number left.",
    "only place": "Where can its {} go?",
    "every ripple": "Wherever its {} goes, what must the ripple reach?",
    "naked set": "Some of its squares use up the same few numbers.",
    "hidden set": "Some of its numbers fit only the same few squares.",
}


def stored(puzzle, answer, difficulty="expert"):
    return StoredPuzzle(link=to_link(puzzle), solution=pack_grid(answer), difficulty=difficulty)


def checked(grid):
    return advice.check(stored(PUZZLE, ANSWER), drawn(ROOMS, grid).givens)


def hinted(grid):
    return advice.hint(stored(PUZZLE, ANSWER), drawn(ROOMS, grid).givens)


@pytest.mark.parametrize(
    ("grid", "wrong", "empty", "is_solved"),
    [
        ("12.. .... .... ....", [], 14, False),
        ("1234 2143 3412 4321", [], 0, True),
        ("1234 2143 3412 4312", [14, 15], 0, False),
    ],
)
def test_check_counts_what_is_wrong_and_what_is_left(grid, wrong, empty, is_solved):
    found = checked(grid)
    assert (found.wrong, found.empty, found.is_solved) == (wrong, empty, is_solved)


@pytest.mark.parametrize(
    ("grid", "summary"),
    [
        ("11.. .... .... ....", "It breaks a rule."),
        ("111. .... .... ....", "They break a rule."),
        ("13.. .... .... ....", "It breaks no rule yet, but is not the solution."),
        ("132. .... .... ....", "They break no rule yet, but are not the solution."),
        ("112. .... .... ....", "One breaks a rule. One breaks no rule yet, but is not the solution."),
        (
            "1112 .... .... 32.4",
            "2 of them break a rule. 4 of them break no rule yet, but are not the solution.",
        ),
    ],
)
def test_check_first_says_what_kinds_of_mistake_there_are(grid, summary):
    assert checked(grid).summary() == summary


def test_check_then_says_and_shows_where():
    found = checked("11.. .... ..2. ...4")
    assert found.where() == "Wrong: B1, C3 and D4."
    assert found.sentences() == [
        "A1 and B1 are both 1, and a room holds each number once.",
        "C3 and D4 break no rule yet, but are not the solution.",
    ]
    assert marks_in(PUZZLE, found.scene()) == (
        each("tint", "broken", range(4))
        | each("frame", "mistake", [1])
        | each("frame", "mistake perhaps", [10, 15])
    )
    assert checked("13.. .... .... ....").sentences() == ["B1 breaks no rule yet, but is not the solution."]


@pytest.mark.parametrize(
    ("grid", "more"),
    [("111. .... 22.. ..33", []), ("1111 .... .... ....", ["More broken rules are shaded on the board."])],
)
def test_check_tells_five_broken_rules_at_most(grid, more):
    told = checked(grid).sentences()
    assert (["are both" in sentence for sentence in told[:5]], told[5:]) == ([True] * 5, more)


@pytest.mark.parametrize(
    ("grid", "square", "text", "marks"),
    [
        (
            "14.. .... .... .33.",
            14,
            "B4 and C4 are both 3, and a room holds each number once. The one at C4 has to go.",
            each("tint", "broken", range(12, 16)) | each("frame", "mistake", [14]),
        ),
        (
            "1... .... .... .24.",
            13,
            "The 2 at B4 breaks no rule yet, but it is not the solution.",
            each("frame", "mistake perhaps", [13]),
        ),
    ],
    ids=["a broken rule comes first", "no rule is broken"],
)
def test_a_hint_points_at_a_mistake_and_erases_it(grid, square, text, marks):
    found = hinted(grid)
    (why,) = found.why
    assert (found.square, found.number) == (square, 0)
    assert {found.technique, found.where.technique, why.technique} == {"mistake"}
    assert found.where.text == "First, a mistake: look again at the shaded room at A4."
    assert marks_in(PUZZLE, found.where.scene) == each("tint", "broken", range(12, 16))
    assert (why.text, marks_in(PUZZLE, why.scene)) == (text, marks)


def positions():
    """Positions and their steps, until every technique has opened a hint."""
    for technique in PRACTISED:
        for index in range(40):
            found = exercise(technique, index)
            grid, answer = found.situation.grid, solve(found.puzzle).solution
            steps = next_steps(found.puzzle, grid, answer)
            if steps[0].technique == technique.key:
                yield found.puzzle, grid, answer, steps
                break


def test_a_hint_nudges_towards_its_first_step_then_tells_them_all_and_gives_the_number():
    opened = []
    for puzzle, grid, answer, steps in positions():
        found, first, reader = advice.hint(stored(puzzle, answer), grid), steps[0], Reader(puzzle)
        opened.append(found.where.technique)
        assert (grid[found.square], answer[found.square]) == (0, found.number)
        assert LADDER.index(TECHNIQUES[found.technique]) == max(
            LADDER.index(TECHNIQUES[s.technique]) for s in steps
        )
        nudge, count = reader.read(
            "<text>(?: That is the first of <n> steps to the next number.)?", found.where.text
        )
        assert count == (len(steps) if steps[1:] else None)
        if first.technique in NUDGES:
            room, question = reader.read("Look at the shaded room at <square>. <text>", nudge)
            assert (room, question) == (first.room[0], NUDGES[first.technique].format(first.numbers[0]))
        else:
            said = reader.read("Look at <squares>, shaded. Try each number that could go there.", nudge)
            assert said == [first.squares]
        assert marks_in(puzzle, found.where.scene) == each("tint", "room", first.room or first.squares)
        texts = [frame.text for frame in found.why]
        for step in steps:
            check_frames(puzzle, step, [texts.pop(0) for _ in step.links or [step]])
        assert texts == []
        with pseudo_language():
            assert untranslated(advice.hint(stored(puzzle, answer), grid).where.text) == []
    assert opened == [technique.key for technique in PRACTISED]


@pytest.mark.parametrize("difficulty", ["expert", "beyond"])
def test_a_hint_that_runs_out_of_time_falls_back_on_search(monkeypatch, difficulty):
    monkeypatch.setattr(advice, "_HINT_SECONDS", -1)
    stuck = exercise(TECHNIQUES["chain"], 0)
    answer = solve(stuck.puzzle).solution
    found = advice.hint(stored(stuck.puzzle, answer, difficulty), stuck.situation.grid)
    assert (found.technique, found.number) == ("search", answer[found.square])


@pytest.mark.parametrize("difficulty", ["expert", "beyond"])
@pytest.mark.parametrize("near", [0, 4])
def test_of_equally_easy_numbers_a_hint_takes_the_nearest(near, difficulty):
    puzzle = drawn("ABB#C")
    assert advice.hint(stored(puzzle, (1, 2, 1, 0, 1), difficulty), puzzle.givens, near).square == near


@pytest.mark.parametrize(
    "grid", ["1111 .... .... ....", "13.. .... .... ....", "132. .... .... ....", "1112 .... .... 32.4"]
)
def test_all_that_is_said_of_mistakes_is_in_messages(grid):
    with pseudo_language():
        found, hint = checked(grid), hinted(grid)
        told = [found.summary(), found.where(), *found.sentences(), hint.where.text, hint.why[0].text]
    assert untranslated(" ".join(told)) == []
