"""How well pictures are read, and at what cost."""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from importlib.resources import files
from itertools import cycle, product
from random import Random
from statistics import mean, median
from typing import NamedTuple

import psutil
from django.conf import settings
from PIL import ImageFont

from game.printing.layout import PAGE_SIZES, PER_PAGE, puzzle_pages
from game.printing.pdf import Item, make_pdf
from solver.formats import PuzzleError, parse, read
from solver.formats.files.pzprv3 import to_pzprv3
from solver.formats.pictures.scanning import scan
from solver.formats.reading import possible_walls
from solver.generator.puzzles import generate
from solver.generator.shelves import BIGGEST_ROOMS, DIFFICULTIES, Shelf
from tests import photos, shared_pictures, shared_puzzles
from tests.benchmarks.report import figure, heading, milliseconds
from tests.benchmarks.screenshots import FAMILIES, TO_REPORT_ON, TO_TUNE_ON, screenshots

EXACT_TARGETS = {"screens and scans": 90, "room photos": 90, "newspapers": 85, "handwriting": None}


class Score(NamedTuple):
    wrong_squares: set
    wrong_walls: set
    is_honest: bool
    """All that is wrong is marked, or nothing was read."""
    doubts: int
    squares: int

    @property
    def is_exact(self):
        return not (self.wrong_squares or self.wrong_walls)


def score(data, puzzle, entries=None, *, is_merged=False):
    """Of the grid that `read` takes. Unless `is_merged`, a given taken for an entry is wrong."""
    squares = range(len(puzzle.givens))
    try:
        reading = read(data)
    except PuzzleError:
        return Score(set(squares), set(), True, 0, len(squares))
    if (reading.puzzle.width, reading.puzzle.height) != (puzzle.width, puzzle.height):
        return Score(set(squares), set(), False, 0, len(squares))
    seen = next(find.seen for find in scan(data).finds if _is_taken(find.seen, reading))
    said = zip(seen.givens, seen.entries, strict=True)
    truth = zip(puzzle.givens, entries or [0] * len(squares), strict=True)
    number = sum if is_merged else tuple
    wrong = {at for at, a, b in zip(squares, said, truth, strict=True) if number(a) != number(b)}
    wrong |= seen.holes ^ (set(squares) - set(puzzle.squares))
    walls = {
        (a, b)
        for kind in possible_walls(puzzle.width, puzzle.height)
        for a, b in kind
        if seen.holes.isdisjoint((a, b))
        if ((a, b) in seen.walls) != (puzzle.room_of[a] != puzzle.room_of[b])
    }
    is_honest = wrong <= set(seen.doubtful_squares) and walls <= seen.doubtful_walls
    doubts = len(seen.doubtful_squares) + len(seen.doubtful_walls)
    return Score(wrong, walls, is_honest, doubts, len(squares))


def _is_taken(seen, reading):
    return (seen.givens, seen.entries) == (reading.puzzle.givens, reading.entries)


def score_real(row):
    entries = row["entries"] and [number for line in row["entries"] for number in line]
    data = (shared_pictures.FOLDER / row["file"]).read_bytes()
    return score(data, parse(row["link"]), entries, is_merged=row.get("merged", False))


def unseen_typefaces():
    faces = [
        partial(ImageFont.truetype, str(files(package) / "files" / f"{family}-{weight}.otf"))
        for (package, family), weight in product(FAMILIES.items(), ("Regular", "Bold"))
    ]
    fraunces = partial(ImageFont.truetype, photos.FONTS / "fraunces.woff2")
    return [*faces, photos.own_typeface(400), photos.own_typeface(700), fraunces]


def _published():
    return [parse(row["link"]) for row in shared_puzzles.records("published")]


def rendered(half):
    """A photo of each of half of the published puzzles to 17×17. Half 0 is for tuning."""
    random, faces = Random(half), unseen_typefaces()
    for puzzle in [each for each in _published() if max(each.width, each.height) <= 17][half::2]:
        photo = photos.photograph(photos.book_page(puzzle, random.choice(faces), random), random)
        yield photos.saved(photo, "JPEG", quality=random.randint(60, 92)), puzzle


def in_apps(apps):
    """Screenshots of these apps, with the published puzzles that fit a phone."""
    return screenshots(apps, [each for each in _published() if max(each.width, each.height) <= 10])


