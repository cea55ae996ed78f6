"""Where slow work runs: `work_out` tries it briefly on the spot, and then leaves it to the worker."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from time import monotonic, thread_time
from typing import Any, Generic, NamedTuple, TypeVar, cast

from cachetools import TLRUCache, cached
from django.conf import settings
from django.utils.translation import get_language
from filelock import FileLock, Timeout

from solver.engine.deadline import DEFAULT_TIMEOUT, Clock, Deadline, OutOfTime
from solver.engine.explanation import Analysis, analyse
from solver.engine.notes import Notes
from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.formats import Reading, read
from solver.formats.pictures.books import BookPage, read_some
from solver.formats.pictures.capped import MOST_MEGABYTES, PictureJob, run_capped
from solver.formats.pictures.kinds import is_picture, kind_of
from solver.formats.pictures.seen import Outline, Scan
from solver.workers.pool import in_worker, waiting
from solver.workers.queue import SolverBusy, WorkerQueue

T = TypeVar("T")

QUICK_TRY = 0.06
"""Seconds of the processor, so that a busy one doesn't turn an ordinary puzzle into a slow one."""
_HINT_SECONDS = 2
_MOST_STEPS_ON_THE_SPOT = 500
_LONGEST_TEXT_ON_THE_SPOT = 16_000
"""Drawing and reading look at no clock, so their size has to say whether they are quick."""
_HUGE_CANDIDATES = 30_000
_PICTURE_MEGABYTES = 235
"""Apart from the file itself. It is what a server of 600 MB has to spare."""
_KEPT_SQUARES = 10_000
"""Results are kept for puzzles of this many squares in all: a few kilobytes for each."""
_KEPT_SECONDS = {True: 3600, False: 30}
"""By whether the work was finished. What ran out of time may do better when we are less busy."""

# More at once would be no quicker, and would each take a share of the interpreter from moves.
_one_analysis_at_a_time = threading.Lock()
_large_jobs = WorkerQueue()


class Attempt(Deadline):
    """The time that a job has in one place: on the spot, or in the worker."""

    def __init__(self, seconds: float, clock: Clock, *, is_last: bool) -> None:
        super().__init__(seconds, clock)
        self._is_last = is_last

    def leave_to_worker_if(self, needs_longer: bool) -> None:
        """Give up the try on the spot. In the worker, the job goes on and settles for what it has."""
        if needs_longer and not self._is_last:
            raise OutOfTime


def work_out(
    job: Callable[[Attempt], T], seconds: float, clock: Clock = monotonic, *, is_huge: bool = False
) -> T:
    """Run `job` on the spot for `QUICK_TRY`, and if it raises `OutOfTime`, in the worker for `seconds`.

    What is done on the spot never waits for the worker. From the worker, `OutOfTime` reaches the caller.
    """
    with suppress(OutOfTime):
        return job(Attempt(QUICK_TRY, thread_time, is_last=False))
    with _alone() if is_huge else nullcontext():
        return in_worker(_last_attempt, job, seconds, clock)


def _last_attempt(job: Callable[[Attempt], T], seconds: float, clock: Clock) -> T:
    return job(Attempt(seconds, clock, is_last=True))


def steps_to_next_number(notes: Notes, near: int | None = None) -> list[Step]:
    """`Notes.next_steps`, for a request."""
    return work_out(partial(_find_steps, notes, near), _HINT_SECONDS)


def _find_steps(notes: Notes, near: int | None, attempt: Attempt) -> list[Step]:
    steps = notes.next_steps(near, attempt)
    attempt.leave_to_worker_if(attempt.remaining < 0)
    return steps


class _Worked(NamedTuple, Generic[T]):
    value: T
    is_complete: bool
    squares: int


def read_source(source: str | bytes) -> Reading:
    """The puzzle in a text or a picture."""
    if is_picture(source):
        return cast(Reading, _read_picture("read_picture", source))
    return read(source) if len(source) <= _LONGEST_TEXT_ON_THE_SPOT else in_worker(read, source)


def scan_picture(data: bytes, page: int | None, corners: Outline, *, is_traced: bool) -> Scan:
    """Every grid in a picture."""
    return cast(Scan, _read_picture("scan", data, page=page, corners=corners, is_traced=is_traced))


def read_book(data: bytes, first: int, last: int) -> list[BookPage]:
    """A few seconds' worth of its pages. A larger file gets longer, since it must be sent for each lot."""
    with _alone():
        return read_some(data, first, last, min(3 + len(data) / 2**22, 8), _megabytes_for(data))


def _read_picture(job: PictureJob, data: bytes, **options: Any) -> Any:
    with _alone():
        return run_capped(job, data, _megabytes_for(data), **options)


def _megabytes_for(data: bytes) -> int:
    """A HEIC can't be decoded in pieces, or at a smaller size, so it gets all the memory that any may."""
    return MOST_MEGABYTES if kind_of(data) == "HEIF" else _PICTURE_MEGABYTES + len(data) // 2**20


def analysis_of(puzzle: Puzzle) -> Analysis:
    """The verdict and the grade."""
    return analysed(puzzle, _as_it_is, with_steps=False)


def analysed(puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], *, with_steps: bool) -> T:
    """What `present` makes of a puzzle's analysis. However many ask, it is worked out once.

    Whoever wants the steps of a sound puzzle wants the suspects of a broken one, so they come together.
    """
    with waiting():
        return cast(T, _work_once(puzzle, present, with_steps, get_language()).value)


results: TLRUCache[Hashable, _Worked[Any]] = TLRUCache(
    _KEPT_SQUARES,
    ttu=lambda _, worked, now: now + _KEPT_SECONDS[worked.is_complete],
    getsizeof=lambda worked: worked.squares,
)


@cached(results, condition=threading.Condition())
def _work_once(
    puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], with_steps: bool, language: str
) -> _Worked[T]:
    is_huge = sum(len(room) ** 2 for room in puzzle.rooms) > _HUGE_CANDIDATES
    return work_out(partial(_analyse, puzzle, present, with_steps), DEFAULT_TIMEOUT, is_huge=is_huge)


def _analyse(
    puzzle: Puzzle, present: Callable[[Puzzle, Analysis], T], with_steps: bool, attempt: Attempt
) -> _Worked[T]:
    with _one_analysis_at_a_time:
        analysis = analyse(
            puzzle, attempt.remaining, with_steps=with_steps, with_suspects=with_steps, clock=attempt.clock
        )
        attempt.leave_to_worker_if(not analysis.is_complete or len(analysis.steps) > _MOST_STEPS_ON_THE_SPOT)
        return _Worked(present(puzzle, analysis), analysis.is_complete, len(puzzle.givens))


@contextmanager
def _alone() -> Iterator[None]:
    """Wait until the machine has no other job that takes much memory."""
    with waiting() as until, _large_jobs.take(until - monotonic()), ExitStack() as stack:
        try:
            stack.enter_context(FileLock(settings.SOLVER_LOCK_FILE, max(0, until - monotonic())))
        except Timeout:
            raise SolverBusy from None
        except OSError:
            pass  # The lock only saves memory, so a read-only folder need not stop us.
        yield


def _as_it_is(puzzle: Puzzle, analysis: Analysis) -> Analysis:
    return analysis
