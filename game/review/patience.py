"""How long a review may think, and where."""

from collections.abc import Callable
from time import thread_time
from typing import TypeVar

from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.puzzle import Puzzle
from solver.workers.jobs import QUICK_TRY
from solver.workers.pool import in_worker

T = TypeVar("T")

_MOST_SQUARES_ON_THE_SPOT = 400
_WORKER_SECONDS = 2


def in_time(puzzle: Puzzle, job: Callable[[Deadline], T]) -> T | None:
    """Tried briefly on the spot, and then left to the worker. None if time runs out there too."""
    found = _within(QUICK_TRY, job) if len(puzzle.givens) <= _MOST_SQUARES_ON_THE_SPOT else None
    return in_worker(_within, _WORKER_SECONDS, job) if found is None else found


def _within(seconds: float, job: Callable[[Deadline], T]) -> T | None:
    try:
        return job(Deadline(seconds, thread_time))
    except OutOfTime:
        return None
