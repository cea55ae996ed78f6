"""Puzzles on paper, as a vector PDF."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import segno
from django.utils.translation import get_language, gettext, to_locale
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from game.printing import layout
from game.printing.grids import draw_grid
from game.printing.layout import CODE, LABEL_GAP, MARGIN, PAGE_SIZES, PER_PAGE, Slot
from game.printing.rules_page import draw_rules_page
from game.printing.titles import fitted, title_font
from game.printing.typefaces import typefaces
from solver.engine.puzzle import Grid, Puzzle

_NAME_LINE = 66 * mm
_NARROWEST_LABEL = 50 * mm


class Item(NamedTuple):
    puzzle: Puzzle
    answer: Grid
    """Empty if there is none to print."""
    caption: str
    address: str
    """Where its QR code leads. Empty for no code."""
    warning: str = ""
    """Why it has no answer. It goes under the page's heading."""

    @property
    def size(self) -> layout.Size:
        return self.puzzle.width, self.puzzle.height


def make_pdf(
    items: Sequence[Item],
    paper: str,
    per_page: int,
    *,
    answers: bool,
    title: str = "",
    name_line: bool = False,
    rules: bool = False,
) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, lang=to_locale(get_language() or "en").replace("_", "-"))
    canvas.setTitle(title or gettext("Ripple Effect puzzles"))
    canvas.setAuthor("Ripple")
    if rules:
        _start_page(canvas, PAGE_SIZES[paper], title, name_line=name_line)
        draw_rules_page(canvas, PAGE_SIZES[paper])
        canvas.showPage()
    for page in layout.puzzle_pages([item.size for item in items], paper, per_page):
        _start_page(canvas, page.size, title, name_line=name_line)
        _draw_reminder(canvas)
        for slot in page.slots:
            _draw_puzzle(canvas, slot, items[slot.item])
        canvas.showPage()
    solved = [(number, item) for number, item in enumerate(items, 1) if answers and item.answer]
    most = per_page if len(solved) == 1 else max(PER_PAGE)
    for page in layout.answer_pages([item.size for _, item in solved], paper, most):
        _start_page(canvas, page.size, title, corner=gettext("Answers"))
        for slot in page.slots:
            _draw_answer(canvas, slot, *solved[slot.item])
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _start_page(
    canvas: Canvas, size: tuple[float, float], title: str, *, name_line: bool = False, corner: str = ""
) -> None:
    canvas.setPageSize(size)
    right, baseline = size[0] - MARGIN, size[1] - MARGIN - 4 * mm
    canvas.setFillGray(0)
    if title:
        taken = _NAME_LINE + 2 * LABEL_GAP if name_line or corner else 0
        lines, type_size = fitted(title, right - MARGIN - taken)
        canvas.setFont(title_font().fontName, type_size)
        for index, line in enumerate(lines, 1):
            canvas.drawString(MARGIN, baseline + 1.25 * type_size * (len(lines) - index), line)
    else:
        canvas.setFont(typefaces().heading, 17)
        canvas.drawString(MARGIN, baseline, gettext("Ripple Effect"))
    if corner:
        canvas.setFont(typefaces().bold, 13)
        canvas.drawRightString(right, baseline, corner)
    if name_line:
        label, left = gettext("Name"), right - _NAME_LINE
        canvas.setFont(typefaces().text, 10)
        canvas.drawString(left, baseline, label)
        canvas.setLineWidth(0.5)
        canvas.line(left + canvas.stringWidth(label) + 2 * mm, baseline - 1, right, baseline - 1)
    canvas.setFillGray(0.3)
    canvas.setFont(typefaces().text, 8)
    canvas.drawRightString(right, MARGIN - 2 * mm, str(canvas.getPageNumber()))


def _draw_reminder(canvas: Canvas) -> None:
    rules = gettext(
        "A room of 4 squares holds 1, 2, 3 and 4. "
        "Two 3s in a row or column need at least 3 squares between them, and so on."
    )
    canvas.setFillGray(0.3)
    canvas.setFont(typefaces().text, 8)
    canvas.drawString(MARGIN, MARGIN - 2 * mm, rules)


def _draw_puzzle(canvas: Canvas, slot: Slot, item: Item) -> None:
    top, width = slot.box.top, slot.place.side * len(slot.window.columns)
    if slot.is_label_beside:
        left = code_left = slot.place.left + width + LABEL_GAP
        top = slot.place.top
        baseline = top - CODE - 6 * mm
    else:
        span = max(width, _NARROWEST_LABEL)
        left = slot.place.left + (width - span) / 2
        code_left, baseline = left + span - CODE, top - 8 * mm
    notes = [item.caption, gettext("Scan for a hint")] if item.address else [item.caption]
    if slot.parts > 1:
        notes[0] = gettext("Part {part} of {parts}").format(part=slot.part, parts=slot.parts)
    canvas.setFillGray(0)
    canvas.setFont(typefaces().bold, 10.5)
    canvas.drawString(left, baseline, gettext("Puzzle {number}").format(number=slot.item + 1))
    if item.warning:
        canvas.setFont(typefaces().bold, 9)
        canvas.drawString(MARGIN, slot.box.top + 2.5 * mm, item.warning)
    canvas.setFillGray(0.3)
    canvas.setFont(typefaces().text, 7.5)
    for line, note in enumerate(notes, 1):
        canvas.drawString(left, baseline - line * 3.8 * mm, note)
    if item.address:
        _draw_code(canvas, item.address, code_left, top)
    draw_grid(canvas, item.puzzle, item.puzzle.givens, slot.place, slot.window)


def _draw_answer(canvas: Canvas, slot: Slot, number: int, item: Item) -> None:
    label, baseline = gettext("Answer {number}").format(number=number), slot.box.top - 3.5 * mm
    canvas.setFillGray(0)
    canvas.setFont(typefaces().bold, 10.5)
    canvas.drawString(slot.place.left, baseline, label)
    after = slot.place.left + canvas.stringWidth(label) + LABEL_GAP
    canvas.setFillGray(0.3)
    canvas.setFont(typefaces().text, 7.5)
    canvas.drawString(after, baseline, item.caption)
    draw_grid(canvas, item.puzzle, item.answer, slot.place)


def _draw_code(canvas: Canvas, address: str, left: float, top: float) -> None:
    # Trying all eight masks would take most of a booklet's time, and any of them scans.
    matrix = segno.make_qr(address, mask=2).matrix
    dot = CODE / len(matrix)
    path = canvas.beginPath()
    for y, row in enumerate(matrix, 1):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                path.rect(left + x * dot, top - y * dot, length * dot, dot)
            x += length
    canvas.setFillGray(0)
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.linkURL(address, (left, top - CODE, left + CODE, top))
