"""Reads the grids back from the drawing operators of the PDF."""

from collections import defaultdict
from io import BytesIO
from itertools import combinations, product
from unittest.mock import patch

import pytest
from django.utils import translation
from pypdf import PdfReader
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from game.guide.diagrams import EXAMPLE
from game.printing import layout, rules_page
from game.printing.pdf import Item, make_pdf
from game.printing.titles import fitted
from game.printing.typefaces import BOLD, loaded
from solver.engine import Puzzle, explain, solve
from solver.engine.puzzle import column_name
from solver.engine.rules import breaches
from solver.generator.shelves import BIGGEST_ROOMS
from solver.words.steps import describe
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.board.drawings import EXAMPLES, Drawing, edges, expected_drawing


def answer_to(puzzle):
    return tuple(n or (s % 4 + 1 if s in puzzle.squares else 0) for s, n in enumerate(puzzle.givens))


ITEMS = [Item(puzzle, answer_to(puzzle), "1×1", "http://testserver/") for puzzle in EXAMPLES]


class Sketch:
    """What is drawn between saving the graphics state and restoring it, in the page's points, y down."""

    def __init__(self, operations, page_height):
        self.lines, self.boxes, self.texts = defaultdict(list), [], []
        left = bottom = 0

        def point(x, y):
            return left + x, page_height - bottom - y

        for operands, operator in operations:
            match operator:
                case b"cm":
                    left, bottom = operands[4:]
                case b"w":
                    (thickness,) = operands
                case b"m" | b"Tm":
                    start = point(*operands[-2:])
                case b"l":
                    self.lines[thickness].append((start, point(*operands)))
                case b"re":
                    x, y, width, height = operands
                    self.boxes.append((point(x, y + height), point(x + width, y)))
                case b"Tj":
                    self.texts.append((start, int(operands[0])))
        shapes = [*self.boxes, *(line for lines in self.lines.values() for line in lines)]
        xs, ys = zip(*(end for shape in shapes for end in shape), strict=True)
        self.left, self.top, self.right, self.bottom = min(xs), min(ys), max(xs), max(ys)

    def drawing(self, columns):
        side = (self.right - self.left) / columns

        def within(point):
            return point[0] - self.left, point[1] - self.top

        def corner(point):
            return tuple(int(value / side + 0.001) for value in within(point))

        *thin, thick = (
            edges([list(map(within, line)) for line in self.lines[w]], side) for w in sorted(self.lines)
        )
        assert all(corner(end) == tuple(z + 1 for z in corner(start)) for start, end in self.boxes)
        holes = {corner(start) for start, _ in self.boxes}
        return Drawing(thick, set().union(*thin), holes, {corner(start): n for start, n in self.texts})


def sketches(page):
    operations = page.get_contents().operations
    starts, ends = ([i for i, (_, found) in enumerate(operations) if found == o] for o in (b"q", b"Q"))
    return [Sketch(operations[a:b], page.mediabox.height) for a, b in zip(starts, ends, strict=True)]


def pages(items, per_page):
    return PdfReader(BytesIO(make_pdf(items, "A4", per_page, answers=True))).pages


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_each_puzzle_and_then_each_answer_shows_its_walls_holes_and_numbers(per_page):
    grids = [(i.puzzle, i.puzzle.givens) for i in ITEMS] + [(i.puzzle, i.answer) for i in ITEMS]
    found = [sketch for page in pages(ITEMS, per_page) for sketch in sketches(page)]
    for sketch, (puzzle, grid) in zip(found, grids, strict=True):
        assert sketch.drawing(puzzle.width) == expected_drawing(puzzle, grid)


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_grids_stay_on_the_page_and_off_each_other(per_page):
    for page in pages(ITEMS, per_page):
        found = sketches(page)
        assert found or "Left blank" in page.extract_text()
        for grid in found:
            assert 0 < grid.left < grid.right < page.mediabox.width
            assert 0 < grid.top < grid.bottom < page.mediabox.height
        for first, second in combinations(found, 2):
            assert first.right < second.left or first.bottom < second.top


