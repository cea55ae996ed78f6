"""Plain grids: one of room labels and, usually, one of givens.

Of all the ways that the cells could be arranged, the one with least against it is taken. If that has a fault,
or another is as good, the text is refused.
"""

from collections.abc import Iterator

from solver.engine.puzzle import HOLE, Puzzle, PuzzleError, check_size, square_name
from solver.formats.grids.arrangements import LARGEST_ROOM_0, RARE, Arrangement, Cells, arrangements
from solver.formats.grids.table import HOLE_MARK, JOINED, Row, read_table, refuse_spoilt_row
from solver.formats.reading import Reading, quote, reading_from_labels
from solver.language import gettext

FORMAT = "plain grids"


def read_grids(text: str) -> Reading:
    table = read_table(text)
    best, *others = sorted(arrangements(table), key=lambda choice: choice.rank)
    rooms, givens = best.rooms, best.givens
    doubt = next(_faults(best, is_tied=any(_is_rival(other, best) for other in others)), None)
    is_all_used = givens and sum(row.is_data for row in table.rows) == 2 * rooms.height
    # The heights could also agree because each grid has lost a row.
    may_both_lack = givens and rooms.gaps and (givens.gaps or "" in givens.texts) and not table.is_packed
    if doubt or not is_all_used or may_both_lack:
        refuse_spoilt_row(table)
    if doubt:
        raise PuzzleError(doubt)
    check_size(rooms.width, rooms.height)
    pairs = zip(rooms.texts, (givens or rooms).texts, strict=True)
    labels = [None if HOLE_MARK in pair else pair[0] for pair in pairs]
    numbers = givens.numbers if givens else [0] * len(labels)
    reading = reading_from_labels(FORMAT, rooms.width, rooms.height, labels, numbers).warn(*table.warnings)
    top = next(row for row in table.rows if row.is_data)
    sizes = {f"{height} {rooms.width}" for height in range(max(2, rooms.height - 1), 2 * rooms.height + 2)}
    if not table.size and " ".join(top.cells).rstrip() in sizes:
        message = gettext("Line {line} was read as a row. If it gives the size, the grids do not match it.")
        reading = reading.warn(message.format(line=top.line))
    if not (givens and best.is_guess):
        return reading
    if givens.line == rooms.line:
        return reading.warn(gettext("The two grids were taken to be one column apart."))
    return reading.warn(gettext("The givens were taken to start on line {line}.").format(line=givens.line))


def to_text(puzzle: Puzzle) -> str:
    """The size line and the headings leave a reader nothing to guess, whatever the grids hold."""
    rooms = [HOLE_MARK if room == HOLE else str(room + 1) for room in puzzle.room_of]
    givens = [
        room if room == HOLE_MARK else str(n or ".") for room, n in zip(rooms, puzzle.givens, strict=True)
    ]
    lines = [f"{puzzle.height} {puzzle.width}"]
    for heading, cells in (("Givens", givens), ("Rooms", rooms)):
        digits = max(map(len, cells))
        lines += ["", heading]
        for start in range(0, len(cells), puzzle.width):
            lines.append(" ".join(cell.rjust(digits) for cell in cells[start : start + puzzle.width]))
    return "\n".join(lines) + "\n"


def _is_rival(other: Arrangement, best: Arrangement) -> bool:
    """Where nothing shows a cut in a block of numbers, it must give a sound puzzle, and the only one."""
    rooms, givens = best.rooms, best.givens
    if not givens or best.is_parted or best.table.size or rooms.not_givens or "" in givens.texts:
        return other.rank == best.rank
    allowance = len(rooms.texts) // 8 + 4 * (len(givens.not_labels) * 2 > len(givens.texts))
    is_sound = other.rank == (*best.rank[:2], RARE * len(other.rooms.singles))
    is_sound |= not (other.givens or other.rooms.repeats)
    return other.rank == best.rank or best.slips > allowance or (is_sound and not givens.not_labels)


