"""Running long work in a low-priority process, so that it can't hold up other people's moves."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from solver.engine.explanation import Analysis, analyse
from solver.engine.puzzle import Puzzle
from solver.workers.processes import exit_when_stdin_closes, lower_priority, start_module

P = ParamSpec("P")
T = TypeVar("T")

QUICK_TRY = 0.05
"""Seconds. Most puzzles are done sooner than a process could start."""

# Half of a web process's threads, so that the other half stay free for play.
_places = threading.BoundedSemaphore(4)


class SolverBusy(Exception):
    pass


def analyse_politely(puzzle: Puzzle, *, with_steps: bool = True) -> Analysis:
    analysis = analyse(puzzle, QUICK_TRY, with_steps=with_steps)
    return analysis if analysis.result.complete else run_apart(analyse, puzzle, with_steps=with_steps)


def run_apart(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function` must keep to a time limit of its own."""
    if not _places.acquire(blocking=False):
        raise SolverBusy
    try:
        with start_module(__name__, stdout=subprocess.PIPE) as child:
            assert child.stdin and child.stdout
            pickle.dump((function, args, kwargs), child.stdin)
            child.stdin.flush()
            result: T = pickle.load(child.stdout)
            return result
    finally:
        _places.release()


if __name__ == "__main__":
    lower_priority()
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    exit_when_stdin_closes()
    pickle.dump(function(*args, **kwargs), sys.stdout.buffer)
    sys.stdout.flush()
