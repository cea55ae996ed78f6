"""The page, the SVG export and the terminal each show the puzzle that they were given."""

import re
import unicodedata
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from solver.board import terminal
from solver.board.model import Board
from solver.board.svg import to_svg
from solver.engine import Puzzle
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.board.drawings import EXAMPLES, Drawing, edges, expected_drawing, strokes
from tests.solver.words.sentences import Reader
from tests.strategies import drawn

each_example = pytest.mark.parametrize("puzzle", EXAMPLES, ids=lambda p: f"{p.width}x{p.height}")


def partly_filled(puzzle):
    return [n or (s % 3 if s in puzzle.squares else 0) for s, n in enumerate(puzzle.givens)]


def rendered(board):
    return ElementTree.fromstring(render_to_string("board/board.html", {"board": board}).strip())


def squares_of(page):
    return page.findall(".//*[@data-at]")


@each_example
def test_the_board_shows_its_walls_holes_and_numbers(puzzle):
    grid = partly_filled(puzzle)
    page = rendered(Board(puzzle, "A board", grid))
    rows = page.findall(".//*[@class='row']")
    squares = {(x, y): square for y, row in enumerate(rows) for x, square in enumerate(row)}
    walls, hairlines = (page.find(f".//*[@class='{kind}']").get("d") for kind in ("walls", "hairlines"))
    assert page.find("svg").get("viewBox") == f"0 0 {100 * len(rows[0])} {100 * len(rows)}"
    assert expected_drawing(puzzle, grid) == Drawing(
        edges(strokes(walls), 100),
        edges(strokes(hairlines), 100),
        {corner for corner, square in squares.items() if square.get("class") == "square hole"},
        {corner: int(square.text) for corner, square in squares.items() if square.text},
    )


@each_example
def test_each_square_says_what_it_is_to_scripts_and_to_screen_readers(puzzle):
    grid, reader = partly_filled(puzzle), Reader(puzzle)
    page = rendered(Board(puzzle, "A board", grid, id="board"))
    columns, rows = (page.find(f"*[@class='{kind}-names']") for kind in ("column", "row"))
    names = [column.text + row.text for row in rows for column in columns]
    assert [reader.square(name) for name in names] == list(range(len(grid)))
    for at, (square, name, room) in enumerate(zip(squares_of(page), names, puzzle.room_of, strict=True)):
        data = [square.get(f"data-{key}") for key in ("at", "square", "room", "size", "number", "notes")]
        if room == -1:
            assert (data, square.get("aria-label")) == ([str(at), name, "", "0", "", ""], f"{name}, hole")
            continue
        size, given = puzzle.room_of.count(room), puzzle.givens[at]
        assert data == [str(at), name, str(room), str(size), str(grid[at] or ""), ""]
        assert square.get("class") == ("square given" if given else "square free")
        said = reader.read("<square>, room <square> of <n squares>, <text>", square.get("aria-label"))
        assert said == [
            at,
            puzzle.room_of.index(room),
            size,
            f"given {given}" if given else str(grid[at] or "empty"),
        ]


def test_notes_keep_their_spots_and_hide_behind_a_number():
    board = Board(drawn("AAAA"), "A board", [0, 2, 0, 0], {0: {4, 2}, 1: [1, 3], 2: [1]}, id="board")
    squares = squares_of(rendered(board))
    assert [[spot.text for spot in s.iter("i")] for s in squares] == [[None, "2", None, "4"], [], ["1"], []]
    assert [square.get("data-notes") for square in squares] == ["2 4", "1 3", "1", ""]
    told = [square.get("aria-label").partition("squares, ")[2] for square in squares]
    assert told == ["empty, notes 2 4", "2", "empty, notes 1", "empty"]


def test_a_room_of_one_square_is_told_in_the_singular():
    squares = squares_of(rendered(Board(drawn("AB", "1."), "A board", notes={1: [1]}, id="board")))
    assert [square.get("aria-label") for square in squares] == [
        "A1, room A1 of 1 square, given 1",
        "B1, room B1 of 1 square, empty, notes 1",
    ]


