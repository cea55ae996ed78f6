"""Reading a whole book, and ten classes at once."""

import json
import re
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import cycle, product
from random import Random

import django
from django.conf import settings
from PIL import Image

from solver.engine import solve
from solver.engine.techniques import Difficulty
from solver.formats import to_link
from solver.generator import generate
from solver.generator.shelves import BIGGEST_ROOMS, Shelf
from tests import photos
from tests.benchmarks.crowd import Player, play_together
from tests.benchmarks.load import serving
from tests.benchmarks.pictures import megabytes_to_solve
from tests.benchmarks.report import figure, heading, milliseconds, p95
from tests.servers import Visitor

CLASSES, PUPILS, SECONDS = 10, 30, 30


def _puzzles(size, count):
    shelf = Shelf(*size, min(BIGGEST_ROOMS[size], key=lambda room: abs(room - 6)), Difficulty.MEDIUM)
    return [generate(shelf, f"book {seed}").puzzle for seed in range(count)]


def _booklet(puzzles, paper, per_page):
    from game.printing.pdf import Item, make_pdf

    items = [
        Item(each, solve(each).solution, "10×10 medium", "https://example.org/p/abcdefgh/")
        for each in puzzles
    ]
    return make_pdf(items, paper, per_page, answers=True, rules=True)


def _read(data):
    """The links that `ripple solve --all` gives, and its CPU time with its children's."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "ripple_site", "solve", "--all", "--json", file.name]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return [json.loads(line)["link"] for line in lines], sum(
        resource.getrusage(resource.RUSAGE_CHILDREN)[:2]
    ) - before


def _scanned_book(puzzles, rng):
    """Another layout, as pictures: two to a page, each beside the small answer to the one before."""
    pages, answers = [], [each.with_givens(solve(each).solution) for each in puzzles]
    for at in range(0, len(puzzles), 2):
        page = Image.new("RGB", (1650, 2340), "white")
        for row, index in enumerate((at, at + 1)):
            page.paste(photos.draw(puzzles[index]).convert("RGB").resize((950, 950)), (90, 120 + 1100 * row))
            page.paste(
                photos.draw(answers[index - 1]).convert("RGB").resize((450, 450)), (1120, 600 + 1100 * row)
            )
        pages.append(page.rotate(rng.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, fillcolor="white"))
    pages[0].save(file := BytesIO(), "PDF", save_all=True, append_images=pages[1:], resolution=200)
    return file.getvalue()


def _books():
    heading("Sets: `ripple solve --all` on 40 puzzles of 10×10, with the rules and the answers")
    puzzles = _puzzles((10, 10), 40)
    for per_page in 4, 1:
        links, seconds = _read(data := _booklet(puzzles, "A4", per_page))
        assert links == list(map(to_link, puzzles))
        figure(f"{per_page} to a page: CPU time", seconds, "s", 30)
    figure("peak memory, 1 to a page", megabytes_to_solve(data, "--all"), "MB", 500)
    heading("Sets: books read back exactly, in order, with no example or answer")
    exact = []
    for (size, per_page), paper in zip(
        product(BIGGEST_ROOMS, (1, 2, 4, 6)), cycle(["A4", "Letter", "A4"]), strict=False
    ):
        some = _puzzles(size, min(per_page + 1, 3 if size[0] > 12 else 6))
        exact.append(_read(_booklet(some, paper, per_page))[0] == list(map(to_link, some)))
    figure(
        f"our booklets, in every size and layout: {sum(exact)} of {len(exact)}",
        100 * sum(exact) / len(exact),
        "%",
        at_least=100,
    )
    links = _read(_scanned_book(puzzles[:12], Random(1)))[0]
    figure(
        f"a scan with answers among its 12 puzzles, of {len(links)} found",
        len(set(links) & set(map(to_link, puzzles))),
        "",
        at_least=12,
    )


class Pupil(Player):
    def __init__(self, server, seed, address, set_address):
        self._class = address, set_address
        super().__init__(server, seed)

    def new_game(self, *shelf):
        self.address, set_address = self._class
        self.request("GET", set_address)
        self.request("POST", f"{set_address}join/", {"nickname": self.sender, "press": secrets.token_hex(12)})
        self.open_game(self.request("POST", f"{set_address}play/", {"after": self.rng.randrange(5)}))


def _teacher(server, address, links):
    teacher = Visitor(server, address)
    teacher.request("GET", "/sets/")
    teacher.set = teacher.request("POST", "/sets/", {"title": "Class"})[2]["Location"].removesuffix("edit/")
    teacher.request("POST", f"{teacher.set}links/", {"links": links})
    teacher.request("POST", f"{teacher.set}share/", {"sharing": "class"})
    teacher.close()
    return teacher


def _watch(teacher):
    def look():
        status, text, _ = teacher.request("GET", f"{teacher.set}class/", **{"HX-Request": "true"})
        assert (status, len(re.findall('scope="row"', text))) == (200, PUPILS)

    times = []
    time.sleep(Random(teacher.address).uniform(1.5, 4.5))
    for _ in range(SECONDS // 3 - 1):
        times.append(milliseconds(look))
        time.sleep(3)
    return times


def _classes():
    links = "\n".join(map(to_link, _puzzles((8, 8), 5)))
    with serving() as site, ThreadPoolExecutor(CLASSES) as watchers:
        teachers = [_teacher(site.server, f"10.8.0.{index}", links) for index in range(CLASSES)]
        site.players = [
            Pupil(site.server, seed, each.address, each.set) for seed, each in enumerate(teachers * PUPILS)
        ]
        for gap in 3, 1:
            heading(f"Sets: {CLASSES} classes of {PUPILS}, an address each, a move every {gap} s a pupil")
            tables = watchers.map(_watch, teachers)
            figure("the pupils' p95", p95(play_together(site.players, SECONDS, gap)), "ms", 100)
            figure("the tables' p95", p95([each for times in tables for each in times]), "ms", 100)
            figure("pupils with an error, or a lost move", site.faults(), "", 0)


if __name__ == "__main__":
    settings.configure(USE_I18N=False, LANGUAGE_CODE="en-gb", INSTALLED_APPS=["game"])
    django.setup()
    for part in sys.argv[1:] or ["books", "classes"]:
        {"books": _books, "classes": _classes}[part]()
