"""The review of a game, and another try at one of its positions."""

from playwright.sync_api import expect

from tests.browser.pages import GamePage, press
from tests.servers import Sender


def send_numbers(page, numbers):
    """As another tab would, which is far quicker than typing them."""
    sender = Sender("other")
    moves = [sender.move("enter", [square], number, ms=1000) for square, number in numbers]
    token = page.locator("[name=csrfmiddlewaretoken]").first.get_attribute("value")
    assert page.request.post(f"{page.url}moves/", form=sender.fields(moves, csrfmiddlewaretoken=token)).ok


def test_a_finished_game_is_replayed_and_its_mistake_tried_again(page):
    game = GamePage.new(page, size=5, biggest_room=4)
    slip = game.roomy[0]
    others = [square for square in game.free if square != slip]
    name, wrong = game.puzzle.name(slip), game.wrong_number(slip)
    send_numbers(page, [(slip, wrong), *((square, game.answer[square]) for square in [*others, slip])])
    press(page, "Check")
    page.get_by_role("link", name="Review").click()

    replay, scrubber = page.locator("#replay"), page.get_by_role("slider")
    written = replay.locator(".square.free:not([data-number=''])")
    expect(replay.locator(".caption")).to_contain_text("The start")
    press(page, "Next move")
    expect(replay.locator(".caption")).to_contain_text(f"A wrong {wrong} at {name}")
    expect(replay.locator(".conflict")).to_have_count(1)
    scrubber.press("End")
    expect(written).to_have_count(len(game.free))
    expect(replay.locator(".conflict")).to_have_count(0)
    scrubber.press("ArrowLeft")
    expect(replay.locator(".conflict")).to_have_count(1)
    page.locator(".moment", has_text="A wrong turn").get_by_role("link", name="Replay").click()
    expect(written).to_have_count(0)
    press(page, "Play")
    expect(written).not_to_have_count(0)
    press(page, "Pause")

    page.locator(".moment", has_text="A wrong turn").get_by_role("link", name="Try this").click()
    page.wait_for_load_state()
    game.type(slip, wrong)
    expect(page.locator(".wrong .frames")).to_contain_text(name)
    expect(game.square(slip)).to_have_attribute("aria-selected", "true")
    press(page, str(game.answer[slip]))
    expect(page.locator(".headline")).to_contain_text(f"Yes, {name} is {game.answer[slip]}.")
    expect(page.locator(".frames .current")).to_be_visible()
