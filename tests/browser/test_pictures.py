"""From a picture to the editor."""

from base64 import b64encode
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from game.printing.pdf import Item, make_pdf
from solver.formats import read, to_link, to_text
from solver.views.page import solver_address
from tests.browser.pages import GamePage, centre, drag, press
from tests.own_puzzles import starter_puzzles
from tests.photos import book_page, draw, half_solved, own_typeface, photograph, saved
from tests.variants import thorough

PUZZLE, OTHER, THIRD = starter_puzzles("easy", sizes=(6,))[:3]
PLAYED = saved(draw(PUZZLE, half_solved(PUZZLE)))
_HAND_OVER = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt())], "no name"));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def choose(page, data, button="Read a picture"):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": "IMG_0001", "mimeType": "", "buffer": data})


def hand_over(page, kind, data):
    page.evaluate(_HAND_OVER, [kind, b64encode(data).decode()])


def in_editor(page, news="We read your"):
    expect(page.locator("#editor-news")).to_contain_text(news)
    expect(page.locator("#picture")).to_be_hidden()
    return read(page.locator("[name=drawing]").input_value())


def test_a_large_photo_is_shrunk_and_the_next_step_is_one_tap_away(phone):
    photo = photograph(book_page(PUZZLE, own_typeface(), Random(2)), Random(2), (750, 1000))
    data = saved(photo.resize((3024, 4032)), "JPEG", quality=98)
    phone.goto("/solver/")
    with phone.expect_request("**/picture/") as sent:
        choose(phone, data, "Take a photo")
    assert in_editor(phone).puzzle == PUZZLE
    assert int(sent.value.header_value("content-length")) < 1_000_000 < len(data)
    for part in "#editor-board .underlay img", "#next-step":
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    press(phone, "Next step")
    expect(phone.locator("#outcome")).to_contain_text("Look")


@pytest.mark.thorough
def test_white_ink_on_nothing_is_not_lost_when_it_is_shrunk(page):
    ink = Image.new("RGBA", (3000, 3000), "white")
    ink.putalpha(draw(PUZZLE, paper="black", ink="white").convert("L").resize(ink.size))
    page.goto("/solver/")
    choose(page, saved(ink))
    assert in_editor(page).puzzle == PUZZLE


@pytest.mark.thorough
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("is_phone", [True, False])
def test_a_screenshot_of_our_own_game_holds_one_puzzle(open_page, is_phone, scheme):
    game = GamePage.entered(open_page(phone=is_phone, color_scheme=scheme), to_link(PUZZLE))
    entries = half_solved(PUZZLE)
    game.fill([square for square, number in enumerate(entries) if number])
    reading = read(game.page.screenshot(animations="disabled"))
    assert (reading.puzzle, reading.entries) == (PUZZLE, entries)
    assert not any("grids" in warning for warning in reading.warnings)


@pytest.mark.thorough
def test_a_drop_over_an_outcome_then_swap_undo_and_a_dropped_text(page):
    page.goto(solver_address(to_text(OTHER)))
    press(page, "Solve")
    expect(page.locator("#editor")).to_be_hidden()
    hand_over(page, "drop", PLAYED)
    reading = in_editor(page, "numbers of yours")
    assert (reading.puzzle, reading.entries) == (PUZZLE, half_solved(PUZZLE))
    press(page, "Swap givens and mine")
    swapped = in_editor(page, "")
    assert (swapped.puzzle.givens, swapped.entries) == (reading.entries, PUZZLE.givens)
    press(page, "Undo")
    press(page, "Undo")
    assert in_editor(page, "").puzzle == OTHER
    expect(page.locator("#underlay")).to_be_hidden()
    hand_over(page, "drop", to_text(THIRD).encode())
    assert in_editor(page, "Loaded").puzzle == THIRD


