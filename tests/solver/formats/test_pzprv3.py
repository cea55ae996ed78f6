import pytest

from solver.formats import parse, read, to_link, to_pzprv3
from tests.solver.formats.examples import SMALL, build, refusal

PUZZLE = build(["AAB", "A#B"], ["3..", "..."])
FILE = "pzprv3\nripple\n2\n3\n0 1 \n1 1 \n0 1 0 \n3 . . \n. # . \n. 1 . \n. . 2 \n"


def test_the_file_has_the_height_first_and_no_entries_on_givens():
    assert to_pzprv3(PUZZLE, (3, 1, 0, 0, 0, 2)) == FILE


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        FILE.replace("\n", "/"),
        FILE.replace("\n", "/").replace("0 1 0", "0 1\n0"),
        FILE.replace(" \n", "\r\n\r\n"),
        FILE.replace("pzprv3", "pzprv3.1"),
        "Here it is:\n" + FILE + 'info:{"metadata":{"source":"https://puzz.link/p?ripple/9/9/0"}}',
        FILE + "TrialData(1)\n1 1\n",
        FILE + to_link(PUZZLE),
    ],
)
def test_the_puzzle_and_entries_are_read(text):
    reading = read(text)
    assert (reading.puzzle, reading.entries, reading.warnings) == (PUZZLE, (0, 1, 0, 0, 0, 2), ())


def test_notes_are_read_and_other_genres_marks_are_empty():
    reading = read(FILE.replace(". 1 . \n. . 2", ". .[1,,2,] +\n.[,,,] . c"))
    assert (reading.entries, reading.notes) == ((0,) * 6, {1: {1, 2}})


def test_a_dash_is_a_question_mark():
    assert parse(FILE.replace("#", "-")) == PUZZLE


def test_damaged_entries_cost_only_the_entries():
    reading = read(FILE[:-5])
    assert (reading.puzzle, reading.entries) == (PUZZLE, (0,) * 6)
    assert "Line 11" in reading.warnings[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        (FILE.replace("ripple", "nurikabe"), "“nurikabe”"),
        ("v:\n" + FILE, "variant"),
        (FILE[:28], "cut off"),
        (FILE.replace("2\n3", "3\n2"), "Line 5"),
        (FILE.replace("0 1 0", "0 7 0"), "Line 7"),
        (FILE.replace("3 . .", "3 x ."), "given at B1"),
        (FILE.replace("2\n3", "2\n3000"), "limit is 60"),
        (FILE + to_pzprv3(SMALL), "two different puzzles"),
        (FILE + to_link(SMALL), "two different puzzles"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
