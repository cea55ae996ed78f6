"""The solver, for somebody who is part of the way through a puzzle and may have miscopied it."""

import re

import pytest
from playwright.sync_api import expect

from solver.engine import Puzzle, Verdict, solve
from solver.formats import read, to_link, to_pzprv3
from solver.formats.reading import possible_walls
from solver.views.page import solver_address
from tests.browser.pages import centre, drag, press, touch
from tests.browser.test_solver_page import PUZZLES, in_editor, square
from tests.strategies import drawn
from tests.variants import thorough

PUZZLE = PUZZLES[0]
ANSWER = solve(PUZZLE).solution
FREE = [at for at in PUZZLE.squares if not PUZZLE.givens[at] and len(PUZZLE.room_at(at)) > 2]


def drawing_on(page):
    return page.locator("[name=drawing]").input_value()


def write(page, name, number):
    square(page, name).click()
    page.keyboard.type(str(number))


def without_a_wall():
    """The first wall whose loss can be noticed, and leaves another dangling."""
    walls = {
        (a, b) for part in possible_walls(7, 7) for a, b in part if PUZZLE.room_of[a] != PUZZLE.room_of[b]
    }
    for lost in sorted(walls):
        copy = Puzzle.from_walls(7, 7, lambda *wall, lost=lost: wall in walls - {lost}, PUZZLE.givens)
        text = to_pzprv3(copy, stray_walls=walls - {lost})
        if read(text).stray_walls and solve(copy).verdict is not Verdict.UNIQUE:
            return lost, text
    raise AssertionError("no such wall")


def test_my_numbers_are_checked_and_then_i_get_one_hint(phone):
    phone.goto(solver_address(to_link(PUZZLE)))
    right, wrong = FREE[:2]
    for at, number in (right, ANSWER[right]), (wrong, ANSWER[wrong] % 3 + 1):
        square(phone, PUZZLE.name(at)).tap()
        press(phone, str(number))
    press(phone, "Next step")
    expect(phone.locator("#verdict")).to_have_text("One of your numbers is wrong")
    expect(phone.locator("#outcome .mistake")).to_have_count(0)
    press(phone, "Next")
    expect(phone.locator(".current")).to_contain_text(f"Wrong: {PUZZLE.name(wrong)}.")
    phone.get_by_role("button", name="Erase it").dblclick()

    press(phone, "Next step")
    expect(phone.locator(".verdict")).to_contain_text("Your number is right")
    phone.reload()
    expect(phone.locator("#verdict")).to_have_text("Next step")
    while not phone.get_by_role("button", name="Write it in").is_visible():
        press(phone, "Next")
    press(phone, "Write it in")
    expect(phone.locator("#editor .free:not(:empty)")).to_have_count(2)
    reading = read(drawing_on(phone))
    assert reading.puzzle == PUZZLE
    assert all(number in (0, ANSWER[at]) for at, number in enumerate(reading.entries))


def test_solve_leaves_a_dangling_wall_alone_and_one_tap_puts_back_the_missing_one(page):
    lost, text = without_a_wall()
    page.goto("/solver/")
    page.get_by_label("Paste a link or a grid").fill(text)
    press(page, "Load into the editor")
    expect(page.locator("#editor-news")).to_contain_text("same room on both sides")
    press(page, "Solve")
    expect(page.locator(".suspects label").first).to_contain_text("wall")
    page.go_back()
    page.reload()
    assert drawing_on(page).split() == text.split()
    expect(page.get_by_label("My numbers")).to_be_checked()
    press(page, "Solve")
    page.get_by_role("button", name=re.compile("^Yes")).click()
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    assert in_editor(page).room_of[lost[0]] != in_editor(page).room_of[lost[1]]
    assert in_editor(page) == PUZZLE


@pytest.mark.thorough
def test_a_missing_givens_number_comes_from_the_book(page):
    copies = {
        at: PUZZLE.with_givens([n * (s != at) for s, n in enumerate(PUZZLE.givens)]) for at in PUZZLE.squares
    }
    lost = next(at for at, copy in copies.items() if solve(copy).verdict is Verdict.MULTIPLE)
    page.goto(solver_address(to_link(copies[lost])))
    press(page, "Next step")
    page.get_by_label(f"Does the book have a number at {PUZZLE.name(lost)}?").check()
    press(page, str(PUZZLE.givens[lost]))
    expect(page.locator("#verdict")).to_have_text("Next step")
    assert in_editor(page) == PUZZLE


