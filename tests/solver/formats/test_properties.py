import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.board.svg import to_svg
from solver.engine.puzzle import MAX_SIDE, Puzzle
from solver.formats import PuzzleError, parse, read, to_link, to_pzprv3, to_text
from tests.solver.formats.examples import (
    GIVENS,
    HOLED,
    ROOMS,
    SMALL,
    janko_text,
    penpa_drawing,
    penpa_link,
    puzzles,
)
from tests.solver.formats.writers import (
    STYLES,
    drawing,
    duplicate_link,
    kanpen_link,
    pencilbox_text,
    pencilbox_xml,
    quickly,
)

WRITERS = [to_link, to_pzprv3, to_text]
SHEET = "\n".join(",".join(row) for row in [*GIVENS, ".....", *ROOMS]).replace(".", "")
SOURCES = {
    "link": to_link(HOLED),
    "pzprv3": to_pzprv3(HOLED),
    "text": to_text(HOLED),
    "penpa": penpa_link(penpa_drawing(HOLED)),
    "janko": janko_text(),
    "letters": "\n".join([*ROOMS, "", *GIVENS]),
    "sheet": SHEET,
}
SAVED = [
    pencilbox_text(SMALL, [1] * 20),
    pencilbox_xml(SMALL),
    kanpen_link(SMALL),
    duplicate_link(to_pzprv3(HOLED)),
    to_svg(HOLED),
    *(drawing(HOLED, **STYLES[style]) for style in ("plus", "boxes", "no corners")),
]
NOISE = st.text('019afzAB.-+#?/%,;|"[]{}: \t\n²', max_size=3) | st.text(max_size=2)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), NOISE), min_size=1, max_size=4)


def damage(text, edits):
    for where, length, noise in edits:
        start = int(where * len(text))
        text = text[:start] + noise + text[start + length :]
    return text


def assert_puzzle_or_message(source):
    try:
        puzzle = parse(source)
    except PuzzleError as error:
        assert 20 < len(str(error)) < 400
    else:
        assert parse(to_link(puzzle)) == puzzle


@pytest.mark.parametrize("write", WRITERS)
@given(puzzle=puzzles())
def test_what_is_written_reads_back_without_warnings(write, puzzle):
    reading = read(write(puzzle))
    assert (reading.puzzle, reading.warnings) == (puzzle, ())


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("width, height", [(MAX_SIDE, MAX_SIDE), (1, MAX_SIDE), (MAX_SIDE, 1), (2, MAX_SIDE)])
def test_the_largest_grids_read_back(write, width, height):
    squares = range(width * height)
    puzzle = Puzzle.from_labels(
        width, height, [s if s % 7 else None for s in squares], [s % 31 for s in squares]
    )
    assert parse(write(puzzle)) == puzzle


@given(puzzles(), st.integers(20, 70), st.sampled_from(["", "> ", "    "]), st.booleans())
def test_a_wrapped_link_is_the_same_puzzle_or_refused(puzzle, columns, indent, is_escaped):
    link = f"http://host/solver/?p={quote(to_link(puzzle), safe='')}" if is_escaped else to_link(puzzle)
    lines = textwrap.wrap(link, columns, break_on_hyphens=False)
    try:
        reading = read("".join(f"{indent}{line}\r\n" for line in lines))
    except PuzzleError:
        assert len(lines) > 1
    else:
        assert reading.puzzle == puzzle or reading.warnings


@pytest.mark.parametrize("name", SOURCES)
@given(edits=EDITS)
def test_damaged_input_gives_a_puzzle_or_a_message(name, edits):
    assert_puzzle_or_message(damage(SOURCES[name], edits))


@quickly
@given(EDITS)
def test_a_damaged_file_from_another_program_gives_a_puzzle_or_a_message(edits):
    for text in SAVED:
        assert_puzzle_or_message(damage(text, edits))


@given(EDITS)
def test_a_damaged_penpa_drawing_gives_a_puzzle_or_a_message(edits):
    assert_puzzle_or_message(penpa_link(damage(penpa_drawing(HOLED), edits)))


@given(st.binary() | st.text() | st.text("12A.#, \t\n"))
def test_anything_gives_a_puzzle_or_a_message(source):
    assert_puzzle_or_message(source)
