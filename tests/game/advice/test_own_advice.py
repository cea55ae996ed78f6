"""The Check and Hint that a page gives with no server."""

import json
from functools import reduce
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.advice.check import check
from game.advice.hints import hint
from game.advice.path import path_json
from game.guide.diagrams import EXAMPLE
from game.guide.exercises import PRACTISED, exercise
from game.models import StoredPuzzle, pack_grid
from game.moves.boards import notes_in
from game.moves.marks import Mark, grid_of
from game.moves.move import Move
from game.moves.rewind import rewind
from game.moves.rules import State, apply
from solver.engine import solve
from solver.engine.deadline import Deadline
from solver.engine.explanation import hint_path
from solver.engine.rules import possible_numbers
from solver.formats import to_link
from tests.game.advice.test_advice import played, scribbles, stored
from tests.node import described, javascript
from tests.own_puzzles import starter_puzzles

ANSWER = solve(EXAMPLE).solution
STORED = StoredPuzzle(link=to_link(EXAMPLE), solution=pack_grid(ANSWER), in_stock=True)
KINDS = (
    "enter enter enter note unnote place place unplace erase erase-notes "
    "fill-blanks undo checkpoint clear return"
)
MOVES = st.tuples(
    st.sampled_from(KINDS.split()),
    st.tuples(st.integers(0, 9)),
    st.integers(1, 3),
)


@pytest.fixture(scope="module")
def call():
    with javascript(Path(__file__).with_name("advice.mjs")) as call:
        yield call


@pytest.fixture(scope="module")
def in_browser(call):
    path = json.loads(path_json(STORED))
    return lambda state: call(
        "advise", described(EXAMPLE), {"marks": state.marks, "done": [e._asdict() for e in state.done]}, path
    )


@given(st.lists(MOVES, max_size=20), st.booleans())
def test_the_page_finds_the_mistakes_that_the_server_does(in_browser, moves, starts_solved):
    right = [("enter", (square,), ANSWER[square]) for square in EXAMPLE.squares] * starts_solved
    moves = [Move("s", seq, *move) for seq, move in enumerate(right + moves, 1)]
    state = reduce(lambda state, move: apply(EXAMPLE, state, move), moves, State({}))
    own, found = in_browser(state), check(STORED, state.marks)
    is_solved = not (found.wrong or found.empty)
    assert (own["wrong"], own["isSolved"]) == (found.wrong, is_solved)
    assert [(each["at"], each["number"], tuple(each["places"])) for each in own["leftOut"]] == found.left_out
    rewound = rewind(state.marks, reversed(state.done), ANSWER)
    assert list(own["rewound"].values()) == json.loads(json.dumps(rewound))
    if at_fault := found.wrong + [each.square for each in found.left_out]:
        assert (own["hint"]["technique"], own["hint"]["at"]) == ("mistake", at_fault[0])
    elif not is_solved:
        square = own["hint"]["at"]
        assert own["hint"]["number"] == ANSWER[square] != state.marks.get(square, [0])[0]


@pytest.mark.parametrize("difficulty", ["hard", "expert"])
def test_each_number_on_a_path_follows_from_the_board_and_its_own_steps_alone(difficulty):
    for puzzle in starter_puzzles(difficulty, sizes=(8,))[:6]:
        answer, grid = solve(puzzle).solution, list(puzzle.givens)
        for steps in hint_path(puzzle, answer, Deadline()):
            removed = {removal for step in steps for removal in step.remove}
            left = {
                (s, n) for s, numbers in enumerate(possible_numbers(puzzle, grid)) for n in numbers
            } - removed
            ((square, number),) = steps[-1].place
            only_number = [n for s, n in left if s == square] == [number]
            assert only_number or [s for s, n in left if n == number and s in puzzle.room_at(square)] == [
                square
            ]
            grid[square] = number
        assert tuple(grid) == answer


@pytest.mark.parametrize("share", [0, 0.3])
@pytest.mark.parametrize("technique", PRACTISED[3:], ids=lambda technique: technique.key)
def test_offline_hints_go_on_from_the_marks_to_the_end_and_write_what_the_server_would(
    call, technique, share
):
    puzzle = exercise(technique, 1).puzzle
    game, told = stored(puzzle, solve(puzzle).solution), []
    marks, path = scribbles(Random(technique.key), puzzle, share), json.loads(path_json(game))
    path["hints"] = [[step | {"where": [], "why": []} for step in run] for run in path["hints"]]
    while grid_of(puzzle, marks) != game.answer:
        own = call("advise", described(puzzle), {"marks": marks, "done": []}, path)["hint"]
        assert own["signature"] not in told[-1:]
        told.append(own["signature"])
        if (theirs := hint(game, marks)).notes and theirs.technique != "mistake":
            step = notes_in(puzzle, marks, game.answer).next_steps(None, Deadline())[0]
            step = {"remove": step.remove, "places": step.places}
            written = call("writing", described(puzzle), marks, game.answer, step)
            assert written == json.loads(json.dumps(theirs.notes))
        changes = {int(square): Mark(*change) for square, change in own.get("notes", {}).items()}
        do = "mend-notes" if changes else "enter" if own["number"] else "erase"
        marks = played(game, marks, do, own["at"], number=own.get("number", 0), marks=changes)
    assert share or any("*" in signature for signature in told)
