import pytest
from hypothesis import assume, given

from solver.formats import parse, read, to_link
from tests.solver.formats.examples import HOLED, SMALL, build, refusal
from tests.solver.formats.writers import kanpen_link, pencilbox_text, pencilbox_xml, played_puzzles, quickly

ENTRIES = (0, 1, *[0] * 18)
TEXT = pencilbox_text(SMALL, ENTRIES)
XML = pencilbox_xml(SMALL, ENTRIES)


@quickly
@given(played_puzzles())
def test_the_puzzle_and_the_players_numbers_read_back(played):
    assume(played[0].width > 1)  # One column of numbers may be a plain grid.
    for write in pencilbox_text, pencilbox_xml, kanpen_link:
        reading = read(write(*played))
        assert (reading.puzzle, reading.entries, reading.warnings) == (*played, ())


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace(" \n", "\n\n"),
        TEXT.replace(" ", "\t"),
        "".join(f"> {line}\n" for line in TEXT.splitlines()),
        f"Puzzle\n12\n{TEXT}Thanks a lot",
        TEXT + TEXT,
        f"Here it is:\n```xml\n{XML}```",
        XML.replace("><", ">\n  <").replace('"', "'"),
        XML.replace("<n1/><n1/><n1/>", '<n1 n="3"/>').replace("<z/>", "<s/>"),
        XML.replace("<puzzle ", '<!DOCTYPE puzzle SYSTEM "puzzle.dtd"><puzzle xmlns="urn:box" '),
        XML.replace('<author value=""/>', "<comment>this & that \uff1c3</comment>"),
        XML.replace("UTF-8", "Shift_JIS").replace('value=""', 'value="波及効果"').encode("shift_jis"),
        XML.replace("UTF-8", "UTF-16").encode("utf-16"),
    ],
)
def test_a_file_as_people_bring_it_is_the_same(text):
    reading = read(text)
    assert (reading.puzzle, reading.entries, reading.warnings) == (SMALL, ENTRIES, ())


@pytest.mark.parametrize("tail", ["", "\nMade by one of us", "2024"])
def test_the_players_rows_may_be_left_out(tail):
    reading = read(pencilbox_text(SMALL) + tail)
    assert (reading.puzzle, reading.format, reading.warnings) == (SMALL, "PencilBox text", ())


def test_a_column_of_numbers_is_still_a_plain_grid():
    assert parse("2\n1\n3\n0\n\nA\nA\nA\nB") == build(["A", "A", "A", "B"], "213.")


def test_lone_givens_in_a_sheet_are_no_header():
    rooms = "Rooms\n" + "1\t1\t2\n3\t3\t2\n" + "4\t4\t5\n6\t6\t5\n7\t7\t7\n"
    givens = "Givens\n" + "\t1\t\n\t2\t\n\t\t1\n" + "2\t\t2\n\t1\t3\n"
    assert read(rooms + givens).format == "plain grids"


@pytest.mark.parametrize(
    "text, warning",
    [
        (TEXT[:-5], "Row 4 of the player’s numbers has 3 squares"),
        (TEXT[:-11], "Row 4 of the player’s numbers is missing"),
        (TEXT.replace(". 1 0", ". 99 0"), "“99” at B1"),
        (XML.replace('arow row="2"', 'arow row="9"'), "read without the player’s numbers"),
        (pencilbox_text(SMALL).replace("\n6\n", "\n7\n"), "counts 7 rooms, but the grid has 6"),
        (
            pencilbox_xml(SMALL).replace("</board>", '<number r="1" c="2" n="0"/></board>'),
            "empty squares: B1",
        ),
    ],
)
def test_a_small_fault_leaves_the_puzzle_and_warns(text, warning):
    reading = read(text)
    assert (reading.puzzle, any(reading.entries)) == (SMALL, False)
    assert warning in reading.warnings[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        (TEXT[:28], "Row 3 of the PencilBox rooms is missing"),
        (TEXT[:50], "Row 1 of the PencilBox givens is missing"),
        (TEXT.replace("4\n5", "5\n4"), "rooms has 5 squares, but the grid is 4 wide"),
        (TEXT.replace(". . 3 . .", ". 3 . ."), "Row 3 of the PencilBox givens has 4"),
        (TEXT.replace("0 2 2", "0 x 2"), "“x” at B2"),
        (TEXT.replace(". . 3", ". . x"), "“x” at C3"),
        (TEXT.replace("4\n5", "4\n5000"), "limit is 60"),
        (TEXT + pencilbox_text(build(["AB"])), "two different puzzles"),
        (XML + to_link(HOLED), "PencilBox XML and puzz.link link"),
        (XML.replace("hakyukoka", "nurikabe"), "“nurikabe”"),
        (XML[:-30], "damaged or cut off at line 11"),
        (XML.replace("<size", "<shape"), "no “size”"),
        (XML.replace('col="5"', 'col="5000"'), "limit is 60"),
        (XML.replace('c="5"', 'c="6"'), "“6” for “c”"),
        (XML.replace("<n5/>", '<n5 n="999999999"/>'), "“999999999” for “n”"),
        (XML.replace('r="1" c="5"', 'r="1" c="1"'), "two givens at A1"),
        (XML.replace('brow row="2"', 'brow row="3"'), "Row 2 of the PencilBox rooms is missing"),
        (XML.replace("<board>", "<board>" + "<a/>" * 50_000), "over 50000 tags"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("entity", ['"hakyukoka"', 'SYSTEM "kind.txt"'])
def test_entities_are_never_expanded(entity):
    declared = f"<!DOCTYPE puzzle [<!ENTITY kind {entity}>]><puzzle "
    assert "declares entities" in refusal(
        XML.replace("<puzzle ", declared).replace("<board>", "<board>&kind;")
    )
