"""Whatever a file does to its decoder, the reader is told why, and the next file is read."""

import re
import signal
import struct

import psutil
import pytest
from django.utils import translation

from solver.engine import Puzzle
from solver.formats import PuzzleError, Reading, read
from solver.formats.pictures import capped
from solver.processes import start_module
from solver.workers.jobs import scan_picture
from tests import shared_pictures
from tests.own_puzzles import starter_puzzles
from tests.photos import draw, saved

PUZZLE = starter_puzzles("easy", sizes=(5,))[0]
PAGE = draw(PUZZLE)


@pytest.fixture
def children(monkeypatch):
    """The processes that the test starts, of which none may be left."""
    started = []

    def start(*arguments, **options):
        started.append(start_module(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(capped, "start_module", start)
    yield started
    assert started
    assert not any(psutil.pid_exists(child.pid) for child in started)


def test_a_small_file_that_fills_memory_is_stopped(children):
    """A progressive JPEG is held whole while it is decoded, and this one claims 121 megapixels."""
    size, larger = struct.pack(">HH", *PAGE.size), struct.pack(">HH", 11_000, 11_000)
    data = saved(PAGE, "JPEG", progressive=True, subsampling=0).replace(size, larger, 1)
    with pytest.raises(PuzzleError, match="more memory than we allow"):
        read(data)
    assert read(saved(PAGE)).puzzle == PUZZLE


@pytest.mark.thorough
def test_the_largest_grid_fits_in_what_the_site_allows(children):
    rooms = [(at // 120, (at % 60 + at // 120) // 3) for at in range(3600)]
    puzzle = Puzzle.from_labels(60, 60, rooms).with_givens(
        [at % 2 + 1 if at % 7 == 0 else 0 for at in range(3600)]
    )
    (find,) = scan_picture(saved(draw(puzzle, side=32)), None, (), is_traced=False).finds
    assert find.seen.reading().puzzle == puzzle


def test_a_file_that_takes_too_long_is_stopped(children, monkeypatch):
    monkeypatch.setattr(capped, "MOST_SECONDS_A_PAGE", 0)
    with pytest.raises(PuzzleError, match="longer to read than we allow"):
        read(saved(PAGE))


def test_a_decoder_that_crashes_is_a_refusal(children, monkeypatch):
    monkeypatch.setattr(capped._Reader, "_watch", lambda _: children[0].send_signal(signal.SIGSEGV))
    with pytest.raises(PuzzleError, match="damaged, or too large"):
        read(saved(PAGE))


def test_a_refusal_is_in_the_readers_language(children):
    with translation.override("de"), pytest.raises(PuzzleError, match="beschädigt"):
        read(saved(PAGE)[:500])


@pytest.mark.thorough
@pytest.mark.parametrize("file", shared_pictures.costly(), ids=lambda file: file.name)
def test_a_costly_file_is_read_or_refused_for_what_it_is(children, file):
    try:
        outcome = read(file.read_bytes())
    except PuzzleError as error:
        outcome = str(error)
    assert isinstance(outcome, Reading) or re.search("more memory than|megapixels|damaged|grid", outcome)
