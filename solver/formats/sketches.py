"""A sketch as rows of characters: a text for its givens, or for its rooms. Its refusals are in English."""

from collections.abc import Callable
from dataclasses import replace
from itertools import filterfalse
from statistics import mode

from solver.engine.puzzle import MAX_ROOM, PuzzleError, check_size, patches, square_name
from solver.engine.sketches import Sketch


def read_givens(text: str) -> Sketch:
    """`#` is a given of any number, a digit is that given, and `.` is none."""
    rows = _rows(
        text, lambda each: each in ".#123456789", "# for a given, 1 to 9 for that given, or . for none"
    )
    squares = "".join(rows)
    givens = tuple(int(each) if each.isdigit() else 0 for each in squares)
    marked = frozenset(square for square, each in enumerate(squares) if each == "#")
    return Sketch(len(rows[0]), len(rows), givens, marked=marked)


def read_rooms(text: str) -> Sketch:
    """Neighbours with the same letter are a room, and `.` is free."""
    rows = _rows(
        text, lambda each: each == "." or each.isalpha(), "a letter for a room, or . for a free square"
    )
    squares, blank = "".join(rows), Sketch.blank(len(rows[0]), len(rows))
    lettered = (square for square, each in enumerate(squares) if each != ".")
    rooms = tuple(
        tuple(sorted(room))
        for room in patches(lettered, blank.width, blank.height, lambda a, b: squares[a] == squares[b])
    )
    for room in rooms:
        if len(room) > MAX_ROOM:
            line = [number for number, _ in _lines(text)][room[0] // blank.width]
            where = f"{squares[room[0]]} at {square_name(room[0], blank.width)}"
            raise PuzzleError(
                f"Line {line}: the room {where} has {len(room)} squares, and the limit is {MAX_ROOM}."
            )
    return replace(blank, rooms=rooms)


def together(givens: Sketch, rooms: Sketch) -> Sketch:
    if (givens.width, givens.height) != (rooms.width, rooms.height):
        raise PuzzleError(
            f"The givens are {givens.width}×{givens.height}, but the rooms are {rooms.width}×{rooms.height}."
        )
    return replace(givens, rooms=rooms.rooms)


def _lines(text: str) -> list[tuple[int, str]]:
    """Each that has anything, after its number. Spaces only set the squares apart."""
    lines = ("".join(line.split()) for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def _rows(text: str, is_allowed: Callable[[str], bool], advice: str) -> list[str]:
    if not (lines := _lines(text)):
        raise PuzzleError(f"It is empty. Write a line for each row, with {advice}.")
    width = mode(len(line) for _, line in lines)
    for number, line in lines:
        if stray := next(filterfalse(is_allowed, line), None):
            raise PuzzleError(f"Line {number} has {stray!r}. Write {advice}.")
        if len(line) != width:
            other = next(other for other, row in lines if len(row) == width)
            raise PuzzleError(f"Line {number} has a length of {len(line)}, but line {other} has {width}.")
    check_size(width, len(lines))
    return [line for _, line in lines]