def _faults(best: Arrangement, *, is_tied: bool) -> Iterator[str]:
    rooms, givens = best.rooms, best.givens
    is_named = rooms.role == "rooms" or best.table.size
    first_line = min(rooms.line, (givens or rooms).line)
    lacks_a_label_or_two = 0 < len(rooms.not_labels) * 8 <= len(rooms.texts)
    if not (is_named or lacks_a_label_or_two or _looks_like_rooms(best)):
        yield gettext(
            "No puzzle was found: what starts at line {line} does not look like room labels. If it is, put "
            "the heading “Rooms” above it. If it holds givens, add a grid of rooms."
        ).format(line=first_line)
    if givens and best.is_lopsided:
        yield gettext(
            "The room labels at line {line} make a grid of {rows}×{columns}, and the other cells are not "
            "givens of the same size. Is a row or a label missing, or is there a stray blank line?"
        ).format(line=rooms.line, rows=rooms.height, columns=rooms.width)
    for _, row in _gaps_that_matter(best):
        yield gettext(
            "Another grid seems to start at line {line}, but a puzzle has two at most, of the "
            "same size. Is a row missing, or is there a stray blank line or a second puzzle?"
        ).format(line=row.line)
    if best.is_of_another_size:
        yield gettext("The size line says {size}, but the grid at line {line} is {rows}×{columns}.").format(
            size="×".join(map(str, best.table.size or ())),
            line=rooms.line,
            rows=rooms.height,
            columns=rooms.width,
        )
    for square in rooms.not_labels:
        yield gettext(
            "Line {line} has no room label for {square}. Every square needs one, or “#” if it is a hole."
        ).format(**_place(rooms, square))
    for square in givens.not_givens if givens else ():
        yield gettext(
            "Line {line} has {text} where the given at {square} should be. Use a number, or “.” for an empty "
            "square."
        ).format(**_place(givens or rooms, square))
    # Past Z, a label such as A1 is just the next one.
    for square in rooms.singles if not (givens or rooms.role or "Z" in rooms.texts) else ():
        if (joined := JOINED.fullmatch(rooms.texts[square])) and joined[1] in rooms.texts:
            yield gettext(
                "Line {line} has {text}, which looks like a room label and a given in one cell. Put the "
                "givens in a grid of their own, or the heading “Rooms” above a grid that has none."
            ).format(**_place(rooms, square))
    if best.is_unplaced:
        yield gettext(
            "The rooms start on line {line}, but it is unclear where the grid of givens starts, because its "
            "empty cells look like a gap. Type “.” in the empty cells of its first and last rows."
        ).format(line=rooms.line)
    if is_tied:
        yield gettext(
            "From line {line} on, it is unclear which grid holds the rooms. Put the heading “Rooms” above "
            "one grid, and “Givens” above any other."
        ).format(line=first_line)
    for line in (
        _titles(rooms, givens) if rooms.height > 1 and (givens or not (is_named or rooms.role)) else ()
    ):
        yield gettext(
            "It is unclear whether line {line} is a title or a row of rooms. Delete any titles and "
            "column headings, or put the heading “Rooms” above a grid that stands alone."
        ).format(line=line)


def _place(cells: Cells, square: int) -> dict[str, object]:
    line = cells.rows[square // cells.width].line
    return {"line": line, "square": square_name(square, cells.width), "text": quote(cells.texts[square])}


def _looks_like_rooms(best: Arrangement) -> bool:
    """Almost any rectangle of text is valid as rooms."""
    rooms, is_alone = best.rooms, not best.givens
    squares = len(rooms.texts) - rooms.texts.count(HOLE_MARK)
    is_scattered = squares < 2 or len(rooms.singles) * 2 > squares + 1
    is_like_a_solution = not (rooms.not_givens or rooms.role) and rooms.repeats * 4 > len(rooms.patches)
    is_thin = min(rooms.height, rooms.width) == 1 and not rooms.not_givens
    return not (
        (best.empties and squares > 4)
        or (is_scattered and (is_alone or is_thin))
        or (is_alone and (is_like_a_solution or sum(rooms.zeros) > max(LARGEST_ROOM_0, squares / 3)))
    )


def _gaps_that_matter(best: Arrangement) -> list[tuple[Row, Row]]:
    """A gap inside a grid is taken for a stray line only if nothing else is amiss."""
    rooms, givens = best.rooms, best.givens
    gaps = rooms.gaps + (givens.gaps if givens and "" not in givens.texts else [])
    is_two_grids = not givens and rooms.repeats and len(gaps) == 1 and not rooms.role
    # If a gap is one row away from the cut, a row of one grid may have been taken for the other's.
    cut = max(rooms.line, givens.line) if givens and givens.line != rooms.line and not best.is_parted else 0
    is_miscut = best.slips and not rooms.not_givens and any(cut in (a.line, b.line + 1) for a, b in gaps)
    is_amiss = is_miscut or best.empties or is_two_grids or any(lower.role for _, lower in gaps)
    return gaps if is_amiss else []


def _titles(rooms: Cells, givens: Cells | None) -> Iterator[int]:
    """Lines that may be no part of the grid: the same over both grids, or nearly all rooms of one square."""
    if givens and rooms.rows[0].cells == givens.rows[0].cells and len(set(rooms.rows[0].cells)) > 3:
        yield rooms.line
    for row in () if givens else (0, rooms.height - 1):
        if sum(square // rooms.width == row for square in rooms.singles) > max(2, (rooms.width + 1) / 2):
            yield rooms.rows[row].line
