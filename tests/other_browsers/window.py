"""Doing in a Selenium browser what a person would, with the waiting that Playwright does by itself."""

from urllib.parse import urljoin

from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from solver.engine import solve
from tests.servers import puzzle_on

# It only ends a hang. It is no measure of speed.
LONGEST_WAIT = 60


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def visit(self, path):
        self.driver.get(urljoin(self.site, path))
        self.wait_until_loaded()

    def reload(self):
        self.driver.refresh()
        self.wait_until_loaded()

    def wait_until_loaded(self):
        """WebKit's driver comes back from a navigation before the page's modules have run."""
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete", "the page")

    def until(self, condition, what):
        passing = [ElementNotInteractableException, StaleElementReferenceException]
        wait = WebDriverWait(self.driver, LONGEST_WAIT, 0.05, passing)
        return wait.until(lambda _: condition(), f"gave up waiting for {what}")

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.find_all(selector), selector)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
        return self.driver.execute_script(script, selector)

    def wait_for_text(self, selector, text):
        self.until(lambda: any(text in each for each in self.texts(selector)), f"{text!r} in {selector}")

    def style(self, selector, name):
        script = "return getComputedStyle(arguments[0]).getPropertyValue(arguments[1])"
        return self.driver.execute_script(script, self.find(selector), name)

    def press(self, name):
        def click():
            for button in self.driver.find_elements(
                By.XPATH, f'//button[.//text()[normalize-space()="{name}"]]'
            ):
                if button.is_displayed():
                    button.click()
                    return True
            return False

        self.until(click, f"the button {name}")

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def drag(self, first, *others):
        stroke = ActionChains(self.driver, duration=0).click_and_hold(first)
        for element in others:
            stroke.move_to_element(element)
        stroke.release().perform()

    def take_errors(self):
        """What watched_site.py has kept, from every window."""
        script = "const { errors } = localStorage; localStorage.removeItem('errors'); return errors"
        return self.driver.execute_script(script)

    def forget_visitor(self):
        first, *others = self.driver.window_handles
        for handle in others:
            self.driver.switch_to.window(handle)
            self.driver.close()
        self.driver.switch_to.window(first)
        self.visit("/robots.txt")
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()


class Game:
    """A new game of the easiest kind."""

    def __init__(self, window):
        self.window = window
        window.visit("/play/")
        for name, value in {"size": 6, "biggest_room": 5, "difficulty": "easy"}.items():
            window.find(f"[name={name}][value='{value}']").click()
        window.press("New Puzzle")
        self.wait_until_saved()
        self.puzzle = puzzle = puzzle_on(window.driver.page_source)
        self.answer = solve(puzzle).solution
        self.free = [at for at in puzzle.squares if not puzzle.givens[at]]
        self.roomy = [at for at in self.free if len(puzzle.room_at(at)) >= 3]

    def square(self, at):
        return self.window.find(f"#board .square[data-at='{at}']")

    def type(self, at, keys):
        self.square(at).click()
        self.window.type(str(keys))

    def marks(self):
        """Each free square's number, or else its notes."""
        script = "return [...document.querySelectorAll('#board .free')].map(each => ({...each.dataset}))"
        squares = self.window.driver.execute_script(script)
        marks = {int(each["at"]): int(each["number"] or 0) or each["notes"] for each in squares}
        return {at: mark for at, mark in marks.items() if mark}

    def wait_for_marks(self, marks):
        self.window.until(lambda: self.marks() == marks, marks)

    def wait_until_saved(self):
        self.window.find("#save-sign[data-unsaved='0']")

    def reload(self):
        self.wait_until_saved()
        self.window.reload()
