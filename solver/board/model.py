"""What the board's template needs. static/js/board/board.js paints squares the same way."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from django.utils.safestring import SafeString, mark_safe

from solver.board import geometry
from solver.engine.puzzle import Puzzle, column_name
from solver.language import remembering_messages
from solver.words.phrases import room_name
from solver.words.squares import hole_label, square_label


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
    places: Mapping[int, Collection[int]] = field(default_factory=dict)
    """By square, the numbers of its place marks."""

    def squares_html(self, squares: Iterable[int]) -> SafeString:
        """The squares as HTML. A template would take several times as long on every move."""
        with remembering_messages():
            return mark_safe("".join(map(self._square_html, squares)))

    @property
    def rows(self) -> list[SafeString]:
        return [self.squares_html(row) for row in self.puzzle.rows(range(len(self.puzzle.room_of)))]

    def _square_html(self, square: int) -> str:
        puzzle = self.puzzle
        size, given = len(puzzle.room_at(square)), puzzle.givens[square]
        number = given or (self.grid[square] if self.grid and size else 0)
        notes, places = sorted(self.notes.get(square, ())), sorted(self.places.get(square, ()))
        kind, room = ("given" if given else "free", puzzle.room_of[square]) if size else ("hole", "")
        attributes = (
            f'class="square {kind}" data-at="{square}" data-room="{room}" data-size="{size}" '
            f'data-number="{number or ""}" data-notes="{_spaced(notes)}"'
        )
        if places:
            attributes += f' data-places="{_spaced(places)}"'
        if self.id:
            name, marks = puzzle.name(square), (_spaced(notes), _spaced(places))
            label = (
                square_label(name, room_name(puzzle, [square]), size, number, *marks, is_given=bool(given))
                if size
                else hole_label(name)
            )
            attributes += f' role="gridcell" data-square="{name}" aria-label="{escape(label)}"'
            attributes += ' aria-selected="false" tabindex="-1"'
        return f"<div {attributes}>{number or _places_html(places) + _notes_html(notes)}</div>"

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


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _places_html(places: Sequence[int]) -> str:
    tabs = "".join(f"<b>{number}</b>" for number in places)
    return tabs and f'<span class="place-marks">{tabs}</span>'


def _notes_html(notes: Sequence[int]) -> str:
    """A square's notes, each in a spot of its own, so that they never jump about."""
    spots = "".join(f"<i>{n if n in notes else ''}</i>" for n in range(1, max(notes, default=0) + 1))
    return spots and f'<span class="notes">{spots}</span>'
