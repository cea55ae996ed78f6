"""A rectangle of cells from a plain text, and what it would mean as rooms or as givens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from solver.engine.puzzle import MAX_ROOM, PuzzleError, neighbours, square_name
from solver.formats.grids.table import EMPTY_MARKS, HOLE_MARK, Row
from solver.formats.reading import UNKNOWN, is_number, quote
from solver.language import gettext


@dataclass(frozen=True)
class Cells:
    width: int
    texts: tuple[str, ...]
    lines: tuple[int, ...]
    """The line of the input that each row is on."""
    role: str | None = None

    @classmethod
    def of(cls, rows: Sequence[Row], role: str | None = None) -> "Cells":
        texts = tuple(cell for row in rows for cell in row.cells)
        return cls(len(rows[0].cells), texts, tuple(row.line for row in rows), role)

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def first_line(self) -> int:
        return self.lines[0]

    @cached_property
    def not_labels(self) -> list[int]:
        return [square for square, text in enumerate(self.texts) if text in EMPTY_MARKS or text == "?"]

    @cached_property
    def not_givens(self) -> list[int]:
        marks = EMPTY_MARKS | {HOLE_MARK, "?"}
        return [square for square, text in enumerate(self.texts) if text not in marks and not is_number(text)]

    @cached_property
    def patches(self) -> list[list[int]]:
        """The squares of each connected patch of one label."""
        seen = {square for square, text in enumerate(self.texts) if text == HOLE_MARK}
        patches = []
        for start, text in enumerate(self.texts):
            if start not in seen:
                seen.add(start)
                patches.append(patch := [start])
                for square in patch:
                    for other in neighbours(square, self.width, self.height):
                        if other not in seen and self.texts[other] == text:
                            seen.add(other)
                            patch.append(other)
        return patches

    @property
    def repeated_labels(self) -> int:
        return len(self.patches) - len(set(self.texts) - {HOLE_MARK})

    @cached_property
    def numbers(self) -> list[int]:
        return [int(text) if is_number(text) else UNKNOWN if text == "?" else 0 for text in self.texts]

    @property
    def is_mostly_zeros(self) -> bool:
        """So many that they stand for empty squares, not for a room numbered 0."""
        return self.texts.count("0") * 3 > len(self.texts)

    @property
    def has_equal_neighbours(self) -> bool:
        """Rooms have them, and givens cannot."""
        return any(len(p) > 1 and self.texts[p[0]] not in EMPTY_MARKS | {"0", "?"} for p in self.patches)

    def labels(self) -> list[str | None]:
        if self.not_labels:
            square = self.not_labels[0]
            raise PuzzleError(
                gettext(
                    "Line {line} has no room label for {square}. Every square needs one, or “#” if it is a "
                    "hole."
                ).format(line=self._line_of(square), square=square_name(square, self.width))
            )
        return [None if text == HOLE_MARK else text for text in self.texts]

    def givens(self) -> list[int]:
        if self.not_givens:
            square = self.not_givens[0]
            raise PuzzleError(
                gettext(
                    "Line {line} has {text} where the given at {square} should be. Use a number, or “.” for "
                    "an empty square."
                ).format(
                    line=self._line_of(square),
                    text=quote(self.texts[square]),
                    square=square_name(square, self.width),
                )
            )
        return self.numbers

    def _line_of(self, square: int) -> int:
        return self.lines[square // self.width]


def count_oddities(rooms: Cells, givens: Cells | None) -> int:
    """How much speaks against these roles. A sound puzzle scores 0, and one with a slip little more."""
    count = rooms.repeated_labels + sum(max(0, len(patch) - MAX_ROOM) for patch in rooms.patches)
    if givens:
        numbers = givens.numbers
        for patch in rooms.patches:
            held = [numbers[square] for square in patch if numbers[square] > 0]
            count += len(held) - len({number for number in held if number <= len(patch)})
        count += sum(len(patch) - 1 for patch in givens.patches if numbers[patch[0]] > 0)
    return count
