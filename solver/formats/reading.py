"""What a reader returns, and the last steps that every format shares."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from solver.engine.puzzle import HOLE, Grid, Puzzle, PuzzleError, neighbours, square_name

MAX_GIVEN = 4095
"""The most that a link can hold, so that whatever we read can be written again."""

UNKNOWN = -2
"""A given that shows a question mark."""

_MAX_COPIES = 20

Wall = tuple[int, int]
"""Two neighbouring squares, the lower index first."""


@dataclass(frozen=True)
class Reading:
    puzzle: Puzzle
    format: str
    warnings: tuple[str, ...] = ()
    entries: Grid = ()
    notes: Mapping[int, frozenset[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.entries:
            object.__setattr__(self, "entries", (0,) * len(self.puzzle.givens))

    def warn(self, *warnings: str) -> "Reading":
        return replace(self, warnings=self.warnings + warnings)


def quote(text: str) -> str:
    """A piece of the input, short and printable enough for a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


def name_squares(squares: Iterable[int], width: int) -> str:
    names = [square_name(square, width) for square in sorted(squares)]
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


def is_number(token: str) -> bool:
    """Stricter than `int`, which takes signs, underscores and enough digits to stall."""
    return token.isascii() and token.isdigit() and len(token) <= 9


def find_starts(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Where each puzzle starts. A text may repeat its puzzle, but not often enough to keep us busy."""
    starts = list(islice(pattern.finditer(text), _MAX_COPIES + 1))
    if len(starts) > _MAX_COPIES:
        raise PuzzleError(f"This text holds more than {_MAX_COPIES} puzzles. Give one at a time.")
    return starts


def possible_walls(width: int, height: int) -> tuple[list[Wall], list[Wall]]:
    """The pairs of left-right neighbours, then of up-down neighbours, each in reading order."""
    beside = [(square, square + 1) for square in range(width * height) if (square + 1) % width]
    return beside, [(square, square + width) for square in range(width * (height - 1))]


def reading_from_walls(
    format_name: str,
    width: int,
    height: int,
    walls: Collection[Wall],
    givens: Sequence[int],
    holes: frozenset[int] = frozenset(),
) -> Reading:
    for square, given in enumerate(givens):
        if given > MAX_GIVEN:
            raise PuzzleError(f"The given at {square_name(square, width)} is far too big for any room.")
        if given > 0 and square in holes:
            raise PuzzleError(f"{square_name(square, width)} is a hole, but it also has a given.")
    unknown = {square for square, given in enumerate(givens) if given == UNKNOWN} - holes
    blanks = _in_rooms_with_other_squares(unknown, width, height, walls, holes)
    numbers = [max(given, 0) for given in givens]
    puzzle = Puzzle.from_walls(width, height, lambda a, b: (a, b) in walls, numbers, holes | unknown - blanks)

    warnings = []
    if unknown - blanks:
        where = name_squares(unknown - blanks, width)
        warnings.append(f"Rooms filled with question marks were read as holes: {where}.")
    if blanks:
        warnings.append(f"Question marks were read as empty squares: {name_squares(blanks, width)}.")
    if stray := [(a, b) for a, b in walls if puzzle.room_of[a] == puzzle.room_of[b] != HOLE]:
        first, second = map(puzzle.name, min(stray))
        others = f" It is one of {len(stray)} such walls." if len(stray) > 1 else ""
        warnings.append(
            f"The wall between {first} and {second} has the same room on both sides.{others} "
            "Is a wall missing nearby?"
        )
    return Reading(puzzle, format_name, tuple(warnings))


def reading_from_labels(
    format_name: str, width: int, height: int, labels: Sequence[Hashable | None], givens: Sequence[int]
) -> Reading:
    """Neighbours with equal labels share a room. `None` is a hole."""
    beside, below = possible_walls(width, height)
    walls = {(a, b) for a, b in beside + below if labels[a] != labels[b]}
    holes = frozenset(square for square, label in enumerate(labels) if label is None)
    reading = reading_from_walls(format_name, width, height, walls, givens, holes)

    patches: dict[Hashable, list[int]] = {}
    for room in reading.puzzle.rooms:
        patches.setdefault(labels[room[0]], []).append(room[0])
    warnings = [
        f"The label {quote(str(label))} is used by separate patches, at {name_squares(starts, width)}. "
        "Each was read as a room of its own."
        for label, starts in patches.items()
        if len(starts) > 1
    ]
    if len(warnings) > 3:
        warnings[2:] = [f"{len(warnings) - 2} more labels are used by separate patches."]
    return reading.warn(*warnings)


def _in_rooms_with_other_squares(
    unknown: set[int], width: int, height: int, walls: Collection[Wall], holes: frozenset[int]
) -> set[int]:
    """Found before the rooms are, since a field of faked holes may be larger than any room."""

    def open_neighbours(square: int) -> set[int]:
        around = neighbours(square, width, height)
        return {other for other in around if (min(square, other), max(square, other)) not in walls} - holes

    queue = [square for square in unknown if open_neighbours(square) - unknown]
    found = set(queue)
    for square in queue:
        reached = (open_neighbours(square) & unknown) - found
        found |= reached
        queue.extend(reached)
    return found
