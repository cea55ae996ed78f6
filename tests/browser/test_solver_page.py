import re

import pytest
from playwright.sync_api import expect

from solver.engine import Verdict, solve
from solver.engine.puzzle import neighbours
from solver.formats import parse, to_link, to_pzprv3
from solver.views.page import solver_address
from tests.browser.pages import GamePage, centre, drag, press, touch
from tests.own_puzzles import starter_puzzles
from tests.strategies import drawn
from tests.variants import thorough

PUZZLES = [puzzle for puzzle in starter_puzzles("hard", sizes=(7,)) if puzzle.biggest_room == 6]


def square(page, name, board="editor-board"):
    return page.locator(f'#{board} [data-square="{name}"]')


def in_editor(page):
    return parse(page.locator("[name=drawing]").input_value())


def set_size(page, width, height):
    page.get_by_label("Width").fill(str(width))
    page.get_by_label("Height").fill(str(height))
    page.get_by_label("Height").blur()


def one_stroke(puzzle, room, at, seen):
    """Through every square of a room, going back on itself where the room branches."""
    seen.add(at)
    yield at
    for other in neighbours(at, puzzle.width, puzzle.height):
        if other in room and other not in seen:
            yield from one_stroke(puzzle, room, other, seen)
            yield at


def a_slip(puzzle):
    for at, given in enumerate(puzzle.givens):
        for number in range(1, len(puzzle.room_at(at)) + 1) if given else ():
            result = solve(puzzle.with_givens([*puzzle.givens[:at], number, *puzzle.givens[at + 1 :]]))
            if result.verdict is Verdict.NONE:
                return at, number
    raise AssertionError("every slip leaves a solution")


@pytest.mark.parametrize("by_touch", [False, thorough(True)], ids=["mouse", "touch"])
def test_draw_miscopy_mend_and_step_to_the_end(open_page, by_touch):
    page, puzzle = open_page(phone=by_touch), PUZZLES[by_touch]
    slip, miscopied = a_slip(puzzle)

    def write(at, number):
        if by_touch:
            square(page, puzzle.name(at)).tap()
            page.get_by_role("button", name=str(number), exact=True).tap()
        else:
            square(page, puzzle.name(at)).click()
            page.keyboard.type(str(number))

    page.goto("/solver/")
    press(page, "Solve")
    expect(page.locator("#editor-news")).to_contain_text("Draw the rooms first")
    places = [centre(square(page, puzzle.name(at))) for at in puzzle.squares]
    for room in puzzle.rooms:
        points = [places[at] for at in one_stroke(puzzle, room, room[0], set())]
        touch(page, *([point] for point in points)) if by_touch else drag(page, points)
    expect(page.locator(".room-sizes text")).to_have_text([str(len(room)) for room in puzzle.rooms])
    if by_touch:  # With a keyboard, givens can be typed whatever the tool.
        page.get_by_label("Givens").check()
    for at, given in enumerate(puzzle.givens):
        if given:
            write(at, miscopied if at == slip else given)
    page.reload()
    press(page, "Solve")
    expect(page.locator("#verdict")).to_have_text("No solution")
    page.locator(".suspects label", has_text=puzzle.name(slip)).first.click()
    page.get_by_role("link", name="Mend it in the editor").click()
    expect(page.locator("#editor-board .doubt").first).to_be_visible()
    write(slip, puzzle.givens[slip])
    press(page, "Solve")
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    assert parse(page.url) == puzzle
    expect(page.locator("#outcome .free:not([data-number=''])")).to_have_count(0)

    requests = []
    page.on("request", lambda request: "/static/" in request.url or requests.append(request))
    press(page, "Next")
    for _ in range(page.locator(".frames > li").count() - 2):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".frames .current")).to_have_text("That is the solution.")
    expect(page.locator("#outcome .square")).to_have_text(list(map(str, solve(puzzle).solution)))
    assert requests == []


@pytest.mark.thorough
def test_the_keyboard_alone_draws_rooms_walls_holes_and_big_numbers(page):
    page.goto("/solver/")
    set_size(page, 12, 2)
    square(page, "A1").focus()
    page.keyboard.down("Shift")
    for _ in range(11):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Shift")
    page.keyboard.type("12")
    for key in "ArrowDown", "h", "ArrowLeft", "Control+ArrowLeft", "2":
        page.keyboard.press(key)
    assert in_editor(page) == drawn("AAAAAAAAAAAA BBBBBBBBBBC#", "...........c ..........2.")
    expect(page.locator("#editor-flags")).to_have_text("The 2 at K2 is too big for its room of 1.")
    for key in "Control+z", "Control+z", "Control+z", "Control+y":
        page.keyboard.press(key)
    assert in_editor(page) == drawn("AAAAAAAAAAAA BBBBBBBBBBB#", "...........c ............")


def test_walls_toggle_and_resizing_keeps_what_is_drawn(page):
    puzzle = drawn("AAB ACB", "1.. ..2")
    page.goto(solver_address(to_link(puzzle)))
    set_size(page, 2, 1)
    set_size(page, 4, 2)
    assert in_editor(page) == drawn("AABD ACBD", "1... ..2.")
    page.get_by_label("Walls").check()
    box = square(page, "B2").bounding_box()
    page.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
    page.reload()
    assert in_editor(page) == drawn("AABD AABD", "1... ..2.")


