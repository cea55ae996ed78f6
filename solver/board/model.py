"""What the board's template needs. static/js/board/board.js paints squares the same way."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.board import geometry
from solver.engine.puzzle import HOLE, Puzzle, column_name
from solver.language import remembering_messages
from solver.words.phrases import room_name
from solver.words.squares import hole_label, square_label


class SquareView(NamedTuple):
    # Text rather than numbers, which templates would stop to localise.
    at: str
    name: str
    kind: str
    room: str
    size: str
    number: str
    notes: str
    struck: str
    spots: list[str]
    label: str


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    label: str
    grid: Sequence[int] | None = None
    """The numbers to show beside the givens."""
    notes: Mapping[int, Collection[int]] = field(default_factory=dict)
    scene: str = ""
    """Marks drawn over the squares, from `solver.board.scenes`."""
    id: str = ""
    """A board with an id is a grid that can be selected in. One without is a picture."""
    struck: Mapping[int, Collection[int]] = field(default_factory=dict)
    """Notes that the player has removed. They are not drawn, but the page's script needs them."""

    def square(self, index: int) -> SquareView:
        puzzle = self.puzzle
        name, size, given = puzzle.name(index), len(puzzle.room_at(index)), puzzle.givens[index]
        if puzzle.room_of[index] == HOLE:
            return SquareView(str(index), name, "hole", "", "0", "", "", "", [], hole_label(name))
        number = given or (self.grid[index] if self.grid else 0)
        notes = sorted(self.notes.get(index, ()))
        shown_notes = [] if number else notes
        noted = " ".join(map(str, notes))
        room = room_name(puzzle, [index])
        return SquareView(
            at=str(index),
            name=name,
            kind="given" if given else "free",
            room=str(puzzle.room_of[index]),
            size=str(size),
            number=str(number or ""),
            notes=noted,
            struck=" ".join(map(str, sorted(self.struck.get(index, ())))),
            spots=[str(n) if n in notes else "" for n in range(1, max(shown_notes, default=0) + 1)],
            label=square_label(name, room, size, number, noted, is_given=bool(given)),
        )

    @property
    def rows(self) -> list[list[SquareView]]:
        rows = self.puzzle.rows(range(len(self.puzzle.room_of)))
        with remembering_messages():
            return [[self.square(index) for index in row] for row in rows]

    @property
    def column_names(self) -> list[str]:
        return [column_name(column) for column in range(self.puzzle.width)]

    @property
    def row_names(self) -> list[str]:
        return [str(row + 1) for row in range(self.puzzle.height)]

    @property
    def spots(self) -> str:
        """The columns and rows of a square's notes."""
        biggest = max(4, self.puzzle.biggest_room)
        columns = math.ceil(math.sqrt(biggest))
        return f"{columns}x{math.ceil(biggest / columns)}"

    @property
    def view_box(self) -> str:
        return f"0 0 {self.puzzle.width * geometry.UNIT} {self.puzzle.height * geometry.UNIT}"

    @property
    def walls(self) -> str:
        return geometry.svg_path(geometry.walls(self.puzzle))

    @property
    def hairlines(self) -> str:
        return geometry.svg_path(geometry.hairlines(self.puzzle))
