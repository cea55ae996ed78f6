"""Work out where the squares of a drawing lie, since they may be any number of characters wide."""

import re
from collections import Counter
from math import gcd

from solver.engine.puzzle import PuzzleError
from solver.formats.drawings.locating import ACROSS, CORNERS, DOTTED_DOWN, DOWN, Drawing
from solver.language import gettext

_UPRIGHT = re.compile(f"[{re.escape(DOWN + DOTTED_DOWN + CORNERS)}]")
_BORDERS = DOWN + DOTTED_DOWN + " .·"
_CORNER = re.compile(f"[{re.escape(CORNERS)}]")
_LONE_DASH = re.compile(rf"(?<!\S)[{ACROSS}](?!\S)")
_TWO_WORDS = re.compile(r"\S +\S")
_TWO_DASHES = re.compile(f"[{ACROSS}] +[{ACROSS}]")


def boundaries(drawing: Drawing) -> range:
    """The positions in a line at which walls can stand, from the left of the frame to its right."""
    marks = [[mark.start() for mark in _UPRIGHT.finditer(line)] for line in drawing.lines]
    counts = Counter(position for line in marks for position in line)
    # A wall meets corners above and below, so a mark with nothing in line is a slip, not a narrower square.
    least = 2 if any(map(_CORNER.search, drawing.edges)) or len(drawing.rows) > 4 else 1
    positions = [position for position, count in counts.items() if count >= least]
    # Where only holes meet, a dot is all that shows of a corner.
    ends = positions + [
        find(line, "·") for line in drawing.edges if "·" in line for find in (str.find, str.rfind)
    ]
    left, right = min(ends, default=0), max(ends, default=0)
    if left == right:
        message = gettext("The drawing at line {line} has no frame. Draw walls all round it.")
        raise PuzzleError(message.format(line=drawing.line_numbers[0]))
    widest = gcd(right - left, *(position - left for position in positions))
    choices = [range(left, right + 1, step) for step in range(widest, 1, -1) if widest % step == 0]
    if not choices:
        raise _out_of_line(drawing, _oddest_line(marks, counts))
    if _shows_every_corner(drawing, choices[0]):
        choices = choices[:1]
    # Any narrower square would fit as well, so only a heading or the squares' contents can call for one.
    named = [choice for choice in choices if len(choice) - 1 in _named_widths(drawing)]
    best = next((choice for choice in named or choices if _holds_one_thing_each(drawing, choice)), choices[0])
    for index, line in enumerate(marks):
        if _is_astride(drawing.lines[index], best, is_row=bool(index % 2)) or not set(line) <= set(best):
            raise _out_of_line(drawing, index)
    return best


def _shows_every_corner(drawing: Drawing, bounds: range) -> bool:
    is_wide = len(bounds) > 3 and len(drawing.rows) > 2
    return is_wide and all(_CORNER.match(line, position) for line in drawing.edges for position in bounds)


def _named_widths(drawing: Drawing) -> set[int]:
    first, second = drawing.size or (0, 0)
    return {drawing.named_columns, second if first == len(drawing.rows) else first}


def _holds_one_thing_each(drawing: Drawing, bounds: range) -> bool:
    return not any(
        (_TWO_WORDS if index % 2 else _TWO_DASHES).search(line, start + 1, start + bounds.step)
        for index, line in enumerate(drawing.lines)
        for start in bounds[:-1]
    )


def _is_astride(line: str, bounds: range, *, is_row: bool) -> bool:
    """Whether something that belongs to one square stands between two."""
    if is_row:
        return any(line[position : position + 1] not in _BORDERS for position in bounds)
    return any(dash.start() in bounds for dash in _LONE_DASH.finditer(line))


def _oddest_line(marks: list[list[int]], counts: Counter[int]) -> int:
    return min(
        range(len(marks)), key=lambda index: min((counts[p] for p in marks[index]), default=len(marks))
    )


def _out_of_line(drawing: Drawing, index: int) -> PuzzleError:
    return PuzzleError(
        gettext(
            "Line {line} of the drawing is out of line with the others. Every square must be as many "
            "characters wide as the rest. Were spaces lost in copying?"
        ).format(line=drawing.line_numbers[index])
    )
