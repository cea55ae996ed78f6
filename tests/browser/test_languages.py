"""Every page in German and Japanese, and the switch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, choose, press
from tests.browser.tour import states

NARROW = {"viewport": {"width": 320, "height": 568}}
NAMES = """Ripple Effect Rooms Hakyuu English Deutsch Cookie Penpa PencilBox puzz link kanpen net pzprv
    Shift Ctrl Alt Delete Enter Esc Home End mm class"""
EVERYTHING_SAID = """() => {
    const templates = [...document.querySelectorAll("template")].map((each) => each.content);
    return [document.documentElement, ...templates].flatMap((root) => {
        const copy = root.cloneNode(true);
        copy.querySelectorAll("script, noscript, textarea, code").forEach((each) => each.remove());
        const labelled = [...copy.querySelectorAll("*")];
        const names = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
        const labels = labelled.flatMap((each) => names.map((name) => each.getAttribute(name) ?? ""));
        const texts = labelled.flatMap((each) => [...each.childNodes].map((node) => node.data ?? ""));
        return [...labels, ...texts];
    }).join(" ");
}"""
# Words that stick out of their box or off the screen, or that a button had to break in two.
MISFITS = """() => {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode;
        let box = text.parentElement;
        if (!box.checkVisibility({ visibilityProperty: true })) continue;
        if (box.closest("svg, .unseen, .skip, .board")) continue;
        while (getComputedStyle(box).display === "inline") box = box.parentElement;
        const edges = box.getBoundingClientRect();
        if (edges.width < 2) continue;
        for (const word of text.data.matchAll(/[\\p{Script=Latin}]+|\\S/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const { left, right, width } = range.getBoundingClientRect();
            const isOut = left < edges.left - 1 || right > Math.min(edges.right + 1, innerWidth);
            const isBroken = range.getClientRects().length > 1 && !box.closest("p, li, dd");
            if (width && (isOut || isBroken)) found.push(text.data.trim());
        }
    }
    const tabs = [...document.querySelectorAll(".masthead nav a:not(.extra)")].map((tab) => tab.offsetTop);
    return [...new Set(found), ...(new Set(tabs).size > 1 ? ["the tabs"] : [])];
}"""


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["de", "ja"])
def test_every_page_fits_the_narrowest_phone_and_japanese_has_no_english(open_page, language):
    page, misfits, english = (
        open_page(phone=True, locale=language, reduced_motion="reduce", **NARROW),
        [],
        set(),
    )
    for state in states(page):
        page.evaluate("document.fonts.ready")
        misfits += [(state, text) for text in page.evaluate(MISFITS)]
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, state
        english |= set(re.findall("[A-Za-z]*[a-z][A-Za-z]+", page.evaluate(EVERYTHING_SAID)))
    assert misfits == []
    if language == "ja":
        assert english - set(NAMES.split()) == set()


def test_the_switch_is_remembered_and_an_open_game_keeps_its_language(open_page):
    page, fetched = open_page(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    game = GamePage.new(page)
    assert not [address for address in fetched if "/languages/" in address]

    other = page.context.new_page()
    other.goto("/guide/?lang=de#rules")
    press(other, "Menü")
    press(other, "日本語")
    expect(other.get_by_role("heading", level=1)).to_have_text("波及効果の解き方")
    assert other.url.endswith("/guide/#rules")
    assert other.evaluate("""async () => (await document.fonts.load('1em "M PLUS 1 Ripple"', "波")).length""")

    press(page, "Hint")
    expect(game.panel).to_contain_text("Look at")
    page.reload()
    press(page, "ヒント")
    expect(game.panel).to_contain_text("注目")


@pytest.mark.thorough
def test_with_no_connection_the_switch_says_so_and_changes_nothing(open_page):
    page = open_page(breaks_network=True)
    page.goto("/guide/")
    page.context.set_offline(True)
    press(page, "Menu")
    press(page, "Deutsch")
    expect(page.locator("#toast")).to_have_text("Changing the language needs a connection.")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en-GB")


@pytest.mark.thorough
def test_a_toast_is_shown_over_an_open_dialog_and_outlasts_it(open_page):
    page = open_page(breaks_network=True)
    GamePage.new(page)
    page.context.set_offline(True)
    choose(page, "Settings")
    press(page, "Deutsch")
    expect(page.locator("dialog[open] #toast")).to_be_in_viewport(ratio=1)
    page.evaluate("document.querySelector('dialog[open]').close()")
    expect(page.locator("#toast")).to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_the_language_can_change_on_a_page_that_a_form_led_to(open_page):
    first, second = open_page(), open_page()
    for page in first, second:
        game = GamePage.new(page)
        game.type(game.free[0], 1)
        game.wait_until_saved()
    first.goto("/games/")
    press(first, "Make my key")
    second.goto("/key/use/")
    second.get_by_role("textbox").last.fill(re.search(r"(\w{4}-){5}\w{4}", first.content())[0])
    with second.expect_navigation():
        second.keyboard.press("Enter")
    press(second, "Menu")
    press(second, "Deutsch")
    expect(second.locator("html")).to_have_attribute("lang", "de")
    expect(second.get_by_role("heading", level=1)).to_contain_text("Schlüssel")
