"""The installed app. To be offline, the server is stopped, and the browser is closed and opened again."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from tests.browser.pages import GamePage, choose, press
from tests.browser.test_pages import WCAG
from tests.servers import Server, wait_until

ROOT = Path(__file__).parents[2]
IS_PACKED = """async () => {
    const game = document.getElementById("sender")?.dataset.game;
    const games = JSON.parse(localStorage.getItem("ripple:pack"))?.games;
    return Boolean(games && navigator.serviceWorker.controller && (!game || games.includes(game)));
}"""


@pytest.fixture
def site(tmp_path):
    return Server(tmp_path)


@pytest.fixture
def restart(open_page, site, tmp_path):
    """Closes the browser, if it is open, and opens it where the day is far from its end."""
    zone, pages = f"Etc/GMT{datetime.now(UTC).hour - 12:+}", []

    def open_again():
        if pages:
            pages.pop().context.close()
        options = {"profile": tmp_path / "profile", "base_url": site.url, "timezone_id": zone}
        pages.append(open_page(phone=True, breaks_network=True, reduced_motion="reduce", **options))
        return pages[0]

    return open_again


def packed_game(page):
    game = GamePage.new(page)
    wait_until(lambda: page.evaluate(IS_PACKED))
    return game


def test_a_day_in_a_tunnel_reaches_the_server_afterwards(site, restart):
    with site:
        game = packed_game(page := restart())
        session = page.context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        game.fill(right := game.free[:2])
        game.wait_until_saved()

    page = restart()
    page.goto("/")
    expect(page.get_by_text("That page needs the server")).to_be_hidden()
    page.get_by_role("link", name="Resume").wait_for()
    assert Axe().run(page, options=WCAG).response["violations"] == []
    page.get_by_role("link", name="Resume").click()
    game = GamePage(page)
    assert game.entries() == {square: game.answer[square] for square in right}
    wrong = game.roomy[-1]
    game.type(wrong, game.wrong_number(wrong))
    press(page, "Check")
    expect(game.panel).to_contain_text("1 number is wrong")
    press(page, "Show where")
    expect(game.panel).to_contain_text(f"Wrong: {game.puzzle.name(wrong)}.")
    for name in "Rewind", "Undo", "Hint", "Show why", "Apply", "Hint", "Show why", "Apply":
        press(page, name)
    assert [number == game.answer[square] for square, number in game.entries().items()] == [True] * 3
    game.fill(set(game.free) - set(game.entries()))
    press(page, "Check")
    expect(game.panel).to_contain_text("once this device reaches the server")
    press(page, "Next puzzle")
    page.wait_for_selector(".play.ready:not(.finished)")
    second = GamePage(page)
    assert second.puzzle != game.puzzle
    second.fill(second.free[:1])

    page = restart()
    page.goto("/solver/")
    expect(page.get_by_text("That page needs the server")).to_be_visible()
    expect(page.locator("#own .go")).to_have_text(["Solved", "Resume"])
    page.get_by_role("link", name="Read the guide").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("How to solve")
    page.goto("/daily/")
    page.locator("#daily a").click()
    GamePage(page).fill()
    press(page, "Check")
    expect(page.locator("#panel")).to_contain_text(re.compile(r"Daily streak\s*1"))

    page = restart()
    with site:
        page.goto("/games/")
        expect(page.locator(".tiles dd")).to_have_text(["2", "1", "1"])
        expect(page.locator(".game-list").last).to_contain_text("2 hints")


@pytest.mark.thorough
def test_a_return_visit_draws_the_board_while_the_server_hangs(site, restart):
    with site:
        game = packed_game(page := restart())
        game.fill(game.free[:1])
        game.wait_until_saved()
        address, page, from_the_network = page.url, restart(), []
        page.context.route(
            "**/*",
            lambda route: (
                from_the_network.append(route.request)
                if route.request.service_worker or route.request.method == "POST"
                else route.continue_()
            ),
        )
        page.goto(address)
        assert GamePage(page).entries() == {game.free[0]: game.answer[game.free[0]]}
        assert [request.url for request in from_the_network if request.method == "GET"] == []
        page.context.unroute_all(behavior="ignoreErrors")


@pytest.mark.thorough
def test_a_new_release_replaces_the_kept_one_and_loses_no_move(site, restart, tmp_path):
    with site:
        address = packed_game(page := restart()).page.url
        old_caches = page.evaluate("caches.keys()")
    page.reload()
    game = GamePage(page)
    game.fill(game.free[:2])
    for folder in "game", "solver", "ripple_site", "locale", "static", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "static/css/play.css").open("a") as styles:
        styles.write(".play { --release: next; }")

    page = restart()
    with site:  # It runs in that folder, and so from the copy.
        page.goto("/")
        wait_until(lambda: not set(old_caches) & set(_caches_of(page, old_caches)))
    page = restart()
    page.goto(address)
    expect(page.locator(".play")).to_have_css("--release", "next")
    assert GamePage(page).entries() == {square: game.answer[square] for square in game.free[:2]}
    expect(page.locator("#save-sign")).to_have_attribute("data-unsaved", "0")


def _caches_of(page, meanwhile):
    """Home loads itself again once it has sent the moves that were waiting."""
    try:
        return page.evaluate("caches.keys()")
    except Error:
        return meanwhile


@pytest.mark.thorough
def test_delete_everything_clears_the_device(site, restart):
    left = """async () => localStorage.length + (await caches.keys()).length
        + (await navigator.serviceWorker.getRegistrations()).length"""
    with site:
        packed_game(page := restart())
        choose(page, "Settings")
        press(page, "Dark theme")
        page.keyboard.press("Escape")
        page.goto("/games/delete/")
        assert page.evaluate(left) > 3
        press(page, "Delete everything")
        page.wait_for_url("/games/")
        wait_until(lambda: page.evaluate(left) == 0)


@pytest.mark.thorough
def test_a_kept_game_follows_the_switch_at_once_and_then_offline(site, restart):
    with site:
        game = packed_game(page := restart())
        game.fill(game.free[:1])
        choose(page, "Settings")
        press(page, "日本語")
        expect(page.locator("html")).to_have_attribute("lang", "ja")
        wait_until(lambda: [name[-3:] for name in page.evaluate("caches.keys()")] == ["-ja"])
        address = page.url
    page = restart()
    page.goto(address)
    assert GamePage(page).entries() == {game.free[0]: game.answer[game.free[0]]}
    press(page, "ヒント")
    expect(page.locator("#panel")).to_contain_text("注目")
    assert page.evaluate("""async () => (await document.fonts.load('1em "M PLUS 1 Ripple"', "波")).length""")
    for address, heading in ("/", "オフラインで遊ぶ"), ("/guide/wing/", "ウイング"):
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
