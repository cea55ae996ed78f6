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
from game.printing.titles import fitted
from game.printing.typefaces import BOLD, TEXT, loaded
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
    remark: str = ""
    """Why it has no answer, or its setter's words. It is printed if it has a page to itself."""
    title: str = ""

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
    coordinates: bool = True,
) -> bytes:
    file = BytesIO()
    loaded(TEXT), loaded(BOLD)
    language = to_locale(get_language() or "en").replace("_", "-")
    canvas = Canvas(file, lang=language, initialFontName=TEXT)  # type: ignore[arg-type]
    canvas.setTitle(title or gettext("Ripple Effect puzzles"))
    canvas.setAuthor("Ripple")
    if rules:
        _start_page(canvas, PAGE_SIZES[paper], title, name_line=name_line)
        draw_rules_page(canvas, PAGE_SIZES[paper])
        canvas.showPage()
    for page in layout.puzzle_pages([item.size for item in items], paper, per_page):
        _start_page(canvas, page.size, title, name_line=name_line)
        _draw_reminder(canvas, page.size[0])
        for slot in page.slots:
            item = items[slot.item]
            _draw_label(canvas, slot, item)
            draw_grid(
                canvas, item.puzzle, item.puzzle.givens, slot.place, slot.window, coordinates=coordinates
            )
        if len(page.slots) == 1 and item.remark:
            _draw_within(canvas, item.remark, MARGIN, slot.box.top + 2.5 * mm, slot.box.width, TEXT, 9)
        canvas.showPage()
    solved = [(number, item) for number, item in enumerate(items, 1) if answers and item.answer]
    if solved and canvas.getPageNumber() % 2 == 0:
        canvas.setFillGray(0.3)
        canvas.setFont(TEXT, 8)
        canvas.drawString(
            MARGIN, MARGIN, gettext("Left blank, so that the answers get a sheet of their own.")
        )
        canvas.showPage()
    most = per_page if len(solved) == 1 else max(PER_PAGE)
    for page in layout.answer_pages([item.size for _, item in solved], paper, most):
        _start_page(canvas, page.size, title, corner=gettext("Answers"))
        for slot in page.slots:
            number, item = solved[slot.item]
            _draw_answer_label(canvas, slot, number, item)
            draw_grid(canvas, item.puzzle, item.answer, slot.place, coordinates=coordinates)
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
        canvas.setFont(BOLD, type_size)
        for index, line in enumerate(lines, 1):
            canvas.drawString(MARGIN, baseline + 1.25 * type_size * (len(lines) - index), line)
    else:
        canvas.setFont(BOLD, 17)
        canvas.drawString(MARGIN, baseline, gettext("Ripple Effect"))
    if corner:
        canvas.setFont(BOLD, 13)
        canvas.drawRightString(right, baseline, corner)
    if name_line:
        label, left = gettext("Name"), right - _NAME_LINE
        canvas.setFont(TEXT, 10)
        canvas.drawString(left, baseline, label)
        canvas.setLineWidth(0.5)
        canvas.line(left + canvas.stringWidth(label) + 2 * mm, baseline - 1, right, baseline - 1)
    canvas.setFillGray(0.3)
    canvas.setFont(TEXT, 8)
    canvas.drawRightString(right, MARGIN - 2 * mm, str(canvas.getPageNumber()))


def _draw_reminder(canvas: Canvas, width: float) -> None:
    rules = gettext(
        "A room of 4 squares holds 1, 2, 3 and 4. "
        "Two 3s in a row or column need at least 3 squares between them, and so on."
    )
    canvas.setFillGray(0.3)
    _draw_within(canvas, rules, MARGIN, MARGIN - 2 * mm, width - 2 * MARGIN - 8 * mm, TEXT, 8)


def _draw_label(canvas: Canvas, slot: Slot, item: Item) -> None:
    top, width = slot.box.top, slot.place.side * len(slot.window.columns)
    if slot.is_label_beside:
        left = code_left = slot.place.left + width + LABEL_GAP
        top = slot.place.top
        baseline, space = top - CODE - 6 * mm, slot.box.left + slot.box.width - left
    else:
        span = max(width, _NARROWEST_LABEL)
        left = slot.place.left + (width - span) / 2
        code_left, baseline = left + span - CODE, top - 8 * mm
        space = span - (CODE + LABEL_GAP) * bool(item.address)
    notes = [item.caption, gettext("Scan for a hint")] if item.address else [item.caption]
    if slot.parts > 1:
        notes[0] = gettext("Part {part} of {parts}").format(part=slot.part, parts=slot.parts)
    canvas.setFillGray(0)
    number = slot.item + 1
    name = f"{number}. {item.title}" if item.title else gettext("Puzzle {number}").format(number=number)
    _draw_within(canvas, name, left, baseline, space, BOLD, 10.5)
    canvas.setFillGray(0.3)
    for line, note in enumerate(notes, 1):
        _draw_within(canvas, note, left, baseline - line * 3.8 * mm, space, TEXT, 7.5)
    if item.address:
        _draw_code(canvas, item.address, code_left, top)


def _draw_answer_label(canvas: Canvas, slot: Slot, number: int, item: Item) -> None:
    label, baseline = gettext("Answer {number}").format(number=number), slot.box.top - 3.5 * mm
    canvas.setFillGray(0)
    canvas.setFont(BOLD, 10.5)
    canvas.drawString(slot.place.left, baseline, label)
    after = slot.place.left + canvas.stringWidth(label) + LABEL_GAP
    canvas.setFillGray(0.3)
    canvas.setFont(TEXT, 7.5)
    canvas.drawString(after, baseline, item.caption)


def _draw_within(
    canvas: Canvas, text: str, left: float, baseline: float, width: float, font: str, size: float
) -> None:
    """On one line: a little smaller if it must be, and then cut short."""
    size = max(0.7 * size, min(size, width / (canvas.stringWidth(text, font, 1) or 1)))
    while canvas.stringWidth(text, font, size) > width + 0.01:
        text = text[:-2] + "…"
    canvas.setFont(font, size)
    canvas.drawString(left, baseline, text)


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