def test_place_marks_are_drawn_apart_from_notes_and_spoken_unless_a_number_hides_them():
    board = Board(drawn("AAA#"), "A board", (0, 0, 3, 0), {0: [2]}, id="b", places={0: [3, 1], 1: [], 2: [1]})
    squares = squares_of(rendered(board))
    assert [square.get("data-places") for square in squares] == ["1 3", None, "1", None]
    assert [[tab.text for tab in square.iter("b")] for square in squares] == [["1", "3"], [], [], []]
    assert squares[0].get("aria-label").endswith("empty, notes 2, place marks 1 3")
    assert squares[2].get("aria-label").endswith("squares, 3")


@pytest.mark.parametrize(("size", "spots"), [(1, "2x2"), (4, "2x2"), (5, "3x2"), (7, "3x3"), (30, "6x5")])
def test_there_is_a_spot_for_every_note(size, spots):
    assert rendered(Board(Puzzle.from_labels(size, 1, [0] * size), "A board")).get("data-spots") == spots


@each_example
def test_the_svg_export_shows_the_walls_holes_and_givens(puzzle):
    picture = ElementTree.fromstring(to_svg(puzzle))

    def corner(element):
        return int(element.get("x")) // 100, int(element.get("y")) // 100

    hairlines, walls = sorted(picture.findall("{*}path"), key=lambda path: float(path.get("stroke-width")))
    paper, *holes = picture.findall("{*}rect")
    assert expected_drawing(puzzle, puzzle.givens) == Drawing(
        edges(strokes(walls.get("d")), 100),
        edges(strokes(hairlines.get("d")), 100),
        set(map(corner, holes)),
        {corner(text): int(text.text) for text in picture.findall("{*}text")},
    )
    left, top, width, height = box = [int(paper.get(name)) for name in ("x", "y", "width", "height")]
    assert list(map(int, picture.get("viewBox").split())) == box
    assert (width + 2 * left, height + 2 * top) == (100 * puzzle.width, 100 * puzzle.height)


@each_example
def test_the_terminal_shows_the_walls_holes_and_numbers(puzzle):
    grid = partly_filled(puzzle)
    heading, *lines = terminal.draw(puzzle, grid).splitlines()
    names = [column + line[:3].strip() for line in lines[1::2] for column in heading.split()]
    assert list(map(Reader(puzzle).square, names)) == list(range(len(grid)))
    expected = expected_drawing(puzzle, grid)
    seen = Drawing(set(), expected.hairlines, set(), {})
    arms = set()
    for index, line in enumerate(lines):
        y = index // 2
        for x, (edge, inside) in enumerate(re.findall("(.)(.{0,3})", line[3:])):
            if index % 2 == 0:
                arms |= {(*sorted([(x, y), (x + dx, y + dy)]), (x, y)) for dx, dy in arms_of(edge)}
            if edge == "│" and index % 2:
                seen.walls.add(((x, y), (x, y + 1)))
            if inside == "───":
                seen.walls.add(((x, y), (x + 1, y)))
            elif inside.strip() == "#":
                seen.holes.add((x, y))
            elif inside.strip():
                seen.numbers[x, y] = int(inside)
    assert seen == expected
    assert arms == {(*wall, end) for wall in expected.walls for end in wall}


def arms_of(corner):
    name = unicodedata.name(corner).replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    ways = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
    return [ways[word] for word in name.split() if word in ways]


def test_labels_and_the_title_of_the_export_are_messages():
    board = Board(drawn("AAAB#", "1...."), "", [1, 2, 0, 0, 0], {2: [3]}, id="board")
    with pseudo_language():
        told = [square.get("aria-label") for square in squares_of(rendered(board))]
        told.append(ElementTree.fromstring(to_svg(board.puzzle)).find("{*}title").text)
    assert [(untranslated(text), text.count("⟦")) for text in told] == [([], 1)] * 6
