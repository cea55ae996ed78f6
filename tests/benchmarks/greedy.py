"""One client that sends the costliest requests there are, on several connections, and ignores refusals."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlencode

from solver.engine import Puzzle
from solver.formats import parse, to_link
from tests import photos, shared_pictures, shared_puzzles
from tests.servers import UPLOADING, Visitor, upload_of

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
    sweeps = ["fill-blanks", "clear"] * 49 + ["undo", "rewind"]
    booklet = {"size": 17, "biggest_room": 6, "difficulty": "hard", "count": 5, "paper": "A4", "per_page": 1}
    return [
        lambda turn: ("POST", "/solver/solve/", {"text": _varied(SLOW_TO_SOLVE[0], turn)}),
        lambda turn: ("POST", "/solver/solve/", {"text": _varied(SLOW_TO_SOLVE[1], turn)}),
        lambda turn: ("POST", "/solver/solve/", {"text": largest + " " * 300_000}),
        lambda turn: ("POST", f"{first.game}moves/", first.fields(list(map(first.move, sweeps)))),
        lambda turn: ("POST", f"{first.game}hint/", first.fields()),
        lambda turn: ("GET", first.game),
        lambda turn: ("GET", "/solver/?" + urlencode({"p": largest})),
        lambda turn: ("POST", "/print/", booklet),
    ]


def costliest_pictures():
    """A phone's photo, a PNG at the limit of pixels, and small files that take gigabytes to decode."""
    puzzle = parse(shared_puzzles.records("published")[0]["link"])
    page = photos.book_page(puzzle, photos.own_typeface(), Random(1))
    photo = photos.photograph(page, Random(1), (3024, 4032))
    ours = [photos.saved(photo, "JPEG", quality=92), photos.saved(page.resize((8000, 8000)))]
    return ours + [file.read_bytes() for file in shared_pictures.costly()]


def _upload(picture):
    body = upload_of(picture)
    return lambda turn: ("POST", "/solver/picture/", body)


def be_greedy(server, seconds, pictures, *, only_pictures=False):
    """Gives how many answers had each status."""

    def keep_sending(request):
        visitor, statuses = Visitor(server), Counter()
        visitor.cookies, visitor.connection.timeout = first.cookies, 90
        while time.monotonic() < end:
            method, path, *body = request(statuses.total())
            headers = UPLOADING if "picture" in path else {}
            try:
                status = visitor.request(method, path, *body, **headers)[0]
            except ConnectionError:  # Refused before it had all been sent.
                visitor.close()
                status = "cut off"
            statuses[status] += 1
            time.sleep(PAUSE * (status != 200))
        return statuses

    first, largest = Visitor(server), LARGEST.read_text().strip()
    first.request("GET", "/solver/")
    first.game = first.request("POST", "/play/import/", {"text": largest})[2]["Location"]
    others = [] if only_pictures else _requests(first, largest)
    requests, end = [*others, *map(_upload, pictures)], time.monotonic() + seconds
    with ThreadPoolExecutor(len(requests)) as connections:
        return sum(connections.map(keep_sending, requests), Counter())
