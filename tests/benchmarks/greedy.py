"""One client that sends the costliest requests there are, on several connections, and ignores refusals."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from solver.engine import Puzzle
from solver.formats import to_link
from tests import shared_puzzles
from tests.servers import Visitor

LARGEST = shared_puzzles.FOLDER / "largest-60x60.txt"
SLOW_TO_SOLVE = [
    Puzzle.from_labels(12, 40, [square // 12 for square in range(480)]),
    Puzzle.from_labels(60, 60, [(square // 300, square % 60 // 6) for square in range(3600)]),
]
PAUSE = 0.05
"""After a refusal. The client shares the two cores, and is not what is being measured."""


def _varied(puzzle, turn):
    """A different puzzle each time, so that no result can be reused."""
    return to_link(
        puzzle.with_givens([int(square == turn % len(puzzle.givens)) for square in puzzle.squares])
    )


def _requests(first, largest):
    sweeps = ["fill", "clear"] * 49 + ["undo", "rewind"]
    booklet = {"size": 17, "biggest_room": 6, "difficulty": "hard", "count": 5, "paper": "A4", "per_page": 1}
    return [
        lambda turn: ("POST", "/solver/solve/", {"text": _varied(SLOW_TO_SOLVE[0], turn)}),
        lambda turn: ("POST", "/solver/solve/", {"text": _varied(SLOW_TO_SOLVE[1], turn)}),
        lambda turn: ("POST", "/solver/solve/", {"text": largest + " " * 300_000}),
        lambda turn: (
            "POST",
            f"{first.game}moves/",
            {"moves": json.dumps(list(map(first.move, sweeps))), "now": 0},
        ),
        lambda turn: ("POST", f"{first.game}hint/", {"moves": "[]", "now": 0}),
        lambda turn: ("GET", first.game),
        lambda turn: ("GET", "/solver/?" + urlencode({"p": largest})),
        lambda turn: ("POST", "/print/", booklet),
    ]


def be_greedy(server, seconds):
    """Gives how many answers had each status."""

    def keep_sending(request):
        visitor, statuses = Visitor(server), Counter()
        visitor.cookies, visitor.connection.timeout = first.cookies, 90
        while time.monotonic() < end:
            statuses[status := visitor.request(*request(statuses.total()))[0]] += 1
            time.sleep(PAUSE * (status != 200))
        return statuses

    first, largest = Visitor(server), LARGEST.read_text().strip()
    first.request("GET", "/solver/")
    first.game = first.request("POST", "/play/import/", {"text": largest})[2]["Location"]
    requests, end = _requests(first, largest), time.monotonic() + seconds
    with ThreadPoolExecutor(len(requests)) as connections:
        return sum(connections.map(keep_sending, requests), Counter())
