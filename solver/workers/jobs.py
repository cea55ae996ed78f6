"""The slow things that a request may need. Each is tried briefly on the spot, and then left to the worker."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic, thread_time
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import TLRUCache, cached
from django.conf import settings
from django.utils.translation import get_language
from filelock import FileLock, Timeout

from solver.engine.explanation import Analysis, analyse
from solver.engine.puzzle import Puzzle
from solver.formats import MAX_INPUT_BYTES, Reading, read
from solver.formats.pictures.kinds import is_picture, kind_of
from solver.formats.pictures.seen import Outline, Scan
from solver.workers.pool import in_worker, waiting
from solver.workers.turns import SolverBusy

T = TypeVar("T")

QUICK_TRY = 0.06
"""Seconds of the processor, so that a busy one doesn't turn an ordinary puzzle into a slow one."""
_MOST_SQUARES_ON_THE_SPOT = 400
_LONGEST_TEXT_ON_THE_SPOT = 16_000
_HUGE_CANDIDATES = 30_000
_KEPT_SQUARES = 10_000
"""Results are kept for puzzles of this many squares in all: a few kilobytes for each."""
_KEPT_SECONDS = {True: 3600, False: 30}
"""By whether the work was finished. What ran out of time may do better when we are less busy."""

# More at once would be no quicker, and would each take a share of the interpreter from moves.
_on_the_spot = threading.Lock()


class _Worked(NamedTuple, Generic[T]):
    value: T
    is_complete: bool
    squares: int


def read_in_turn(source: str | bytes) -> Reading:
    if is_picture(source):
        with _alone_if(_is_heavy(source)):
            return in_worker(read, source)
    return read(source) if len(source) <= _LONGEST_TEXT_ON_THE_SPOT else in_worker(read, source)


def scan_in_turn(data: bytes, page: int | None, corners: Outline, *, is_traced: bool) -> Scan:
    with _alone_if(_is_heavy(data)):
        return in_worker(_scan, data, page, corners, is_traced)


def _scan(data: bytes, page: int | None, corners: Outline, is_traced: bool) -> Scan:
    from solver.formats.pictures.scanning import scan

    return scan(data, page, corners, is_traced=is_traced)


def _is_heavy(picture: bytes) -> bool:
    """All but what a browser has shrunk."""
    return kind_of(picture) != "JPEG" or len(picture) > MAX_INPUT_BYTES


def analysis_of(puzzle: Puzzle) -> Analysis:
    """The verdict and the grade."""
    return analysed(puzzle, _as_it_is, with_steps=False)


def analysed(puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], *, with_steps: bool) -> T:
    """What `present` makes of a puzzle's analysis. However many ask, it is worked out once.

    Whoever wants the steps of a sound puzzle wants the suspects of a broken one, so they come together.
    """
    with waiting():
        value: T = _work_once(puzzle, present, with_steps, get_language()).value
        return value


results: TLRUCache[Hashable, _Worked[Any]] = TLRUCache(
    _KEPT_SQUARES,
    ttu=lambda _, worked, now: now + _KEPT_SECONDS[worked.is_complete],
    getsizeof=lambda worked: worked.squares,
)


@cached(results, condition=threading.Condition())
def _work_once(
    puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], with_steps: bool, language: str
) -> _Worked[T]:
    if len(puzzle.givens) <= _MOST_SQUARES_ON_THE_SPOT:
        with _on_the_spot:
            analysis = analyse(
                puzzle, QUICK_TRY, with_steps=with_steps, with_suspects=with_steps, clock=thread_time
            )
            if analysis.is_complete:
                return _presented(puzzle, present, analysis)
    with _alone_if(sum(len(room) ** 2 for room in puzzle.rooms) > _HUGE_CANDIDATES):
        return in_worker(_work, puzzle, present, with_steps)


@contextmanager
def _alone_if(is_huge: bool) -> Iterator[None]:
    """A huge puzzle or picture doubles a worker's memory, so the workers take them one at a time."""
    with waiting() as until, ExitStack() as stack:
        if is_huge:
            try:
                stack.enter_context(FileLock(settings.SOLVER_LOCK_FILE, max(0, until - monotonic())))
            except Timeout:
                raise SolverBusy from None
            except OSError:
                pass  # The lock only saves memory, so a read-only folder need not stop us.
        yield


def _as_it_is(puzzle: Puzzle, analysis: Analysis) -> Analysis:
    return analysis


def _work(puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], with_steps: bool) -> _Worked[T]:
    return _presented(puzzle, present, analyse(puzzle, with_steps=with_steps, with_suspects=with_steps))


def _presented(puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], analysis: Analysis) -> _Worked[T]:
    return _Worked(present(puzzle, analysis), analysis.is_complete, len(puzzle.givens))
