"""A Penpa+ link: a deflated drawing, from which we take the cells, black edges and numbers."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from solver.engine.puzzle import MAX_ROOM, MAX_SIDE, PuzzleError, Wall, check_size, square_name
from solver.formats.decoding import MAX_INPUT_BYTES
from solver.formats.links.escapes import wrappable
from solver.formats.reading import (
    UNKNOWN,
    Reading,
    find_starts,
    is_number,
    name_squares,
    quote,
    reading_from_walls,
    with_commas,
)
from solver.language import gettext, gettext_lazy

FORMAT = "Penpa+ link"

_LINK = re.compile(
    rf"(?:{wrappable('m=')}(?:{wrappable('edit')}|{wrappable('solve')})\n?&\n?(?:amp;)?"
    rf"|penpa[\w./-]{{0,30}}+[#?]){wrappable('p=')}(?!http)([A-Za-z0-9+/\n ]*+)"
)
_SHORTHAND = re.compile("z.")
_WORDS = {
    "zS": "surface",
    "zL": "line",
    "zE": "lineE",
    "zW": "wall",
    "zC": "cage",
    "zN": "number",
    "zY": "symbol",
    "z1": "numberS",
    "zF": "freeline",
    "z2": "freelineE",
    "zT": "thermo",
    "z3": "arrows",
    "zD": "direction",
    "z0": "squareframe",
    "z5": "polygon",
    "z4": "deletelineE",
    "z6": "killercages",
    "z7": "nobulbthermo",
}
# The remaining shorthand names nothing that we read, so it only has to become valid JSON.
_EXPANSIONS = (
    {f"z{letter}": f'"{letter}"' for letter in "9QAGMPBRU8_"}
    | {short: f'"{word}"' for short, word in _WORDS.items()}
    | {"zZ": "z", "zO": "null"}
)
# Translators: kinds of mark in a Penpa+ drawing, named in a list.
_IGNORED_MARKS = {
    gettext_lazy("shading"): ("surface",),
    gettext_lazy("symbols"): ("symbol",),
    gettext_lazy("small corner numbers"): ("numberS",),
    gettext_lazy("cages"): ("cage", "killercages"),
    gettext_lazy("lines"): ("line", "freeline", "freelineE", "wall"),
    gettext_lazy("erased edges"): ("deletelineE",),
    gettext_lazy("shapes"): ("thermo", "nobulbthermo", "arrows", "direction", "squareframe", "polygon"),
}
_WALL_STYLES = (2, 21)
_PLAIN_NUMBER_KINDS = ("1", "5", "6", "10")
_SMALL_NUMBER_KINDS = ("5", "6")
_CANDIDATES_KIND = "7"
_BLACK_STYLES = (1, 5)  # "Black" and "White BG".
_MARGIN = 2
# The drawing is JSON of any shape, so a wrong shape shows as one of these.
_WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class _DamagedError(PuzzleError):
    """The link can't be unpacked. It takes a message only so that it can be unpickled."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message or gettext("This Penpa+ link is damaged or cut off. Copy the whole link again.")
        )


@dataclass(frozen=True)
class _Board:
    """Penpa+ numbers the cells of a larger grid, `stride` wide. `square_of` maps ours from theirs."""

    width: int
    height: int
    stride: int
    first_corner: int
    square_of: dict[int, int]


def read_penpa(text: str) -> Iterator[Reading]:
    """Every Penpa+ link in `text`, which has been through `unescape_links`."""
    for data in dict.fromkeys(link[1].replace("\n", "") for link in find_starts(_LINK, text)):
        # A space is either a plus that a form has mangled or a line wrap.
        try:
            reading = _read_data(data.replace(" ", "+"))
        except _DamagedError:
            if " " not in data:
                raise
            reading = _read_data(data.replace(" ", ""))
        yield reading


def _read_data(data: str) -> Reading:
    try:
        return _read_drawing(_inflate(data).split("\n", 18))
    except PuzzleError:
        raise
    except (*_WRONG_SHAPE, zlib.error):
        raise _DamagedError from None


