import json
import textwrap

import pytest

from solver.formats import parse, to_link, to_text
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


@pytest.mark.parametrize("indent", [None, 0, 4])
@pytest.mark.parametrize(
    "value",
    [
        {"site": "http://example.org/puzzles/", "givens": [[2, 0], [0, 0]], "rooms": [[1, 1], [2, 3]]},
        {"name": "Tuesday", "givens": "2 - -\n- - -", "rooms": "1 1 2\n3 3 3"},
        [{"rooms": ["AAB", "CCC"]}],
        [[1, 1, 2], [3, 3, 3]],
        ["AAB", "CCC"],
    ],
)
def test_json_is_named(value, indent):
    text = json.dumps(value, indent=indent)
    for brought in text, f"```json\n{text}\n```", text[:-2]:
        assert "This is JSON" in refusal(brought)


def test_a_link_in_json_is_read_and_a_title_in_brackets_is_not_json():
    assert parse(json.dumps({"link": to_link(SMALL)})) == SMALL
    assert parse(f"[12]\n{to_text(SMALL)}") == SMALL
    assert "JSON" not in refusal("[12]\nA A B\nA B")
