import re
import textwrap
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import assume, given

from solver.board import terminal
from solver.engine import solve
from solver.engine.puzzle import MAX_SIDE, Puzzle
from solver.engine.verdicts import Result, Verdict
from solver.formats import parse, read, to_link
from solver.words.verdicts import describe_result
from tests.solver.formats.examples import GIVENS, HOLED, ROOMS, SMALL, build, puzzles, refusal
from tests.solver.formats.writers import STYLES, drawing, quickly

PLUS, BOXES, BARE = (drawing(SMALL, **STYLES[name]) for name in ("plus", "boxes", "no corners"))
SOUND = parse("ripple/4/3/n47gg3o4")
SOLUTION = solve(SOUND).solution


def unsolved(puzzle):
    """Single digits, and at least one empty square."""
    return puzzle.with_givens(
        [n % 10 * (square != puzzle.squares[0]) for square, n in enumerate(puzzle.givens)]
    )


@quickly
@given(puzzles().map(unsolved))
def test_the_terminals_drawing_reads_back(puzzle):
    reading = read(terminal.draw(puzzle, puzzle.givens))
    assert (reading.puzzle, reading.warnings) == (puzzle, ())


@quickly
@given(puzzles().map(unsolved))
def test_every_style_reads_back(puzzle):
    # Only some styles show a rim of holes.
    puzzle = Puzzle.from_labels(puzzle.width, puzzle.height, puzzle.room_of, puzzle.givens)
    assume(len(puzzle.rooms) > 1)  # Or nothing shows that thin lines are not walls.
    # With no gap in its rules, a drawing may be a table.
    assume(any(square + puzzle.width in puzzle.room_at(square) for square in puzzle.squares))
    for name, style in STYLES.items():
        assert parse(f"{puzzle.height} {puzzle.width}\n{drawing(puzzle, **style)}") == puzzle, name


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("puzzle", [SMALL, HOLED])
def test_a_drawing_as_people_bring_it_is_the_same(puzzle, style):
    text = drawing(puzzle, **STYLES[style])
    for brought in [
        text,
        textwrap.indent(text, "    ").strip(),
        textwrap.indent(text, "> ", lambda line: True),
        textwrap.indent(text, "\t"),
        f"Puzzle 12\n---------\n```\n{text}```\n# Easy | 5×4",
        text.replace("\n", "  \r\n"),
        text.replace("\n", "\n\n"),
        re.sub("[0-9]", "\x1b[1;34m\\g<0>\x1b[0m", text),
        f"{text}\n{text}",
    ]:
        reading = read(brought)
        assert (reading.puzzle, reading.format, reading.warnings) == (puzzle, "drawn walls", ()), brought


def test_a_thick_frame_leaves_thin_lines_as_walls():
    top, *middle, bottom = PLUS.splitlines()
    assert parse("\n".join([top.replace("-", "="), *middle, bottom.replace("-", "=")])) == SMALL


