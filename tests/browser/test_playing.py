import re

import pytest
from playwright.sync_api import expect

from game.guide.exercises import exercise
from solver.engine import Puzzle
from solver.engine.techniques import TECHNIQUES
from solver.formats import to_link
from solver.generator.shelves import BIGGEST_ROOMS
from tests.browser.pages import GamePage, centre, choose, drag, hold, press, touch
from tests.variants import thorough

# Presses a key, and gives the square as it is before the browser does anything else.
KEY = """key => {
    const event = new KeyboardEvent("keydown", {...key, bubbles: true, cancelable: true});
    document.activeElement.dispatchEvent(event);
    return document.activeElement.outerHTML;
}"""


def test_a_whole_game_from_new_puzzle_to_congratulations(page):
    page.goto("/play/")
    press(page, "New Puzzle")
    game = GamePage(page)
    noted, wrong = game.roomy[:2]
    press(page, "Notes")
    game.type(noted, "13")
    page.keyboard.press("n")
    press(page, "Hint")
    expect(game.panel).to_contain_text("Look at the shaded room")
    press(page, "Show why")
    expect(page.locator(".scene .answer")).to_have_count(1)
    press(page, "Apply")
    ((hinted, number),) = game.entries().items()
    assert number == game.answer[hinted]

    game.type(wrong, game.answer[wrong] % 3 + 1)
    press(page, "Check")
    expect(game.panel).to_contain_text("1 number is wrong")
    expect(page.locator(".scene .mistake")).to_have_count(0)
    press(page, "Show where")
    expect(game.panel).to_contain_text(game.puzzle.name(wrong))
    expect(page.locator(".scene .mistake").first).to_be_visible()
    press(page, "Rewind")
    expect(game.square(wrong)).to_have_text("")
    game.reload()
    expect(game.square(noted)).to_have_attribute("data-notes", "1 3")

    game.fill()
    expect(game.panel).to_contain_text("The board is full")
    press(page, "Check")
    expect(game.panel).to_contain_text("Congratulations")
    expect(game.panel.locator("dd").last).to_have_text("1")
    press(page, "Next puzzle")
    assert GamePage(page).puzzle != game.puzzle


@pytest.mark.parametrize(("size", "difficulty"), [(5, "easy"), thorough(6, "hard")])
@pytest.mark.thorough
def test_the_keyboard_alone_finishes_a_puzzle_on_hints(page, size, difficulty):
    game = GamePage.new(page, size, difficulty=difficulty)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    page.keyboard.press("Escape")
    while len(game.entries()) < len(game.free):
        for stage in "[data-stage=why]", "[data-do=apply]":
            page.keyboard.press("h")
            page.wait_for_selector(stage)
        while page.locator("[data-do=apply]").count():
            page.keyboard.press("h")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()


