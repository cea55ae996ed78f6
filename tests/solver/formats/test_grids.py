import pytest

from solver.formats import PuzzleError, parse, read, to_link, to_text
from tests.pseudo_language import pseudo_language
from tests.solver.formats.examples import GIVENS, HOLED, ROOMS, SMALL, build, refusal

NUMBERED = [row.translate(str.maketrans("ABCDEF", "123456")) for row in ROOMS]
GAP = ["....."]
INNER = [".....", ".2...", "..3..", "....."]


def grid(rows, delimiter=" ", empty="."):
    return "".join(delimiter.join(empty if c == "." else c for c in row) + "\n" for row in rows)


def sheet(*parts):
    return "".join(part + ",,,,\n" if isinstance(part, str) else grid(part, ",", "") for part in parts)


def test_our_text_has_a_size_line_and_headings():
    assert to_text(build(["AA#"], ["2.."])) == "1 3\n\nGivens\n2 . #\n\nRooms\n1 1 #\n"


@pytest.mark.parametrize("delimiter", [" ", "", ",", "; ", "\t", " | "])
@pytest.mark.parametrize("empty", [".", "-", "_", "0"])
@pytest.mark.parametrize("rooms", [ROOMS, NUMBERED])
def test_two_grids_are_read_in_either_order(delimiter, empty, rooms):
    grids = [grid(GIVENS, delimiter, empty), grid(rooms, delimiter)]
    for first, second in (grids, grids[::-1]):
        for title in ("", "Tuesday\n", "My puzzle, page 4\n\n", "4 5\n"):
            for gap in ("", "\n", " \n\n", "And then:\n"):
                assert parse(title + first + gap + second) == SMALL, title + first + gap + second


@pytest.mark.parametrize(
    "text",
    [
        sheet(GIVENS, GAP, ROOMS),
        sheet(NUMBERED, GIVENS),
        sheet(GIVENS[:2]) + "  \n" + sheet(GIVENS[2:], GAP, ROOMS),
        sheet("sep=", "Room numbers", NUMBERED, GAP, GAP, "Clues:", GIVENS, GAP, GAP),
        grid(GIVENS + GAP + ROOMS, "\t", ""),
        "\n".join(line.rstrip() for line in grid(GIVENS + GAP + ROOMS, "\t", "").split("\n")),
        "".join(f'"{line}"\n' for line in grid(GIVENS + GAP + ROOMS, '";"', "").splitlines()),
        sheet([".." + row + "." for row in GAP + GIVENS + GAP + ROOMS]),
        sheet(GIVENS, GAP, ROOMS).replace("3", "3.0"),
        sheet(GIVENS, GAP, ROOMS[:2], GAP, ROOMS[2:]),
        sheet(*([".ABCDE", *(f"{n}{row}" for n, row in enumerate(rows, 1))] for rows in (GIVENS, ROOMS))),
        sheet([f"{a}.{b}" for a, b in zip(GIVENS, NUMBERED, strict=True)]),
        sheet([f"{b}.{a}" for a, b in zip(GIVENS, ROOMS, strict=True)]),
        grid([f"{a} {b}" for a, b in zip(NUMBERED, GIVENS, strict=True)]),
        grid([f"{a}   {b}" for a, b in zip(ROOMS, GIVENS, strict=True)], ""),
        grid(ROOMS, "") + "\n" + grid(GIVENS),
        grid(GIVENS + ROOMS).replace("\n", "\n\n"),
        "MONDAY\n======\n```\n" + grid(GIVENS + ROOMS) + "```\nFrom https://example.org/page",
        grid(GIVENS + ROOMS) + "Solution\n" + grid(["12345"] * 4),
        grid(GIVENS + ROOMS) + "\n" + to_link(SMALL),
    ],
)
def test_grids_as_people_bring_them_are_the_same_puzzle(text):
    assert parse(text) == SMALL


@pytest.mark.parametrize(
    "text",
    [
        grid(ROOMS),
        grid(NUMBERED, ","),
        "Tuesday\n" + grid(ROOMS, ""),
        "Dizzy\n" + grid(ROOMS, ""),
        grid(NUMBERED[:2]) + "\n" + grid(NUMBERED[2:]),
    ],
)
def test_rooms_alone_are_a_puzzle_with_no_givens(text):
    assert parse(text) == build(ROOMS)


def test_a_grid_full_of_givens_is_told_from_numbered_rooms():
    rooms, givens = ["111", "222"], ["123", "231"]
    assert parse(grid(givens) + "\n" + grid(rooms)) == parse(grid(rooms + givens)) == build(rooms, givens)


