import textwrap

import pytest

from solver.formats import parse, to_text
from tests.solver.formats.examples import SMALL, refusal

SUDOKUPAD = "https://sudokupad.app/scl" + "N4Ig%2BJiBc" * 40


@pytest.mark.parametrize(
    "text, name",
    [
        ("5x4:2a1b3c,b2j1", "Seismic"),
        ("Game ID: 7x7HDe#123456789", "Seismic"),
        (SUDOKUPAD, "SudokuPad"),
        ("\n".join(textwrap.wrap(SUDOKUPAD, 60)), "SudokuPad"),
        ("https://f-puzzles.com/?load=N4IgzglgXgpi", "f-puzzles"),
        ("https://puzzles.example/play?grid=5a4b3c", "not of a kind that is read"),
        ('<?xml version="1.0"?><workbook/>', "XML, but it holds no PencilBox puzzle"),
        ('<!DOCTYPE html><svg viewBox="0 0 9 9"></svg>', "web page"),
    ],
    ids=lambda text: text[:30],
)
def test_a_form_that_is_not_read_is_named(text, name):
    assert name in refusal(text)


@pytest.mark.parametrize("source", [SUDOKUPAD, "http://www.kanpen.net/hakyukoka.html", "5x4:2a1b3c,b2j1"])
def test_a_grid_may_cite_such_a_form_as_its_source(source):
    assert parse(f"From {source}\n{to_text(SMALL)}") == SMALL
