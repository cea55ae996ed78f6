"""Walls drawn with characters, as people type them and as programs print them, `ripple solve` included."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from solver.engine.puzzle import MAX_ROOM, Puzzle, PuzzleError, check_size, square_name
from solver.formats.drawings.columns import boundaries
from solver.formats.drawings.locating import (
    ACROSS,
    CORNERS,
    DOWN,
    THICK_ACROSS,
    THICK_DOWN,
    Drawing,
    drawings,
    is_edges,
)
from solver.formats.reading import (
    EMPTY_MARKS,
    HOLE_MARK,
    UNKNOWN,
    Reading,
    is_number,
    quote,
    reading_from_walls,
)
from solver.language import gettext

FORMAT = "drawn walls"

_GIVEN_MARKS = dict.fromkeys([*EMPTY_MARKS, HOLE_MARK], 0) | {"?": UNKNOWN}


@dataclass(frozen=True)
class _Edge:
    """What is drawn along one side of a square. `squares` are the one or two that it touches."""

    squares: tuple[int, ...]
    text: str
    is_across: bool
    line: int


def read_drawings(text: str) -> Iterator[Reading]:
    found = drawings(text)
    try:
        readings = [_read_drawing(drawing) for drawing in found]
    except PuzzleError:
        if all(drawing.is_ruled for drawing in found):
            return
        raise
    # `ripple solve` says this under a grid that holds the numbers it had found by then.
    is_half_solved = gettext("Time ran out: no solution was found yet.") in text
    for reading in readings:
        puzzle = reading.puzzle
        if not (is_half_solved or all(puzzle.givens[square] for square in puzzle.squares)):
            yield reading
        elif not any(_is_filled_in(other.puzzle, puzzle) for other in readings):
            yield _with_no_givens(reading)


def _is_filled_in(puzzle: Puzzle, solved: Puzzle) -> bool:
    if puzzle == solved or (puzzle.width, puzzle.room_of) != (solved.width, solved.room_of):
        return False
    return all(given in (0, number) for given, number in zip(puzzle.givens, solved.givens, strict=True))


def _with_no_givens(reading: Reading) -> Reading:
    """Make every number an entry. As givens, they would make any puzzle seem to have one solution."""
    numbers = reading.puzzle.givens
    rooms = replace(reading, puzzle=reading.puzzle.with_givens([0] * len(numbers)))
    return rooms.played({square: n for square, n in enumerate(numbers) if n <= MAX_ROOM}).warn(
        gettext(
            "This drawing shows solved numbers, and nothing tells the givens from them. They were all read "
            "as a player’s numbers. For the givens, use the puzzle’s link or the unsolved grid."
        )
    )


def _read_drawing(drawing: Drawing) -> Reading:
    _check_turns(drawing)
    bounds = boundaries(drawing)
    width, height = len(bounds) - 1, len(drawing.rows)
    check_size(width, height)
    words = [_word(drawing, bounds, square) for square in range(width * height)]
    givens = [_GIVEN_MARKS[word] if word in _GIVEN_MARKS else int(word) for word in words]
    holes = frozenset(square for square, word in enumerate(words) if word == HOLE_MARK)
    edges = list(_edges(drawing, bounds))
    inner = [edge for edge in edges if len(edge.squares) == 2]
    across, down = _wall_characters(edges, [edge for edge in inner if holes.isdisjoint(edge.squares)])
    rim = [edge for edge in edges if len(edge.squares) == 1 and edge.squares[0] not in holes]
    _check_frame(drawing, rim, across if set(across) & set(drawing.edges[0]) else ACROSS, width)
    _check_nothing_is_lost(drawing, width, height)
    walls = {
        (edge.squares[0], edge.squares[1])
        for edge in inner
        if set(edge.text) & set(across if edge.is_across else down)
    }
    return reading_from_walls(FORMAT, width, height, walls, givens, holes)


def _check_turns(drawing: Drawing) -> None:
    has_corners = (
        any(corner in line for line in drawing.edges for corner in CORNERS) or "." in drawing.edges[0]
    )
    for number, line in zip(drawing.line_numbers[::2], drawing.edges, strict=True):
        # With no corners, a line of dots and walls is a row of empty squares.
        if not is_edges(line) or ("." in line and not has_corners):
            raise PuzzleError(
                gettext(
                    "Line {line} should show the walls between two rows. In a drawing, rows of squares and "
                    "lines of walls take turns, even if a line of walls is blank."
                ).format(line=number)
            )


def _word(drawing: Drawing, bounds: range, square: int) -> str:
    """What a square holds: a number, or one of the marks."""
    width = len(bounds) - 1
    row, column = divmod(square, width)
    word = re.sub("#+", HOLE_MARK, drawing.rows[row][bounds[column] + 1 : bounds[column + 1]].strip())
    if word in _GIVEN_MARKS or is_number(word):
        return word
    message = gettext("Line {line} has {text} at {square}. A drawn square holds one number, or nothing.")
    line = drawing.line_numbers[2 * row + 1]
    raise PuzzleError(message.format(line=line, text=quote(word), square=square_name(square, width)))


def _edges(drawing: Drawing, bounds: range) -> Iterator[_Edge]:
    width, height = len(bounds) - 1, len(drawing.rows)
    for index, (number, line) in enumerate(zip(drawing.line_numbers, drawing.lines, strict=True)):
        row, is_row = divmod(index, 2)
        for column, start in enumerate(bounds):
            if is_row:
                beside = tuple(row * width + c for c in (column - 1, column) if 0 <= c < width)
                yield _Edge(beside, line[start : start + 1], False, number)
            elif column < width:
                stacked = tuple(r * width + column for r in (row - 1, row) if 0 <= r < height)
                yield _Edge(stacked, line[start + 1 : start + bounds.step], True, number)


def _check_frame(drawing: Drawing, rim: list[_Edge], across: str, width: int) -> None:
    # A wall from side to side could pass for the bottom, but for corners that lead on down.
    leads_on = drawing.edges[-1].lstrip().startswith(("├", "┣", "╠"))
    for edge in rim:
        is_open = set(edge.text).isdisjoint(across if edge.is_across else DOWN)
        if edge.line == drawing.line_numbers[-1] and (is_open or leads_on):
            message = gettext("The drawing has no frame under {square}. Is it cut off at line {line}?")
        elif is_open:
            message = gettext(
                "The frame of the drawing is open at {square}, on line {line}. Close it, or put “#” in each "
                "square that is no part of the puzzle."
            )
        else:
            continue
        raise PuzzleError(message.format(square=square_name(edge.squares[0], width), line=edge.line))


def _check_nothing_is_lost(drawing: Drawing, width: int, height: int) -> None:
    if drawing.loose_line:
        message = gettext("Line {line} does not fit the drawing next to it. Is a line missing there?")
        raise PuzzleError(message.format(line=drawing.loose_line))
    if drawing.size and sorted(drawing.size) != sorted((width, height)):
        raise PuzzleError(
            gettext("The size line says {size}, but the grid at line {line} is {rows}×{columns}.").format(
                size="×".join(map(str, drawing.size)),
                line=drawing.line_numbers[0],
                rows=height,
                columns=width,
            )
        )


def _wall_characters(edges: list[_Edge], inner: list[_Edge]) -> tuple[str, str]:
    """Across, and down. If thick lines part any squares, then thin ones are only the grid."""
    if set("".join(edge.text for edge in inner)).isdisjoint(THICK_ACROSS + THICK_DOWN):
        return ACROSS, DOWN
    used = set("".join(edge.text for edge in edges))
    return THICK_ACROSS if used & set(THICK_ACROSS) else ACROSS, THICK_DOWN if used & set(
        THICK_DOWN
    ) else DOWN