def test_a_hole_may_be_marked_in_either_grid():
    assert parse("A A B\n\n. # 1") == parse("A # B\n\n. . 1") == build(["A#B"], ["..1"])


@pytest.mark.parametrize(
    "text",
    [
        sheet(INNER, GAP, ROOMS),
        sheet(ROOMS, GAP, INNER),
        sheet(INNER) + "\n" + sheet(ROOMS),
        sheet("Rooms", ROOMS, GAP, "Givens", INNER),
        sheet("Rooms", GAP, ROOMS, GAP, "Givens", GAP, INNER),
        sheet("Monday", GAP, INNER, GAP, ROOMS),
    ],
)
def test_empty_rows_of_givens_keep_their_place(text):
    assert parse(text) == build(ROOMS, INNER)


@pytest.mark.parametrize(
    "text",
    [
        sheet(GIVENS[:3], GAP, ROOMS),
        sheet(ROOMS, GAP, GIVENS[1:]),
        sheet("Givens", GIVENS[1:], GAP, "Rooms", ROOMS),
        sheet("Rooms", ROOMS, GAP, "Givens", GIVENS[1:]),
        sheet(GIVENS[:3]) + "\n" + sheet(ROOMS),
        sheet(GIVENS, GAP, [ROOMS[0], *ROOMS]),
        sheet(["99...", *GIVENS[1:3]], GAP, GAP, ROOMS),
        sheet(["11", "..", "11", "22", "..", "..", "13", "21"]),
    ],
)
def test_a_sheet_that_may_have_lost_a_row_is_refused(text):
    assert "unclear where the grid of givens starts. Is a row missing?" in refusal(text)


def test_a_label_used_twice_makes_two_rooms_and_a_warning():
    reading = read(grid(GIVENS + ROOMS).replace("F", "A"))
    assert reading.puzzle == SMALL
    assert "“A” is used by separate patches, at A1, D4" in reading.warnings[0]


def test_givens_that_break_the_rules_are_left_to_the_engine():
    givens = ["99...", *GIVENS[1:]]
    assert parse(grid(givens + NUMBERED)) == build(ROOMS, givens)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("hello", "No puzzle"),
        ("hello world, how are you", "No puzzle"),
        ("hello\nworld", "No puzzle"),
        (grid(GIVENS), "does not look like room labels"),
        (grid(GIVENS, " ", "0"), "does not look like room labels"),
        (grid(GIVENS, " ", "0") + "\n" + grid(INNER, " ", "0"), "does not look like room labels"),
        ("1 2\n\n2 1", "does not look like room labels"),
        ("2 3\n1 2 3\n2 3 1\n\n2 3 1\n1 2 3", "unclear which grid"),
        (grid(ROOMS) + "\n" + grid(ROOMS), "Another grid seems to start at line 6"),
        (grid(GIVENS[:3]) + "\n" + grid(ROOMS), "line 5 make a grid of 4×5"),
        (grid(ROOMS) + "\n" + grid(["00000"] * 3), "room labels"),
        (grid([*GIVENS[:3], ".1.2"]) + "\n" + grid(ROOMS), "Line 4 has 4 squares"),
        (grid([*ROOMS[:3], "EEEF"], ""), "Line 4 has 4 squares"),
        ("4 6\n" + grid(GIVENS + ROOMS), "size line"),
        (grid(GIVENS).replace("3", "x") + "\n" + grid(ROOMS), "“x” where the given at C3"),
        (grid([".1222", *NUMBERED[1:]], ",", "") + "\n" + grid(GIVENS, ",", "0"), "no room label for A1"),
        (grid(ROOMS).replace("F F", "F oops"), "Line 4 looks like a row"),
        ("#N/A" + grid(NUMBERED, ",")[1:] + "\n" + grid(GIVENS, ",", "0"), "Line 1 looks like a row"),
        (grid(ROOMS, ",").replace("\n", ",note\n"), "No puzzle"),
        (grid(["VWXYZ", *ROOMS]), "whether line 1 is a title"),
        (sheet(GAP, GAP, INNER, GAP, ROOMS), "unclear where the grid of givens starts"),
        (sheet(ROOMS, GAP, INNER[:-1]), "unclear where the grid of givens starts"),
        (grid(["..3..", *GIVENS[1:], *GAP, *ROOMS], "\t", "").strip(), "Line 1 has 3 squares"),
        (grid([*GAP, *GIVENS[:3], *GAP, *ROOMS], "\t", "").strip(), "unclear where"),
        ((grid(GIVENS) + "\n" + grid(ROOMS) + "\n") * 2, "not givens of the same size"),
        (grid(GIVENS + ROOMS) + "\n" + to_link(HOLED), "two different puzzles"),
        (grid(["AB" * 31] * 3), "limit is 60"),
        ("A B\n" * 600, "too long"),
    ],
)
def test_what_is_unclear_or_broken_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("Rooms\n" + grid(ROOMS) + "Areas\n" + grid(ROOMS), "Another grid seems to start at line 7"),
        ("Monday\n" + grid(ROOMS) + "\n" + grid(ROOMS), "Another grid seems to start at line 7"),
        (grid([f"{row}.{row}" for row in ROOMS], ",", ""), "Line 1 has no room label for F1"),
        (grid(GIVENS) + "\n" + grid(INNER), "line 1 does not look like room labels"),
        ("Monday\n1 2\n\n2 1", "line 2 does not look like room labels"),
        ("Monday\n" + grid(GIVENS), "line 2 does not look like room labels"),
        (grid(GIVENS, " ", "0"), "line 1 does not look like room labels"),
        (grid(GIVENS[:3]) + "\n" + grid(ROOMS), "line 5 make a grid of 4×5"),
        (sheet(GIVENS[:3]) + "\n" + sheet(ROOMS), "rooms start on line 5"),
        (sheet(GAP, GAP, INNER, GAP, ROOMS), "rooms start on line 8, but it is unclear where"),
        (sheet(["AAB....1", "ABB....."]), "rooms start on line 1, but it is unclear where"),
        ("4 6\n" + grid(GIVENS + ROOMS), "at line 6 is 4×5"),
    ],
)
def test_a_refusal_names_the_line_in_one_whole_message(text, cause):
    assert cause in refusal(text)
    with pseudo_language(), pytest.raises(PuzzleError, match=r"^⟦[^⟦]*⟧$"):
        read(text)


