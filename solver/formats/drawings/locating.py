"""Find walls drawn with characters in a text: lines of edges and rows of squares, alternating."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver.engine.puzzle import MAX_SIDE, PuzzleError, column_name
from solver.formats.reading import few_copies
from solver.language import gettext

THIN_ACROSS, THICK_ACROSS, DOTTED_ACROSS = "-─", "=━═", "┄┈╌.·"
THIN_DOWN, THICK_DOWN, DOTTED_DOWN = "|│", "┃║‖", ":¦┆┊╎"
ACROSS = THIN_ACROSS + THICK_ACROSS
DOWN = THIN_DOWN + THICK_DOWN
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
CORNERS = "+*" + "".join(c for c in _BOX_DRAWING if c not in ACROSS + DOTTED_ACROSS + DOWN + DOTTED_DOWN)

_MAX_LINES = 20_000
"""Enough for every step that `ripple solve` prints above its grid."""
_LONGEST_LINE = 1000
_EDGE_CHARACTERS = re.escape(ACROSS + DOTTED_ACROSS + DOWN + DOTTED_DOWN + CORNERS + "' ")
_EDGES = re.compile(f"[{_EDGE_CHARACTERS}]*+")
_TOP = re.compile(f" *+(?![{DOWN}])(?=.*[{ACROSS}·])[{_EDGE_CHARACTERS}]++")
_WALL = re.compile(f"[{DOWN}]")
_ONLY_HOLES = re.compile(" *+[0-9]*+ *+#[# ]*+")
_BOX_LINE = re.compile(r"^(?!.*[^\W\d_]{3}).*[│┃║\u250c-\u254b\u2552-\u2570].*", re.MULTILINE)
_NOT_IN_A_ROW = re.compile(rf"[^\W\d_]{{3}}|[{CORNERS[2:]}]")
_HEADING = "drawing:"
_QUOTING = re.compile(r'^[ >`"]++')
_END_MARKS = ' `"\\/$¶↵⏎,;<>~^&%!'
"""Programs, editors and people put these after the frame, to show where a line ends."""
_SIZE = re.compile(r"([0-9]{1,3})(?: *[x×,] *| +)([0-9]{1,3})")


@dataclass(frozen=True)
class Drawing:
    lines: list[str]
    """Edges first and last."""
    line_numbers: range
    size: tuple[int, int] | None
    """The two numbers of a size line, in either order."""
    named_columns: int
    """How many letters or numbers stand above the columns."""
    loose_line: int | None
    """A line just above or below that belongs to a drawing, but could not take its turn in this one."""

    @property
    def edges(self) -> list[str]:
        return self.lines[::2]

    @property
    def rows(self) -> list[str]:
        return self.lines[1::2]

    @property
    def is_ruled(self) -> bool:
        """Whether it may be a table of plain grids: every row is parted alike, and no rule has a gap."""
        return len({line.count("|") for line in self.lines} - {0}) == 1 and not self._has_gap

    @property
    def may_be_grid(self) -> bool:
        """Whether it may be a plain grid with its rooms outlined, which spells out every square."""
        words = {len(row.replace("|", " ").split()) for row in self.rows}
        return not self._has_gap or (len(words) == 1 and words != {0} and ":" not in "".join(self.rows))

    @property
    def _has_gap(self) -> bool:
        return any(set(line.strip()) & set(" .") for line in self.edges if "|" not in line)


def drawings(text: str) -> list[Drawing]:
    if text.count("\n") > _MAX_LINES or not _WALL.search(text):
        return []
    return few_copies(_find(text.split("\n")))


def without_drawings(text: str) -> str:
    """`text`, with a heading in place of each line that can only be part of a drawing."""
    drawn = {
        number for drawing in drawings(text) if not drawing.may_be_grid for number in drawing.line_numbers
    }
    if drawn:
        text = "\n".join(_HEADING if n in drawn else line for n, line in enumerate(text.split("\n"), 1))
    return _BOX_LINE.sub(_HEADING, text)


def is_edges(line: str) -> bool:
    return bool(_EDGES.fullmatch(line))


def _find(lines: list[str]) -> Iterator[Drawing]:
    free = 0
    for top, line in enumerate(lines[:-1]):
        if top >= free and line and (span := _span(lines, top)):
            yield _drawing(lines, span)
            free = span[-1] + 1


def _span(lines: list[str], top: int) -> range:
    """The indices of the lines of the drawing that starts at `top`, if one does."""
    if not _TOP.fullmatch(_line(lines, top)):
        return range(0)
    # Some pastes put a blank line after every line.
    step = 1 if _line(lines, top + 1) else 2
    bottom = top
    while _is_row(row := _line(lines, bottom + step)):
        bottom += 2 * step
        if bottom - top > 2 * step * MAX_SIDE or len(row) > _LONGEST_LINE:
            message = gettext("The drawing at line {line} is too large. The limit is {limit} squares a side.")
            raise PuzzleError(message.format(line=top + 1, limit=MAX_SIDE))
    return range(top, bottom + 1, step) if bottom > top else range(0)


def _line(lines: list[str], index: int) -> str:
    """The line at `index`, with its tabs and quoting as spaces, and no marks at its end."""
    spaced = lines[index][: 2 * _LONGEST_LINE].expandtabs() if 0 <= index < len(lines) else ""
    unquoted = _QUOTING.sub(lambda quoting: " " * len(quoting[0]), spaced)
    return unquoted.rstrip(_END_MARKS).removesuffix("\\n").rstrip()


def _is_row(line: str) -> bool:
    return bool(_WALL.search(line) or _ONLY_HOLES.fullmatch(line)) and not _NOT_IN_A_ROW.search(line)


def _drawing(text_lines: list[str], span: range) -> Drawing:
    lines = [_line(text_lines, index) for index in span]
    above = [words for index in range(span[0] - 4, span[0]) if (words := _line(text_lines, index).strip())]
    if not above:
        lines[0] = _untrimmed_top(lines)
    names = above[-1].split() if above else []
    columns = range(len(names))
    rulers = [list(map(column_name, columns)), *([str(c + first) for c in columns] for first in (0, 1))]
    named_columns = len(names) if [name.upper() for name in names] in rulers else 0
    heading = above[: -1 if named_columns else None]
    size = _SIZE.fullmatch(heading[-1]) if heading else None
    return Drawing(
        lines,
        range(span.start + 1, span.stop + 1, span.step),
        (int(size[1]), int(size[2])) if size else None,
        named_columns,
        _loose_line(text_lines, span),
    )


def _loose_line(lines: list[str], span: range) -> int | None:
    before, after = span[0] - span.step, span[-1] + span.step
    if _WALL.match(_line(lines, before).lstrip(" 0123456789")) and _is_row(_line(lines, before)):
        return before + 1
    is_edge = _TOP.fullmatch(line := _line(lines, after)) and set(line) & set(CORNERS)
    return after + 1 if is_edge and not _span(lines, after) else None


def _untrimmed_top(lines: list[str]) -> str:
    """The top line, with any indentation that trimming took off. The bottom line shows how much."""
    top, bottom = lines[0], lines[-1]
    first, last = (_WALL.search(row) for row in (lines[1], lines[-2]))
    is_trimmed = top[0] in ACROSS or (top[0] != " " and all(line[:1] in " " for line in lines[1:]))
    if not (is_trimmed and first and last and bottom):
        return top
    return " " * (first.start() - last.start() + len(bottom) - len(bottom.lstrip())) + top
