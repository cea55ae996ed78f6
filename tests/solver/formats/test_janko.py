import pytest

from solver.formats import read
from tests.solver.formats.examples import SMALL, janko_text, refusal

TEXT = janko_text()


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        janko_text(brackets=False),
        janko_text(header="author A\nauthor B\nsource http://example.org/\nrows 4\nrows 4\ncols 5"),
        TEXT + TEXT,
        f"Size matters\n{TEXT}\nSize is all",
    ],
)
def test_the_sections_are_read(text):
    reading = read(text)
    assert (reading.puzzle, reading.format, reading.warnings) == (SMALL, "janko.at text", ())


@pytest.mark.parametrize(
    "text, cause",
    [
        (TEXT.replace("hakyuu", "suguru"), "“suguru”"),
        (janko_text(header="size 5"), "4 rows, but the grid is 5 high"),
        (janko_text(header="rows 4"), "“cols”"),
        (TEXT.partition("[areas]")[0], "no “areas”"),
        (TEXT.replace("- - 3 - -", "- 3 - -"), "Line 8 has 4 squares"),
        (TEXT.replace("- - 3", "- - x"), "given at C3"),
        (TEXT + TEXT.replace("- - 3", "- - 2"), "two different puzzles"),
    ],
)
def test_bad_text_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
