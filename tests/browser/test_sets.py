"""A teacher's set, from a book to a class's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press
from tests.game.sets.people import LINKS
from tests.game.sets.test_books import PUZZLES, booklet


def new_set(page):
    page.goto("/sets/")
    page.get_by_label("Title").fill("Year 5")
    press(page, "Make the set")


def test_a_book_becomes_a_lesson_that_the_teacher_can_watch(page, phone):
    new_set(page)
    page.get_by_text("From a book").click()
    file = {
        "name": "book.pdf",
        "mimeType": "application/pdf",
        "buffer": booklet(PUZZLES[:2], 2, answers=False),
    }
    page.get_by_label("A PDF, or photos").set_input_files(file)
    expect(page.locator("#book-news")).to_have_text("We found 2 puzzles.")
    page.get_by_label("Title of no. 2").fill("Warm-up")
    page.get_by_label("Move up").last.click()
    expect(page.get_by_label("Title of no. 1")).to_have_value("Warm-up")
    page.get_by_role("link", name="Play and share").last.click()
    page.get_by_label("A class").check()
    press(page, "Save")

    phone.goto("/class/")
    phone.get_by_label("Class code").fill(page.locator("#class-code").inner_text().lower())
    press(phone, "Go on")
    phone.get_by_label("Nickname").fill("Ann")
    press(phone, "Join")
    press(phone, "Play no. 1")
    game = GamePage(phone)
    assert game.puzzle == PUZZLES[1]
    game.type(game.roomy[0], game.wrong_number(game.roomy[0]))
    expect(page.locator("#table")).to_contain_text("1 wrong number")
    game.fill()
    press(phone, "Check")
    expect(game.panel).to_contain_text("Review")
    phone.locator("#panel-next").press("Enter")
    expect(phone.locator("h1")).to_contain_text("Year 5, no. 2")
    expect(page.locator("#table")).to_contain_text("1/2")


@pytest.mark.thorough
def test_a_kept_set_is_played_with_no_connection_and_counts_afterwards(open_page, tmp_path):
    page = open_page(profile=tmp_path, breaks_network=True)
    new_set(page)
    page.get_by_text("From links").click()
    page.get_by_label("One link on each line").fill("\n".join(LINKS))
    press(page, "Add them")
    page.get_by_role("link", name="Play and share").last.click()
    press(page, "Keep it for playing offline")
    expect(page.locator("#kept")).to_contain_text("on this device")
    page.evaluate("navigator.serviceWorker.ready")
    page.context.set_offline(True)
    page.reload()
    page.get_by_role("link", name="Year 5, no. 2").click()
    GamePage(page).fill()
    press(page, "Check")
    page.locator("#panel-next").press("Enter")
    expect(page.locator("#set .go")).to_have_text(["Play", "Solved", "Play"])
    page.context.set_offline(False)
    expect(page.locator(".up-next")).to_contain_text("1 of 3 solved", timeout=40_000)