def _inflate(data: str) -> str:
    """Unpack a link's data. The stream marks its own end, so words after the link fall away."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    packed = base64.b64decode(data[: -1 if len(data) % 4 == 1 else None] + "==")
    drawing = inflater.decompress(packed, MAX_INPUT_BYTES + 1)
    if len(drawing) > MAX_INPUT_BYTES:
        raise PuzzleError(
            gettext("This Penpa+ link unpacks to more than 1 MB, which is more than any puzzle needs.")
        )
    if not inflater.eof:
        raise _DamagedError
    return drawing.decode()


def _expand(line: str) -> str:
    return _SHORTHAND.sub(lambda match: _EXPANSIONS.get(match[0], match[0]), line)


def _read_drawing(lines: list[str]) -> Reading:
    if lines[0][:1].isdigit():
        raise PuzzleError(
            gettext("This Penpa+ link is in an obsolete layout. Open it in Penpa+ and share it again.")
        )
    settings = _expand(lines[0]).split(",", 7)
    columns, rows = int(settings[1]), int(settings[2])
    if settings[0] != "square":
        raise PuzzleError(
            gettext("This Penpa+ grid is of the type {kind}. Only square grids are read.").format(
                kind=quote(settings[0])
            )
        )
    genres = re.findall(r'"([^"]*+)"', _expand(lines[17][:1000])) if len(lines) > 17 else []
    if genres and not any("ripple" in genre.lower() for genre in genres):
        raise PuzzleError(
            gettext("This Penpa+ link is tagged as another kind of puzzle, {kind}.").format(
                kind=quote(genres[0])
            )
        )

    board = _read_board(columns, rows, json.loads(lines[5]))
    layer = json.loads(_expand(lines[3]))
    walls, has_other_edges = _read_walls(board, layer.get("lineE", {}))
    givens, number_warnings = _read_givens(board, layer.get("number", {}))
    ignored = [str(name) for name, keys in _IGNORED_MARKS.items() if any(layer.get(key) for key in keys)]
    if has_other_edges:
        ignored.append(gettext("edges that are not solid black"))
    if ignored and not walls:
        raise PuzzleError(
            gettext("This Penpa+ drawing has {marks}, but no walls. Draw the rooms with black edges.").format(
                marks=with_commas(ignored)
            )
        )
    holes = frozenset(range(len(givens))) - set(board.square_of.values())
    reading = reading_from_walls(FORMAT, board.width, board.height, walls, givens, holes)
    if ignored:
        reading = reading.warn(
            gettext("These Penpa+ marks were ignored: {marks}.").format(marks=with_commas(ignored))
        )
    if settings[4:7] != ["0", "1", "1"]:
        reading = reading.warn(
            gettext("Penpa+ shows this grid turned or mirrored. It was read as first drawn.")
        )
    reading = reading.warn(*number_warnings)
    try:
        return _with_play(reading, board, json.loads(_expand(lines[4]) or "{}"))
    except _WRONG_SHAPE:
        return reading.unplayed(PuzzleError(gettext("The player’s layer of this Penpa+ link is damaged.")))


def _read_board(columns: int, rows: int, steps: list[int]) -> _Board:
    if len(steps) > MAX_SIDE**2:
        check_size(columns, rows)
    stride = columns + 2 * _MARGIN
    first_corner = stride * (rows + 2 * _MARGIN)
    cells = list(accumulate(steps))
    if min(columns, rows) < 1 or not all(type(cell) is int and 0 <= cell < first_corner for cell in cells):
        raise _DamagedError
    top, left = min(cells) // stride, min(cell % stride for cell in cells)
    width, height = max(cell % stride for cell in cells) - left + 1, max(cells) // stride - top + 1
    check_size(width, height)
    square_of = {cell: (cell // stride - top) * width + cell % stride - left for cell in cells}
    return _Board(width, height, stride, first_corner, square_of)


def _read_walls(board: _Board, edges: dict[str, Any]) -> tuple[set[Wall], bool]:
    """The walls, and whether any edge inside the grid has another style."""
    walls = set()
    has_other_edges = False
    # An edge that runs across parts a cell from the one below; one that runs down, from the one beside.
    step_across = {1: board.stride, board.stride: 1}
    for key, style in edges.items():
        if "," not in key:
            continue
        start, end = sorted(map(int, key.split(",")))
        cell, step = end - board.first_corner, step_across.get(end - start)
        if step and cell in board.square_of and cell + step in board.square_of:
            if style in _WALL_STYLES:
                walls.add((board.square_of[cell], board.square_of[cell + step]))
            else:
                has_other_edges = True
    return walls, has_other_edges


def _read_givens(board: _Board, numbers: dict[str, Any]) -> tuple[list[int], list[str]]:
    givens = [0] * (board.width * board.height)
    ignored = []
    has_outside = False
    for key, (value, colour, kind) in numbers.items():
        text = str(value).strip()
        square = board.square_of.get(int(key)) if is_number(key) else None
        if not text:
            continue
        if square is None:
            has_outside = True
        elif colour not in _BLACK_STYLES or str(kind) not in _PLAIN_NUMBER_KINDS:
            ignored.append(square)
        elif text == "?":
            givens[square] = UNKNOWN
        elif is_number(text) and int(text):
            givens[square] = int(text)
        else:
            place = square_name(square, board.width)
            raise PuzzleError(
                gettext("This Penpa+ drawing has {text} at {square}, which cannot be a given.").format(
                    text=quote(text), square=place
                )
            )
    warnings = [gettext("Text outside the squares was ignored.")] if has_outside else []
    if ignored:
        where = name_squares(ignored, board.width)
        warnings.append(
            gettext("Only plain black numbers are givens, so those at {squares} were ignored.").format(
                squares=where
            )
        )
    return givens, warnings


def _with_play(reading: Reading, board: _Board, layer: dict[str, Any]) -> Reading:
    """Add the numbers and notes on the player's layer, in any colour."""
    entries, notes, ignored = {}, {}, []
    for key, (value, _, kind) in layer.get("number", {}).items():
        text = str(value).strip()
        square = board.square_of.get(int(key)) if is_number(key) else None
        if square is None or not text:
            continue
        if str(kind) == _CANDIDATES_KIND:
            notes[square] = [number for number, is_on in enumerate(value, 1) if is_on == 1]
        elif not is_number(text) or str(kind) not in _PLAIN_NUMBER_KINDS:
            ignored.append(square)
        elif str(kind) in _SMALL_NUMBER_KINDS:
            notes[square] = _centre_marks(text)
        elif int(text) <= MAX_ROOM:
            entries[square] = int(text)
        else:
            ignored.append(square)
    if ignored:
        message = gettext("The player’s marks at {squares} are neither numbers nor notes, and were ignored.")
        reading = reading.warn(message.format(squares=name_squares(ignored, board.width)))
    if layer.get("numberS"):
        reading = reading.warn(gettext("The player’s small corner numbers were ignored."))
    return reading.played(entries, notes)


def _centre_marks(digits: str) -> list[int]:
    """Small digits are a note each. Penpa+ never repeats one, so 11 is one note, as is 10."""
    is_one_number = len(digits) == 2 and digits[1] in (digits[0], "0")
    return [int(digits)] if is_one_number else [int(digit) for digit in digits]
