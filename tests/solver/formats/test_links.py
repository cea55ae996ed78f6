from urllib.parse import quote

import pytest

from solver.engine.puzzle import Puzzle
from solver.formats import parse, read, to_link
from tests.solver.formats.examples import HOLED, ROOMS, SMALL, build, refusal

LINK = "https://puzz.link/p?ripple/5/4/9f10elf2i4m3i1h2"
BODY = LINK.rsplit("/", 1)[1]


def test_a_link_has_the_width_first_then_walls_then_givens():
    assert to_link(SMALL) == LINK
    reading = read(LINK)
    assert (reading.puzzle, reading.format, reading.warnings) == (SMALL, "puzz.link link", ())
    assert (reading.entries, reading.notes) == ((0,) * 20, {})


@pytest.mark.parametrize(
    "text",
    [
        f"ripple/5/4/{BODY}",
        f"http://pzv.jp/p.html?hakyukoka/5/4/{BODY}/",
        f"puzz.link/p?type=editor&ripple_edit/c/5/4/{BODY}",
        f"http://any-host/solver/?p={quote(LINK, safe='')}&step=3",
        f"https://redirect.example/?u={quote(quote(LINK, safe=''), safe='')}",
        LINK.upper(),
        LINK.replace("/", "\\/"),
        LINK[:38] + "\u200b" + LINK[38:],
        f"Stuck on {LINK}. Any help?",
        f"[{LINK}]({LINK})",
        f"[puzz.link/p?ripple/5/4/9f10el…]({LINK})",
        f'<a href="{LINK}">this</a>',
        *(f"{left}{LINK}{right}" for left, right in ["()", "<>", "“”", "__", "**", "``", "「」"]),
        *(
            LINK + tail
            for tail in ["&fbclid=abc1", "?utm_source=x", "#top", "...", ",", "!", ".Thanks", "%20ok"]
        ),
        *(LINK + gap + word for gap in " \n" for word in ["good", "help me", "a", "thanks", "2024"]),
    ],
)
def test_a_link_as_people_bring_it_is_the_same_puzzle(text):
    assert parse(text) == SMALL


@pytest.mark.parametrize("puzzle", [SMALL, HOLED])
@pytest.mark.parametrize("gap", ["\n", "\r\n> ", " \n    ", "\n>> \n>> "])
def test_a_link_may_wrap_anywhere(puzzle, gap):
    for link in (to_link(puzzle), quote(to_link(puzzle), safe="")):
        for cut in range(1, len(link)):
            assert parse(f"Try {link[:cut]}{gap}{link[cut:]} and have fun") == puzzle, cut


@pytest.mark.parametrize("tail", ["", "...", " thanks", " a bad one", "\nface", " 1234", "\nhi"])
def test_short_givens_warn_and_take_nothing_from_the_words_that_follow(tail):
    reading = read(LINK[:-3] + tail)
    assert reading.puzzle == build(ROOMS, ["2...4", ".....", "..3..", "....."])
    assert "cut off" in reading.warnings[0]
    assert "B4" in reading.warnings[0]


def test_big_numbers_take_a_prefix():
    puzzle = Puzzle.from_labels(4, 1, "aaaa", [15, 16, 256, 0])
    assert to_link(puzzle).endswith("/4/1/0f-10+100g")


def test_holes_need_no_walls_round_them():
    assert parse("ripple/3/1/0i8") == build(["A#B"])


def test_a_room_of_question_marks_is_holes_and_any_other_is_empty():
    reading = read("ripple/5/1/8...h/")
    assert reading.puzzle == build(["##AAA"])
    assert "holes: A1, B1" in reading.warnings[0]
    assert "empty squares: C1" in reading.warnings[1]


def test_question_marks_may_cover_more_than_a_room_could():
    assert parse("ripple/40/1/g0000000g" + "." * 39 + "/") == build(["A" + "#" * 39])


def test_a_wall_inside_a_room_is_reported():
    assert "between A1 and B1" in read("ripple/2/2/g0j").warnings[0]


def test_givens_that_break_the_rules_are_left_to_the_engine():
    assert parse("ripple/2/1/099").givens == (9, 9)


@pytest.mark.parametrize(
    "text, cause",
    [
        (LINK[:35], "cut off"),
        (LINK[:35] + " is my puzzle", "cut off"),
        (LINK[:29], "cut off"),
        (LINK.replace("ripple", "suguru"), "“suguru”"),
        (LINK.replace("ripple/", "ripple/v:/"), "variant"),
        (LINK.replace("9f10", "9fz0"), "character 3"),
        (LINK.replace("4m3", "4m0"), "0 at C3"),
        (LINK.replace("4m3", "4m=001"), "C3"),
        (LINK[:-1] + "z", "past the end"),
        (LINK + "good", "not a list of holes"),
        (to_link(HOLED)[:-1], "not a list of holes"),
        (LINK + "0\ng 80", "not a list of holes"),
        (LINK[:-7] + "\nm3i1", "do not make a whole puzzle"),
        ("ripple/3/1/8h.", "ends in a dot"),
        ("ripple/999999/999999/0", "limit is 60"),
        ("ripple/0/4/0", "at least one"),
        ("ripple/6/6/000000000000zv", "36 squares"),
        (f"{LINK} or {to_link(HOLED)}", "two different puzzles"),
        (f"{LINK} " * 30, "more than 20"),
        ("https://tinyurl.com/abc123", "never fetched"),
    ],
)
def test_a_bad_link_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)