@pytest.mark.parametrize(("paper", "per_page"), list(product(layout.PAGE_SIZES, layout.PER_PAGE)))
def test_every_square_is_printed_once_in_order_inside_the_margins_and_large_enough(paper, per_page):
    sizes = [*BIGGEST_ROOMS, (5, 5), (45, 30), (1, 60), (60, 1), (60, 60), (6, 6)]
    printed = defaultdict(list)
    for page in layout.puzzle_pages(sizes, paper, per_page):
        assert len(page.slots) <= per_page
        for slot in page.slots:
            (left, top, side), (columns, rows) = slot.place, slot.window
            assert side >= 7.5 * mm
            assert 13 * mm < left < left + side * len(columns) < page.size[0] - 13 * mm
            assert 13 * mm < top - side * len(rows) < top < page.size[1] - 13 * mm
            printed[slot.item] += product(columns, rows)
    assert list(map(sorted, printed.values())) == [list(product(range(w), range(h))) for w, h in sizes]


def test_the_parts_of_a_split_grid_have_its_own_walls_numbers_and_names_of_squares():
    puzzle = Puzzle.from_labels(40, 2, [square // 4 for square in range(80)], [0] * 79 + [3])
    left, right = pages([Item(puzzle, (), "", "x")], 1)
    half = Puzzle.from_labels(20, 2, [square // 4 for square in range(40)])
    for page, first, grid in (left, 0, [0] * 40), (right, 20, [0] * 39 + [3]):
        (sketch,) = sketches(page)
        assert sketch.drawing(20) == expected_drawing(half, grid)
        names = [*map(column_name, range(first, first + 20)), "1", "2"]
        assert " ".join(names) in " ".join(page.extract_text().split())


def test_the_rules_page_shows_the_engines_steps_and_diagrams_that_are_as_it_says():
    rules, _ = PdfReader(BytesIO(make_pdf(ITEMS[:1], "Letter", 1, answers=False, rules=True))).pages
    start, *steps, end = rules_page.panels()
    assert (start.grid, end.grid) == (EXAMPLE.givens, solve(EXAMPLE).solution)
    grid = list(EXAMPLE.givens)
    for panel, step in zip(steps, explain(EXAMPLE)[:6], strict=True):
        ((square, grid[square]),) = step.place
        assert list(panel.grid) == grid
        assert describe(EXAMPLE, step) in " ".join(rules.extract_text().split())
    diagrams = rules_page.ROOMS, rules_page.TOO_CLOSE, rules_page.FAR_ENOUGH
    assert [[each.rule for each in breaches(one, one.givens)] for one in diagrams] == [[], ["ripple"], []]


@pytest.mark.parametrize("title", ["Year 5", "Wednesday logic club " * 2 + "Ș", "波" * 60])
def test_a_title_fits_its_space_whole_and_legibly(title):
    lines, size = fitted(title, 110 * mm)
    assert title in ("".join(lines), " ".join(lines))
    assert size > 10
    assert all(loaded(BOLD).stringWidth(line, size) < 110.1 * mm for line in lines)


def test_all_words_on_paper_are_in_messages():
    # The font has no brackets of this kind, so the words are caught on their way in.
    with pseudo_language(), patch.object(Canvas, "drawString") as draw:
        document = PdfReader(BytesIO(make_pdf(ITEMS[:1], "A4", 1, answers=True, name_line=True)))
    told = " ".join([document.metadata.title, *(call.args[2] for call in draw.call_args_list)])
    assert "⟦Answer 1⟧" in told
    assert (untranslated(told), document.root_object["/Lang"]) == ([], "en-GB")


@pytest.mark.parametrize(("language", "words"), [("de", "Ein gelöstes Beispiel"), ("ja", "同じ数字は離す")])
def test_a_booklet_in_another_language_reads_back_and_keeps_within_its_margins(language, words):
    drawn, draw = [], Canvas.drawString

    def noted(canvas, left, baseline, text):
        drawn.append((left + canvas.stringWidth(text), text))
        draw(canvas, left, baseline, text)

    with translation.override(language), patch.object(Canvas, "drawString", noted):
        file = make_pdf(ITEMS[:1], "A4", 6, answers=True, name_line=True, rules=True)
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(file)).pages)
    assert words in text and not set(text) & set("■\0")
    assert max(right for right, _ in drawn) < layout.PAGE_SIZES["A4"][0] - layout.MARGIN + 2 * mm
    assert not [line for _, line in drawn if line[0] in "。、」）っー" or line[-1] in "「（"]
