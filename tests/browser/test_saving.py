"""No move is lost, doubled or reordered."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press
from tests.servers import Server


@pytest.fixture
def page(open_page):
    return open_page(breaks_network=True)


def test_thirty_quick_digits_on_a_slow_line_that_drops_a_request_and_a_reply(page):
    game = GamePage.new(page, 10, 6)
    game.square(game.free[0]).click()
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    slow = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", slow)
    carrying = []

    def meddle(route):
        if "enter" in route.request.post_data:
            carrying.append(route.request)
        if len(carrying) == 4:
            route.fetch()
        route.abort() if len(carrying) in (2, 4) else route.continue_()

    page.route("**/moves/", meddle)
    typed = game.free[:30]
    for square in typed:
        game.square(square).focus()
        page.keyboard.type(str(game.answer[square]), delay=40)
    game.wait_until_saved()
    assert len(carrying) > 4
    expect(game.square(typed[-1])).to_be_focused()
    page.unroute("**/moves/")
    session.send("Network.emulateNetworkConditions", slow | {"latency": 0})
    page.reload()
    for count in range(30, 0, -1):
        assert game.entries() == {square: game.answer[square] for square in typed[:count]}
        page.keyboard.press("Control+z")
        game.wait_until_saved()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_going_offline_shows_a_sign_and_coming_back_saves(page):
    game = GamePage.new(page)
    page.context.set_offline(True)
    for square in game.free[:3]:
        game.type(square, 1)
    press(page, "Undo")
    assert game.entries() == dict.fromkeys(game.free[:2], 1)
    expect(page.locator("#save-sign")).to_have_text("Not saved yet")
    press(page, "Check")
    expect(page.locator("#toast")).to_contain_text("can’t reach the server")
    page.context.set_offline(False)
    game.reload()
    assert game.entries() == dict.fromkeys(game.free[:2], 1)


def test_moves_unsent_at_a_reload_are_shown_and_sent_by_the_next_page(page):
    page.add_init_script("navigator.sendBeacon = () => false")
    game = GamePage.new(page)
    page.route("**/moves/", lambda route: route.abort())
    game.type(game.roomy[0], "123")
    page.keyboard.press("Control+z")
    page.reload()
    expect(game.square(game.roomy[0])).to_have_text("2")
    page.unroute("**/moves/")
    game.wait_until_saved()
    assert page.evaluate("Object.keys(localStorage)") == []
    page.reload()
    assert game.entries() == {game.roomy[0]: 2}


def test_a_sign_in_page_from_the_network_is_not_taken_for_a_reply(page):
    game = GamePage.new(page)
    page.route("**/moves/", lambda route: route.fulfill(body="<h1>Hotel wifi</h1>", content_type="text/html"))
    game.type(game.free[0], 1)
    expect(page.locator("#save-sign")).to_have_text("Not saved yet")
    page.unroute("**/moves/")
    game.reload()
    assert game.entries() == {game.free[0]: 1}


def test_a_page_whose_csrf_cookie_has_gone_still_saves(page):
    game = GamePage.new(page)
    page.context.clear_cookies(name="csrftoken")
    game.type(game.free[0], 1)
    game.reload()
    assert game.entries() == {game.free[0]: 1}


def test_moves_made_while_the_server_restarts_are_saved(open_page, tmp_path):
    with Server(tmp_path) as server:
        game = GamePage.new(open_page(base_url=server.url, breaks_network=True))
    game.type(game.free[0], 1)
    expect(game.page.locator("#save-sign")).to_have_text("Not saved yet")
    with server:
        game.reload()
        assert game.entries() == {game.free[0]: 1}


def test_two_tabs_end_up_agreeing(page):
    first = GamePage.new(page)
    other_page = page.context.new_page()
    other_page.goto(page.url)
    second = GamePage(other_page)
    a, b, c = first.roomy[:3]
    for game, square, number in (first, a, 1), (second, b, 2), (first, c, 1):
        game.type(square, number)
    first.wait_until_saved()
    second.type(c, 3)
    for game in first, second:
        expect(game.square(c)).to_have_text("3")
        assert game.entries() == {a: 1, b: 2, c: 3}


def test_a_deleted_game_says_so(page):
    game = GamePage.new(page)
    other = page.context.new_page()
    other.goto("/games/delete/")
    press(other, "Delete everything")
    other.wait_for_url("/games/")
    game.type(game.free[0], 1)
    expect(page.locator("#toast")).to_contain_text("This game was deleted")


@pytest.mark.parametrize("reloads", [False, True], ids=["undo foreseen", "undo unknown"])
def test_a_number_typed_again_after_an_unsaved_undo_stays(page, reloads):
    game = GamePage.new(page)
    square = game.roomy[0]
    game.type(square, 2)
    game.reload() if reloads else game.wait_until_saved()
    page.context.set_offline(True)
    press(page, "Undo")
    expect(game.square(square)).to_have_text("2" if reloads else "")
    game.type(square, 2)
    page.context.set_offline(False)
    game.reload()
    assert game.entries() == {square: 2}


def test_an_answer_about_a_board_that_has_changed_since_is_not_shown(page):
    game, held = GamePage.new(page), []
    page.route("**/check/", lambda route: held.append(route))
    with page.expect_request("**/check/"):
        press(page, "Check")
    game.type(game.roomy[0], game.answer[game.roomy[0]] % 3 + 1)
    held[0].continue_()
    game.wait_until_saved()
    expect(game.panel).not_to_contain_text("No mistakes")


def test_unsent_moves_of_two_tabs_are_sent_in_the_order_made(page):
    page.context.add_init_script("navigator.sendBeacon = () => false")
    first = GamePage.new(page)
    other = page.context.new_page()
    other.goto(page.url)
    second, square = GamePage(other), first.roomy[0]
    page.context.route("**/moves/", lambda route: route.abort())
    for game, number in (first, 1), (second, 2), (first, 3):
        game.type(square, number)
    other.close()
    page.reload()
    page.context.unroute("**/moves/")
    first.reload()
    assert first.entries() == {square: 3}
