"""Small puzzles and helpers that the format tests share."""

import base64
import json
import zlib

import pytest
from hypothesis import strategies as st

from solver.engine.puzzle import MAX_ROOM, Puzzle
from solver.formats import PuzzleError, read
from tests.pseudo_language import pseudo_language, untranslated

ROOMS = ["AABBB", "ACCDB", "ECDDD", "EEEFF"]
GIVENS = ["2...4", ".....", "..3..", ".1..2"]


def build(rooms, givens=()):
    labels = [None if label == "#" else label for label in "".join(rooms)]
    numbers = [int(given) if given.isdigit() else 0 for given in "".join(givens)]
    return Puzzle.from_labels(len(rooms[0]), len(rooms), labels, numbers)


SMALL = build(ROOMS, GIVENS)
HOLED = build(["AA#BB", "ACCDB", "ECDDD", "EEEF#"], ["2...3", ".....", "..3..", ".1..."])


def refusal(text):
    """Why `text` is refused. Every refusal of ours is also checked to be made of messages alone."""
    with pseudo_language(), pytest.raises(PuzzleError) as caught:
        read(text)
    if "formats" in caught.traceback[-1].path.parts:
        assert untranslated(str(caught.value)) == []
    with pytest.raises(PuzzleError) as caught:
        read(text)
    return str(caught.value)


def penpa_link(drawing):
    packer = zlib.compressobj(wbits=-15)
    data = base64.b64encode(packer.compress(drawing.encode()) + packer.flush()).decode()
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={data}"


def penpa_drawing(puzzle, margin=0, style=2, marks=None, numbers=None, genres=(), kind="square"):
    columns, rows = puzzle.width + 2 * margin, puzzle.height + 2 * margin
    stride = columns + 4
    corners = stride * (rows + 4)
    cell = {
        s: (s // puzzle.width + 2 + margin) * stride + s % puzzle.width + 2 + margin for s in puzzle.squares
    }
    room = {cell[square]: puzzle.room_of[square] for square in cell}
    edges = {
        f"{corners + here - along},{corners + here}": style
        for here in room
        for across, along in ((1, stride), (stride, 1))
        if room.get(here + across, room[here]) != room[here]
    }
    givens = {cell[s]: [puzzle.givens[s], 1, "1"] for s in cell if puzzle.givens[s]}
    givens |= {cell[square]: number for square, number in (numbers or {}).items()}
    layer = json.dumps({"lineE": edges, "number": givens, **(marks or {})})
    ids = list(room)[::-1]
    steps = [b - a for a, b in zip([0, *ids], ids, strict=False)]
    lines = [f"{kind},{columns},{rows},38,0,1,1,1,1", json.dumps([margin] * 4), '["1"]~"number"~["1",2]']
    lines += [layer.replace('"lineE"', "zE").replace('"number"', "zN"), "", json.dumps(steps)]
    return "\n".join([*lines, *[""] * 11, json.dumps(list(genres))])


def janko_text(brackets=True, header="puzzle hakyuu\nrows 4\ncols 5"):
    problem = "\n".join(" ".join(row).replace(".", "-") for row in GIVENS)
    areas = "\n".join(" ".join(str(80 - ord(label)) for label in row) for row in ROOMS)
    text = f"[begin]\n{header}\n[problem]\n{problem}\n[areas]\n{areas}\n[moves]\nZ1;aa,1;\n[end]\n"
    return text if brackets else text.replace("[", "").replace("]", "")


@st.composite
def puzzles(draw):
    """Any puzzle that the model allows, sound or not."""
    width = draw(st.integers(1, 7))
    height = draw(st.integers(1, MAX_ROOM // width if width > 2 else 7))
    size = width * height
    labels = draw(st.lists(st.sampled_from([0, 1, 2, None]), min_size=size, max_size=size))
    labels[draw(st.integers(0, size - 1))] = 0
    given = draw(
        st.sampled_from([st.just(0), st.integers(1, 30), st.sampled_from([0, 0, 0, 1, 15, 16, 256])])
    )
    return Puzzle.from_labels(width, height, labels, draw(st.lists(given, min_size=size, max_size=size)))
