"""One game, open in two tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, press


@pytest.fixture
def page(open_page):
    return open_page(breaks_network=True)


@pytest.fixture
def two_tabs(page):
    page.context.add_init_script("navigator.sendBeacon = () => false")
    first = GamePage.new(page)
    other = page.context.new_page()
    other.goto(page.url)
    return first, GamePage(other)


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


@pytest.mark.thorough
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


@pytest.mark.thorough
def test_offline_tabs_see_each_others_moves_and_undo_takes_the_one_meant(two_tabs):
    first, second = two_tabs
    a, b, c = first.roomy[:3]
    first.type(a, 1)
    expect(second.square(a)).to_have_text("1")
    first.wait_until_saved()
    first.page.context.set_offline(True)
    press(first.page, "Undo")
    first.type(b, 3)
    expect(second.square(b)).to_have_text("3")
    second.type(c, 2)
    expect(first.square(c)).to_have_text("2")
    first.page.context.set_offline(False)
    for game in two_tabs:
        game.reload()
        assert game.entries() == {b: 3, c: 2}


@pytest.mark.thorough
def test_a_closed_tabs_moves_are_sent_by_the_open_one_before_its_own(two_tabs):
    first, second = two_tabs
    a, b, c = first.roomy[:3]
    first.type(c, 1)
    expect(second.square(c)).to_have_text("1")
    first.page.context.set_offline(True)
    press(second.page, "Clear")
    second.type(a, 2)
    second.type(b, 3)
    second.page.close()
    expect(first.square(b)).to_have_text("3")
    first.type(a, 1)
    first.page.context.set_offline(False)
    first.reload()
    assert first.entries() == {a: 1, b: 3}


@pytest.mark.thorough
def test_the_clock_neither_goes_back_on_a_reload_nor_runs_double_in_two_windows(two_tabs):
    first, second = two_tabs
    page = first.page
    page.context.clock.install()
    for game in two_tabs:
        game.page.reload()
        GamePage(game.page)
    page.context.clock.fast_forward("02:00")
    first.type(first.free[0], 1)
    second.type(first.free[1], 1)
    expect(first.square(first.free[1])).to_have_text("1")
    first.wait_until_saved()
    page.context.route("**/moves/", lambda route: route.abort())
    page.context.clock.fast_forward("01:00")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"3:\d\d"))