def test_the_largest_grid_reads_back():
    squares = range(MAX_SIDE**2)
    puzzle = Puzzle.from_labels(MAX_SIDE, MAX_SIDE, [s // 7 for s in squares], [s % 31 for s in squares])
    assert parse(terminal.draw(puzzle, puzzle.givens)) == puzzle


def test_a_wall_inside_a_room_is_kept_as_a_sign_of_a_slip():
    reading = read("+-+-+\n|1| |\n+ + +\n|   |\n+-+-+")
    assert (reading.puzzle, reading.stray_walls) == (build(["AA", "AA"], "1..."), {(0, 1)})


def test_what_the_command_prints_gives_the_rooms_but_no_givens():
    call_command("solve", "--steps", to_link(SOUND), stdout=(printed := StringIO()))
    without_link = printed.getvalue().replace(to_link(SOUND), "")
    reading = read(without_link)
    assert (reading.puzzle, reading.entries) == (SOUND.with_givens([0] * 12), SOLUTION)
    assert "nothing tells the givens from them" in reading.warnings[0]
    assert parse(without_link + to_link(SOUND)) == SOUND


def test_numbers_proved_before_a_timeout_are_not_givens_either():
    proved = (*SOLUTION[:5], *SOUND.givens[5:])
    verdict = describe_result(SOUND, replace(Result(Verdict.TIMEOUT), proved=proved))
    reading = read(f"{terminal.draw(SOUND, proved)}\n{verdict}")
    assert (any(reading.puzzle.givens), reading.entries) == (False, proved)


def test_a_puzzle_with_no_solution_is_printed_with_its_givens_alone():
    assert solve(SMALL).verdict is Verdict.NONE
    with pytest.raises(SystemExit):
        call_command("solve", to_link(SMALL), stdout=(printed := StringIO()))
    assert parse(printed.getvalue().replace(to_link(SMALL), "")) == SMALL


def test_a_solution_beside_its_puzzle_is_passed_over():
    reading = read(f"{drawing(SOUND)}\nSolution\n{drawing(SOUND.with_givens(SOLUTION))}")
    assert (reading.puzzle, any(reading.entries), reading.warnings) == (SOUND, False, ())


def test_plain_grids_in_ruled_tables_are_still_plain_grids():
    def table(rows):
        rule = "+---" * 5 + "+\n"
        return rule + "".join(f"| {' | '.join(row)} |\n{rule}" for row in rows)

    numbered = [row.translate(str.maketrans("ABCDEF", "123456")) for row in ROOMS]
    assert parse(f"Rooms\n{table(ROOMS)}\nGivens\n{table(GIVENS)}") == SMALL
    assert parse(f"Rooms\n{table(numbered)}") == build(ROOMS)


def test_room_numbers_with_their_rooms_outlined_are_still_plain_grids():
    outlined = drawing(SMALL.with_givens([room + 1 for room in SMALL.room_of]))
    assert read(outlined).format == "plain grids"


@pytest.mark.parametrize(
    "text, cause",
    [
        (PLUS[:-22], "cut off at line 9"),
        (BOXES[:-36], "no frame under A3"),
        ("┌─┬─┐\n│1│ │\n├─┴─┤", "cut off at line 3"),
        (PLUS + "+---+---+", "Line 10 does not fit"),
        ("|   |   |\n" + PLUS, "Line 1 does not fit"),
        (BARE.replace("\n   - - -\n", "\n    - - -\n"), "Line 3 of the drawing is out of line"),
        (PLUS.replace("| 2", "  2"), "open at A1, on line 2"),
        (PLUS.replace("3", "x"), "“x” at C3"),
        (PLUS.replace(" 3 ", "1 3"), "“1 3” at C3"),
        (PLUS.replace("| 2     |", "| 2   |  "), "Line 2 of the drawing is out of line"),
        (re.sub(" +", " ", PLUS), "out of line"),
        (PLUS.replace(PLUS.splitlines()[4] + "\n", ""), "Line 5 should show the walls between two rows"),
        ("5 5\n" + BARE, "size line says 5×5"),
        (PLUS + drawing(SOUND), "two different puzzles"),
        (PLUS * 21, "more than 20"),
        ("+-+\n" + "| |\n+ +\n" * 5000, "limit is 60"),
        (" _ _ _\n|  _| |\n|_|_ _|", "underscores"),
        ("1 │ .\n──┼──\n. │ 2", "no frame"),
        ("│ 1 │ . │", "no whole drawing"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_drawing_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("line", ["{}`", "{} $", "{}\\", "{}¶", '"{}\\n",', "`{}`"])
def test_marks_at_the_ends_of_the_lines_are_passed_over(style, line):
    lines = drawing(SMALL, **STYLES[style]).splitlines()
    for width in 0, max(map(len, lines)):
        reading = read("\n".join(line.format(each.ljust(width)) for each in lines))
        assert (reading.puzzle, reading.warnings) == (SMALL, ())


def test_a_drawing_with_marked_line_ends_is_not_taken_for_uneven_rows():
    text = " - - - - - `\n|2  |1    |`\n     - -   `\n|   |   | |`\n - - - - - `\n"
    assert parse(text) == parse(text.replace("`", ""))
