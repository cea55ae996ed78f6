"""The setter's bench, from the first stroke to somebody else's game."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, centre, drag, press


class BenchPage:
    def __init__(self, page, address="/set/"):
        self.page, self.feedback = page, page.locator("#feedback")
        page.goto(address)
        expect(self.feedback.locator("h2")).to_be_visible()

    def square(self, name):
        return self.page.locator(f"#editor-board [data-square={name}]")

    def stroke(self, tool, names):
        self.page.get_by_role("radio", name=tool, exact=True).check()
        drag(self.page, [centre(self.square(name)) for name in names.split()])

    def names(self, selector):
        return " ".join(
            self.page.locator(f".square{selector}").evaluate_all(
                "all => all.map(each => each.dataset.square)"
            )
        )

    def finish(self, button="Finish it for me"):
        before = self.drawing
        press(self.page, button)
        expect(self.page.locator("[name=drawing]").first).not_to_have_value(before)
        expect(self.feedback).to_contain_text("Exactly one solution")
        expect(self.page.locator("#publish")).to_be_enabled()

    @property
    def drawing(self):
        return self.page.locator("[name=drawing]").first.input_value()

    def wait_until_saved(self):
        self.page.wait_for_function(
            "() => !Object.keys(localStorage).some((key) => key.startsWith('ripple:sketch:'))"
        )


def test_a_sketch_becomes_a_puzzle_that_somebody_else_plays(page, phone):
    bench = BenchPage(page)
    for room in "B2 B3 B4 C4", "F2", "F3", "F7 G7":
        bench.stroke("Rooms", room)
    expect(bench.feedback).to_contain_text("striped stroke, at F3")
    assert bench.names(".fatal") == "F3"
    press(page, "Undo to where it was possible")
    expect(bench.feedback).to_contain_text("1 blue number is forced")
    for marks in "A6 B6 C6 D6 E6 F6", "D1 D2 D3", "H3 H4 H5 H6":
        bench.stroke("Pattern", marks)
    sketch, pattern = bench.drawing, bench.names(".marked")
    bench.finish()
    assert (bench.names(".given"), bench.names(".kept")) == (pattern, "B2 F2 B3 B4 C4")
    press(page, "Undo")
    assert bench.drawing == sketch
    press(page, "Redo")
    page.get_by_label("Width").fill("6")
    page.get_by_label("Width").press("Tab")
    expect(page.locator("#toast")).to_contain_text("cut off")
    press(page, "Undo")
    bench.stroke("Keep", "A8")
    kept = bench.names(".kept")
    bench.finish("Give me another")
    assert bench.names(".kept") == kept and "A8" in kept
    page.get_by_label("The path").check()
    expect(page.locator(".scene .order")).to_have_count(64 - 13)

    press(page, "Publish")
    page.get_by_label("Title").fill("<b>L</b>")
    page.get_by_role("dialog").get_by_role("button", name="Publish").click()
    phone.goto(page.locator("#share-link").input_value())
    press(phone, "Play this puzzle")
    assert GamePage(phone).names(".given") == set(pattern.split())
    expect(phone.locator("h1")).to_contain_text("<b>L</b>")


@pytest.mark.thorough
def test_strokes_made_with_no_connection_outlast_the_page_and_two_tabs_keep_both(open_page):
    page = open_page(breaks_network=True)
    bench = BenchPage(page)
    bench.stroke("Rooms", "A1 B1")
    bench.wait_until_saved()
    other = BenchPage(page.context.new_page(), page.url)
    page.route("**/save/", lambda route: route.abort())
    bench.stroke("Rooms", "D4 D5")
    expect(page.locator("#draft-sign")).to_have_text("Kept on this device")
    address = page.url
    page.close()
    again = BenchPage(other.page.context.new_page(), address)
    assert again.names(":not(.undrawn)") == "A1 B1 D4 D5"
    other.stroke("Rooms", "G7 G8")
    expect(other.page.locator("#toast")).to_contain_text("saved as a copy")
    other.page.reload()
    expect(other.page.locator(".game-list li")).to_have_count(1)


@pytest.mark.thorough
def test_a_search_can_be_stopped_and_an_offer_taken(page):
    bench = BenchPage(page)
    bench.stroke("Rooms", "A1"), bench.stroke("Rooms", "B1")
    press(page, "Finish it for me")
    expect(page.locator("#search")).to_contain_text("moves 1 wall")
    bench.finish("Take that")
    bench = BenchPage(page)
    page.get_by_label("Width").fill("24"), page.get_by_label("Height").fill("24")
    page.get_by_label("Givens").select_option("no-givens")
    press(page, "Finish it for me")
    press(page, "Stop")
    expect(page.locator("#search")).to_be_empty()
