"""Place marks, and playing without sight."""

import pytest
from playwright.sync_api import expect

from game.guide.diagrams import EXAMPLE
from solver.formats import to_link
from tests.browser.pages import GamePage, hold, press


@pytest.fixture
def pair():
    """Two empty squares of one room, side by side, and a number that both could hold."""
    room = max(EXAMPLE.rooms, key=len)
    return next((s, s + 1) for s in room if s + 1 in room and not any(EXAMPLE.givens[s : s + 2]))


def test_a_held_number_is_a_place_mark_that_shows_its_reach_and_lasts(phone, pair):
    game = GamePage.entered(phone, to_link(EXAMPLE))
    for square in pair:
        game.square(square).tap()
        hold(phone, phone.get_by_role("button", name="3", exact=True))
    names = list(map(EXAMPLE.name, pair))
    assert (game.entries(), game.names("[data-places='3']")) == ({}, set(names))
    press(phone, "Places")
    for square in pair:
        game.square(square).focus()
        press(phone, "1")
    game.reload()
    for number in 1, 3:
        game.square(pair[0]).tap()
        reached = set(EXAMPLE.ripple(pair[0], number)) & set(EXAMPLE.ripple(pair[1], number))
        assert game.names(".square.reached") == set(map(EXAMPLE.name, reached))
        expect(phone.locator(".lit")).to_have_text([str(number)] * 2)
    expect(phone.locator("#caption")).to_contain_text(f"3 in {names[0]} or {names[1]}")
    (downloaded,) = phone.request.get("/games/download/").json()["games"]
    assert downloaded["place_marks"] == {name: [1, 3] for name in names}

    press(phone, "Erase")
    press(phone, "Undo")
    game.fill()  # With Places on, this marks and writes nothing.
    press(phone, "Places")
    game.fill()
    press(phone, "Check")
    phone.get_by_role("link", name="Review").click()
    press(phone, "Next move")
    expect(phone.locator("#replay .place-marks")).to_have_text("3")
    expect(phone.locator(".caption")).to_contain_text(f"Place marks at {names[0]}")


def test_keys_lead_to_the_board_and_say_what_is_around_a_square(page):
    game = GamePage.entered(page, to_link(EXAMPLE))
    puzzle, toast = game.puzzle, page.get_by_role("alert")
    for key, square in ("Tab", None), ("Enter", 0), ("End", 4), ("Control+End", 24), ("Home", 20):
        page.keyboard.press(key)
        assert game.names(":focus") == {None if square is None else puzzle.name(square)}
    page.keyboard.press("Control+Home")
    for key, square in ("Shift+E", game.free[-1]), ("e", game.free[0]), ("e", game.free[1]):
        page.keyboard.press(key)
        expect(game.square(square)).to_be_focused()

    room = puzzle.room_at(square)
    lines = {
        "r": room,
        "a": range(square - square % 5, square - square % 5 + 5),
        "d": range(square % 5, 25, 5),
    }
    for key, squares in lines.items():
        page.keyboard.press(key)
        filled, _, empty = toast.inner_text().partition("Empty:")
        for other in squares:
            given, name = puzzle.givens[other], puzzle.name(other)
            assert f"{given} at {name}" in filled if given else name in empty
    page.keyboard.press("r")
    lacking = {*range(1, len(room) + 1)} - {puzzle.givens[other] for other in room}
    assert {int(each) for each in toast.inner_text().split(".")[0] if each.isdigit()} == lacking
    page.keyboard.press("w")
    reaching = [s for s in puzzle.squares if square in puzzle.ripple(s, puzzle.givens[s])]
    assert toast.inner_text().count(" at ") == len(reaching) > 0
    for source in reaching:
        expect(toast).to_contain_text(f"{puzzle.givens[source]} at {puzzle.name(source)}")
    page.keyboard.press("h")
    expect(game.panel).to_contain_text("is made of")
