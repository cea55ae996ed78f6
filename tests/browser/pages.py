"""Doing on a page what a person would."""

import re

from django.utils import translation
from playwright.sync_api import expect

from solver.engine import solve
from tests.servers import puzzle_on


def said(page, message):
    """In the language that the page was opened with."""
    with translation.override(getattr(page, "language", None)):
        return translation.gettext(message)


def press(page, name):
    page.get_by_role("button", name=said(page, name), exact=True).click()


def choose(page, name):
    """From a game's menu, part of which is beside the board at a desk."""
    if not page.get_by_role("button", name=said(page, name), exact=True).is_visible():
        press(page, "More")
    press(page, name)


def turn_on(page, setting):
    choose(page, "Settings")
    page.get_by_label(said(page, setting)).press(" ")
    page.keyboard.press("Escape")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *moments):
    """Real touch input. Each moment lists where the fingers are."""
    session = page.context.new_cdp_session(page)
    for index, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        kind = "touchMove" if index and len(fingers) == len(moments[index - 1]) else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def hold(page, locator):
    """A finger that stays down."""
    session, (x, y) = page.context.new_cdp_session(page), centre(locator)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.evaluate("new Promise((done) => setTimeout(done, 600))")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def drag(page, points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


class GamePage:
    def __init__(self, page):
        self.page = page
        page.wait_for_selector("#save-sign[data-unsaved]", state="attached")
        self.puzzle = puzzle_on(page.content())
        self.answer = solve(self.puzzle).solution
        self.free = [square for square in self.puzzle.squares if not self.puzzle.givens[square]]
        self.roomy = [square for square in self.free if len(self.puzzle.room_at(square)) >= 3]
        self.panel = page.locator("#panel")

    @classmethod
    def new(cls, page, size=6, biggest_room=5, difficulty="easy"):
        """Without drawing the form, which takes as long as the rest of most tests."""
        return cls._posted(page, "/play/", size=size, biggest_room=biggest_room, difficulty=difficulty)

    @classmethod
    def entered(cls, page, link):
        """As the solver's Play this, without drawing the solver."""
        return cls._posted(page, "/play/import/", text=link)

    @classmethod
    def _posted(cls, page, address, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.request.get("/play/").text())[1]
        reply = page.request.post(address, form=fields | {"csrfmiddlewaretoken": token}, max_redirects=0)
        page.goto(reply.headers["location"])
        return cls(page)

    def square(self, index):
        return self.page.locator(f'[role=gridcell][data-square="{self.puzzle.name(index)}"]')

    def type(self, square, keys):
        self.square(square).click()
        self.page.keyboard.type(str(keys))

    def fill(self, squares=None):
        """The right numbers, quickly."""
        for square in self.free if squares is None else squares:
            self.square(square).focus()
            self.page.keyboard.type(str(self.answer[square]))

    def wrong_number(self, square):
        return self.answer[square] % 3 + 1

    def names(self, selector):
        return set(self.page.locator(selector).evaluate_all("all => all.map(each => each.dataset.square)"))

    def entries(self):
        pairs = "all => all.map(({dataset}) => [+dataset.at, +dataset.number])"
        return {at: number for at, number in self.page.locator(".square.free").evaluate_all(pairs) if number}

    def wait_until_saved(self):
        expect(self.page.locator("#save-sign")).to_have_attribute("data-unsaved", "0")

    def reload(self):
        self.wait_until_saved()
        self.page.reload()
