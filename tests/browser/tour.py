"""A walk through every page, in whichever language the browser has."""

from playwright.sync_api import expect

from game.guide.diagrams import EXAMPLE
from solver.formats import to_link
from solver.views.page import solver_address
from tests.browser.pages import GamePage, choose, press, said, turn_on


def main_states(page):
    """A short walk: home, the solver with an outcome, and a game with a hint."""
    page.goto("/")
    yield "/"
    page.goto(solver_address(to_link(EXAMPLE)))
    press(page, "Solve")
    page.get_by_text(said(page, "Export or print")).click()
    yield "an outcome"
    press(page, "Play this")
    GamePage(page)
    press(page, "Hint")
    page.get_by_role("button", name=said(page, "Show why")).wait_for()
    yield "Hint"


def states(page):
    """Leaves the page in each state in turn, and names it."""
    for address in (
        "/",
        "/play/",
        "/daily/",
        "/guide/",
        "/guide/chain/",
        "/guide/course/",
        "/guide/first-game/?stage=4&square=E1&number=3",
        "/guide/try/chain/?at=1&show=1",
        "/print/",
        "/games/",
        "/solver/",
    ):
        page.goto(address)
        yield address
    page.goto("/set/")
    press(page, "Finish it for me")
    page.get_by_label(said(page, "The path")).check()
    yield "the bench"
    press(page, "Publish")
    page.locator("#id_title").fill("8" * 60)
    yield "publishing"
    page.keyboard.press("Enter")
    page.wait_for_url("**/made/**")
    yield "a published puzzle"
    page.goto("/sets/")
    page.locator("#id_title").fill("8" * 60)
    press(page, "Make the set")
    page.get_by_text(said(page, "From our stock")).click()
    yield "an empty set"
    press(page, "Add them")
    yield "editing a set"
    page.locator(".parts a").nth(1).click()
    yield "a set"
    page.locator("[value=class]").check()
    press(page, "Save")
    yield "a class"
    press(page, "Menu")
    yield "the site’s menu"
    for puzzle in EXAMPLE, EXAMPLE.with_givens([0] * 25), EXAMPLE.with_givens([2] * 25):
        page.goto(solver_address(to_link(puzzle)))
        yield "the editor"
        press(page, "Solve")
        page.get_by_text(said(page, "Export or print")).click()
        yield "an outcome"
    page.goto(solver_address(to_link(EXAMPLE)))
    press(page, "Next step")
    page.wait_for_selector(".next-step")
    yield "the next step"
    game = GamePage.new(page, 8, 6, "hard")
    turn_on(page, "Mark broken rules as I play")
    for name in "Settings", "Share or print", "How to play", "More":
        choose(page, name)
        yield name
        page.keyboard.press("Escape")
    choose(page, "Fill notes")
    game.square(game.roomy[1]).focus()
    page.keyboard.press("Control+1")
    game.type(game.roomy[0], game.answer[game.roomy[0]] % 3 + 1)
    game.wait_until_saved()
    yield "notes and a ripple"
    choose(page, "Solve together")
    link = page.locator("#join-link").input_value()
    yield "solving together"
    page.keyboard.press("Escape")
    yield "waiting for company"
    own, cookies = page.url, page.context.cookies()
    page.context.clear_cookies(name="ripple_player")
    page.goto(link)
    yield "joining"
    page.context.add_cookies(cookies)
    page.goto(own)
    game = GamePage(page)
    for name, then in ("Check", "Show where"), ("Hint", "Show why"), ("Show why", "Apply"):
        press(page, name)
        page.get_by_role("button", name=said(page, then)).wait_for()
        yield name
    page.goto(solver_address(to_link(EXAMPLE)))
    press(page, "Solve")
    press(page, "Play this")
    game = GamePage(page)
    game.fill()
    press(page, "Check")
    expect(game.panel).to_contain_text(said(page, "Hints used"))
    yield "the finish"
    press(page, "Share")
    yield "the result"
    for address in (
        page.locator("#share-link").input_value(),
        f"{page.url}review/",
        f"{page.url}remove/",
        "/",
        "/games/delete/",
        "/games/",
    ):
        page.goto(address)
        yield address
    press(page, "Make my key")
    page.wait_for_selector(".key-card")
    yield "the key"
    page.goto("/key/use/")
    yield "using a key"
