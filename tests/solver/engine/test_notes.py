"""What notes and place marks are taken to say."""

import pytest

from solver.engine.notes import Notes
from solver.engine.steps import Places, Step
from tests.strategies import drawn

PUZZLE, ANSWER = drawn("AAAA BBBB"), (1, 2, 3, 4, 2, 3, 4, 1)
"""The answer need only fit the rooms."""
ROW = drawn("AAABBB")


def read(notes="", places="", puzzle=PUZZLE, answer=ANSWER, filled=(3,)):
    """Each is a word of digits for a square, or a dot."""
    grid = tuple(number * (square in filled) for square, number in enumerate(answer))
    marks = [
        {at: set(map(int, word)) for at, word in enumerate(text.split()) if word != "."}
        for text in (notes, places)
    ]
    return Notes(puzzle, grid, answer, *marks)


@pytest.mark.parametrize(
    ("notes", "places", "left_out"),
    [
        ("23 13 123", "", [(0, 1, ()), (1, 2, ())]),
        ("12 123 13", "", []),
        ("23 123", "", []),
        ("2 2 2", "", []),
        ("12 12 12 . 3", "", [(2, 3, ())]),
        (". 123 123", "", []),
        ("", "3 3", [(2, 3, (0, 1))]),
        ("", ". 3 3", []),
        ("", "4 4", []),
        ("", ". . . 1", []),
    ],
    ids=[
        "true numbers",
        "others",
        "a room half noted",
        "one number so far",
        "a number that is noted elsewhere",
        "a blank square",
        "wrong places",
        "true places",
        "places of a number that is written",
        "a mark under a number",
    ],
)
def test_only_what_can_be_seen_and_is_finished_is_a_mistake(notes, places, left_out):
    assert read(notes, places).left_out == left_out


@pytest.mark.parametrize(
    ("notes", "places", "ruled_out"),
    [
        ("12 123 13", "", [(0, 3), (2, 2)]),
        ("12 123 12", "", []),
        ("12 123", "", []),
        ("", ". 3 3", [(0, 3)]),
        ("", ". . 3", []),
        ("", "3 3", []),
    ],
    ids=[
        "a whole room",
        "a true number is missing",
        "a square is bare",
        "places",
        "a lone mark",
        "wrong places",
    ],
)
def test_what_a_hint_goes_on_from(notes, places, ruled_out):
    assert read(notes, places).ruled_out == ruled_out


def test_place_marks_rule_out_what_they_all_reach():
    assert read("", ". 3 3", ROW, (1, 2, 3, 1, 2, 3), ()).ruled_out == [(0, 3), (3, 3), (4, 3)]


def test_a_step_is_written_as_place_marks_and_touches_notes_only_where_there_are_some():
    step = Step("every ripple", (1, 2), (3,), remove=((3, 3), (4, 3)), places=(Places(3, (1, 2)),))
    changes = read(". . . . 23", "3 . 3", ROW, (1, 2, 3, 1, 2, 3), ()).writing(step)
    none = set()
    assert changes == {0: (none, {3}, none), 1: (none, none, {3}), 2: (none, none, {3}), 4: (none, {3}, none)}


def test_any_other_removal_is_shown_by_notes_that_are_true():
    step = Step("chain", (0,), (3,), remove=((0, 3), (1, 3), (2, 1)))
    changes = read(". 1 13").writing(step)
    assert changes == {0: ({1, 2}, {3}, set()), 1: ({1, 2}, {3}, set()), 2: (set(), {1}, set())}