def booklets():
    """A booklet for each size and layout, and the largest published puzzles that fit a page."""
    random = Random(1)
    for (size, per_page), paper in zip(product(BIGGEST_ROOMS, PER_PAGE), cycle(PAGE_SIZES), strict=False):
        rooms = random.choices(BIGGEST_ROOMS[size][:3], k=per_page)
        shelves = [Shelf(*size, room, random.choice(DIFFICULTIES[:2])) for room in rooms]
        yield _booklet([generate(shelf, random.random()).puzzle for shelf in shelves], paper, per_page)
    unsplit = [
        one for one in _published() if len(list(puzzle_pages([(one.width, one.height)], "A4", 1))) == 1
    ]
    for puzzle in sorted(unsplit, key=lambda puzzle: len(puzzle.givens))[-3:]:
        yield _booklet([puzzle], "A4", 1)


def _booklet(puzzles, paper, per_page):
    items = [Item(puzzle, (), "Hard, rooms up to 6", "https://example.org/p/abcdefgh/") for puzzle in puzzles]
    return make_pdf(items, paper, per_page, answers=False), puzzles


def score_booklet(data, puzzles):
    """For each puzzle, whether it reads back. A grid too many spoils the booklet."""
    first = scan(data)
    pages = [first, *(scan(data, page) for page in range(2, first.pages + 1))]
    seen_grids = [find.seen for page in pages for find in page.finds]
    drawings = [seen.drawing() for seen in seen_grids if len(seen_grids) <= len(puzzles)]
    return [to_pzprv3(puzzle) in drawings for puzzle in puzzles]


def _show_exact(label, scores, target=None):
    exact = sum(each.is_exact for each in scores)
    figure(f"{label}: exact, {exact} of {len(scores)}", 100 * exact / len(scores), "%", at_least=target)


def _show_real(title, folder):
    heading(f"Pictures: real, {title}")
    everything = []
    for group, target in EXACT_TARGETS.items():
        scores = [score_real(row) for row in shared_pictures.rows(group, folder)]
        _show_exact(group, scores, target)
        everything += scores
    wrong, squares = sum(len(each.wrong_squares) for each in scores), sum(each.squares for each in scores)
    label = f"handwriting: squares, {wrong} wrong of {squares}"
    figure(label, 100 - 100 * wrong / squares, "%", at_least=98.6)
    _show_honesty(everything)


def _show_honesty(scores):
    unmarked = sum(not each.is_honest for each in scores)
    figure(f"something wrong and unmarked, {unmarked} of {len(scores)}", 100 * unmarked / len(scores), "%", 5)
    figure("doubts in an exact reading, mean", mean(s.doubts for s in scores if s.is_exact), "", 3)


def _show_cost():
    heading("Pictures: the process that reads a 12-megapixel JPEG")
    random = Random(12)
    of_width = {puzzle.width: puzzle for puzzle in _published()}
    pages = [photos.book_page(of_width[width], photos.own_typeface(), random) for width in (8, 15, 24)]
    shots = [
        photos.saved(photos.photograph(page, random, (3024, 4032)), "JPEG", quality=92) for page in pages
    ]
    shots += [(shared_pictures.FOLDER / f"jigsaw-photo-{name}.jpg").read_bytes() for name in ("05", "11")]
    times = [milliseconds(partial(read, shot), _cpu_of_children) for shot in shots]
    figure(f"CPU: median of {len(shots)}", median(times), "ms")
    figure("CPU: worst", max(times), "ms", 1500)
    heading("Pictures: peak memory of `ripple solve`, with its children")
    figure("worst of those photos", max(map(megabytes_to_solve, shots)), "MB", 400)
    costly = [file.read_bytes() for file in shared_pictures.costly()]
    figure(f"worst of {len(costly)} costly files", max(map(megabytes_to_solve, costly)), "MB", 500)


def _cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def megabytes_to_solve(data, *options):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        command = [sys.executable, "-m", "ripple_site", "solve", *options, file.name]
        process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.002)
    return peak / 2**20


if __name__ == "__main__":
    if shared_pictures.FOLDER.is_dir():
        _show_cost()
        _show_real("that the reader was tuned on", ".")
        _show_real("unseen", "unseen")
        for title, apps in ("that the reader was tuned on", TO_TUNE_ON), ("unseen", TO_REPORT_ON):
            heading(f"Pictures: screenshots of apps of our own, {title}")
            scores = [score(*each) for _, *each in in_apps(apps)]
            _show_exact("screenshots", scores, 90)
            _show_honesty(scores)
        heading("Pictures: published puzzles, in unseen typefaces, as phone photos")
        scores = [score(*each) for each in rendered(1)]
        _show_exact("to 17×17", scores, 98)
        _show_honesty(scores)
        heading("Pictures: our own booklets")
        settings.configure(USE_I18N=False, LANGUAGE_CODE="en-gb")
        exact = [each for booklet in booklets() for each in score_booklet(*booklet)]
        figure(f"read back exactly, {sum(exact)} of {len(exact)}", 100 * mean(exact), "%", at_least=100)
    else:
        print("\nPictures: skipped, since the real ones are not in ../shared/pictures.")