@pytest.mark.thorough
def test_bad_input_keeps_the_draft_and_a_file_loads_with_its_entries(page):
    puzzle = PUZZLES[0]
    page.goto("/solver/")
    samples = set()
    for _ in range(2):
        with page.expect_response("**/sample/**"):
            page.get_by_role("link", name="Sample").click()
        page.wait_for_function(
            "known => !known.includes(location.href) && location.search", arg=list(samples)
        )
        samples.add(page.url)
    sample = in_editor(page)
    page.get_by_label("Paste a link or a grid").fill("ripple/9/9/0")
    press(page, "Solve")
    expect(page.locator(".invalid-feedback")).to_contain_text("cut off")
    expect(page.get_by_label("Paste a link or a grid")).to_have_value("ripple/9/9/0")
    assert in_editor(page) == sample

    free = puzzle.givens.index(0)
    text = to_pzprv3(puzzle, [int(at == free) for at in puzzle.squares])
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    press(page, "Load into the editor")
    expect(page.locator("#editor-news")).to_contain_text("Loaded your 7×7 puzzle")
    page.reload()
    press(page, "Solve")
    press(page, "Play this")
    assert GamePage(page).entries() == {free: 1}


def test_why_hardest_step_candidates_slider_and_autoplay(page):
    puzzle = PUZZLES[0]
    page.goto(solver_address(to_link(puzzle)))
    press(page, "Solve")
    words, free = page.locator(".frames .current"), puzzle.givens.index(0)
    square(page, puzzle.name(free), "outcome-board").click()
    expect(words).to_contain_text(f"{puzzle.name(free)} is {solve(puzzle).solution[free]}")
    rings = page.locator("#outcome .scene .reached")
    centres = rings.evaluate_all("all => all.map(({cx, cy}) => [cx.baseVal.value, cy.baseVal.value])")
    circled = [y // 100 * puzzle.width + x // 100 for x, y in centres]
    assert sorted(circled) == sorted(puzzle.ripple(free, solve(puzzle).solution[free]))
    press(page, "Hardest step")
    expect(rings).to_have_count(0)
    expect(words.get_by_role("link")).to_have_attribute("href", "/guide/every-ripple/")
    target, number = re.match(r"(\w+).*? can’t be (\d)", words.inner_text()).groups()
    page.get_by_label("Show candidates").check()
    assert number in square(page, target, "outcome-board").get_attribute("data-notes")
    press(page, "Next")
    assert number not in square(page, target, "outcome-board").get_attribute("data-notes")
    page.get_by_role("slider").fill("0")
    press(page, "Autoplay")
    expect(page.locator(".step-count")).to_have_text(re.compile("^3 /"))
    press(page, "Show the solution")
    expect(page.locator("#outcome .square[data-number='']")).to_have_count(0)


@pytest.mark.thorough
def test_several_solutions_can_be_compared_and_settled(page):
    page.goto(solver_address(to_link(PUZZLES[0].with_givens([0] * 49))))
    press(page, "Solve")
    shown = []
    for name in "Solution 1", "Solution 2":
        page.get_by_label(name).check()
        shown.append(page.locator("#outcome .scene text").all_text_contents())
    assert len(shown[0]) == 49
    assert shown[0] != shown[1]
    page.get_by_role("button", name=re.compile("^Make up")).click()
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("may not be the book’s solution")
    page.get_by_role("link", name="Back to the editor").click()
    expect(page.locator("#editor")).to_be_visible()
    assert parse(page.url) == in_editor(page)


@pytest.mark.thorough
def test_a_failed_request_is_shown_and_its_paste_is_tried_again(open_page):
    page = open_page(breaks_network=True)
    page.goto(solver_address(to_link(drawn("AAA"))))
    page.get_by_label("Paste a link or a grid").fill(to_link(PUZZLES[0]))
    page.route("**/solve/", lambda route: route.abort(), times=1)
    press(page, "Solve")
    expect(page.locator("#toast")).to_contain_text("can’t reach the server")
    press(page, "Solve")
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")


@pytest.mark.thorough
def test_back_leads_to_the_editor_and_a_reload_keeps_the_step(page):
    page.goto(solver_address(to_link(PUZZLES[0])))
    press(page, "Solve")
    page.get_by_role("slider").fill("7")
    page.reload()
    expect(page.locator(".step-count")).to_have_text(re.compile("^8 /"))
    page.go_back()
    expect(page.locator("#editor")).to_be_visible()
    page.go_forward()
    expect(page.locator("#verdict")).to_be_visible()


@pytest.mark.thorough
def test_a_size_past_the_limit_is_put_back_with_the_reason(page):
    page.goto("/solver/")
    page.get_by_label("Width").fill("99")
    page.get_by_label("Width").blur()
    expect(page.locator("#toast")).to_have_text("A side can be from 1 to 60 squares.")
    expect(page.get_by_label("Width")).to_have_value("7")


@pytest.mark.thorough
def test_solve_takes_what_was_touched_last_and_drops_a_reply_that_is_out_of_date(page):
    page.goto(solver_address(to_link(drawn("AAA", "1.."))))
    page.get_by_label("Paste a link or a grid").fill("left over")
    page.get_by_label("Givens").check()
    square(page, "B1").click()
    page.keyboard.type("2")
    held = []
    page.route("**/solve/", lambda route: held.append(route), times=1)
    with page.expect_request("**/solve/"):
        press(page, "Solve")
    square(page, "B1").focus()
    page.keyboard.type("3")
    held[0].continue_()
    expect(page.get_by_role("button", name="Solve", exact=True)).to_be_visible()
    press(page, "Solve")
    expect(page.locator("#verdict")).to_have_text("Exactly one solution")
    assert parse(page.url) == drawn("AAA", "13.")
