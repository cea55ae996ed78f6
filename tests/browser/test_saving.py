"""No move is lost, doubled or reordered."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press
from tests.servers import Server
from tests.variants import thorough


@pytest.fixture
def page(open_page):
    return open_page(breaks_network=True)


@pytest.mark.thorough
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
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('move'))") == []
    page.reload()
    assert game.entries() == {game.roomy[0]: 2}


@pytest.mark.thorough
def test_a_sign_in_page_from_the_network_is_not_taken_for_a_reply(page):
    game = GamePage.new(page)
    page.route("**/moves/", lambda route: route.fulfill(body="<h1>Hotel wifi</h1>", content_type="text/html"))
    game.type(game.free[0], 1)
    expect(page.locator("#save-sign")).to_have_text("Not saved yet")
    page.unroute("**/moves/")
    game.reload()
    assert game.entries() == {game.free[0]: 1}


@pytest.mark.thorough
def test_a_page_whose_csrf_cookie_has_gone_still_saves(page):
    game = GamePage.new(page)
    page.context.clear_cookies(name="csrftoken")
    game.type(game.free[0], 1)
    game.reload()
    assert game.entries() == {game.free[0]: 1}


@pytest.mark.thorough
def test_moves_made_while_the_server_restarts_are_saved(open_page, tmp_path):
    with Server(tmp_path) as server:
        game = GamePage.new(open_page(base_url=server.url, breaks_network=True))
    game.type(game.free[0], 1)
    expect(game.page.locator("#save-sign")).to_have_text("Not saved yet")
    with server:
        game.reload()
        assert game.entries() == {game.free[0]: 1}


@pytest.mark.thorough
def test_a_deleted_game_says_so(page):
    game = GamePage.new(page)
    other = page.context.new_page()
    other.goto("/games/delete/")
    press(other, "Delete everything")
    other.wait_for_url("/games/")
    game.square(game.free[0]).focus()
    page.keyboard.type("1")
    expect(game.panel).to_contain_text("This game was deleted")
    entries = game.entries()
    game.square(game.free[1]).focus()
    page.keyboard.type("1")
    assert (game.entries(), page.evaluate("Object.keys(localStorage).join()").count("move")) == (entries, 0)


@pytest.mark.parametrize("reloads", [False, thorough(True)], ids=["same page", "after a reload"])
@pytest.mark.thorough
def test_a_number_typed_again_after_an_unsaved_undo_stays(page, reloads):
    game = GamePage.new(page)
    square = game.roomy[0]
    game.type(square, 2)
    game.reload() if reloads else game.wait_until_saved()
    page.context.set_offline(True)
    press(page, "Undo")
    expect(game.square(square)).to_have_text("")
    game.type(square, 2)
    page.context.set_offline(False)
    game.reload()
    assert game.entries() == {square: 2}


@pytest.mark.thorough
def test_moves_that_a_page_of_release_1_left_unsent_arrive(page):
    game = GamePage.new(page)
    a, b = game.roomy[:2]
    left = [("enter", [a], 1), ("enter", [b], 2), ("undo", [], 0), ("note", [b], 3)]
    for seq, (do, squares, number) in enumerate(left, 9):
        move = {
            "do": do,
            "squares": squares,
            "number": number,
            "ms": 60_000,
            "sender": "1",
            "seq": seq,
            "made": seq,
        }
        key = f"ripple:move:{page.url.split('/')[-2]}:1:{seq}"
        page.evaluate("([key, move]) => localStorage.setItem(key, JSON.stringify(move))", [key, move])
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("4:")
    game.reload()
    assert (game.entries(), game.square(b).get_attribute("data-notes")) == ({a: 1}, "3")


@pytest.mark.thorough
def test_fill_notes_and_rewind_work_at_once_with_no_connection(page):
    game = GamePage.new(page)
    game.type(game.roomy[0], game.answer[game.roomy[0]] % 3 + 1)
    press(page, "Check")
    page.get_by_role("button", name="Rewind").wait_for()
    page.context.set_offline(True)
    press(page, "Rewind")
    press(page, "Fill notes")
    assert (game.entries(), page.locator(".notes").count()) == ({}, len(game.free))


@pytest.mark.thorough
def test_with_storage_full_the_page_does_not_call_the_moves_safe(page):
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    game = GamePage.new(page)
    page.context.set_offline(True)
    game.type(game.free[0], 1)
    expect(page.locator("#toast")).to_contain_text("keep this page open")
    expect(page.locator("#save-sign")).to_have_text("Not saved: stay here")
    page.context.set_offline(False)
    game.wait_until_saved()
    assert page.locator("#toast").text_content() == ""
    page.reload()
    assert game.entries() == {game.free[0]: 1}
