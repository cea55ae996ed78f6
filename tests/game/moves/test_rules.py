"""The two sides' rules of play, on one file of cases and on random moves."""

import json
import re
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.moves.marks import mask_of
from game.moves.move import parse_moves
from game.moves.rewind import rewind
from game.moves.rules import State, apply
from solver.engine import Puzzle
from tests.node import described, javascript
from tests.strategies import drawn, small_puzzles

FILE = json.loads(Path(__file__).with_name("cases.json").read_text())
PUZZLE = drawn(FILE["rooms"], FILE["givens"])


def square_of(name):
    return "ABCD".index(name[0]) + 4 * (int(name[1]) - 1)


def marks_of(texts):
    parts = {name: re.fullmatch(r"(\d?)\+?(\d*)-?(\d*)@?(\d*)", text).groups() for name, text in texts}
    return {
        str(square_of(name)): [int(number or 0), *(mask_of(map(int, digits)) for digits in masks)]
        for name, (number, *masks) in parts.items()
    }


def move_of(seq, text):
    do, *words = text.split()
    move = {"sender": "s", "seq": seq, "do": do}
    if "=" in text:
        return move | {"marks": marks_of(word.split("=") for word in words)}
    if words and words[-1].isdigit():
        move |= {"target": f"s:{words.pop()}"} if do in ("undo", "redo") else {"number": int(words.pop())}
    return move | {"squares": list(map(square_of, words))}


def played(puzzle, moves):
    return reduce(lambda state, move: apply(puzzle, state, move), parse_moves(json.dumps(moves)), State({}))


def in_python(puzzle, moves):
    state = played(puzzle, moves)
    stacks = {name: [edit._asdict() for edit in getattr(state, name)] for name in ("done", "undone")}
    return json.loads(json.dumps(state._asdict() | stacks))


@pytest.fixture(scope="module")
def call():
    with javascript(Path(__file__).with_name("rules.mjs")) as call:
        yield call


@pytest.fixture(scope="module")
def in_javascript(call):
    return lambda puzzle, moves: call("play", described(puzzle), moves)


@pytest.mark.parametrize("case", FILE["cases"], ids=lambda case: case["name"])
def test_each_case_holds_on_both_sides(case, in_javascript):
    moves = [move_of(seq, text) for seq, text in enumerate(case["moves"], 1)]
    state = in_python(PUZZLE, moves)
    assert state["marks"] == marks_of(case["marks"].items())
    assert [edit["name"] for edit in state["done"]] == [f"s:{seq}" for seq in case["done"]]
    assert state["redoable"] == case.get("redoable", 0)
    assert in_javascript(PUZZLE, moves) == state


KINDS = (
    "enter enter-and-tidy note unnote place unplace erase erase-notes mend-notes "
    "fill tidy clear checkpoint return load finish undo redo"
)
NUMBERS = st.sampled_from([1, 1, 2, 2, 3, 4, 5, 29, 30, 31])
MASKS = st.integers(0, 2**31 - 1)
MOVES = st.fixed_dictionaries(
    {
        "do": st.sampled_from(KINDS.split()),
        "squares": st.lists(st.integers(0, 16), min_size=1, max_size=4),
        "number": NUMBERS,
        "target": st.sampled_from(["", "", "s:1", "s:2", "s:5"]),
        "marks": st.dictionaries(st.integers(0, 16), st.tuples(NUMBERS, MASKS, MASKS, MASKS), max_size=3),
    }
)


@given(
    small_puzzles() | st.just(Puzzle.from_labels(6, 5, [0] * 30)), st.lists(MOVES, min_size=10, max_size=25)
)
def test_both_sides_agree_on_any_moves(in_javascript, puzzle, moves):
    moves = [move | {"sender": "s", "seq": seq} for seq, move in enumerate(moves, 1)]
    assert in_javascript(puzzle, moves) == in_python(puzzle, moves)


@pytest.mark.parametrize("case", FILE["rewinds"], ids=lambda case: case["name"])
def test_each_rewind_holds_on_both_sides(case, call):
    moves = [move_of(seq, text) for seq, text in enumerate(case["moves"], 1)]
    expected = {"marks": marks_of(case["marks"].items()), "isWhole": case.get("whole", True)}
    state, forgotten = played(PUZZLE, moves), case.get("forgotten", 0)
    marks, is_whole = rewind(state.marks, reversed(state.done[forgotten:]), FILE["answer"])
    assert json.loads(json.dumps({"marks": marks, "isWhole": is_whole})) == expected
    assert call("rewound", described(PUZZLE), moves, FILE["answer"], forgotten) == expected
