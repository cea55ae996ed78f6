from xml.etree import ElementTree

import pytest
from hypothesis import given

from solver.board.svg import thumbnail, to_svg
from solver.formats import parse, read, to_link
from tests.solver.formats.examples import HOLED, SMALL, puzzles, refusal
from tests.solver.formats.writers import quickly

SVG = to_svg(HOLED)


@quickly
@given(puzzles())
def test_the_export_reads_back(puzzle):
    reading = read(to_svg(puzzle))
    assert (reading.puzzle, reading.format, reading.warnings) == (puzzle, "SVG export", ())


@pytest.mark.parametrize(
    "text",
    [
        f'<?xml version="1.0"?>\n<!-- Saved -->\n{SVG}',
        SVG.replace("Ripple Effect puzzle", "波及効果").replace("L", " L "),
        ElementTree.tostring(ElementTree.fromstring(SVG)),
        f"<!doctype html><p>{thumbnail(SMALL)}<a href={to_link(HOLED)}>",
    ],
    ids=["prologue", "retitled", "prefixed", "a page's link"],
)
def test_an_export_saved_again_is_the_same(text):
    assert parse(text) == HOLED


@pytest.mark.parametrize(
    "text, cause",
    [
        (thumbnail(SMALL), "not as Ripple exports them"),
        ("<svg><circle/></svg>", "not as Ripple exports them"),
        (SVG.replace("<text ", '<text fill="blue" ', 1), "not as Ripple exports them"),
        (SVG.replace("<path ", '<path transform="rotate(90)" '), "not as Ripple exports them"),
        (SVG.replace('y="71"', 'y="971"'), "not as Ripple exports them"),
        (SVG.replace("</svg>", "<line/></svg>"), "not as Ripple exports them"),
        (SVG.replace("520", "9020"), "limit is 60"),
        (SVG[:-40], "cut off"),
        (f'<!DOCTYPE svg [<!ENTITY a "b">]>{SVG}', "declares entities"),
    ],
    ids=lambda text: text[:30],
)
def test_any_other_picture_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
