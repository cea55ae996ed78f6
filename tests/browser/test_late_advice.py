"""Hints and checks whose answer is late, or never comes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press


@pytest.fixture
def page(open_page):
    return open_page(breaks_network=True)


@pytest.mark.thorough
def test_an_answer_about_a_board_that_has_changed_since_is_not_shown(page):
    page.route("**/path.json*", lambda route: route.abort())
    game, held = GamePage.new(page), []
    page.route("**/check/", lambda route: held.append(route))
    with page.expect_request("**/check/"):
        press(page, "Check")
    game.type(game.roomy[0], game.answer[game.roomy[0]] % 3 + 1)
    held[0].continue_()
    game.wait_until_saved()
    expect(game.panel).not_to_contain_text("No mistakes")


@pytest.mark.thorough
def test_a_hint_that_never_comes_leaves_word_of_that(page):
    page.route("**/path.json*", lambda route: route.abort())
    game, held = GamePage.new(page), []
    page.route("**/hint/", lambda route: route.abort() if held else held.append(route))
    press(page, "Hint")
    expect(game.panel).to_contain_text(re.compile("Looking for a hint|Still trying"))
    held[0].abort()
    expect(game.panel).to_contain_text("No answer came")
    page.unroute("**/hint/")
    press(page, "Hint")
    expect(page.get_by_role("button", name="Show why")).to_be_visible()


@pytest.mark.thorough
def test_a_hint_from_a_hanging_server_says_that_it_is_waiting_and_is_asked_once(page):
    page.route("**/path.json*", lambda route: route.abort())
    game, held = GamePage.new(page), []
    page.route("**/hint/", lambda route: held.append(route))
    page.get_by_role("button", name="Hint").dblclick()
    expect(game.panel).to_contain_text(re.compile("Looking for a hint|Still trying"))
    held[0].continue_()
    press(page, "Show why")
    page.unroute("**/hint/")
    assert sum("stage=why" not in route.request.post_data for route in held) == 1


@pytest.mark.thorough
def test_the_page_gives_the_hint_that_a_hanging_server_does_not(page):
    with page.expect_response("**/path.json*"):
        game = GamePage.new(page)
    page.route("**/hint/", lambda route: None)
    for name in "Hint", "Show why", "Apply":
        press(page, name)
    ((square, number),) = game.entries().items()
    assert number == game.answer[square]
    page.unroute_all(behavior="ignoreErrors")
    game.reload()
    assert game.entries() == {square: number}


@pytest.mark.thorough
def test_show_why_explains_the_same_hint_when_the_line_has_dropped(page):
    page.route("**/path.json*", lambda route: route.abort())
    game = GamePage.new(page)
    game.square(game.free[-1]).click()
    press(page, "Hint")
    room = re.search(r"room at (\w+)", game.panel.locator(".hint").inner_text())[1]
    page.context.set_offline(True)
    press(page, "Show why")
    press(page, "Apply")
    (square,) = game.entries()
    assert game.puzzle.name(game.puzzle.room_at(square)[0]) == room