def test_a_hint_names_its_technique_on_request_and_writes_its_fact_as_place_marks_in_one_step(page):
    stuck = exercise(TECHNIQUES["every ripple"], 0)
    game = GamePage.entered(page, to_link(stuck.puzzle.with_givens(stuck.situation.grid)))
    press(page, "Hint")
    page.get_by_text("Which technique?").click()
    expect(game.panel.get_by_role("link")).to_have_text("every ripple")
    press(page, "Show why")
    told = game.panel.locator(".current").inner_text()
    number, places = re.search(r"the (\d) must go in (.*?)[(.]", told).groups()
    press(page, "Apply")
    assert re.match(r"\w+", told)[0] in game.names(".square.reached")
    expect(game.panel.locator(".hint")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    game.reload()
    assert game.names(f"[data-places='{number}']") == set(re.findall(r"[A-Z]\d+", places))
    press(page, "Hint")
    press(page, "Show why")
    assert game.panel.locator(".current").inner_text() != told
    press(page, "Undo")
    expect(page.locator(".square > span")).to_have_count(0)


KEYBOARDS = {
    "qwerty": ({"key": "2", "code": "Digit2"}, "number"),
    "qwerty with shift": ({"key": "@", "code": "Digit2", "shiftKey": True}, "notes"),
    "with ctrl": ({"key": "2", "code": "Digit2", "ctrlKey": True}, "places"),
    "a mac with alt": ({"key": "™", "code": "Digit2", "altKey": True}, "places"),
    "azerty": ({"key": "é", "code": "Digit2"}, "number"),
    "azerty with shift": ({"key": "2", "code": "Digit2", "shiftKey": True}, "number"),
    "numpad": ({"key": "2", "code": "Numpad2", "modifierNumLock": True}, "number"),
    "numpad with shift": ({"key": "2", "code": "Numpad2", "shiftKey": True}, "notes"),
    "windows numpad with shift": ({"key": "ArrowDown", "code": "Numpad2", "modifierNumLock": True}, "notes"),
}


def test_a_digit_shows_at_once_on_any_keyboard_and_undo_goes_by_character(page):
    game = GamePage.new(page)
    square = game.square(game.roomy[0])
    square.click()
    for keyboard, (key, kind) in KEYBOARDS.items():
        assert f'data-{kind}="2"' in page.evaluate(KEY, key), keyboard
        game.wait_until_saved()
        page.evaluate(KEY, {"key": "z", "code": "KeyW", "ctrlKey": True})
        expect(square).to_have_text("")
        expect(square).to_be_focused()


@pytest.mark.parametrize(
    ("key", "effect"),
    [
        ({"key": "ArrowLeft", "code": "Numpad4"}, "moves"),
        thorough({"key": "Insert", "code": "Numpad0"}, "nothing"),
        thorough({"key": "+", "code": "Digit1"}, "zooms in"),
        thorough({"key": "-", "code": "Digit6"}, "nothing"),
    ],
    ids=["numpad left", "numpad insert", "czech plus", "azerty minus"],
)
@pytest.mark.thorough
def test_a_key_that_means_something_else_writes_no_digit(page, key, effect):
    game = GamePage.entered(page, to_link(Puzzle.from_labels(6, 1, "AAAAAA", [1, 2, 3, 4, 5, 0])))
    game.type(5, 2)
    side = game.square(5).bounding_box()["width"]
    page.evaluate(KEY, key)
    assert game.entries() == {5: 2}
    assert game.names("[aria-selected=true]") == {"E1" if effect == "moves" else "F1"}
    assert (game.square(5).bounding_box()["width"] > side) == (effect == "zooms in")


@pytest.mark.thorough
def test_the_page_paints_a_square_just_as_the_server_does(page):
    game = GamePage.new(page)
    square = game.square(game.roomy[0])
    square.click()
    looks = "square => [{...square.dataset}, square.ariaLabel, square.innerHTML]"
    note, place = {"key": "#", "code": "Digit3", "shiftKey": True}, {"code": "Digit1", "altKey": True}
    for key in note, place, {"key": "2"}, *[{"key": "Delete"}] * 2:
        page.evaluate(KEY, key)
        painted = square.evaluate(looks)
        game.reload()
        square.click()
        assert square.evaluate(looks) == painted


def test_selecting_a_given_shows_its_ripple_and_equals_and_an_empty_square_its_room(page):
    game = GamePage.new(page, 8, 6)
    puzzle = game.puzzle
    given = max(puzzle.squares, key=puzzle.givens.__getitem__)
    number = puzzle.givens[given]
    game.type(given, 1)
    expect(game.square(given)).to_have_text(str(number))
    assert game.names(".square.reached") == set(map(puzzle.name, puzzle.ripple(given, number)))
    assert game.names(".in-room") == set()
    assert game.names(".equal") == {
        puzzle.name(s) for s in puzzle.squares if puzzle.givens[s] == number and s != given
    }
    small = min(game.free, key=lambda square: len(puzzle.room_at(square)))
    game.square(small).click()
    assert game.names(".in-room") == set(map(puzzle.name, puzzle.room_at(small)))
    expect(page.locator(".pad button:enabled")).to_have_count(len(puzzle.room_at(small)))


@pytest.mark.thorough
def test_numbers_above_nine_can_be_typed_noted_and_tapped(page):
    labels = [None if label == "#" else label for label in "A" * 12 + "B" + "#" * 11]
    puzzle = Puzzle.from_labels(12, 2, labels, [0, 0, *range(2, 12), *[0] * 12])
    game = GamePage.entered(page, to_link(puzzle))
    game.type(0, "12")
    game.square(1).click()
    page.keyboard.type("n11")
    press(page, "10")
    game.reload()
    expect(game.square(0)).to_have_text("12")
    expect(game.square(1)).to_have_attribute("data-notes", "10 11")
    for _ in range(3):
        press(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert game.entries() == {}


def test_dragging_selects_several_squares_to_note_together(page):
    game = GamePage.new(page)
    drag(page, [centre(game.square(0)), centre(game.square(5))])
    expect(page.locator("[aria-selected=true]")).to_have_count(6)
    page.keyboard.type("1")
    game.reload()
    assert game.names("[data-notes='1']") == {game.puzzle.name(square) for square in game.free if square < 6}


def test_clear_checkpoint_and_fill_can_be_undone_after_a_reload(page):
    game = GamePage.new(page)
    game.type(game.free[0], 1)
    for item in "Set checkpoint", "Fill notes":
        press(page, item)
    expect(page.locator(".notes").first).to_be_visible()
    press(page, "Clear")
    assert game.entries() == {}
    game.reload()
    press(page, "Undo")
    expect(page.locator(".notes").first).to_be_visible()
    press(page, "Back to checkpoint")
    expect(page.locator(".notes")).to_have_count(0)
    assert game.entries() == {game.free[0]: 1}


def test_live_conflict_marks_and_the_timer_are_settings_that_last(page):
    game = GamePage.new(page)
    first, second = next(
        pair for room in game.puzzle.rooms if len(pair := [s for s in room if s in game.free][:2]) == 2
    )
    game.type(first, 1)
    game.type(second, 1)
    expect(page.locator(".conflict")).to_have_count(0)
    choose(page, "Settings")
    page.get_by_label("Mark broken rules as I play").check()
    page.get_by_label("Show the timer").uncheck()
    game.reload()
    expect(game.square(second)).to_have_class(re.compile("conflict"))
    expect(page.get_by_role("timer")).to_be_hidden()


def test_the_timer_pauses_with_the_tab(page):
    page.clock.install()
    GamePage.new(page)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.clock.fast_forward("02:00")
    page.evaluate(hide, True)
    page.clock.fast_forward("05:00")
    page.evaluate(hide, False)
    page.clock.fast_forward("01:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"3:\d\d"))


def test_on_a_phone_ten_by_ten_fits_and_plays_by_touch(phone):
    game = GamePage.new(phone, 10, 9)
    for name in "1", "9", "Notes", "Check", "Hint", "More":
        expect(phone.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    for corner in 0, 99:
        expect(game.square(corner)).to_be_in_viewport(ratio=1)
    assert phone.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [360, 740]
    hold(phone, game.square(game.roomy[0]))
    game.square(game.roomy[1]).tap()
    phone.get_by_role("button", name="3", exact=True).tap()
    assert game.names("[data-notes='3']") == set(map(game.puzzle.name, game.roomy[:2]))
    game.square(game.roomy[2]).tap()
    expect(phone.locator("[aria-selected=true]")).to_have_count(1)


@pytest.mark.thorough
def test_a_tap_straight_after_a_quick_stroke_counts(phone):
    game = GamePage.new(phone)
    (x, y), key = centre(game.square(0)), centre(phone.get_by_role("button", name="1", exact=True))
    touch(phone, *([(x + step * 27, y)] for step in range(11)))
    touch(phone, [key])
    expect(phone.locator("[data-notes='1']")).to_have_count(sum(square < 6 for square in game.free))


def test_a_large_board_opens_whole_and_pinches_and_pans_without_writing(phone):
    game = GamePage.new(phone, 17, 6)
    for corner in 0, 288:
        expect(game.square(corner)).to_be_in_viewport(ratio=1)
    before = game.square(0).bounding_box()["width"]
    touch(phone, [(170, 250)], *([(170 - step * 6, 250), (210 + step * 6, 250)] for step in range(8)))
    assert game.square(0).bounding_box()["width"] > 1.5 * before
    corner = game.square(0).bounding_box()["x"]
    touch(phone, *([(300 - step * 20, 380 - step * 20)] for step in range(12)))
    assert game.square(0).bounding_box()["x"] < corner
    assert (game.entries(), game.names("[aria-selected=true]")) == ({}, set())
    expect(phone.locator(".pad")).to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_a_small_board_on_a_big_screen_zooms_in_and_back(open_page):
    game = GamePage.new(open_page(viewport={"width": 1600, "height": 1000}))
    for way, side in ("in", "109px"), ("out", "84px"):
        game.page.locator(f"[data-zoom={way}]").click()
        expect(game.square(0)).to_have_css("width", side)


@pytest.mark.parametrize("has_scripts", [True, thorough(False)])
def test_the_form_offers_only_shelves_that_exist(open_page, has_scripts):
    page = open_page(java_script_enabled=has_scripts)
    page.goto("/play/")
    for (width, height), rooms in BIGGEST_ROOMS.items():
        page.get_by_label(f"{width}×{height}", exact=True).check()
        offered = page.locator("[name=biggest_room] + label:visible").all_inner_texts()
        assert offered == [str(room) for room in rooms]
    expect(page.get_by_label("7", exact=True)).to_be_checked(checked=has_scripts)
    page.get_by_label("8", exact=True).check()
    press(page, "New Puzzle")
    expect(page.get_by_role("gridcell")).to_have_count(24 * 14)


@pytest.mark.thorough
def test_a_look_at_another_size_does_not_change_the_biggest_room(page):
    page.goto("/play/")
    for label in "8×8", "5", "24×14", "8×8":
        page.get_by_label(label, exact=True).check()
    expect(page.get_by_label("5", exact=True)).to_be_checked()


@pytest.mark.parametrize(("motion", "waves"), [("no-preference", 3), thorough("reduce", 0)])
def test_the_finish_ripples_unless_motion_is_reduced(open_page, motion, waves):
    page = open_page(reduced_motion=motion)
    page.add_init_script("window.waves = 0; Element.prototype.animate = () => window.waves++")
    game = GamePage.entered(page, to_link(Puzzle.from_labels(3, 1, "AAB", [1, 0, 1])))
    game.type(1, 2)
    press(page, "Check")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
    assert page.evaluate("waves") == waves
