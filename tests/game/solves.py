"""Simulated solves, sent to the server as a page would send them."""

from functools import cache

from game.moves.move import MOST_MOVES
from game.stock.inventory import STARTER_STOCK
from solver.engine.explanation import next_steps
from solver.engine.rules import possible_numbers
from tests.game.tabs import Tab


@cache
def stock_links(size, difficulty):
    rows = (line.split("\t") for line in STARTER_STOCK.read_text().splitlines())
    return [row[0] for row in rows if f"/{size}/{size}/" in row[0] and row[2] == difficulty]


class Solve:
    """Each number takes a second, unless it is told to `wait`."""

    def __init__(self, client, size=6, difficulty="easy", index=0):
        link = stock_links(size, difficulty)[index]
        self.tab = tab = Tab(client, client.post("/play/import/", {"text": link}).url)
        self.client, self.address, self.puzzle, self.answer = client, tab.address, tab.puzzle, tab.answer
        self.grid, self.unsent = list(self.puzzle.givens), []

    @property
    def game(self):
        return self.tab.game

    @property
    def clock(self):
        return self.tab.clock

    @property
    def empty(self):
        return [square for square in self.puzzle.squares if not self.grid[square]]

    def move(self, do, squares=(), **fields):
        self.unsent.append(self.tab.move(do, squares, **fields))

    def wait(self, seconds):
        self.tab.clock += round(1000 * seconds)

    def write(self, square, number=None):
        self.wait(1)
        self.grid[square] = self.answer[square] if number is None else number
        self.move("enter" if self.grid[square] else "erase", [square], number=self.grid[square])

    def steps(self):
        return next_steps(self.puzzle, self.grid, self.answer)

    def wrong_candidates(self, square):
        return sorted(possible_numbers(self.puzzle, self.grid)[square] - {self.answer[square]})

    def reason(self, count=None, when_stuck=None):
        """Write the engine's next numbers. `when_stuck` is called with any steps that need a removal."""
        for _ in range(count or len(self.empty)):
            if len(steps := self.steps()) > 1 and when_stuck:
                when_stuck(steps)
            self.write(steps[-1].place[0][0])
        return self

    def send(self, endpoint="moves"):
        while len(self.unsent) > MOST_MOVES:
            self.tab.post(self.unsent[:MOST_MOVES])
            del self.unsent[:MOST_MOVES]
        moves, self.unsent = self.unsent, []
        return self.tab.post(moves, endpoint)

    def ask_for_a_hint(self):
        self.move("tick")
        self.send("hint")

    def finish(self, meddle=None):
        """`meddle` is given the game while its history is still in rows."""
        if meddle:
            self.send()
            meddle(self.game)
        self.send("check")
        game = self.game
        assert game.finished
        return game
