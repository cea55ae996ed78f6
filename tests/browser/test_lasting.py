"""What only a browser shows of keeping a player's work: proxies, upgrades, cookies and the clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press
from tests.browser.test_offline import packed_game, restart, site  # noqa: F401

TRAEFIK = {"status": 404, "content_type": "text/plain; charset=utf-8", "body": "404 page not found\n"}


@pytest.fixture
def page(open_page):
    return open_page(breaks_network=True)


def seconds(page):
    minutes, rest = page.get_by_role("timer").text_content().split(":")
    return 60 * int(minutes) + int(rest)


@pytest.mark.thorough
def test_a_proxys_404_drops_nothing_whether_the_game_is_open_or_not(page):
    page.add_init_script("navigator.sendBeacon = () => false")
    game, address = GamePage.new(page), page.url
    page.route("**/moves/", lambda route: route.fulfill(**TRAEFIK))
    game.fill((typed := game.free[:12])[:1])
    expect(page.locator("#toast")).to_contain_text("The server is not answering")
    game.fill(typed[1:])
    with page.expect_response("**/moves/"):
        page.goto("/guide/")
    page.unroute("**/moves/")
    page.goto(address)
    GamePage(page).reload()
    assert sorted(game.entries()) == typed


def test_a_page_that_the_server_has_outgrown_opens_afresh_with_its_moves(page):
    page.add_init_script("navigator.sendBeacon = () => false")
    game, address = GamePage.new(page), page.url
    game.wait_until_saved()

    def as_another_release(route):
        route.continue_(post_data=route.request.post_data.replace("protocol=3", "protocol=2"))

    page.route("**/moves/", as_another_release, times=1)
    with page.expect_request("**/reload/"):
        game.type(game.free[0], 1)
    page.wait_for_url(address)
    assert GamePage(page).entries() == {game.free[0]: 1}


def test_moves_wait_through_cleared_cookies_and_a_key_from_paper_brings_them_back(page):
    game, address = GamePage.new(page), page.url
    game.type(game.free[0], 1)
    game.wait_until_saved()
    page.goto("/games/")
    press(page, "Make my key")
    key = page.locator("#key").text_content()
    page.goto(address)
    page.context.clear_cookies()
    GamePage(page).type(game.free[1], 1)
    expect(game.panel).to_contain_text("Your moves wait here")
    page.reload()
    expect(page.get_by_role("link", name="Use my key")).to_be_visible()
    page.goto("/games/")
    expect(page.locator("#moves-waiting")).to_be_visible()
    page.goto(f"/key/use/#{key}")
    page.wait_for_url("/key/use/")
    press(page, "Bring my games here")
    expect(page.locator(".tiles dd")).to_have_text(["0", "1", "0"])
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('move:')")
    page.goto(address)
    assert GamePage(page).entries() == dict.fromkeys(game.free[:2], 1)


@pytest.mark.thorough
def test_a_player_is_told_of_moves_that_went_with_a_game_removed_elsewhere(page):
    page.add_init_script("navigator.sendBeacon = () => false")
    game, address = GamePage.new(page), page.url
    page.route("**/moves/", lambda route: route.abort())
    game.type(game.free[0], 1)
    page.goto(f"{address}remove/")
    press(page, "Remove it")
    page.wait_for_url("/games/")
    page.unroute("**/moves/")
    page.reload()
    expect(page.locator("#toast")).to_contain_text("a game that has been deleted")


@pytest.mark.thorough
def test_the_clock_runs_over_a_full_board_and_never_goes_back_after_another_game(page):
    page.add_init_script("navigator.sendBeacon = () => false")
    page.clock.install()
    game, address = GamePage.new(page), page.url
    page.route("**/moves/", lambda route: route.abort())
    game.type(game.roomy[0], game.wrong_number(game.roomy[0]))
    game.fill(set(game.free) - {game.roomy[0]})
    page.clock.fast_forward("05:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"[5-9]:\d\d"))
    GamePage.new(page)
    page.goto(address)
    GamePage(page)
    assert seconds(page) >= 300


@pytest.mark.thorough
def test_past_a_hundred_moves_with_no_connection_rewind_says_what_it_does(page):
    with page.expect_response("**/path.json*"):
        game = GamePage.new(page)
    wrong, right, busy = game.roomy[:3]
    game.type(wrong, game.wrong_number(wrong))
    game.type(right, game.answer[right])
    game.type(busy, "n" + "1" * 101 + "n")
    game.wait_until_saved()
    with page.expect_response("**/path.json*"):
        page.reload()
    page.context.set_offline(True)
    press(page, "Check")
    expect(game.panel).to_contain_text("can’t go back to before it was written")
    press(page, "Rewind")
    expect(page.locator("#toast")).to_contain_text("Took out what was wrong")
    assert game.entries() == {right: game.answer[right]}


@pytest.mark.thorough
def test_behind_a_proxy_with_no_server_the_app_keeps_a_pause_and_knows_what_is_saved(site, restart):  # noqa: F811
    with site:
        paused = packed_game(page := restart()).page.url
        press(page, "Pause")
        packed_game(page).fill()
        press(page, "Check")
        page.get_by_role("link", name="Review").wait_for()
        solved = page.url
    page = restart()
    page.context.route("**/*", lambda route: route.fulfill(**TRAEFIK))
    page.goto(solved)
    expect(page.locator("#panel")).to_contain_text("Solved")
    expect(page.locator("#panel")).not_to_contain_text("once this device reaches")
    page.goto(paused)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.locator(".extras [data-do=fill]")).to_be_disabled()
    for address in "/", "/solver/":
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_have_text("Play offline")
