"""Each web process's warm, low-priority worker, so that slow work can't hold up anybody's moves."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from multiprocessing.util import Finalize
from time import monotonic
from types import ModuleType
from typing import ParamSpec, TypeVar

import django
import psutil
from django.conf import settings
from django.db import connection
from django.utils import translation

from solver.workers.memory import give_back_what_is_free, keep_large_blocks_apart
from solver.workers.processes import exit_with_parent, lower_priority
from solver.workers.queue import SolverBusy, WorkerQueue

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_WAIT = 35
"""Seconds that a request waits for the worker. With the job's own, that is inside a proxy's usual minute."""
LONGEST_JOB = 20
"""Seconds of working or standing still, after which a worker is replaced. Jobs keep to shorter limits."""
_WATCH_SECONDS = 2
"""Long enough that a worker gets some of the processor in that time, even on a very busy machine."""
_NICENESS = 10
"""Below the web processes, and above the stocker."""

_queue = WorkerQueue()
_waiting_until: ContextVar[float | None] = ContextVar("waiting_until", default=None)


class _Worker:
    def __init__(self) -> None:
        others = set(multiprocessing.active_children())
        # Spawned, because a fork would copy the locks of other threads.
        self.executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        # It starts with its first job, and would first run the program that serves us again.
        program, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self.executor.submit(int)
        finally:
            sys.modules["__main__"] = program
        self._processes = set(multiprocessing.active_children()) - others
        # A web process that `multiprocessing` started would otherwise wait for this one as it exits.
        self.stop = Finalize(self, self._stop, exitpriority=100)

    def result_of(self, future: Future[T]) -> T:
        """Wait for a job, or raise `TimeoutError` if it hangs. Waiting for a busy processor is no hang."""
        spent, before = 0.0, self._processor_seconds()
        while wait([future], _WATCH_SECONDS).not_done:
            now = self._processor_seconds()
            used, before = now - before, now
            spent += min(used, _WATCH_SECONDS) if used > 0 else _WATCH_SECONDS
            if spent >= LONGEST_JOB:
                raise TimeoutError
        return future.result()

    def _processor_seconds(self) -> float:
        return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in self._processes)

    def _stop(self) -> None:
        for process in self._processes:
            process.kill()
        self.executor.shutdown(cancel_futures=True)


_worker: _Worker | None = None


def warm_up() -> _Worker:
    """Start a new worker, in place of any that there was."""
    global _worker
    if _worker:
        _worker.stop()
    _worker = _Worker()
    return _worker


@contextmanager
def waiting() -> Iterator[float]:
    """Hold a place in the waiting room, and give the time at which to stop waiting. It can be nested."""
    if until := _waiting_until.get():
        yield until
        return
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()  # It goes back to its pool, for others to use meanwhile.
    token = _waiting_until.set(until := monotonic() + LONGEST_WAIT)
    try:
        with _queue.waiting_room():
            yield until
    finally:
        _waiting_until.reset(token)


def in_worker(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `function` in the worker once that is free, in the request's language. It has no database."""
    job = partial(_in_language, translation.get_language(), partial(function, *args, **kwargs))
    with waiting() as until, _queue.take(until - monotonic()):
        try:
            future = (worker := _worker or warm_up()).executor.submit(job)
        except BrokenProcessPool:  # It died while it was idle.
            future = (worker := warm_up()).executor.submit(job)
        try:
            return worker.result_of(future)
        except (BrokenProcessPool, TimeoutError, psutil.NoSuchProcess) as error:
            warm_up()
            raise WorkerLost from error


class WorkerLost(SolverBusy):
    """The worker was killed, or hung, and has been replaced."""


def _prepare() -> None:
    # The terminal's signals reach every process, and the server decides.
    for name in {"SIGINT", "SIGHUP"} & set(vars(signal)):
        signal.signal(signal.Signals[name], signal.SIG_IGN)
    exit_with_parent()
    keep_large_blocks_apart()
    settings.DATABASES = {}  # Jobs may not use one, and its driver would take memory.
    django.setup()
    lower_priority(_NICENESS)


def _in_language(language: str | None, job: Callable[[], T]) -> T:
    try:
        with translation.override(language):
            return job()
    finally:
        give_back_what_is_free()
