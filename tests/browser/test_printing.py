import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pages import press


def download(page):
    with page.expect_download() as started:
        press(page, "Download the PDF")
    return PdfReader(started.value.path())


def refuse_a_title(page):
    page.goto("/print/")
    page.get_by_label("Title").fill("🙂")
    press(page, "Download the PDF")
    expect(page.get_by_text("We can’t print")).to_be_in_viewport()
    expect(page.get_by_label("Title")).to_be_focused()
    page.get_by_label("Title").fill("Year 5")


def test_the_form_says_what_fits_and_an_old_error_goes_with_the_download(page):
    refuse_a_title(page)
    page.get_by_label("12×12").check()
    expect(page.locator(".fit")).to_contain_text("only 2 to a page")
    assert download(page).metadata.title == "Year 5"
    expect(page.get_by_text("We can’t print")).to_have_count(0)


@pytest.mark.thorough
def test_without_javascript_an_old_error_goes_too(open_page):
    refuse_a_title(page := open_page(java_script_enabled=False))
    assert download(page).metadata.title == "Year 5"
    expect(page.get_by_role("heading", name="Your booklet is ready")).to_be_visible()


def test_a_short_shelf_is_made_up_and_downloads_by_itself_and_back_leads_to_the_form(phone):
    phone.goto("/print/")
    phone.get_by_label("5×5").check()
    phone.get_by_label("How many puzzles").fill("12")
    assert "Puzzle 12" in download(phone).pages[2].extract_text()
    expect(phone.get_by_role("heading", name="Your booklet is ready")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_label("How many puzzles")).to_have_value("12")
