"""What apps and documents draw, beyond black walls on white."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from solver.formats import parse
from solver.formats.pictures.scanning import read_picture, scan
from tests import shared_pictures
from tests.own_puzzles import starter_puzzles
from tests.photos import draw, own_typeface, saved, side_by_side
from tests.strategies import drawn

PUZZLE = max(starter_puzzles("easy", sizes=(7,)), key=lambda puzzle: np.count_nonzero(puzzle.givens))
NO_ENTRIES = (0,) * 49
SIDE = 48


def box(square, width=7, inset=0):
    y, x = (SIDE * (at + 1) for at in divmod(square, width))
    return x + inset, y + inset, x + SIDE - inset, y + SIDE - inset


def full_of_notes():
    page = draw(PUZZLE)
    for square in (at for at in PUZZLE.squares if not PUZZLE.givens[at]):
        left, top, *_ = box(square)
        for note in range(len(PUZZLE.rooms[PUZZLE.room_of[square]])):
            place = left + 10 + note % 3 * 14, top + 10 + note // 3 * 14
            ImageDraw.Draw(page).text(place, str(note + 1), "#333", own_typeface(400)(12), "mm")
    return page


def under_a_title():
    grid = ImageOps.crop(draw(PUZZLE, paper="black", ink="#bbb", line_ink="#333", wall=0.04), SIDE)
    page = ImageOps.expand(grid, (0, SIDE, 0, 2 * SIDE))
    ImageDraw.Draw(page).text(
        (page.width / 2, SIDE / 2), "Daily puzzle 12", "white", own_typeface()(30), "mm"
    )
    return page


def one_given_highlighted():
    page = draw(PUZZLE, ink="#1040a0")
    square = next(at for at in PUZZLE.squares if PUZZLE.givens[at])
    canvas = ImageDraw.Draw(page)
    canvas.rectangle(box(square, inset=2), "#ffe060")
    left, top, *_ = box(square, inset=SIDE / 2)
    canvas.text((left, top), str(PUZZLE.givens[square]), "black", own_typeface()(30), "mm")
    return page


def rooms_by_colour_alone():
    page = Image.new("RGB", (9 * SIDE, 9 * SIDE), "white")
    canvas = ImageDraw.Draw(page)
    for square, room in enumerate(PUZZLE.room_of):
        canvas.rectangle(box(square, inset=1), f"hsl({room * 137}, 70%, {60 + room % 3 * 10}%)")
        left, top, *_ = box(square, inset=SIDE / 2)
        canvas.text((left, top), str(PUZZLE.givens[square] or ""), "black", own_typeface()(30), "mm")
    return page


def walls_alone():
    return draw(PUZZLE, line_ink="white", wall=0.04)


@pytest.mark.parametrize(
    "make", [full_of_notes, under_a_title, one_given_highlighted, rooms_by_colour_alone, walls_alone]
)
def test_an_apps_look_changes_nothing(make):
    reading = read_picture(saved(make()))
    assert (reading.puzzle, reading.entries) == (PUZZLE, NO_ENTRIES)


def test_a_hole_with_a_mark_in_it_is_a_hole():
    puzzle = drawn("AABBB ACC#B EC##D EEEFF", "2.... ..... .3... .1..2")
    page = draw(puzzle)
    for hole in set(range(20)) - set(puzzle.squares):
        canvas, (left, top, right, bottom) = ImageDraw.Draw(page), box(hole, 5, 14)
        canvas.rectangle(box(hole, 5), "#222")
        canvas.line((left, top, right, bottom), "white", 3)
        canvas.line((left, bottom, right, top), "white", 3)
    assert read_picture(saved(page)).puzzle == puzzle


def test_a_table_beside_a_puzzle_is_not_offered():
    table = Image.new("RGB", (660, 400), "white")
    canvas = ImageDraw.Draw(table)
    for row, column in (divmod(at, 8) for at in range(72)):
        left, top, is_heading = 30 + 75 * column, 40 + 32 * row, not (row and column)
        canvas.rectangle((left, top, left + 75, top + 32), None, "black", 3 if is_heading else 1)
        words = f"Lap {row + column}" if is_heading else f"{row * column % 13}.{(row + 7 * column) % 60:02}"
        canvas.text((left + 37, top + 16), words, "black", own_typeface(400)(16), "mm")
    (find,) = scan(saved(side_by_side(table, draw(PUZZLE)))).finds
    assert find.seen.reading().puzzle == PUZZLE


@pytest.mark.thorough
@pytest.mark.parametrize("row", shared_pictures.misread(), ids=lambda row: row["file"])
def test_other_peoples_awkward_pictures(row):
    reading = read_picture((shared_pictures.FOLDER / "misread" / row["file"]).read_bytes())
    assert reading.puzzle == parse(row["link"])
    written = [number for line in row["entries"] or () for number in line]
    assert np.flatnonzero(reading.entries).tolist() == np.flatnonzero(written).tolist()
