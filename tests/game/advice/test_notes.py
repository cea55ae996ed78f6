"""What notes are taken to say, in one room of four squares."""

import pytest

from game.advice.notes import Notes, wrongly_struck
from game.moves.marks import Mark, mask_of
from tests.strategies import drawn

PUZZLE, ANSWER = drawn("AAAA"), (1, 2, 3, 4)


def noted(notes="", struck=""):
    return Mark(0, mask_of(map(int, notes)), mask_of(map(int, struck)))


@pytest.mark.parametrize(
    ("marks", "squares"),
    [
        ({1: noted("1", "23"), 0: noted("2", "1")}, [0, 1]),
        ({0: noted("1", "2"), 1: noted("2", "13")}, []),
        ({0: noted("", "1"), 1: noted("2")}, [0]),
        ({0: noted("", "12"), 1: noted("2")}, []),
        ({0: noted("", "1")}, []),
        ({0: noted("2", "1")._replace(number=1)}, []),
    ],
    ids=["true numbers", "others", "the last note", "wiped", "a stray tap", "under a number"],
)
def test_only_a_claim_against_the_true_number_is_a_mistake(marks, squares):
    assert wrongly_struck(marks, ANSWER) == squares


@pytest.mark.parametrize(
    ("marks", "ruled_out"),
    [
        ({0: noted("12"), 1: noted("123"), 2: noted("3")}, [(0, 3)]),
        ({0: noted("12"), 1: noted("123"), 2: noted("12")}, []),
        ({0: noted("12"), 1: noted("123")}, []),
        ({0: noted("1", "24"), 1: noted("", "3")}, [(0, 2)]),
    ],
    ids=["complete", "a true number is missing", "a square is bare", "struck"],
)
def test_a_missing_note_is_ruled_out_only_if_it_was_struck_or_its_room_is_complete(marks, ruled_out):
    assert Notes(PUZZLE, marks | {3: Mark(4)}, ANSWER).ruled_out == ruled_out


def test_a_hints_removals_are_shown_with_those_already_made():
    notes = Notes(PUZZLE, {0: noted("13", "2")}, ANSWER)
    assert notes.showing([(0, 3), (1, 1), (1, 4)]) == {0: noted("14", "23"), 1: noted("23", "14")}
