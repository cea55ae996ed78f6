"""The body of a puzz.link link: walls beside, walls below, givens, then holes if there are any."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, groupby

from solver.engine.puzzle import HOLE, Puzzle, PuzzleError, Wall, square_name
from solver.formats.reading import (
    MAX_GIVEN,
    UNKNOWN,
    Reading,
    possible_walls,
    quote,
    reading_from_walls,
)
from solver.language import gettext, ngettext

FORMAT = "puzz.link link"

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = {digit: [bit == "1" for bit in f"{value:05b}"] for value, digit in enumerate(_DIGITS)}
_NOT_A_DIGIT = re.compile("[^0-9a-v]")
_GIVEN = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_HALF_A_GIVEN = re.compile(r"-[0-9a-f]?|\+[0-9a-f]{0,2}")
_LONGEST_RUN = 20


@dataclass(frozen=True)
class Body:
    """A decoded link. `givens` is short when the link is cut off, and `tail` is whatever follows them."""

    width: int
    height: int
    walls: frozenset[Wall]
    givens: tuple[int, ...]
    givens_text: str
    tail: str

    @property
    def is_whole(self) -> bool:
        return len(self.givens) == self.width * self.height

    @property
    def holes_length(self) -> int:
        return _packed_length(self.width * self.height)

    def holes_in(self, text: str) -> frozenset[int] | None:
        """The holes that `text` marks, or None if it cannot be this link's hole part."""
        if len(text) != self.holes_length or _NOT_A_DIGIT.search(text):
            return None
        holes = frozenset(square for square, bit in enumerate(_unpack(text)) if bit)
        return holes if all(s < len(self.givens) and self.givens[s] <= 0 for s in holes) else None

    def reading(self, holes: frozenset[int] = frozenset()) -> Reading:
        missing = self.width * self.height - len(self.givens)
        givens = self.givens + (0,) * missing
        reading = reading_from_walls(FORMAT, self.width, self.height, self.walls, givens, holes)
        if not missing:
            return reading
        first = square_name(len(self.givens), self.width)
        return reading.warn(
            gettext("This link looks cut off: any givens from {square} onwards are missing.").format(
                square=first
            )
        )


def walls_length(width: int, height: int) -> int:
    return _packed_length(height * (width - 1)) + _packed_length((height - 1) * width)


def decode_body(width: int, height: int, text: str) -> Body:
    beside, below = possible_walls(width, height)
    middle, end = _packed_length(len(beside)), walls_length(width, height)
    if stray := _NOT_A_DIGIT.search(text, 0, end):
        raise PuzzleError(
            gettext(
                "This link is damaged: character {position} after its size is {text}, where walls should be."
            ).format(position=stray.start() + 1, text=quote(stray[0]))
        )
    if len(text) < end:
        raise PuzzleError(
            ngettext(
                "This link is cut off: the walls of its {width}×{height} grid take {count} character after "
                "the size, and it has {found}. Copy the whole link again.",
                "This link is cut off: the walls of its {width}×{height} grid take {count} characters after "
                "the size, and it has {found}. Copy the whole link again.",
                end,
            ).format(width=width, height=height, count=end, found=len(text))
        )
    walls = frozenset(
        [*compress(beside, _unpack(text[:middle])), *compress(below, _unpack(text[middle:end]))]
    )
    givens, length = _decode_givens(text[end:], width, width * height)
    return Body(width, height, walls, givens, text[end : end + length], text[end + length :])


def to_link(puzzle: Puzzle) -> str:
    room_of = puzzle.room_of
    body = "".join(
        _pack(room_of[a] != room_of[b] for a, b in pairs)
        for pairs in possible_walls(puzzle.width, puzzle.height)
    )
    body += _encode_givens(puzzle)
    if HOLE in room_of:
        body += _pack(room == HOLE for room in room_of)
    return f"https://puzz.link/p?ripple/{puzzle.width}/{puzzle.height}/{body}"


def _decode_givens(text: str, width: int, count: int) -> tuple[tuple[int, ...], int]:
    """Up to `count` givens, and how many characters they took."""
    givens: list[int] = []
    position = 0
    while len(givens) < count and position < len(text):
        match = _GIVEN.match(text, position)
        if not match:
            if _HALF_A_GIVEN.fullmatch(text, position):
                break
            place = square_name(len(givens), width)
            if text[position] in "=@%*$":
                raise PuzzleError(
                    gettext("The given at {square} in this link is far too big for any room.").format(
                        square=place
                    )
                )
            raise PuzzleError(
                gettext("This link is damaged: it has {text} where the given at {square} should be.").format(
                    text=quote(text[position]), square=place
                )
            )
        token, position = match[0], match.end()
        if token == ".":
            givens.append(UNKNOWN)
        elif token >= "g":
            givens += [0] * (ord(token) - ord("f"))
        elif number := int(token.lstrip("-+"), 16):
            givens.append(number)
        else:
            place = square_name(len(givens), width)
            raise PuzzleError(
                gettext("This link puts a 0 at {square}, but numbers start at 1.").format(square=place)
            )
    if len(givens) > count:
        raise PuzzleError(
            ngettext(
                "This link is damaged: its givens run {count} square past the end of the grid. Copy the "
                "whole link again.",
                "This link is damaged: its givens run {count} squares past the end of the grid. Copy the "
                "whole link again.",
                len(givens) - count,
            ).format(count=len(givens) - count)
        )
    return tuple(givens), position


def _encode_givens(puzzle: Puzzle) -> str:
    parts = []
    for given, run in groupby(puzzle.givens):
        length = len(list(run))
        if not given:
            full_runs, rest = divmod(length, _LONGEST_RUN)
            parts.append("z" * full_runs + (chr(ord("f") + rest) if rest else ""))
        elif given > MAX_GIVEN:
            place = puzzle.name(puzzle.givens.index(given))
            raise PuzzleError(
                gettext("The given at {square} is far too big for any room.").format(square=place)
            )
        else:
            prefix = "" if given < 16 else "-" if given < 256 else "+"
            parts.append(f"{prefix}{given:x}" * length)
    return "".join(parts)


def _packed_length(bits: int) -> int:
    return -(-bits // 5)


def _pack(bits: Iterable[bool]) -> str:
    text = "".join("01"[bit] for bit in bits)
    return "".join(_DIGITS[int(text[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(text), 5))


def _unpack(text: str) -> list[bool]:
    return [bit for digit in text for bit in _BITS[digit]]
