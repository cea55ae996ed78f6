"""What a reader returns, and the last steps that every format shares."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

from solver.engine.puzzle import HOLE, MAX_ROOM, Grid, Puzzle, PuzzleError, Wall, neighbours, square_name
from solver.language import gettext, ngettext, pgettext, shortened

T = TypeVar("T")

MAX_GIVEN = 4095
"""The most that a link can hold, so that whatever we read can be written again."""

UNKNOWN = -2
"""A given that shows a question mark."""

EMPTY_MARKS = frozenset({"", ".", "-", "_", "·", "•", "・", "。", "ー", "□"})
HOLE_MARK = "#"

_MAX_COPIES = 20
_MOST_SQUARES = 4


@dataclass(frozen=True)
class Reading:
    puzzle: Puzzle
    format: str
    warnings: tuple[str, ...] = ()
    entries: Grid = ()
    notes: Mapping[int, frozenset[int]] = field(default_factory=dict)
    stray_walls: frozenset[Wall] = frozenset()
    """Those with the same room on both sides. They are no part of the puzzle, but a sign of a slip."""
    doubtful: frozenset[int] = frozenset()
    """The squares of a picture to check. A doubtful wall gives both of its squares."""

    def __post_init__(self) -> None:
        if not self.entries:
            object.__setattr__(self, "entries", (0,) * len(self.puzzle.givens))

    def warn(self, *warnings: str) -> "Reading":
        return replace(self, warnings=self.warnings + warnings)

    def played(
        self, entries: Mapping[int, int], notes: Mapping[int, Iterable[int]] | None = None
    ) -> "Reading":
        """Add a player's numbers and notes. Givens and holes take neither, and a number hides notes."""
        free = {square for square in self.puzzle.squares if not self.puzzle.givens[square]}
        grid = tuple(entries.get(square, 0) if square in free else 0 for square in range(len(self.entries)))
        kept = {
            square: noted
            for square, numbers in (notes or {}).items()
            if square in free and not grid[square]
            if (noted := frozenset(number for number in numbers if 1 <= number <= MAX_ROOM))
        }
        return replace(self, entries=grid, notes=kept)

    def unplayed(self, error: PuzzleError) -> "Reading":
        """Warn that the player's numbers were damaged, and left out."""
        # Translators: {error} is a whole sentence that says what is wrong.
        message = gettext("{error} The puzzle was read without the player’s numbers.")
        return self.warn(message.format(error=error))


def quote(text: str) -> str:
    """A piece of the input, short and printable enough for a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:24])
    return gettext("“{text}”").format(text=f"{shown}…" if len(text) > 24 else shown)


def with_commas(items: Iterable[str]) -> str:
    return pgettext("between items", ", ").join(items)


def name_squares(squares: Iterable[int], width: int) -> str:
    names = [square_name(square, width) for square in sorted(squares)]
    return shortened(names, _MOST_SQUARES) if len(names) > _MOST_SQUARES else with_commas(names)


def is_number(token: str) -> bool:
    """Whether this is up to nine plain digits. `int` also takes signs, underscores and enough to stall."""
    return token.isascii() and token.isdigit() and len(token) <= 9


def find_starts(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Where each puzzle starts."""
    return few_copies(pattern.finditer(text))


def few_copies(found: Iterable[T]) -> list[T]:
    """List the copies of a puzzle in a text, and refuse enough to keep us busy."""
    copies = list(islice(found, _MAX_COPIES + 1))
    if len(copies) > _MAX_COPIES:
        raise PuzzleError(
            ngettext(
                "This text holds more than {count} puzzle. Give one at a time.",
                "This text holds more than {count} puzzles. Give one at a time.",
                _MAX_COPIES,
            ).format(count=_MAX_COPIES)
        )
    return copies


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
            raise PuzzleError(
                gettext("The given at {square} is far too big for any room.").format(
                    square=square_name(square, width)
                )
            )
        if given > 0 and square in holes:
            raise PuzzleError(
                gettext("{square} is a hole, but it also has a given.").format(
                    square=square_name(square, width)
                )
            )
    unknown = {square for square, given in enumerate(givens) if given == UNKNOWN} - holes
    blanks = _in_rooms_with_other_squares(unknown, width, height, walls, holes)
    numbers = [max(given, 0) for given in givens]
    puzzle = Puzzle.from_walls(width, height, lambda a, b: (a, b) in walls, numbers, holes | unknown - blanks)

    warnings = []
    if unknown - blanks:
        where = name_squares(unknown - blanks, width)
        warnings.append(
            gettext("Rooms filled with question marks were read as holes: {squares}.").format(squares=where)
        )
    if blanks:
        warnings.append(
            gettext("Question marks were read as empty squares: {squares}.").format(
                squares=name_squares(blanks, width)
            )
        )
    if stray := [(a, b) for a, b in walls if puzzle.room_of[a] == puzzle.room_of[b] != HOLE]:
        warnings.append(_stray_walls_warning(puzzle, stray))
    return Reading(puzzle, format_name, tuple(warnings), stray_walls=frozenset(stray))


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
        gettext(
            "The label {label} is used by separate patches, at {squares}. Each was read as a room of its own."
        ).format(label=quote(str(label)), squares=name_squares(starts, width))
        for label, starts in patches.items()
        if len(starts) > 1
    ]
    if len(warnings) > 3:
        more = len(warnings) - 2
        warnings[2:] = [
            ngettext(
                "{count} more label is used by separate patches.",
                "{count} more labels are used by separate patches.",
                more,
            ).format(count=more)
        ]
    return reading.warn(*warnings)


def _stray_walls_warning(puzzle: Puzzle, walls: Sequence[Wall]) -> str:
    first, second = map(puzzle.name, min(walls))
    if len(walls) == 1:
        message = gettext(
            "The wall between {first} and {second} has the same room on both sides. Is a wall missing nearby?"
        )
    else:
        message = ngettext(
            "The wall between {first} and {second} has the same room on both sides. It is one of {count} "
            "such wall. Is a wall missing nearby?",
            "The wall between {first} and {second} has the same room on both sides. It is one of {count} "
            "such walls. Is a wall missing nearby?",
            len(walls),
        )
    return message.format(first=first, second=second, count=len(walls))


def _in_rooms_with_other_squares(
    unknown: set[int], width: int, height: int, walls: Collection[Wall], holes: frozenset[int]
) -> set[int]:
    """The question marks whose room has other squares. A field of them may be larger than any room."""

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
