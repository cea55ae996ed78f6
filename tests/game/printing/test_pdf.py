"""Reads the grids back from the drawing operators of the PDF."""

from collections import defaultdict
from io import BytesIO
from itertools import combinations
from unittest.mock import patch

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from game.printing.pdf import Item, make_pdf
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
        assert found
        for grid in found:
            assert 0 < grid.left < grid.right < page.mediabox.width
            assert 0 < grid.top < grid.bottom < page.mediabox.height
        for first, second in combinations(found, 2):
            assert first.right < second.left or first.bottom < second.top


def test_all_words_on_paper_are_in_messages():
    # The standard fonts have no brackets of this kind, so the words are caught on their way in.
    with pseudo_language(), patch.object(Canvas, "drawString") as draw:
        document = PdfReader(BytesIO(make_pdf(ITEMS[:1], "A4", 1, answers=True)))
    told = " ".join([document.metadata.title, *(call.args[2] for call in draw.call_args_list)])
    assert "⟦Answer 1⟧" in told
    assert (untranslated(told), document.root_object["/Lang"]) == ([], "en-GB")
