"""Grids as they are typed and saved in Japan and Germany."""

import pytest

from solver.formats import parse

GIVENS = "2 . . . 4\n. . . . .\n. . 3 . .\n. 1 . . 2\n"
ROOMS = "A A B B B\nA C C D B\nE C D D D\nE E E F F\n"
PUZZLE = parse(f"{GIVENS}\n{ROOMS}")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
@pytest.mark.parametrize("empty", ".・。ー□")
@pytest.mark.parametrize("gap", ["\u3000", "、", ""])
def test_what_a_japanese_keyboard_types_is_read(encoding, empty, gap):
    text = f"{GIVENS}\n{ROOMS}".replace(".", empty).replace(" ", gap).translate(FULL_WIDTH)
    assert parse(f"波及効果、第1問\n{text}".encode(encoding)) == PUZZLE


@pytest.mark.parametrize(
    "rooms, givens, solution, encoding",
    [
        ("Gebiete", "Vorgaben", "Lösung", "utf-8"),
        ("Gebiete:", "Zahlen:", "Lösung:", "cp1252"),
        ("部屋", "問題の数字", "答え", "utf-8"),
        ("【部屋】", "【問題】", "【解答】", "utf-8"),
        ("部屋", "数字", "解答", "cp932"),
    ],
)
def test_headings_say_which_grid_is_which(rooms, givens, solution, encoding):
    text = f"{rooms}\n1 1\n2 2\n\n{givens}\n1 2\n2 1\n\n{solution}\n1 2\n2 1\n"
    assert parse(text.encode(encoding)) == parse("Rooms\nA A\nB B\n\nGivens\n1 2\n2 1\n")


def test_a_japanese_title_is_no_heading():
    assert parse(f"今日の問題\n{ROOMS}\n{GIVENS}") == PUZZLE


@pytest.mark.parametrize("empty", "·•–")
def test_western_marks_are_not_taken_for_japanese(empty):
    givens = "..12\n....\n".replace(".", empty)
    assert parse(f"Rätsel\nAABB\nAABB\n\n{givens}".encode("cp1252")) == parse("AABB\nAABB\n\n..12\n....\n")