@pytest.mark.parametrize(("answer", "number"), [("1", 1), ("It is empty", 0)])
def test_a_square_that_could_be_mended_in_two_ways_is_looked_up(page, answer, number):
    page.goto(solver_address(to_link(drawn("AAB", "2.1"))))
    press(page, "Solve")
    page.get_by_label("What does the book have at A1? Your copy has a 2.").check()
    press(page, answer)
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    assert in_editor(page).givens == (number, 0, 1)


def test_a_verdict_offers_the_swap_that_would_mend_it(page):
    page.goto("/solver/")
    mine = [ANSWER[at] * (at == FREE[0]) for at in range(len(ANSWER))]
    page.get_by_label("Paste a link or a grid").fill(to_pzprv3(PUZZLE.with_givens(mine), PUZZLE.givens))
    press(page, "Solve")
    expect(page.locator(".verdict")).to_contain_text("change places, it has exactly one solution")
    page.locator("#outcome").get_by_role("button", name="Swap givens and mine").click()
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    reading = read(drawing_on(page))
    assert (reading.puzzle, list(reading.entries)) == (PUZZLE, mine)


@pytest.mark.thorough
def test_no_link_loses_a_drawing_and_undo_and_the_tool_outlast_a_reload(page):
    page.goto("/solver/")
    drag(page, [centre(square(page, name)) for name in ("A1", "C1")])
    page.get_by_label("Givens").check()
    for _ in range(2):
        write(page, "B1", "2")
    write(page, "E5", "12")
    drawing = drawing_on(page)
    expect(page.locator(".room-sizes text")).to_have_text(["3"])
    expect(square(page, "E5")).to_have_text("2")
    page.reload()
    expect(page.get_by_label("Givens")).to_be_checked()
    for name in "Undo", "Redo":
        press(page, name)
        assert (drawing_on(page) == drawing) == (name == "Redo")

    other = page.context.new_page()
    other.goto(solver_address(to_link(PUZZLE)))
    page.close()
    expect(other.locator("#editor-news")).to_contain_text("under Recent drawings")
    other.locator("#recent button").first.click()
    assert drawing_on(other) == drawing


@pytest.mark.thorough
def test_a_swipe_or_a_second_tap_leaves_a_loaded_puzzle_as_it_is(phone):
    phone.goto(solver_address(to_link(PUZZLE)))
    x, y = centre(square(phone, "D6"))
    touch(phone, *([(x, y - 15 * step)] for step in range(12)))
    phone.get_by_label("Rooms").check()
    square(phone, PUZZLE.name(FREE[0])).dblclick()
    phone.get_by_label("Holes").check()
    square(phone, PUZZLE.name(next(at for at in PUZZLE.squares if PUZZLE.givens[at]))).dblclick()
    assert in_editor(phone) == PUZZLE


@pytest.mark.parametrize("is_file", [False, thorough(True)], ids=["paste", "big file"])
@pytest.mark.thorough
def test_what_was_refused_does_not_stand_in_the_way_of_the_drawing(page, is_file):
    page.goto(solver_address(to_link(PUZZLE)))
    if is_file:
        big = {"name": "big", "mimeType": "", "buffer": bytes(1_300_000)}
        page.get_by_label("Or choose a file").set_input_files(big)
    else:
        page.get_by_label("Paste a link or a grid").fill("ripple/9/9/0")
        press(page, "Solve")
    expect(errors := page.locator(".invalid-feedback, #editor-news .error")).to_have_count(1)
    press(page, "Solve")
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    expect(errors).to_have_count(0)
    press(page, "Share")
    page.goto(page.get_by_label("Link to this puzzle").input_value())
    expect(page.get_by_role("button", name="Play this puzzle")).to_be_visible()


@pytest.mark.thorough
def test_what_is_left_over_is_a_room_only_if_i_say_so(page):
    page.goto("/solver/")
    for label, side in ("Width", "3"), ("Height", "2"):
        page.get_by_label(label).fill(side)
        page.get_by_label(label).blur()
    drag(page, [centre(square(page, name)) for name in ("A1", "C1")])
    expect(page.locator("#undrawn")).to_have_text("3 squares have no room yet.")
    press(page, "Solve")
    press(page, "They are one room")
    expect(page.locator("#verdict")).to_be_visible()
    assert in_editor(page) == drawn("AAA BBB")
