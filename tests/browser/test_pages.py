"""The guide, the daily puzzle, and how every page looks to axe."""

from datetime import datetime, timedelta, timezone

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.browser.tour import main_states, states
from tests.variants import thorough

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}


@pytest.mark.parametrize(
    ("theme", "on_phone", "walk"),
    [("light", True, main_states), thorough("light", True, states), thorough("dark", False, states)],
)
def test_axe_finds_nothing_and_no_page_is_wider_than_the_screen(open_page, theme, on_phone, walk):
    page = open_page(phone=on_phone, color_scheme=theme, reduced_motion="reduce")
    axe, found = Axe(), []
    for state in walk(page):
        for violation in axe.run(page, options=WCAG).response["violations"]:
            found += [(state, violation["id"], node["html"][:120]) for node in violation["nodes"][:2]]
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], state
    assert found == []


def test_the_theme_follows_the_system_until_it_is_switched(open_page):
    page = open_page(color_scheme="dark")
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 23, 30)")
    press(page, "Menu")
    press(page, "Dark theme")
    page.goto("/guide/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 242, 234)")


def test_the_guide_can_be_tapped_and_stepped(phone):
    phone.goto("/guide/")
    phone.locator("#toy [data-square=A3]").tap()
    expect(phone.locator("#toy .square.reached")).to_have_count(3)
    example = phone.locator("#example")
    example.get_by_role("button", name="Next").tap()
    expect(example.locator(".current")).to_contain_text("C3 is 2")
    example.get_by_role("slider").press("End")
    expect(example.locator(".square[data-number='']")).to_have_count(0)


def test_the_guide_reads_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/guide/")
    expect(page.get_by_text("Solved, and not one number was a guess.")).to_be_visible()
    assert page.locator("#rules .squares").first.bounding_box()["width"] > 200


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), thorough("Etc/GMT+12", -12)])
def test_the_daily_puzzle_is_for_the_players_own_date_from_the_first_visit(open_page, zone, hours):
    page = open_page(timezone_id=zone)
    page.goto("/daily/")
    today = datetime.now(timezone(timedelta(hours=hours))).date()
    expect(page.locator("[data-today]")).to_have_attribute("data-today", str(today))
    press(page, "Play today’s puzzle")
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{today.day} {today:%b}")


@pytest.mark.thorough
def test_a_page_left_open_over_midnight_turns_to_the_new_day(open_page):
    page = open_page(timezone_id="UTC")
    page.clock.install()
    page.goto("/daily/")
    with page.expect_event("load"):
        page.clock.fast_forward("24:00:00")


@pytest.mark.thorough
def test_with_forced_colours_what_is_chosen_stands_out(open_page):
    def background(locator):
        return locator.evaluate("each => getComputedStyle(each).backgroundColor")

    page = open_page(forced_colors="active", reduced_motion="reduce")
    for address, chosen, other in [
        ("/play/", ".chips :checked + label", ".chips :not(:checked) + label"),
        ("/solver/", ".segments label:has(:checked)", ".segments label:not(:has(:checked))"),
    ]:
        page.goto(address)
        assert background(page.locator(chosen).first)[:12] != background(page.locator(other).first)[:12]
        expect(page.locator(chosen).first).to_have_css("forced-color-adjust", "none")
