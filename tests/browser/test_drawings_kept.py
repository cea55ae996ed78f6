"""No work in the solver's editor is lost, and what the page says is kept is kept."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from solver.formats import read, to_link, to_text
from solver.views.page import solver_address
from tests.browser.pages import press
from tests.browser.test_pictures import PLAYED, hand_over
from tests.browser.test_solver_page import set_size, square
from tests.browser.test_stuck_in_a_book import drawing_on, write
from tests.strategies import drawn
from tests.variants import thorough

LINKED, OTHER = (solver_address(to_link(drawn("AAA", givens))) for givens in ("13.", "2.."))
_FILL_STORAGE = """() => {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage[size] = "x".repeat(size); } catch {}
  }
}"""


def recent(page):
    return page.locator("#recent li > :first-child")


def reopened(page, index=0):
    recent(page).nth(index).click()
    return drawing_on(page)


def with_my_number(page):
    page.goto(LINKED)
    write(page, "C1", 2)
    assert read(drawing_on(page)).entries == (0, 0, 2)
    return drawing_on(page)


def make_hole(page, name):
    square(page, name).press("h")
    return drawing_on(page)


def sample(page):
    page.get_by_role("link", name="Sample").click()
    expect(page.locator("#editor-news")).to_contain_text("Here is a sample")


def test_no_drawing_makes_way_for_another(page):
    page.goto("/solver/")
    for name in "A1", "B1", "C1", "D1", "E1", "F1", "G1", "A2":
        make_hole(page, name)
        page.get_by_role("button", name="Clear").press("Enter")
    mine = with_my_number(page)
    page.goto(OTHER)
    expect(page.locator("#editor-news")).to_contain_text("kept below")
    write(page, "C1", 1)
    assert recent(page).count() == 9
    expect(recent(page).first).to_contain_text("1 number of yours")
    assert reopened(page) == mine


@pytest.mark.parametrize("kind", [thorough("photo"), "file"])
def test_what_i_brought_is_kept_unedited_and_a_sample_is_not(page, kind):
    page.goto("/solver/")
    hand_over(page, "drop", PLAYED if kind == "photo" else to_text(drawn("AAB")).encode())
    expect(page.locator("#editor-news")).to_contain_text("puzzle")
    brought = drawing_on(page)
    sample(page)
    expect(page.locator("#editor-news")).to_contain_text("kept below")
    press(page, "Clear")
    assert recent(page).count() == 1
    assert reopened(page) == brought
    assert page.locator("#underlay").is_visible() == (kind == "photo")


@pytest.mark.parametrize("is_solved", [False, thorough(True)], ids=["editor", "outcome"])
@pytest.mark.thorough
def test_back_and_forward_return_to_each_puzzle_with_my_numbers(page, is_solved):
    first = with_my_number(page)
    if is_solved:
        press(page, "Next step")
        expect(page.locator("#verdict")).to_have_text("You have solved it")
    page.goto(OTHER)
    write(page, "B1", 1)
    second = drawing_on(page)
    page.go_back()
    assert drawing_on(page) == first
    if is_solved:
        expect(page.locator("#verdict")).to_have_text("You have solved it")
    page.go_forward()
    assert drawing_on(page) == second
    assert recent(page).count() == 1


@pytest.mark.thorough
def test_undoing_and_then_leaving_keeps_what_was_undone_too(page):
    page.goto("/solver/")
    undone, whole = make_hole(page, "A1"), make_hole(page, "B1")
    press(page, "Undo")
    press(page, "Clear")
    assert [reopened(page), reopened(page)] == [undone, whole]


@pytest.mark.thorough
def test_a_copy_of_the_tab_takes_a_drawing_its_own_way(page):
    page.goto("/solver/")
    before = make_hole(page, "A1")
    with page.expect_popup() as opened:
        page.evaluate("void open(location.href)")
    copy = opened.value
    copy.wait_for_load_state()
    theirs = make_hole(copy, "B1")
    expect(recent(copy)).to_have_count(1)
    mine = make_hole(page, "C1")
    assert len({before, theirs, mine}) == 3
    expect(recent(page)).to_have_count(1)
    assert reopened(page) == theirs
    assert reopened(page) == mine


@pytest.mark.thorough
def test_full_storage_is_owned_up_to_until_a_removal_makes_room(page):
    page.goto(solver_address(to_link(drawn(" ".join(letter * 9 for letter in "ABCDEFGHI")))))
    write(page, "A1", 1)
    page.goto(LINKED)
    page.evaluate(_FILL_STORAGE)
    write(page, "C1", 2)
    mine = drawing_on(page)
    sample(page)
    expect(page.locator("#unkept")).to_be_visible()
    expect(page.locator("#editor-news")).not_to_contain_text("kept below")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    page.locator("#recent li", has_text="9×9").get_by_role("button", name="Remove").click()
    expect(page.locator("#unkept")).to_be_hidden()
    page.reload()
    assert recent(page).count() == 1
    assert reopened(page) == mine


@pytest.mark.thorough
def test_drawings_leave_room_for_moves(page):
    with_my_number(page)
    page.evaluate("""() => {
      const drawing = { width: 1, height: 1, played: { 1: "x".repeat(1_000_000) } };
      localStorage["ripple:drawing:big"] = JSON.stringify({ key: "big", time: 0, drawing });
    }""")
    write(page, "C1", 1)
    expect(page.locator("#unkept")).to_be_visible()


@pytest.mark.thorough
def test_a_removed_drawing_can_be_put_back(page):
    mine = with_my_number(page)
    for name in "Clear", "Remove", "Put back":
        page.get_by_role("button", name=name).press("Enter")
    page.reload()
    assert reopened(page) == mine


@pytest.mark.thorough
def test_a_grid_that_i_am_typing_outlasts_a_sample_and_a_solve(page):
    page.goto("/solver/")
    page.get_by_label("Paste a link or a grid").fill("A A B")
    sample(page)
    press(page, "Solve")
    expect(page.locator("#verdict")).to_be_visible()
    expect(page.get_by_label("Paste a link or a grid")).to_have_value("A A B")


def test_the_pzprv3_export_has_my_numbers(page):
    mine = with_my_number(page)
    press(page, "Solve")
    page.get_by_text("Export or print").click()
    with page.expect_download() as download:
        page.get_by_text("pzprv3", exact=True).click()
    assert read(download.value.path().read_text()) == read(mine)


@pytest.mark.parametrize("release", [thorough(1), 2])
@pytest.mark.parametrize("is_same_tab", [thorough(False), True], ids=["new tab", "same tab"])
@pytest.mark.thorough
def test_what_a_release_left_in_the_browser_opens_whole(page, release, is_same_tab):
    """The files hold the storage of each release's own editor in Chromium, and what it showed."""
    stored = json.loads((Path(__file__).parent / "stored_drawings" / f"release-{release}.json").read_text())
    shown = stored["shown"]
    page.goto("/robots.txt")
    for name in ("localStorage", "sessionStorage") if is_same_tab else ("localStorage",):
        page.evaluate(f"items => void Object.assign({name}, items)", stored[name])
    page.goto(LINKED)
    assert recent(page).count() == 1 + len(shown["recent"])
    assert reopened(page) == shown["at first"]
    set_size(page, 4, 2)
    assert drawing_on(page) == shown["at width 4"]
    for drawing in shown["recent"]:
        assert reopened(page) == drawing
        make_hole(page, "A3")
        press(page, "Clear")
        recent(page).first.locator("+ button").click()
        page.reload()
        assert reopened(page) == shown["at width 4"]
    assert recent(page).count() == 0
