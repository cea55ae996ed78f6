import json
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import call_command

from game.guide.diagrams import EXAMPLE
from solver.board import terminal
from solver.formats import parse, to_link, to_text
from tests.own_puzzles import starter_puzzles
from tests.photos import draw, half_solved, saved
from tests.shared_puzzles import needs_shared_puzzles, records
from tests.solver.engine.test_oddities import WITH_A_GIVEN_LOST, WITH_HOLES, cut_before_its_holes
from tests.strategies import drawn

UNIQUE = to_link(drawn("AAB"))
MULTIPLE = to_link(drawn("AA"))
NONE = to_link(drawn("AAABBB CCCDDD", ".3..3. 11...."))


def run(*arguments):
    out, status = StringIO(), 0
    try:
        call_command("solve", *arguments, stdout=out, stderr=out)
    except SystemExit as exit:
        status = exit.code
    return status, out.getvalue()


def lines(*arguments):
    return [json.loads(line) for line in run("--json", *arguments)[1].splitlines()]


@pytest.mark.parametrize(
    ("sources", "status"), [([UNIQUE], 0), ([UNIQUE, MULTIPLE], 1), ([NONE], 1), (["missing.txt", NONE], 2)]
)
def test_exit_status(sources, status):
    assert run(*sources)[0] == status


def test_json_has_the_same_keys_whatever_the_verdict():
    unique, multiple, none, unreadable = found = lines("--steps", UNIQUE, MULTIPLE, NONE, "ripple/2/")
    assert [line["verdict"] for line in found] == ["unique", "multiple", "none", "unreadable"]
    assert unique.keys() == multiple.keys() == none.keys() == unreadable.keys()
    assert (unique["link"], unique["solution"], unique["difficulty"]) == (UNIQUE, [[1, 2, 1]], "medium")
    assert (multiple["undecided"], none["conflict"]) == (["A1", "B1"], ["B1", "E1"])
    assert none["message"].endswith("The 3s at B1 and E1 need 3 squares between them, and have 2.")
    assert unique["steps"][1] == {
        "technique": "single square",
        "text": "B1 is 2, the only number left for it: its room takes 1 and 2, and the 1 at C1 reaches it.",
        "place": [["B1", 2]],
        "remove": [],
    }


def test_suspects_take_the_place_of_the_conflict_and_name_no_number_for_a_missing_given():
    clashing = to_link(drawn("AAB", "2.1"))
    unique, multiple, none = lines("--timeout", "600", UNIQUE, MULTIPLE, clashing)
    assert unique["suspects"] == []
    asked = {"squares": ["A1"], "text": "Does the book have a number at A1?", "link": None}
    assert asked in multiple["suspects"]
    asked = "What does the book have at A1? Your copy has a 2."
    assert {"squares": ["A1"], "text": asked, "link": to_link(drawn("AAB", "1.1"))} in none["suspects"]
    assert none["message"] == "This puzzle has no solution. One slip in copying would explain that."
    printed = [none["message"], *(f"- {suspect['text']}" for suspect in none["suspects"])]
    assert run("--timeout", "600", clashing)[1].splitlines()[-len(printed) - 1 : -1] == printed


@pytest.mark.parametrize(
    ("puzzle", "warning"),
    [
        (WITH_A_GIVEN_LOST, "The givens are symmetric except at"),
        (cut_before_its_holes(WITH_HOLES), "With holes at A1, E1, A5 and E5, it has exactly one solution."),
        (drawn("AAB", "2.1"), "If these numbers are your own, and none is printed,"),
    ],
)
def test_what_looks_wrong_is_a_warning(puzzle, warning):
    (line,) = lines("--timeout", "600", to_link(puzzle))
    assert [each[: len(warning)] for each in line["warnings"]] == [warning]


def test_a_picture_gives_its_entries_its_doubts_and_a_link_whatever_the_verdict(tmp_path):
    puzzle, misprinted = starter_puzzles("easy", sizes=(5,))[0], drawn("AABB ACBB DCCE", "33.. ...1 1...")
    (tmp_path / "played").write_bytes(saved(draw(puzzle, half_solved(puzzle)), "JPEG", quality=95))
    stray = draw(misprinted)
    stray.paste("black", (4 * 48 - 2, 48, 4 * 48 + 2, 2 * 48))
    (tmp_path / "stray").write_bytes(saved(stray))
    played, stray, text = lines(str(tmp_path / "played"), str(tmp_path / "stray"), UNIQUE)
    assert (played["link"], played["doubtful"]) == (to_link(puzzle), [])
    assert played["entries"] == [list(row) for row in puzzle.rows(half_solved(puzzle))]
    assert (stray["verdict"], stray["link"], stray["entries"]) == ("none", to_link(misprinted), None)
    assert stray["doubtful"] == ["C1", "D1"]
    assert (text["entries"], text["doubtful"]) == (None, [])
    assert "no page 2" in run("--page", "2", str(tmp_path / "played"))[1]


def test_files_and_standard_input_are_read(tmp_path):
    text = to_text(drawn("AAB"))
    (tmp_path / "one.txt").write_text(text, encoding="utf-16")
    command = [sys.executable, "-m", "ripple_site", "solve", "--json", tmp_path / "one.txt", "-"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert [json.loads(line)["link"] for line in output.splitlines()] == [UNIQUE, UNIQUE]


def test_the_grid_is_drawn_with_its_walls():
    assert terminal.draw(drawn("AA B#"), [1, 2, 1, 0]).splitlines() == [
        "     A   B",
        "   ┌───────┐",
        " 1 │ 1   2 │",
        "   ├───┬───┘",
        " 2 │ 1 │ #",
        "   └───┘   ·",
    ]


def test_the_public_functions_need_no_django():
    code = (
        "import sys; from solver.engine import explain, solve; from solver.formats import parse; "
        f"puzzle = parse({UNIQUE!r}); "
        "print(solve(puzzle).verdict, len(explain(puzzle)), 'django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "unique 3 False\n"


@needs_shared_puzzles
@pytest.mark.thorough
def test_all_published_puzzles_get_their_published_answers():
    published = records("published")
    found = lines(*(record["link"] for record in published))
    assert [(line["verdict"], line["solution"]) for line in found] == [
        ("unique", r["solution"]) for r in published
    ]


def test_what_it_prints_reads_back_as_the_same_puzzle():
    printed = StringIO()
    call_command("solve", "--steps", to_link(EXAMPLE), stdout=printed)
    assert parse(printed.getvalue()) == EXAMPLE
