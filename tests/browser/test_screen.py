"""The play page on a phone: what stays put, what can be seen, and the ways to write."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from game.guide.diagrams import EXAMPLE
from game.guide.exercises import exercise
from solver.engine.techniques import TECHNIQUES
from solver.formats import to_link
from solver.views.page import solver_address
from tests.browser.pages import GamePage, centre, choose, press, touch, turn_on
from tests.variants import thorough

PLACES = """() => [...document.querySelectorAll(".pad button, .tools button, .squares, .game-bar button")]
    .map(each => JSON.stringify(each.getBoundingClientRect()))"""
IN_STAGE = """part => {
    const [box, view] = [part, part.closest(".stage")].map(each => each.getBoundingClientRect());
    return box.left >= view.left && box.right <= view.right
        && box.top >= view.top && box.bottom <= view.bottom;
}"""
# How far, in pixels, the ink of the worst placed note keeps inside its square's ring.
CLEARANCE = """() => Math.min(...[...document.querySelectorAll(".reached i:not(:empty)")].map(note => {
    const square = note.closest(".square"), ring = getComputedStyle(square, "::after");
    const [box, own] = [square, note].map(each => each.getBoundingClientRect());
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = getComputedStyle(note).font;
    const ink = pen.measureText(note.textContent);
    const radius = box.width * parseFloat(ring.borderRadius) / 100, straight = box.width / 2 - radius;
    const far = (a, size) => Math.max(0, Math.abs(a) + size / 2 - straight);
    const across = far(own.x + own.width / 2 - box.x - box.width / 2, 0.8 * ink.width);
    const down = far(own.y + own.height / 2 - box.y - box.height / 2, 0.9 * ink.actualBoundingBoxAscent);
    return radius - parseFloat(ring.top) - parseFloat(ring.borderTopWidth) - Math.hypot(across, down);
}))"""


def key(page, name):
    return page.get_by_role("button", name=str(name), exact=True)


@pytest.mark.parametrize("size", [(320, 568), thorough((390, 664)), thorough((568, 320))], ids=str)
def test_no_message_moves_anything_and_no_second_tap_changes_the_board(open_page, size):
    page = open_page(phone=True, viewport=dict(zip(["width", "height"], size, strict=True)))
    game = GamePage.new(page, 8, 6)
    game.type(game.roomy[0], game.wrong_number(game.roomy[0]))
    places, entries = page.evaluate(PLACES), game.entries()
    for name, then in [
        ("Check", "Show where"),
        ("Show where", "Wrong:"),
        ("Hint", "Show why"),
        ("Show why", "Apply"),
    ]:
        x, y = centre(key(page, name))
        key(page, name).tap()
        game.panel.get_by_text(then).first.wait_for()
        assert page.evaluate(PLACES) == places, name
        assert game.panel.locator(".words").bounding_box()["height"] >= 72
        if name.startswith("Show"):
            touch(page, [(x, y)])
    key(page, "Hint").tap()
    assert game.entries() == entries
    assert page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == list(size)
    choose(page, "Clear")
    assert game.entries() == {}


@pytest.mark.parametrize("biggest_room", [thorough(4), 6, thorough(9)])
@pytest.mark.thorough
def test_a_ripple_goes_round_the_notes_and_beside_a_hint_only_if_asked_for_since(phone, biggest_room):
    game = GamePage.new(phone, 8 if biggest_room < 9 else 10, biggest_room)
    choose(phone, "Fill notes")
    clearances = []
    for given in set(game.puzzle.squares) - set(game.free):
        game.square(given).focus()
        clearances.append(phone.evaluate(CLEARANCE))
    assert 0 <= min(clearances) < 10
    press(phone, "Hint")
    expect(phone.locator(".has-scene")).to_be_visible()
    ring = "square => getComputedStyle(square, '::after').display"
    assert phone.locator(".square.reached").first.evaluate(ring) == "none"
    game.square(given).tap()
    assert phone.locator(".square.reached").first.evaluate(ring) == "block"


@pytest.mark.thorough
def test_zoom_keeps_what_matters_in_view_and_is_remembered_with_notes_mode(phone):
    game = GamePage.new(phone, 17, 6)
    far = game.roomy[-1]
    game.square(far).tap()
    press(phone, "Notes")
    key(phone, 1).tap()
    size = (
        game.square(far).locator(".notes").evaluate("notes => parseFloat(getComputedStyle(notes).fontSize)")
    )
    assert size >= 11
    press(phone, "Zoom in")
    assert game.square(far).evaluate(IN_STAGE)

    phone.locator(".stage").evaluate("stage => stage.scrollTo(0, 0)")
    key(phone, 2).tap()
    expect(game.square(far)).to_have_attribute("data-notes", "1")
    assert game.square(far).evaluate(IN_STAGE)

    side = game.square(0).bounding_box()["width"]
    game.reload()
    expect(key(phone, "Notes")).to_have_attribute("aria-pressed", "true")
    expect(game.square(0)).to_have_css("width", f"{side:g}px")
    press(phone, "Hint")
    key(phone, "Show why").wait_for()
    press(phone, "Zoom out")
    assert phone.locator(".scene .tint").evaluate(IN_STAGE)


def test_number_first_shows_copies_and_ripples_and_a_tap_writes_only_in_an_empty_square(phone):
    game = GamePage.entered(phone, to_link(EXAMPLE))
    puzzle, number = game.puzzle, 2
    turn_on(phone, "Number first, then its squares")
    key(phone, number).tap()
    target = next(square for square in game.free if game.answer[square] == number)
    for _ in range(2):
        game.square(target).tap()
    assert game.entries() == {target: number}

    copies = {target, *(square for square in puzzle.squares if puzzle.givens[square] == number)}
    empty = set(game.free) - {target}
    reached = empty & {square for copy in copies for square in puzzle.ripple(copy, number)}
    rooms = [set(room) for room in puzzle.rooms if len(room) >= number and not copies & set(room)]
    for kind, squares in (
        ("equal", copies),
        ("reached", reached & set().union(*rooms)),
    ):
        assert game.names(f".square.{kind}") == set(map(puzzle.name, squares)) != set(), kind
    touch(phone, [centre(game.square(game.free[0]))], [centre(game.square(game.free[-1]))])
    key(phone, 1).tap()
    game.square(target).tap()
    assert game.entries() == {target: number}
    expect(key(phone, number)).to_have_attribute("aria-pressed", "true")


def test_the_clock_stops_for_a_pause_and_at_the_last_number(page):
    page.clock.install()
    game = GamePage.entered(page, to_link(EXAMPLE))
    game.square(game.free[0]).click()
    page.clock.fast_forward("02:00")
    press(page, "Pause")
    expect(game.square(0)).to_be_hidden()
    page.keyboard.type("1")
    page.clock.fast_forward("05:00")
    press(page, "Resume")
    assert game.entries() == {}
    game.fill()
    game.wait_until_saved()
    page.clock.fast_forward("05:00")
    press(page, "Check")
    expect(game.panel.locator("dd").first).to_have_text(re.compile(r"[23]:\d\d"))


@pytest.mark.thorough
def test_a_right_board_can_finish_by_itself_and_its_result_spoils_nothing(page):
    game = GamePage.new(page)
    turn_on(page, "Finish as soon as the board is right")
    last = game.roomy[0]
    game.type(last, game.wrong_number(last))
    game.fill(square for square in game.free if square != last)
    expect(game.panel).to_contain_text("The board is full")
    game.fill([last])
    expect(game.panel).to_contain_text("Your first 6×6 easy")
    press(page, "Share")
    result = r"^Ripple Effect · 6×6 easy\nSolved in \d:\d\d, with no hints\n[▁-█]{10}$"  # And no local link.
    expect(page.get_by_role("textbox", name="Share my result")).to_have_value(re.compile(result))


def test_a_game_prints_as_its_grid_alone_in_black(open_page):
    page = open_page(color_scheme="dark")
    game = GamePage.new(page)
    page.emulate_media(media="print")
    expect(page.locator("button:visible, a:visible")).to_have_count(0)
    expect(game.square(35)).to_be_visible()
    expect(page.locator(".walls")).to_have_css("stroke", "rgb(27, 38, 48)")
    assert [len(pypdfium2.PdfDocument(page.pdf(landscape=way))) for way in (False, True)] == [1, 1]
    page.emulate_media(media="screen")
    page.goto(solver_address(to_link(EXAMPLE)))
    for step in "Solve", "Back to the editor":
        page.emulate_media(media="screen")
        page.get_by_text(step, exact=True).last.click()
        page.wait_for_selector(".outcome", state="attached" if step == "Solve" else "detached")
        page.emulate_media(media="print")
        expect(page.locator("button:visible, input:visible")).to_have_count(0)
        expect(page.locator(".board:visible")).to_have_count(1)


@pytest.mark.parametrize(
    ("width", "height", "text"), [(360, 320, 100), thorough(360, 740, 200), thorough(320, 568, 100)]
)
def test_on_a_cramped_screen_the_pad_and_a_german_hint_are_in_view(open_page, width, height, text):
    page = open_page(phone=True, locale="de", viewport={"width": width, "height": height})
    GamePage.new(page, 10, 9)
    enlarge = f"document.documentElement.style.fontSize = '{text}%'"
    page.evaluate(enlarge)
    for button in page.locator(".controls button, .game-bar button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert len({each.bounding_box()["y"] for each in page.locator(".pad button").all()}) == 1
    stuck = exercise(TECHNIQUES["chain"], 0)
    game = GamePage.entered(page, to_link(stuck.puzzle.with_givens(stuck.situation.grid)))
    page.evaluate(enlarge)
    while not game.panel.locator(".stepper").count():
        page.keyboard.press("h")
    for button in game.panel.locator("button").all():
        expect(button).to_be_in_viewport(ratio=1)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [width, height]


@pytest.mark.thorough
def test_zoomed_in_all_of_a_hint_comes_into_view(phone):
    stuck = exercise(TECHNIQUES["every ripple"], 0)
    GamePage.entered(phone, to_link(stuck.puzzle.with_givens(stuck.situation.grid)))
    phone.keyboard.type("+" * 6)
    press(phone, "Hint")
    press(phone, "Show why")
    key(phone, "Apply").wait_for()
    assert phone.locator(".scene").evaluate(IN_STAGE)


@pytest.mark.thorough
def test_a_toast_leaves_the_board_is_full_in_view(phone):
    game = GamePage.entered(phone, to_link(EXAMPLE))
    game.fill()
    phone.keyboard.press("n")
    toast, tip = (phone.locator(each).bounding_box() for each in ("#toast", "#panel .tip"))
    assert toast["y"] + toast["height"] < tip["y"]
