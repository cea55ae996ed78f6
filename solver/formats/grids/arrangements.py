"""The ways in which a table could be rooms and givens, and how much speaks against each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import eq

from solver.engine.puzzle import patches
from solver.formats.grids.rows import Row
from solver.formats.reading import EMPTY_MARKS, HOLE_MARK, UNKNOWN, is_number

NOT_LABELS = EMPTY_MARKS | {"?"}

# What one square costs an arrangement.
_UNUSUAL = 1
_AGAINST_THE_RULES = 3
_UNREADABLE = 9


class Block:
    """A rectangle of cells, and what it would mean as rooms or as givens."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows, self.line = rows, rows[0].line
        self.roles = {row.role for row in rows if row.role}
        self.height, self.width = len(rows), len(rows[0].cells)
        self.texts = texts = [cell for row in rows for cell in row.cells]
        self.numbers = [int(text) if is_number(text) else UNKNOWN if text == "?" else 0 for text in texts]
        self.unlabelled = [square for square, text in enumerate(texts) if text in NOT_LABELS]
        labelled = {square for square, text in enumerate(texts) if text != HOLE_MARK} - {*self.unlabelled}
        self.lettered = sorted(square for square in labelled if not is_number(texts[square]))
        self.mixes_letters_and_numbers = 0 < len(self.lettered) < len(labelled)
        self.patches = list(patches(labelled, self.width, self.height, lambda a, b: texts[a] == texts[b]))
        self.lone_squares = [patch[0] for patch in self.patches if len(patch) == 1]
        self.reused_labels = len(self.patches) - len({texts[square] for square in labelled})

    def has_size(self, size: tuple[int, int] | None) -> bool:
        return not size or sorted(size) == sorted((self.height, self.width))

    @property
    def is_mostly_zeros(self) -> bool:
        """Whether 0 looks like an empty square: it fills over a third, and no other label forms a room."""
        has_rooms = any(len(patch) > 1 and self.texts[patch[0]] != "0" for patch in self.patches)
        return self.texts.count("0") * 3 > len(self.texts) and not has_rooms

    @property
    def gaps(self) -> list[tuple[Row, Row]]:
        """The rows above and below each stray line. Double spacing makes none."""
        pairs = list(pairwise(self.rows))
        spacing = min((lower.line - upper.line for upper, lower in pairs), default=1)
        return [(upper, lower) for upper, lower in pairs if lower.line - upper.line > spacing]


@dataclass(frozen=True)
class Arrangement:
    rooms: Block
    givens: Block | None = None
    is_parted: bool = False
    """A gap or a heading lies between the two grids."""
    has_empty_edge: bool = False
    """Empty cells that could be a gap were counted as givens."""
    is_unplaced: bool = False
    """The givens lack rows or columns, and nothing shows which."""

    @property
    def first_line(self) -> int:
        return min(self.rooms.line, (self.givens or self.rooms).line)

    @property
    def is_lopsided(self) -> bool:
        return bool(self.givens and len(self.givens.texts) != len(self.rooms.texts))

    @property
    def follows_headings(self) -> bool:
        """Whether there are headings for all of it, and they agree."""
        rooms = self.rooms
        if self.givens:
            return (rooms.roles, self.givens.roles) == ({"rooms"}, {"givens"})
        may_hold_givens = rooms.unlabelled or rooms.mixes_letters_and_numbers or rooms.gaps
        return rooms.roles == {"rooms"} and not may_hold_givens

    @cached_property
    def wrong_givens(self) -> int:
        """How many givens touch their equal, are too big for their room, or stand in it twice."""
        if not self.givens:
            return 0
        numbers = self.givens.numbers
        count = sum(len(patch) - 1 for patch in self.givens.patches if numbers[patch[0]] > 0)
        for room in () if self.is_lopsided else self.rooms.patches:
            held = [numbers[square] for square in room if numbers[square] > 0]
            count += len(held) - len({number for number in held if number <= len(room)})
        return count

    @cached_property
    def cost(self) -> int:
        """How much speaks against this arrangement."""
        rooms, givens = self.rooms, self.givens
        if not givens:
            return _cost_as_rooms(rooms) + (_UNREADABLE if rooms.mixes_letters_and_numbers else 0)
        defies_headings = "givens" in rooms.roles or "rooms" in givens.roles
        is_misshapen = self.is_lopsided and not self.is_unplaced
        unreadable = len(givens.lettered) + 2 * [defies_headings, is_misshapen].count(True)
        # Letters beside numbers leave no doubt which grid is which, whatever the givens are.
        wrong_given = _UNUSUAL if len(rooms.lettered) == len(rooms.texts) else _AGAINST_THE_RULES
        return _cost_as_rooms(rooms) + wrong_given * self.wrong_givens + _UNREADABLE * unreadable


def _cost_as_rooms(block: Block) -> int:
    unusual = block.reused_labels + len(block.lone_squares)
    if block.is_mostly_zeros:
        unusual += block.texts.count("0")
    # Rooms run across a stray line, and never across the gap between two grids.
    breaks = sum(not any(map(eq, upper.cells, lower.cells)) for upper, lower in block.gaps)
    return _UNUSUAL * unusual + _UNREADABLE * (len(block.unlabelled) + breaks)
