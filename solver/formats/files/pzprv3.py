"""The pzprv3 file: size, walls beside, walls below, givens, then the player's numbers and notes."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from solver.engine.puzzle import HOLE, MAX_ROOM, MAX_SIDE, Grid, Puzzle, PuzzleError, check_size, square_name
from solver.formats.reading import (
    UNKNOWN,
    Reading,
    find_starts,
    is_number,
    possible_walls,
    quote,
    reading_from_walls,
)
from solver.language import gettext, ngettext

FORMAT = "pzprv3 file"
HEADER = re.compile(r"pzprv3(?:\.[0-9]{1,3})?[ \t]*+(?P<end>[/\n])[\s>]*+(?P<kind>[a-z]\w*+)", re.IGNORECASE)

_VARIANT = re.compile(r"(?<!\w)v:[^\n/]*[\n/]\s*\Z")
_LINE = re.compile(r"[^\s/>][^\n/]*+")
_WRAPPED_LINE = re.compile(r"[^\s/>][^/]*+")
_NOTES = re.compile(r"([^\[]*+)\[([0-9]{0,9}),([0-9]{0,9}),([0-9]{0,9}),([0-9]{0,9})\]")
_GIVEN_MARKS = {".": 0, "#": 0, "-": UNKNOWN}
_EMPTY_ENTRIES = {".", "+", "-", "=", "%", "c", "#"}

_Part = Literal["size", "walls", "givens", "entries"]
_Token = tuple[int, str]
"""A line number and a word on that line."""


class _Lines:
    """The lines after a header, blank ones aside. In the one-line form, slashes end them."""

    def __init__(self, header: re.Match[str]) -> None:
        self._text = header.string
        self._separator = header["end"]
        self._position = header.end()
        self._number = 2 if self._separator == "/" else self._text.count("\n", 0, header.end()) + 1

    def next_line(self) -> tuple[int, list[str]] | None:
        pattern = _WRAPPED_LINE if self._separator == "/" else _LINE
        if not (line := pattern.search(self._text, self._position)):
            return None
        self._number += self._text.count(self._separator, self._position, line.start())
        self._position = line.end()
        return self._number, line[0].replace("\n>", " ").split(maxsplit=2 * MAX_SIDE)

    def block(self, part: _Part, rows: int, columns: int) -> list[_Token]:
        tokens: list[_Token] = []
        for _ in range(rows if columns else 0):
            if not (line := self.next_line()):
                raise PuzzleError(_cut_off_message(part).format(line=self._number))
            number, words = line
            if len(words) != columns:
                message = _wrong_length_message(part, len(words))
                raise PuzzleError(message.format(line=number, count=len(words), expected=columns))
            tokens += [(number, word) for word in words]
        return tokens


def read_pzprv3(text: str) -> Iterator[Reading]:
    for header in find_starts(HEADER, text):
        yield _read_file(header)


def to_pzprv3(
    puzzle: Puzzle,
    entries: Grid | None = None,
    notes: Mapping[int, Collection[int]] | None = None,
    *,
    stray_walls: Collection[tuple[int, int]] = (),
) -> str:
    width, height, room_of = puzzle.width, puzzle.height, puzzle.room_of
    beside, below = (
        [str(int(room_of[a] != room_of[b] or (a, b) in stray_walls)) for a, b in p]
        for p in possible_walls(width, height)
    )
    givens = ["#" if room == HOLE else str(n or ".") for room, n in zip(room_of, puzzle.givens, strict=True)]
    played = [
        str(entry) if entry and given == "." else "."
        for entry, given in zip(entries or [0] * len(givens), givens, strict=True)
    ]
    for square, noted in (notes or {}).items():
        played[square] += f"[{','.join([*map(str, sorted(noted)), '', '', '', ''][:4])}]"
    lines = ["pzprv3", "ripple", str(height), str(width)]
    for tokens, rows, columns in (
        (beside, height, width - 1),
        (below, height - 1, width),
        (givens, height, width),
        (played, height, width),
    ):
        lines += [
            "".join(f"{t} " for t in tokens[row * columns : (row + 1) * columns]) for row in range(rows)
        ]
    return "\n".join(lines) + "\n"


def _read_file(header: re.Match[str]) -> Reading:
    if header["kind"].lower() not in ("ripple", "hakyukoka"):
        raise PuzzleError(
            gettext("This pzprv3 file is for another kind of puzzle, {kind}, not Ripple Effect.").format(
                kind=quote(header["kind"])
            )
        )
    if _VARIANT.search(header.string, max(0, header.start() - 500), header.start()):
        raise PuzzleError(
            gettext("This pzprv3 file is marked “v:”, as a variant: its rules are not the standard ones.")
        )
    lines = _Lines(header)
    height, width = map(_read_side, lines.block("size", 2, 1))
    check_size(width, height)
    beside, below = possible_walls(width, height)
    tokens = lines.block("walls", height, width - 1) + lines.block("walls", height - 1, width)
    walls = {wall for wall, token in zip(beside + below, tokens, strict=True) if _is_wall(token)}
    tokens = lines.block("givens", height, width)
    givens = [_read_given(token, square_name(square, width)) for square, token in enumerate(tokens)]
    holes = frozenset(square for square, (_, word) in enumerate(tokens) if word == "#")
    reading = reading_from_walls(FORMAT, width, height, walls, givens, holes)
    try:
        return _with_play(reading, lines.block("entries", height, width))
    except PuzzleError as error:
        return reading.unplayed(error)


def _cut_off_message(part: _Part) -> str:
    match part:
        case "size":
            return gettext("This pzprv3 file is cut off after line {line}, in its size.")
        case "walls":
            return gettext("This pzprv3 file is cut off after line {line}, in its walls.")
        case "givens":
            return gettext("This pzprv3 file is cut off after line {line}, in its givens.")
        case "entries":
            return gettext("This pzprv3 file is cut off after line {line}, in its player’s numbers.")


def _wrong_length_message(part: _Part, count: int) -> str:
    match part:
        case "size":
            return ngettext(
                "Line {line} of this pzprv3 file has {count} item, but a line of its size should have "
                "{expected}.",
                "Line {line} of this pzprv3 file has {count} items, but a line of its size should have "
                "{expected}.",
                count,
            )
        case "walls":
            return ngettext(
                "Line {line} of this pzprv3 file has {count} item, but a line of its walls should have "
                "{expected}.",
                "Line {line} of this pzprv3 file has {count} items, but a line of its walls should have "
                "{expected}.",
                count,
            )
        case "givens":
            return ngettext(
                "Line {line} of this pzprv3 file has {count} item, but a line of its givens should have "
                "{expected}.",
                "Line {line} of this pzprv3 file has {count} items, but a line of its givens should have "
                "{expected}.",
                count,
            )
        case "entries":
            return ngettext(
                "Line {line} of this pzprv3 file has {count} item, but a line of its player’s numbers "
                "should have {expected}.",
                "Line {line} of this pzprv3 file has {count} items, but a line of its player’s numbers "
                "should have {expected}.",
                count,
            )


def _misplaced(token: _Token, message: str, square: str = "") -> PuzzleError:
    return PuzzleError(message.format(line=token[0], text=quote(token[1]), square=square))


def _read_side(token: _Token) -> int:
    if not is_number(token[1]):
        raise _misplaced(
            token, gettext("Line {line} of this pzprv3 file has {text} where the size should be.")
        )
    return int(token[1])


def _is_wall(token: _Token) -> bool:
    if token[1] not in ("0", "1"):
        raise _misplaced(
            token, gettext("Line {line} of this pzprv3 file has {text} where 0 or 1, for a wall, should be.")
        )
    return token[1] == "1"


def _read_given(token: _Token, place: str) -> int:
    word = token[1]
    if word in _GIVEN_MARKS:
        return _GIVEN_MARKS[word]
    if not is_number(word) or not int(word):
        raise _misplaced(
            token,
            gettext("Line {line} of this pzprv3 file has {text} where the given at {square} should be."),
            place,
        )
    return int(word)


def _with_play(reading: Reading, tokens: list[_Token]) -> Reading:
    puzzle = reading.puzzle
    entries = {}
    notes = {}
    for square, token in enumerate(tokens):
        word, *slots = match.groups() if (match := _NOTES.fullmatch(token[1])) else (token[1],)
        if word not in _EMPTY_ENTRIES and not (is_number(word) and int(word) <= MAX_ROOM):
            raise _misplaced(
                token,
                gettext(
                    "Line {line} of this pzprv3 file has {text} where the player’s number at {square} "
                    "should be."
                ),
                puzzle.name(square),
            )
        if is_number(word):
            entries[square] = int(word)
        else:
            notes[square] = [int(slot) for slot in slots if slot]
    return reading.played(entries, notes)
