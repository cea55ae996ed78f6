"""Why even the best arrangement of a table can't be trusted, in words that name the line."""

import re
from collections.abc import Iterator
from itertools import chain

from solver.engine.puzzle import square_name
from solver.formats.grids.arrangements import Arrangement, Block
from solver.formats.grids.table import Table
from solver.formats.reading import HOLE_MARK, quote
from solver.language import gettext

_LABEL_WITH_GIVEN = re.compile(r"([A-Za-z])[0-9]{1,2}")


def first_fault(table: Table, best: Arrangement, *, has_rival: bool) -> str | None:
    doubts = _doubts(table, best, has_rival=has_rival)
    fault = next(chain(_faults_of_shape(table, best), _faults_of_cells(best), doubts), None)
    # If two stacked grids write out every square and are equally high, neither has lost just one row.
    is_whole = best.givens and best.givens.line != best.rooms.line and "" not in best.givens.texts
    if table.damaged_rows and (fault or not is_whole or len(table.damaged_rows) > 1):
        return table.damaged_rows[0]
    return fault


def _faults_of_shape(table: Table, best: Arrangement) -> Iterator[str]:
    rooms = best.rooms
    if not ("rooms" in rooms.roles or table.size or _looks_like_rooms(best)):
        yield gettext(
            "No puzzle was found: what starts at line {line} does not look like room labels. If it is, put "
            "the heading “Rooms” above it. If it holds givens, add a grid of rooms."
        ).format(line=best.first_line)
    if best.is_unplaced or (best.has_empty_edge and best.wrong_givens):
        yield gettext(
            "The rooms start on line {line}, but it is unclear where the grid of givens starts. Is a row "
            "missing? If not, type “.” in the empty cells of its first and last rows and columns."
        ).format(line=rooms.line)
    if best.is_lopsided:
        yield gettext(
            "The room labels at line {line} make a grid of {rows}×{columns}, and the other cells are not "
            "givens of the same size. Is a row or a label missing, or is there a stray blank line?"
        ).format(line=rooms.line, rows=rooms.height, columns=rooms.width)
    for _, row in rooms.gaps:
        if row.role or _may_be_miscut(best):
            yield gettext(
                "Another grid seems to start at line {line}, but a puzzle has two at most, of the "
                "same size. Is a row missing, or is there a stray blank line or a second puzzle?"
            ).format(line=row.line)
    if not rooms.has_size(table.size):
        yield gettext("The size line says {size}, but the grid at line {line} is {rows}×{columns}.").format(
            size="×".join(map(str, table.size or ())), line=rooms.line, rows=rooms.height, columns=rooms.width
        )


def _faults_of_cells(best: Arrangement) -> Iterator[str]:
    rooms, givens = best.rooms, best.givens
    for square in rooms.unlabelled:
        yield gettext(
            "Line {line} has no room label for {square}. Every square needs one, or “#” if it is a hole."
        ).format(**_place(rooms, square))
    if givens:
        for square in givens.lettered:
            yield gettext(
                "Line {line} has {text} where the given at {square} should be. Use a number, or “.” for an "
                "empty square."
            ).format(**_place(givens, square))
    elif not rooms.roles and "Z" not in rooms.texts:  # Past Z, a label such as A1 is just the next one.
        for square in rooms.lone_squares:
            if (joined := _LABEL_WITH_GIVEN.fullmatch(rooms.texts[square])) and joined[1] in rooms.texts:
                yield gettext(
                    "Line {line} has {text}, which looks like a room label and a given in one cell. Put the "
                    "givens in a grid of their own, or the heading “Rooms” above a grid that has none."
                ).format(**_place(rooms, square))


def _doubts(table: Table, best: Arrangement, *, has_rival: bool) -> Iterator[str]:
    if has_rival:
        yield gettext(
            "From line {line} on, it is unclear which grid holds the rooms. Put the heading “Rooms” above "
            "one grid, and “Givens” above any other."
        ).format(line=best.first_line)
    if best.rooms.height > 1 and not (table.size or best.follows_headings):
        for line in _possible_titles(best):
            yield gettext(
                "It is unclear whether line {line} is a title or a row of rooms. Delete any titles and "
                "column headings, or put the heading “Rooms” above a grid that stands alone."
            ).format(line=line)


def _place(block: Block, square: int) -> dict[str, object]:
    line = block.rows[square // block.width].line
    return {"line": line, "square": square_name(square, block.width), "text": quote(block.texts[square])}


def _looks_like_rooms(best: Arrangement) -> bool:
    """Whether the labels form likely rooms. Almost any rectangle of text forms valid ones."""
    rooms, givens = best.rooms, best.givens
    squares = len(rooms.texts) - rooms.texts.count(HOLE_MARK)
    if rooms.unlabelled:
        return len(rooms.unlabelled) * 8 <= squares or squares <= 4
    is_scattered = squares < 2 or len(rooms.lone_squares) * 2 > squares + 1
    if givens:
        is_a_line_of_numbers = is_scattered and min(rooms.height, rooms.width) == 1 and not rooms.lettered
        return not (is_a_line_of_numbers or (rooms.is_mostly_zeros and givens.is_mostly_zeros))
    is_like_a_solution = not rooms.lettered and rooms.reused_labels * 4 > len(rooms.patches)
    is_like_givens = rooms.is_mostly_zeros or rooms.texts.count("0") > max(9, squares / 3)
    return not (is_scattered or is_like_a_solution or is_like_givens)


def _may_be_miscut(best: Arrangement) -> bool:
    """Whether a gap among the rooms may be the true end of a grid, and no stray line."""
    rooms = best.rooms
    if not best.givens:
        return bool(rooms.reused_labels or rooms.mixes_letters_and_numbers) and not rooms.roles
    return bool(best.wrong_givens and not (best.is_parted or rooms.lettered))


def _possible_titles(best: Arrangement) -> Iterator[int]:
    """Lines that may be no part of the grid: the same over both grids, or nearly all rooms of one square."""
    rooms = best.rooms
    if best.givens:
        if rooms.rows[0].cells == best.givens.rows[0].cells and len(set(rooms.rows[0].cells)) > 3:
            yield rooms.line
        return
    for row in 0, rooms.height - 1:
        if sum(square // rooms.width == row for square in rooms.lone_squares) > max(2, (rooms.width + 1) / 2):
            yield rooms.rows[row].line
