"""One file of cases, run on the Python and on the JavaScript that do the same job."""

import json
from datetime import date
from pathlib import Path

import pytest

from game.advice.hints import hint
from game.advice.path import path_json
from game.models import StoredPuzzle, pack_grid
from game.moves.marks import from_json, grid_of
from game.players.streaks import streak
from game.templatetags.game_tags import clock
from solver.engine import solve
from solver.engine.puzzle import square_name
from solver.engine.rules import possible_numbers
from solver.formats import to_link
from solver.formats.pictures.kinds import is_picture
from solver.language import shortened
from solver.words.squares import square_label
from tests.node import described, javascript
from tests.strategies import drawn

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
del CASES["about"]
PUZZLE = drawn("AAAB CC#B", ".1.. 1.#.")
STORED = StoredPuzzle(link=to_link(PUZZLE), solution=pack_grid(solve(PUZZLE).solution))


def signature(marks):
    marks = from_json(marks)
    return hint(STORED, marks).signature(grid_of(STORED.parsed, marks))


PYTHON = {
    "streak": lambda days, today: streak(set(map(date.fromisoformat, days)), date.fromisoformat(today)),
    "clock": clock,
    "squareName": square_name,
    "ripple": lambda square, number: sorted(PUZZLE.ripple(square, number)),
    "possibleNumbers": lambda grid: list(map(sorted, possible_numbers(PUZZLE, grid))),
    "squareLabel": lambda *slots: square_label("B2", "A2", *slots[:3], is_given=slots[3]),
    "someOf": lambda count: shortened(list(map(str, range(count)))),
    "hintSignature": signature,
    "isPicture": lambda text: is_picture(text.encode("latin-1")),
}


@pytest.fixture(scope="module")
def call():
    with javascript(Path(__file__).with_name("twins.mjs")) as call:
        call("setUp", described(PUZZLE), json.loads(path_json(STORED)))
        yield call


@pytest.mark.parametrize("name", CASES)
def test_both_sides_give_each_result(call, name):
    for *arguments, result in CASES[name]:
        assert PYTHON[name](*arguments) == call(name, *arguments) == result, arguments