def test_a_doubt_is_marked_outlasts_a_reload_and_takes_one_tap(page):
    a = next(
        at for at in range(29) if at % 6 < 5 and len({PUZZLE.room_of[at + n] for n in (0, 1, 6, 7)}) == 1
    )
    picture, (row, column) = draw(PUZZLE), divmod(a, 6)
    picture.paste("black", (48 * column + 94, 48 * row + 48, 48 * column + 98, 48 * row + 96))
    page.goto("/solver/")
    hand_over(page, "paste", saved(picture))
    assert in_editor(page).stray_walls == {(a, a + 1)}
    page.reload()
    expect(page.locator("#doubt")).to_contain_text(f"wall between {PUZZLE.name(a)} and {PUZZLE.name(a + 1)}?")
    expect(page.locator("#editor-board .doubts rect")).to_have_count(1)
    expect(page.get_by_text("The picture isn’t kept")).to_be_visible()
    press(page, "Next step")
    expect(page.locator("#outcome")).to_contain_text("1 unclear place in your picture is still to check")
    page.go_back()
    expect(page.locator("#editor-news")).not_to_contain_text("unclear place")
    press(page, "No wall")
    expect(page.locator("#doubt")).to_be_hidden()
    assert (in_editor(page, "").puzzle, in_editor(page, "").stray_walls) == (PUZZLE, set())


@pytest.mark.thorough
def test_one_of_several_grids_on_one_of_several_pages(page):
    items = [Item(puzzle, (), "", "x") for puzzle in (PUZZLE, OTHER, THIRD)]
    page.goto("/solver/")
    choose(page, make_pdf(items, "A4", 2, answers=False))
    press(page, "Grid 2, 6×6")
    assert in_editor(page).puzzle == OTHER
    press(page, "Other grids")
    press(page, "Next page")
    expect(page.locator(".find")).to_have_count(1)
    press(page, "Grid 1, 6×6")
    assert in_editor(page).puzzle == THIRD


def test_with_no_grid_found_the_corners_can_be_dragged_and_traced_over(page):
    page.goto("/solver/")
    choose(page, saved(Image.new("RGB", (400, 400), "tan")))
    expect(page.get_by_role("heading", name="No puzzle found")).to_be_visible()
    press(page, "Read this")
    expect(page.locator("#picture-problem")).to_contain_text("no grid between those corners")
    x, y = centre(page.get_by_role("button", name="Top left corner"))
    drag(page, [(x, y), (x - 40, y - 20)])
    with page.expect_response("**/picture/") as answered:
        press(page, "Trace over it")
    assert 'data-points="0.0500,0.1000 0.8500,0.1500' in answered.value.text()
    expect(page.locator("#editor-news")).to_contain_text("Set the width and height")
    expect(page.locator("#editor-board .underlay img")).to_be_visible()


@pytest.mark.parametrize("size", [1, thorough(12)], ids=["small", "large"])
def test_a_damaged_file_says_so(page, size):
    photo = saved(Image.effect_noise((200 * size, 1000), 50), "JPEG", quality=95)
    page.goto("/solver/")
    choose(page, photo[: len(photo) * 2 // 3])
    expect(page.locator("#picture-problem")).to_contain_text("cut off or damaged")


@pytest.mark.thorough
def test_an_empty_file_and_a_grid_that_is_cut_off_say_so_and_swap_outlasts_a_reload(page):
    page.goto("/solver/")
    page.set_input_files("#picture-file", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b""})
    expect(page.locator("#picture-problem")).to_contain_text("This file is empty")
    choose(page, saved(draw(PUZZLE, half_solved(PUZZLE)).crop((0, 0, 384, 255))), "Another picture")
    in_editor(page, "seems to run off the edge")
    page.reload()
    expect(page.locator("#swap")).to_be_visible()


@pytest.mark.thorough
def test_a_picture_survives_no_signal_and_a_cancelled_one_never_arrives(open_page):
    page, held = open_page(breaks_network=True), []
    page.goto("/solver/")
    page.route("**/picture/", lambda route: held.append(route), times=1)
    with page.expect_request("**/picture/"):
        choose(page, saved(draw(OTHER)))
    with page.expect_event("requestfailed"):
        press(page, "Cancel")
    page.context.set_offline(True)
    choose(page, PLAYED)
    expect(page.locator("#picture-problem")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    press(page, "Try again")
    assert in_editor(page).puzzle == PUZZLE
