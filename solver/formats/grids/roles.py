"""Decide which cells are the rooms and which the givens, or say why that is unclear."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.engine.puzzle import PuzzleError
from solver.formats.grids.cells import Cells, count_oddities
from solver.formats.grids.table import HOLE_MARK, Row
from solver.formats.reading import is_number
from solver.language import gettext


@dataclass(frozen=True)
class Arrangement:
    rooms: Cells
    givens: Cells | None = None
    warnings: tuple[str, ...] = ()


def assign_roles(first: Cells, second: Cells) -> Arrangement:
    """Go by the headings, then by which cells each grid holds, then by the rules of the puzzle."""
    if first.role and first.role == second.role:
        if first.role == "rooms":
            message = gettext("The grids that start on lines {first} and {second} are both headed as rooms.")
        else:
            message = gettext("The grids that start on lines {first} and {second} are both headed as givens.")
        raise PuzzleError(message.format(first=first.first_line, second=second.first_line))
    choices = [Arrangement(first, second), Arrangement(second, first)]
    if first.role or second.role:
        return choices[first.role == "givens" or second.role == "rooms"]
    misfits = [
        len(first.not_labels) + len(second.not_givens),
        len(second.not_labels) + len(first.not_givens),
    ]
    if min(len(first.not_givens), len(second.not_givens)) * 2 > len(first.texts):
        raise PuzzleError(
            gettext(
                "The two grids from line {line} on both look like rooms. Give one puzzle at a time."
            ).format(line=first.first_line)
        )
    if _looks_like_givens(first) and _looks_like_givens(second):
        raise PuzzleError(
            gettext(
                "The two grids from line {line} on both look like givens. Add a grid of room labels."
            ).format(line=first.first_line)
        )
    if any(misfits):
        # One blank label must not turn a grid of numbered rooms into givens.
        return _clearly_best(choices, misfits) or choices[misfits[1] < misfits[0]]
    if best := _clearly_best(choices):
        return best
    raise PuzzleError(
        gettext(
            "In the text from line {line} on, it is unclear which grid holds the rooms. Put the heading "
            "“Rooms” above one grid and “Givens” above the other."
        ).format(line=first.first_line)
    )


def split_block(rows: Sequence[Row], role: str | None) -> Arrangement:
    """Rows with no gap are rooms alone, or two grids one above the other, or two side by side."""
    whole = Cells.of(rows, role)
    if role == "rooms" and not whole.not_labels:
        return Arrangement(whole)
    halves = []
    if whole.height % 2 == 0:
        halves.append((Cells.of(rows[: whole.height // 2]), Cells.of(rows[whole.height // 2 :])))
    if whole.width % 2 == 0:
        left = Cells.of([Row(row.line, row.cells[: whole.width // 2]) for row in rows])
        halves.append((left, Cells.of([Row(row.line, row.cells[whole.width // 2 :]) for row in rows])))
    choices = [
        Arrangement(*order) for pair in halves for order in (pair, pair[::-1]) if _is_plausible(*order)
    ]
    is_letters_and_numbers = any(
        choice.givens and not any(map(is_number, choice.rooms.texts)) for choice in choices
    )
    if not whole.not_labels and not is_letters_and_numbers:
        choices.append(Arrangement(whole))
    if not choices:
        if whole.not_givens or len(whole.not_labels) * 8 < len(whole.texts):
            return Arrangement(whole)
        raise PuzzleError(
            gettext(
                "The grid that starts on line {line} looks like givens, and no grid of room labels of the "
                "same size was found. Add one, after a blank line."
            ).format(line=whole.first_line)
        )
    if best := _clearly_best(choices):
        return best
    raise PuzzleError(
        gettext(
            "In the text from line {line} on, it is unclear whether there is one grid or two. Put the "
            "heading “Rooms” above one grid and “Givens” above the other."
        ).format(line=whole.first_line)
    )


def check_rooms_alone(rooms: Cells) -> None:
    """Almost any rectangle of text is valid as rooms, so without a heading it must also look like them."""
    rooms.labels()
    singles = {patch[0] for patch in rooms.patches if len(patch) == 1}
    squares = [text for text in rooms.texts if text != HOLE_MARK]
    is_numeric = not rooms.not_givens
    if (
        len(singles) * 2 > len(squares) + 1
        or len(squares) < 2
        or (is_numeric and rooms.repeated_labels * 4 > len(rooms.patches))
        or (rooms.is_mostly_zeros and (squares.count("0") > 9 or not rooms.has_equal_neighbours))
    ):
        raise PuzzleError(
            gettext(
                "No puzzle was found: the only grid, which starts on line {line}, does not look like room "
                "labels. If it is, put the heading “Rooms” above it. If it holds givens, add a grid of rooms."
            ).format(line=rooms.first_line)
        )
    for row in (0, rooms.height - 1):
        lone = sum(square // rooms.width == row for square in singles)
        if rooms.height > 1 and lone > 2 and lone * 2 > rooms.width + 1:
            raise PuzzleError(
                gettext(
                    "It is unclear whether line {line} is a title or a row of rooms. Delete it, or put the "
                    "heading “Rooms” above the grid."
                ).format(line=rooms.lines[row])
            )


def _looks_like_givens(cells: Cells) -> bool:
    is_sparse = cells.is_mostly_zeros or len(cells.not_labels) * 3 > len(cells.texts)
    return len(cells.texts) > 4 and is_sparse and not cells.has_equal_neighbours


def _is_plausible(rooms: Cells, givens: Cells) -> bool:
    """Letters beside numbers, or empty marks in one half only, vouch for a split despite a few slips."""
    if rooms.not_labels or givens.not_givens or _looks_like_givens(rooms):
        return False
    is_vouched_for = bool(rooms.not_givens) or len(givens.not_labels) * 2 > len(givens.texts)
    return count_oddities(rooms, givens) <= len(rooms.texts) // 8 + 4 * is_vouched_for


def _clearly_best(choices: list[Arrangement], misfits: Sequence[int] = ()) -> Arrangement | None:
    scores = [count_oddities(choice.rooms, choice.givens) for choice in choices]
    for index, misfit in enumerate(misfits):
        scores[index] += 3 * misfit
    best, *others = sorted(scores)
    if others and others[0] <= (2 * best + 2 if best else 0):
        return None
    return choices[scores.index(best)]
