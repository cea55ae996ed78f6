from selenium.webdriver import Keys

from solver.engine import solve
from solver.formats import parse, to_link
from solver.views.page import solver_address
from tests.other_browsers.window import Game
from tests.own_puzzles import starter_puzzles
from tests.strategies import drawn


def test_numbers_notes_and_undo_outlast_a_reload(window):
    game = Game(window)
    noted, typed, tapped = game.roomy[:3]
    game.type(typed, 2)
    game.square(tapped).click()
    window.press("3")
    window.press("Notes")
    game.type(noted, "13")
    assert game.marks() == {noted: "1 3", typed: 2, tapped: 3}
    game.reload()
    assert game.marks() == {noted: "1 3", typed: 2, tapped: 3}
    assert window.find("[data-do=redo]").get_dom_attribute("aria-disabled") == "true"

    for _ in range(3):
        window.press("Undo")
    assert window.find("[data-do=redo]").get_dom_attribute("aria-disabled") == "false"
    game.reload()
    assert game.marks() == {typed: 2}


def test_a_hint_is_shown_and_applied_and_the_game_is_finished(window):
    game = Game(window)
    window.press("Hint")
    window.press("Show why")
    assert window.find(".scene .answer").is_displayed()
    window.press("Apply")
    ((hinted, number),) = game.marks().items()
    assert number == game.answer[hinted]

    game.square(0).click()
    keys = [str(game.answer[at]) if at in game.free else "" for at in game.puzzle.squares]
    rows = [keys[start : start + 6] for start in range(0, 36, 6)]
    window.type((Keys.DOWN + Keys.LEFT * 5).join(Keys.RIGHT.join(row) for row in rows))
    window.press("Check")
    window.wait_for_text("#panel", "Congratulations")
    window.until(
        lambda: window.driver.switch_to.active_element.text == "Next puzzle", "Next puzzle to fade in"
    )


def test_two_windows_on_one_game_show_each_others_moves(window):
    game, driver = Game(window), window.driver
    first, address = driver.current_window_handle, driver.current_url
    a, b = game.roomy[:2]
    game.type(a, 1)
    driver.switch_to.new_window("window")
    second = driver.current_window_handle
    window.visit(address)
    game.wait_for_marks({a: 1})
    game.type(b, 2)
    driver.switch_to.window(first)
    game.wait_for_marks({a: 1, b: 2})
    window.press("Undo")
    driver.switch_to.window(second)
    game.wait_for_marks({a: 1})
    game.reload()
    assert game.marks() == {a: 1}


def test_a_puzzle_is_drawn_with_the_pointer_and_solved(window):
    def square(name):
        return window.find(f"#editor-board [data-square={name}]")

    window.visit("/solver/")
    for side, length in ("width", "3"), ("height", "2"):
        window.find(f"#size-form [name={side}]").send_keys(Keys.END, Keys.BACKSPACE * 2, length, Keys.TAB)
    for room in "A1 B1 B2 A2", "C1 C2":
        window.drag(*map(square, room.split()))
    square("A1").click()
    window.type("4")
    window.reload()
    assert window.texts(".room-sizes text") == ["4", "2"]
    window.press("Solve")
    window.wait_for_text("#verdict", "More than one solution")
    assert parse(window.driver.current_url) == drawn("AAB AAB", "4.. ...")


def test_a_solution_is_stepped_through_to_the_end(window):
    puzzle = starter_puzzles("hard", sizes=(6,))[0]
    window.visit(solver_address(to_link(puzzle)))
    window.press("Solve")
    window.wait_for_text("#verdict", "Exactly one solution")
    window.press("Next")
    assert window.find("#outcome .scene > *").is_displayed()
    window.type(Keys.RIGHT * (len(window.find_all(".frames > li")) - 2))
    window.wait_for_text(".frames .current", "That is the solution.")
    assert window.texts("#outcome .square") == list(map(str, solve(puzzle).solution))


def test_a_script_error_is_noticed(window):
    window.visit("/solver/")
    window.driver.execute_script("document.getElementById('editor-flags').remove()")
    window.find("[data-clears]").click()
    assert "editor.js" in window.until(window.take_errors, "the error")


def test_the_arrow_keys_step_on_after_a_click_that_gives_no_focus(window):
    window.visit("/guide/")
    steps = ".walkthrough:has([type=range])"
    # Safari gives a clicked button no focus, and nor does a script's click.
    window.driver.execute_script("arguments[0].click()", window.find(f"{steps} [data-step=next]"))
    window.type(Keys.RIGHT)
    assert window.texts(f"{steps} .step-count")[0].startswith("3 / ")
