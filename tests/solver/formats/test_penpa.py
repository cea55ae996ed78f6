import json
import textwrap
from urllib.parse import quote

import pytest

from solver.formats import parse, read
from tests.solver.formats.examples import HOLED, SMALL, penpa_drawing, penpa_link, refusal


def link(puzzle=SMALL, **options):
    return penpa_link(penpa_drawing(puzzle, **options))


LINK = link()


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.replace("#", "?").rstrip("=") + "&a=abc",
        LINK.partition("#")[2],
        LINK.replace("+", " "),
        f"See ({LINK.rstrip('=')} and have fun)",
        "\n> ".join(textwrap.wrap(LINK, 40)),
        " ".join(textwrap.wrap(LINK, 70)),
        f"http://host/solver/?p={quote(LINK, safe='')}",
        link(margin=2),
        link(style=21),
        link(genres=["rippleeffect"]),
        link(numbers={0: ["2", 1, "10"]}),
        link(numbers={0: ["2", 5, "1"]}),
    ],
)
def test_a_drawing_is_read(text):
    reading = read(text)
    assert (reading.puzzle, reading.format, reading.warnings) == (SMALL, "Penpa+ link", ())


def played(layer):
    lines = penpa_drawing(SMALL).split("\n")
    lines[4] = json.dumps(layer).replace('"number"', "zN")
    return read(penpa_link("\n".join(lines)).replace("m=solve", "m=edit"))


def test_the_players_layer_gives_entries_and_notes_but_never_givens():
    # A1 is cell 20, and holds a given.
    numbers = {20: ["1", 2, "1"], 21: ["1", 1, "1"], 22: [[1, 0, 1], 2, "7"], 23: ["24", 2, "6"]}
    reading = played({"number": numbers})
    assert (reading.puzzle, reading.warnings) == (SMALL, ())
    assert (reading.entries, reading.notes) == ((0, 1, *[0] * 18), {2: {1, 3}, 3: {2, 4}})


@pytest.mark.parametrize("kind", ["5", "6"])
@pytest.mark.parametrize("marks, notes", [("3", {3}), (3, {3}), ("12", {1, 2}), ("10", {10}), ("11", {11})])
def test_centre_marks_are_notes_however_few(kind, marks, notes):
    reading = played({"number": {21: [marks, 2, kind]}})
    assert (any(reading.entries), reading.notes) == (False, {1: notes})


@pytest.mark.parametrize(
    "layer, warning",
    [
        ({"number": {21: ["X", 2, "1"], 22: ["99", 2, "1"]}}, "marks at B1, C1"),
        ({"numberS": {400: ["1", 2]}}, "corner numbers"),
        ({"number": [1]}, "read without the player’s numbers"),
    ],
)
def test_what_is_lost_of_the_players_layer_is_reported(layer, warning):
    reading = played(layer)
    assert (reading.puzzle, any(reading.entries)) == (SMALL, False)
    assert warning in reading.warnings[0]


def test_cut_out_cells_are_holes():
    assert parse(link(HOLED)) == HOLED


@pytest.mark.parametrize(
    "options, warning",
    [
        ({"marks": {"surface": {"20": 1}, "symbol": {"21": [1]}}}, "shading, symbols"),
        ({"numbers": {1: [[1, 0], 1, "7"]}}, "B1"),
        ({"numbers": {1: ["1", 2, "1"]}}, "B1"),
        ({"numbers": {1: ["?", 1, "1"]}}, "empty squares: B1"),
    ],
)
def test_ignored_marks_are_reported(options, warning):
    reading = read(link(**options))
    assert reading.puzzle == SMALL
    assert warning in reading.warnings[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        (LINK[:-20], "cut off"),
        (LINK.partition("#")[0], "holds no puzzle"),
        (link(kind="hex"), "“hex”"),
        (link(genres=["suguru"]), "“suguru”"),
        (link(style=3), "no walls"),
        (link(numbers={1: ["X", 1, "1"]}), "“X” at B1"),
        (penpa_link("5,4,38"), "obsolete"),
        (penpa_link("square,5,4\n\n\n\n\n" + "[" * 5000), "damaged"),
    ],
)
def test_a_bad_drawing_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
