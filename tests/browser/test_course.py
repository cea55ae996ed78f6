import pytest
from playwright.sync_api import expect

from game.course.first_game import EMPTY, FINALE, STAGES, finale_grid
from game.guide.exercises import exercise
from solver.engine import solve
from solver.engine.techniques import TECHNIQUES
from tests.browser.pages import GamePage, press


def test_a_newcomer_is_taught_and_loses_no_move_on_a_slow_line(phone):
    phone.goto("/")
    phone.get_by_role("link", name="Play now").tap()
    for stage in STAGES:
        expect(phone.locator(".asked")).to_have_text(str(stage.task))
        phone.locator(f"[data-at='{stage.squares[0]}']").tap()
        phone.locator(f".pad [value='{stage.number}']").tap()
        phone.get_by_role("link", name="Next").press("Enter")
    expect(phone.locator(".asked")).to_contain_text("Now finish")
    held = []
    phone.route("**/first-game/**", lambda route: held.append(route), times=1)
    for square in EMPTY:
        phone.locator(f"[data-at='{square}']").focus()
        phone.keyboard.type(str(finale_grid(EMPTY)[square]) * 2)
    held[0].continue_()
    expect(phone.locator(".headline")).to_contain_text("Solved!")
    phone.reload()
    expect(phone.locator(".square[data-number='']")).to_have_count(0)
    press(phone, "Play a puzzle")
    assert GamePage(phone).puzzle != FINALE


@pytest.mark.thorough
def test_after_a_wrong_answer_or_a_lost_one_the_keys_still_work(open_page):
    page = open_page(breaks_network=True)
    page.goto("/guide/every-ripple/")
    page.get_by_role("link", name="Try it yourself").click()
    at = page.locator("[name=at]").input_value()
    found = exercise(TECHNIQUES["every ripple"], int(at))
    square, number = found.steps[0].remove[0]
    page.locator(f"[data-at='{square}']").click()
    page.keyboard.type(str(solve(found.puzzle).solution[square]))
    expect(page.locator("#told")).to_contain_text("can’t rule out")
    expect(page.locator(".scene .possible").first).to_be_visible()
    away, back = ("ArrowLeft", "ArrowRight") if square % found.puzzle.width else ("ArrowRight", "ArrowLeft")
    page.keyboard.press(away)
    expect(page.locator(".scene > *")).to_have_count(0)
    page.keyboard.press(back)
    page.route("**/try/**", lambda route: route.abort())
    page.keyboard.type(str(number))
    expect(page.locator("#toast")).to_contain_text("can’t reach the server")
    page.unroute("**/try/**")
    page.keyboard.type(str(number))
    expect(page.locator(".headline")).to_contain_text("Yes, well spotted")
    page.keyboard.press("Enter")
    expect(page.locator("[name=at]")).not_to_have_value(at)