def beside(left, right, gap="."):
    return [a + gap + b for a, b in zip(left, right, strict=True)]


CLASHING = ["22..4", *GIVENS[1:]]
DOTTED_EDGES = "2,.,.,.,4\n,,,,\n,,3,,\n.,1,.,.,2\n"
REUSED_ZERO = ["00111", "02210", "02000"]


@pytest.mark.parametrize("rooms", ["Rooms", "Room numbers"])
def test_headings_may_stand_over_grids_side_by_side(rooms):
    assert parse(f"{rooms},,,,,,Givens,,,,\n" + sheet(beside(ROOMS, GIVENS))) == SMALL
    assert parse(f"Givens,,,,{rooms},,\n,,,,A,B,C\n,,,,D,B,E\n") == build(["ABC", "DBE"])


@pytest.mark.parametrize(
    "text, puzzle",
    [
        (grid(CLASHING) + "\n" + grid(ROOMS[:2]) + "\n" + grid(ROOMS[2:]), build(ROOMS, CLASHING)),
        (grid(CLASHING[:2]) + "oops\n" + grid(CLASHING[2:] + NUMBERED), build(ROOMS, CLASHING)),
        (grid(ROOMS[:2]) + "A C oops D B\n" + grid(ROOMS[2:]) + "\n" + grid(GIVENS), SMALL),
        ("a a\nb b\nc c\n0 0\n=====\n0 2\n0 1\n", build(["aa", "bb", "cc"], ["..", ".2", ".1"])),
    ],
)
def test_a_stray_line_does_no_harm(text, puzzle):
    assert parse(text) == puzzle


def test_dots_in_the_first_and_last_rows_place_the_givens():
    reading = read(sheet(GAP) + DOTTED_EDGES + sheet(GAP, GAP, ROOMS))
    assert (reading.puzzle, reading.warnings) == (SMALL, ())


@pytest.mark.parametrize(
    "text, puzzle",
    [
        (grid(REUSED_ZERO) + "\n" + grid(GIVENS[:3]), build(REUSED_ZERO, GIVENS[:3])),
        ("0 0 0\n1 0 2\n\n2 1 4\n1 3 1\n", build(["000", "102"], ["214", "131"])),
        (
            sheet(GAP * 2, ["2....", *GAP, "00012", "33111", "33444"]),
            build(["00012", "33111", "33444"], [*GAP * 2, "2...."]),
        ),
    ],
)
def test_zero_may_label_rooms(text, puzzle):
    assert parse(text) == puzzle


