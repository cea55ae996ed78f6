"""From a picture to the puzzle in it. `make bench` measures how often, on many more."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from game.printing.pdf import Item, make_pdf
from solver.engine import Puzzle, solve
from solver.formats import PuzzleError, read, to_link
from solver.formats.pictures.scanning import scan
from tests import shared_pictures
from tests.benchmarks.pictures import score_real
from tests.own_puzzles import starter_puzzles
from tests.photos import HEIC, book_page, draw, half_solved, own_typeface, photograph, saved, side_by_side
from tests.solver.formats.examples import refusal
from tests.strategies import drawn

PUZZLE, OTHER = starter_puzzles("medium", sizes=(7,))[:2]
SMALL = starter_puzzles("easy", sizes=(5,))[0]
PAGE = draw(PUZZLE)
ENTRIES = half_solved(PUZZLE)


def with_coloured_rooms():
    colours = np.random.default_rng(1).integers(170, 256, (len(PUZZLE.rooms), 3))
    rooms = np.pad(np.reshape(PUZZLE.room_of, (7, 7)), 1).repeat(48, 0).repeat(48, 1)
    return Image.fromarray((np.asarray(PAGE) * colours[rooms] // 255).astype(np.uint8))


LOOKS = {
    "plain": lambda: PAGE,
    "light on dark": lambda: ImageOps.invert(PAGE),
    "coloured rooms": with_coloured_rooms,
    "cropped at the border": lambda: ImageOps.crop(PAGE, 48),
    "small": lambda: draw(PUZZLE, side=20),
    "tilted": lambda: PAGE.rotate(25, Image.Resampling.BICUBIC, True, fillcolor="white"),
    "on its side": lambda: PAGE.rotate(90),
    "upside down": lambda: PAGE.rotate(180),
    "photographed": lambda: photograph(book_page(PUZZLE, own_typeface(), Random(1)), Random(1), (750, 1000)),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_puzzle_is_read_however_it_looks(look):
    reading = read(saved(LOOKS[look](), "JPEG", quality=85))
    assert (reading.puzzle, reading.format, any(reading.entries)) == (PUZZLE, "picture", False)
    assert len(reading.doubtful) <= 3
    assert not any("edge" in warning for warning in reading.warnings)


def test_heic_is_read():
    assert to_link(read(HEIC.read_bytes()).puzzle) == "https://puzz.link/p?ripple/5/5/hr947emvg2j5g2g1n5j2"


@pytest.mark.parametrize(
    "colours",
    [{}, {"paper": "#15202b", "ink": "#eee", "pen": "#6cb8ff", "line_ink": "#456"}],
    ids=["day", "night"],
)
def test_a_players_colour_is_told_from_the_givens(colours):
    reading = read(saved(draw(PUZZLE, ENTRIES, **colours)))
    assert (reading.puzzle, reading.entries) == (PUZZLE, ENTRIES)


def test_a_number_as_bright_as_its_square_is_seen_by_its_colour():
    reading = read(saved(draw(PUZZLE, ENTRIES, paper="#2a333d", ink="#ccc", pen="#900a0a", line_ink="#456")))
    assert (reading.puzzle, reading.entries) == (PUZZLE, ENTRIES)


def test_colours_are_told_apart_in_a_screenshot_that_was_sent_on_as_a_small_jpeg():
    page = draw(PUZZLE, ENTRIES, side=30, paper="#9bc1dd", ink="#0c1e2c", pen="#3f66a0")
    reading = read(saved(page, "JPEG", quality=70))
    assert (reading.puzzle, reading.entries) == (PUZZLE, ENTRIES)


@pytest.mark.parametrize("rows", [4.3, 4.5, 4.7])
@pytest.mark.parametrize("turn", [0, 90])
def test_a_grid_that_runs_off_the_picture_says_so(rows, turn):
    reading = read(saved(PAGE.crop((0, 0, PAGE.width, 48 * (rows + 1))).rotate(turn, expand=True)))
    assert "seems to run off the edge" in " ".join(reading.warnings)


def test_in_a_full_grid_the_givens_are_the_fewer_whatever_their_colour():
    solved = tuple(n * (not given) for n, given in zip(solve(PUZZLE).solution, PUZZLE.givens, strict=True))
    reading = read(saved(draw(PUZZLE, solved, ink="#a0209a", pen="black")))
    assert (reading.puzzle, reading.entries) == (PUZZLE, solved)


def test_a_given_under_a_highlight_stays_a_given():
    page, (row, column) = draw(PUZZLE, ENTRIES), divmod(np.flatnonzero(PUZZLE.givens)[0], 7)
    box = [48 * at for at in (column + 1, row + 1, column + 2, row + 2)]
    ImageDraw.Draw(page, "RGBA").rectangle(box, "#ff502050")
    reading = read(saved(page))
    assert (reading.puzzle, reading.entries) == (PUZZLE, ENTRIES)


def test_the_next_page_showing_through_is_not_read():
    assert read(saved(Image.blend(PAGE, draw(OTHER), 0.05))).puzzle == PUZZLE


def test_pencil_marks_are_not_numbers():
    page = PAGE.copy()
    for turn, square in enumerate(at for at in PUZZLE.squares if not PUZZLE.givens[at]):
        y, x = (48 * (at + 1) for at in divmod(square, 7))
        notes = ["2", "1 3", "2 4\n5", ""][turn % 4]
        ImageDraw.Draw(page).text((x + 7, y + 5), notes, "#555", own_typeface(400)(13))
    reading = read(saved(page))
    assert (reading.puzzle, any(reading.entries)) == (PUZZLE, False)


SUDOKU = Puzzle.from_labels(9, 9, [(at // 27, at % 9 // 3) for at in range(81)]).with_givens(
    [(at % 9 + at // 9 * 3 + at // 27) % 9 + 1 if at % 5 < 2 else 0 for at in range(81)]
)
ROWS = Puzzle.from_labels(12, 4, [at // 12 for at in range(48)])


@pytest.mark.parametrize(
    "puzzle",
    [
        SUDOKU,
        drawn("AABBB ACCDB ECDDD EEEFF", "33... ..9.. .1... .1..2"),
        ROWS.with_givens([at % 12 + 1 if at % 5 in (0, 3) else 0 for at in range(48)]),
    ],
    ids=["a Sudoku", "misprints", "givens above 9"],
)
def test_what_is_plainly_there_is_read_whatever_the_rules_say(puzzle):
    assert read(saved(draw(puzzle))).puzzle == puzzle


def test_the_largest_of_several_is_taken_with_a_warning_and_all_are_offered():
    data = saved(side_by_side(draw(SMALL), PAGE))
    assert (read(data).puzzle, read(data).warnings) == (
        PUZZLE,
        ("We found 2 grids, and read the largest: 7×7.",),
    )
    assert [find.seen.reading().puzzle for find in scan(data).finds] == [SMALL, PUZZLE]


def test_a_neighbour_that_runs_off_the_picture_is_not_offered():
    both = side_by_side(PAGE, draw(OTHER))
    (find,) = scan(saved(both.crop((0, 0, both.width - 5 * 48 + 4, both.height)))).finds
    assert find.seen.reading().puzzle == PUZZLE


@pytest.mark.thorough
def test_a_booklet_reads_back_and_its_answers_are_not_taken_for_the_puzzle():
    puzzles = [PUZZLE, OTHER, SMALL, drawn("AABBB ACC#B EC### EEEFF", "2.... ..... .3... .1..2")]
    items = [Item(puzzle, solve(puzzle).solution or (), "", to_link(puzzle)) for puzzle in puzzles]
    booklet = make_pdf(items, "A4", 4, answers=True)
    first = scan(booklet)
    assert ([find.seen.reading().puzzle for find in first.finds], first.pages) == (puzzles, 3)
    assert read(booklet).puzzle in puzzles


def squared_paper():
    lines = np.arange(400) % 30 == 0
    return Image.fromarray(np.where(lines | lines[:, None], 130, 255).astype(np.uint8))


def prose():
    page = Image.new("L", (500, 400), 255)
    ImageDraw.Draw(page).text(
        (9, 9), "A room of n squares holds 1 to n once each.\n" * 14, 0, own_typeface()(22)
    )
    return page


@pytest.mark.parametrize(
    "make",
    [squared_paper, prose, lambda: Image.effect_noise((300, 300), 60), lambda: Image.new("L", (1, 1))],
    ids=["squared paper", "prose", "noise", "one pixel"],
)
def test_a_picture_with_no_puzzle_says_so(make):
    assert refusal(saved(make())) == "We found no puzzle in this picture."


def test_rough_corners_in_any_order_are_enough():
    corners = ((0.87, 0.91), (0.09, 0.13), (0.9, 0.1), (0.13, 0.88))
    (find,) = scan(saved(PAGE), corners=corners).finds
    assert find.seen.reading().puzzle == PUZZLE
    (traced,) = scan(saved(PAGE), corners=corners, is_traced=True).finds
    assert traced.seen == find.seen.blank()
    with pytest.raises(PuzzleError, match="don’t enclose a grid"):
        scan(saved(PAGE), corners=((0.5, 0.5),) * 4)


@shared_pictures.needs_shared_pictures
@pytest.mark.parametrize("group", ["screens and scans", "room photos", "newspapers"])
def test_a_real_picture_of_each_kind(group):
    assert score_real(shared_pictures.rows(group)[0]).is_exact


def test_the_site_and_the_command_load_none_of_it_for_text(tmp_path):
    program = f"""
import sys, ripple_site.wsgi, ripple_site.urls
from django.core.management import call_command
call_command("solve", "{to_link(SMALL)}")
print("loaded:", *{{"cv2", "numpy", "pypdfium2", "pillow_heif"}} & set(sys.modules))"""
    settings = {"RIPPLE_DATA_DIR": str(tmp_path)}
    ran = subprocess.run(
        [sys.executable, "-c", program], env=settings, capture_output=True, text=True, check=True
    )
    assert ran.stdout.splitlines()[-1] == "loaded:"
