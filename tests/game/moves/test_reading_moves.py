"""The edges of what a page may send."""

import json

import pytest

from game.moves.marks import Mark
from game.moves.move import MOST_MOVES, Move, parse_moves

LEAST = {"sender": "a", "seq": 1, "do": "undo"}


def read(**fields):
    (move,) = parse_moves(json.dumps([LEAST | fields]))
    return move


def test_every_field_of_a_move_is_read():
    fields = {"number": 2, "target": "b:3", "made": 4, "saw": 5, "clock": 6, "ms": 7}
    assert read(squares=[8, 0], marks={"9": [1, 2, 4]}, **fields) == Move(
        **LEAST, squares=(8, 0), marks={9: Mark(1, 2, 4)}, **fields
    )


def test_a_field_that_is_left_out_claims_nothing():
    assert read() == Move(**LEAST)


@pytest.mark.parametrize(
    ("field", "most", "too_much"),
    [
        ("sender", "a" * 32, "a" * 33),
        ("do", "a" * 16, "a" * 17),
        ("target", "a" * 48, "a" * 49),
        ("seq", 2**31 - 1, 2**31),
        ("made", 2**53 - 1, 2**53),
        ("clock", 2**53 - 1, 2**53),
    ],
    ids=lambda value: str(value)[:6],
)
def test_a_field_holds_what_its_column_or_a_browser_can_and_no_more(field, most, too_much):
    assert getattr(read(**{field: most}), field) == most
    with pytest.raises(ValueError):
        read(**{field: too_much})


def test_a_page_may_fill_a_request_with_moves():
    assert len(parse_moves(json.dumps([LEAST] * MOST_MOVES))) == MOST_MOVES
