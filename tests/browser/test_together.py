"""Two people on one board, and one person on two devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import GamePage, choose, press, turn_on


def pair(page, other):
    ann = GamePage.new(page)
    choose(page, "Solve together")
    other.goto(page.locator("#join-link").input_value())
    other.get_by_label("Nickname").fill("Ben")
    press(other, "Join")
    expect(page.locator("#seats")).to_contain_text("Ben")
    page.keyboard.press("Escape")
    return ann, GamePage(other)


def news(game):
    return game.page.locator("#company .news")


def shows(game, square, number):
    expect(game.square(square)).to_have_attribute("data-number", str(number))


def set_hidden(page, is_hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_two_solve_one_puzzle_and_go_on_to_the_next(page, phone):
    ann, ben = pair(page, phone)
    first, second = ann.roomy[:2]
    ann.type(first, 1), ben.type(second, 2)
    expect(ann.square(second)).to_have_attribute("aria-description", "Ben wrote this 2.")
    expect(page.locator('.others [data-shape="2"] rect')).to_have_count(1)
    shows(ben, first, 1)
    press(phone, "Point")
    expect(news(ann)).to_have_text(f"Ben points at {ann.puzzle.name(second)}.")
    choose(phone, "Clear")
    expect(news(ann)).to_have_text("Ben cleared the board.")
    page.locator("#company").get_by_role("button", name="Take it back").click()
    shows(ben, second, 2)
    ben.fill()
    press(phone, "Check")
    expect(ann.panel).to_contain_text("Solved together")
    page.reload()
    expect(ann.square(ann.free[-1])).to_have_attribute("data-shape", "2")
    solved = phone.url
    press(page, "Next, together")
    expect(phone).not_to_have_url(solved)
    expect(phone.locator("#company .people")).to_have_text("Player 1Ben")
    assert GamePage(page).puzzle == GamePage(phone).puzzle != ann.puzzle


@pytest.mark.thorough
def test_one_in_a_tunnel_plays_on_and_both_learn_what_became_of_a_square(open_page):
    ann, ben = pair(open_page(), open_page(breaks_network=True))
    both, his, hers = ann.roomy[:3]
    ben.page.context.set_offline(True)
    ben.type(both, 1), ben.type(his, 2)
    expect(ben.page.locator("#company")).to_contain_text("No connection")
    ann.type(both, 3), ann.type(hers, 1), ann.wait_until_saved()
    ben.page.context.set_offline(False)
    name = ann.puzzle.name(both)
    expect(news(ben)).to_have_text(f"You and Player 1 both changed {name}. The later number, 3, stands.")
    shows(ann, his, 2)
    assert ann.entries() == ben.entries() == {both: 3, his: 2, hers: 1}
    ben.type(hers, 2)
    expect(news(ann)).to_have_text(f"Ben changed your 1 at {ann.puzzle.name(hers)} to 2.")
    press(ann.page, "Undo"), press(ann.page, "Undo")
    shows(ben, both, "")
    assert ben.entries() == {his: 2, hers: 2}


@pytest.mark.thorough
def test_a_hint_outlasts_other_numbers_and_a_screen_reader_gets_one_account(page, phone):
    ann, ben = pair(page, phone)
    press(page, "Hint"), press(page, "Show why")
    square = int(page.locator("[data-do=apply]").get_attribute("data-at"))
    ben.fill([each for each in ben.free if each != square][:6])
    expect(page.locator("#company .unseen")).to_contain_text("numbers changed, by Ben.")
    expect(ann.panel).to_contain_text("The board has changed since.")
    press(page, "Apply")
    expect(news(ben)).to_have_text(f"Player 1 applied a hint at {ann.puzzle.name(square)}.")
    press(phone, "Take it back")
    shows(ann, square, "")


@pytest.mark.thorough
def test_rewind_is_withdrawn_once_others_have_written_and_pointing_writes_nothing(page, phone):
    ann, ben = pair(page, phone)
    first, second = ben.roomy[:2]
    ben.type(first, ben.wrong_number(first))
    shows(ann, first, ben.wrong_number(first))
    press(page, "Check")
    expect(ann.panel).to_contain_text("1 number is wrong")
    ben.fill([first])
    press(page, "Check again")
    expect(ann.panel).to_contain_text("No mistakes so far")
    turn_on(phone, "Number first, then its squares")
    press(phone, "1"), press(phone, "Point"), ben.square(second).tap()
    expect(news(ann)).to_have_text(f"Ben points at {ann.puzzle.name(second)}.")
    assert list(ben.entries()) == [first]


@pytest.mark.thorough
def test_a_reload_with_no_connection_keeps_who_wrote_what_and_what_crossed(open_page, tmp_path):
    ann, ben = pair(open_page(), open_page(breaks_network=True, profile=tmp_path))
    hers, both = ann.roomy[:2]
    ann.type(hers, 1)
    expect(ben.square(hers)).to_have_attribute("data-shape", "1")
    ben.page.wait_for_function("() => navigator.serviceWorker.controller")
    ben.page.context.set_offline(True)
    ben.type(both, 3), ann.type(both, 2), ben.page.reload()
    expect(ben.square(hers)).to_have_attribute("data-shape", "1")
    ben.page.context.set_offline(False)
    expect(news(ben)).to_contain_text("both changed")


@pytest.mark.thorough
def test_whoever_comes_back_is_told_who_cleared_the_board_or_that_they_were_removed(page, phone):
    ann, ben = pair(page, phone)
    ben.type(ben.roomy[0], 1)
    shows(ann, ben.roomy[0], 1)
    phone.goto("/guide/")
    choose(page, "Clear"), ann.wait_until_saved()
    phone.go_back()
    expect(news(ben)).to_have_text("Player 1 cleared the board.")
    phone.reload()
    expect(phone.locator("#more .sweep")).to_contain_text("Player 1 cleared")
    choose(phone, "Take it back")
    shows(ann, ben.roomy[0], 1)
    page.on("dialog", lambda asked: asked.accept())
    choose(page, "Solve together"), press(page, "Remove Ben")
    expect(ben.panel).to_contain_text("no longer in the shared game")
    expect(phone.locator("#company")).to_be_hidden()


@pytest.mark.thorough
def test_only_a_tab_in_view_with_company_asks_and_a_second_device_is_company(page, phone):
    asked = []
    page.on("request", lambda sent: "/presence/" in sent.url and asked.append(sent))
    laptop = GamePage.new(page)
    laptop.type(laptop.roomy[0], 1), laptop.wait_until_saved(), page.wait_for_timeout(1500)
    assert not asked
    (other := page.context.new_page()).goto("/games/"), press(other, "Make my key")
    phone.goto(f"/key/use/#{other.locator('#key').inner_text()}")
    press(phone, "Bring my games here"), phone.wait_for_load_state(), other.close()
    with phone.expect_response("**/presence/"):
        phone.goto(page.url)
    with page.expect_response("**/presence/"):
        laptop.type(laptop.roomy[1], 2)
    shows(second := GamePage(phone), laptop.roomy[1], 2)
    set_hidden(page, True), page.wait_for_timeout(500), asked.clear()
    second.type(laptop.roomy[2], 3), page.wait_for_timeout(2500)
    assert not asked and laptop.roomy[2] not in laptop.entries()
    set_hidden(page, False)
    shows(laptop, laptop.roomy[2], 3)