def test_a_lone_grid_headed_rooms_is_not_cut_in_two():
    assert parse("Rooms\n1 2\n1 1\n1 3\n") == build(["12", "11", "13"])


@pytest.mark.parametrize(
    "text, puzzle",
    [
        ("4,5\n" + sheet(beside(ROOMS, GIVENS)), SMALL),
        (sheet(["42", "AA", "BA", "BB", "CC"]), build(["AA", "BA", "BB", "CC"])),
        (
            "2,4\n,5\n,1\n,\n,\na,a\na,a\na,b\nb,b\n",
            build(["aa", "aa", "ab", "bb"], ["24", ".5", ".1", ".."]),
        ),
        ("Rooms\n4,2\n2,2\n3,2\n3,3\n5,5\n", build(["42", "22", "32", "33", "55"])),
        (sheet(["32", "41", "..", "AA", "AA"]), build(["AA", "AA"], ["32", "41"])),
        ("Givens,,\n2,3,\n,,1\n,,\nRooms,,\nA,A,A\nB,B,C\n", build(["AAA", "BBC"], ["23.", "..1"])),
    ],
)
def test_a_size_line_is_told_from_a_row_of_a_sheet(text, puzzle):
    assert parse(text) == puzzle


@pytest.mark.parametrize(
    "text, warning",
    [
        (
            grid(ROOMS, ",") + "\n" + grid([*GIVENS[:3], "1..2"], ","),
            "Line 9 has 4 squares, but other rows have 5",
        ),
        (sheet(["2...4", ".....", "...3..", ".1..2"], GAP, ROOMS), "Line 3 has 6 squares"),
        (sheet(["65...", *GIVENS[1:]], GAP, ROOMS), "Line 1 was read as a row"),
    ],
)
def test_a_row_that_may_be_misread_gets_a_warning(text, warning):
    assert warning in read(text).warnings[0]
    with pseudo_language():
        assert read(text).warnings[0].startswith("⟦")


@pytest.mark.parametrize(
    "text, cause",
    [
        (sheet(["45..."], "Givens", INNER, "Rooms", ROOMS[:3]), "size line says 4×5"),
        (sheet(ROOMS, GAP, [*GIVENS, GIVENS[3]]), "not givens of the same size"),
        ("112\n112\n333\n\n004\n004\n000\n300\n400\n", "does not look like room labels"),
        ("0 0 0\n0 1 2\n3 1 1\n3 1 1\n", "unclear which grid"),
        ("1, ., 2, 2, 3, 3\n4, 4, 2, 2, 3, 3\n", "no room label for B1"),
        ("Rooms,\n1,\n1,1\n2,1\n2,2\n", "no room label for B1"),
        (
            sheet(ROOMS, GAP, GAP, ["2...4", "..3..", ".1..2"]).replace("C,C,D", "C,#N/A,D"),
            "Line 2 looks like a row",
        ),
        (
            sheet(beside(ROOMS, ["1....", ".....", "....1", "1...."])).replace("E,C", "E,#N/A"),
            "Line 3 looks like",
        ),
        (grid(GIVENS, " ", "()") + "\n" + grid(ROOMS), "Line 1 looks like a row"),
        (grid(GIVENS, "", "()") + "\n" + grid(ROOMS, ""), "Line 2 has 10 squares"),
        ("a a\nb b\noops b\nc c\n", "Line 3 looks like a row"),
        ("Rooms\nAAB\nCAB\nCCB\nCDB\nEEDF\nDDF\nDDF\n", "Line 6 has 4 squares"),
        (grid(ROOMS).replace("A A", "A2 A"), "Line 1 has “A2”, which looks like a room label and a given"),
        ("A A A\nA:3 B:1 B:2\nA B B\n", "Line 2 looks like a row"),
    ],
)
def test_a_slip_is_not_read_as_another_puzzle(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text, puzzle",
    [
        (sheet(["AABBCC321.15", "ADBCCC1.3.42"]), build(["AABBCC", "ADBCCC"], ["321.15", "1.3.42"])),
        ("Clues,\n5,1\n0,2\n0,0\nRooms,\nA,A\nA,A\nA,B\n", build(["AA", "AA", "AB"], ["51", ".2", ".."])),
        ("4,5\nRooms    Givens\n" + grid(beside(NUMBERED, GIVENS, ""), ",", "0"), SMALL),
    ],
)
def test_grids_with_no_gap_between_them_are_cut_half_way(text, puzzle):
    assert parse(text) == puzzle
