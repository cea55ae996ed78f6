"""Each web process's low-priority worker, so that slow work can't hold up anybody's moves."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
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

from solver.processes import STILL_SECONDS, WORKER_NICENESS, WorkClock, exit_with_parent, lower_priority
from solver.workers.memory import give_back_what_is_free, keep_large_blocks_apart
from solver.workers.queue import SolverBusy, WorkerQueue

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_WAIT = 35
"""Seconds that a request waits for the worker. With the job's own, that is inside a proxy's usual minute."""
LONGEST_JOB = 20
"""Seconds of working or standing still, after which a worker is replaced. Jobs keep to shorter limits."""
IDLE_SECONDS = 120
"""A worker starts with its first job, and is let go after this long without one, to free its memory."""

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
        clocks = [WorkClock(psutil.Process(process.pid)) for process in self._processes]
        while wait([future], STILL_SECONDS).not_done:
            if any(clock.seconds() >= LONGEST_JOB for clock in clocks):
                raise TimeoutError
        return future.result()

    def _stop(self) -> None:
        for process in self._processes:
            process.kill()
        self.executor.shutdown(cancel_futures=True)


_worker: _Worker | None = None
_idle_timer: threading.Timer | None = None


def _let_go() -> None:
    global _worker
    if _worker:
        _worker.stop()
    _worker = None


def _submit(job: Callable[[], T]) -> tuple[_Worker, Future[T]]:
    global _worker
    if _worker:
        with suppress(BrokenProcessPool):  # It died while it was idle.
            return _worker, _worker.executor.submit(job)
    _let_go()
    _worker = _Worker()
    return _worker, _worker.executor.submit(job)


def _let_go_if_idle() -> None:
    with suppress(SolverBusy), _queue.take(0):
        _let_go()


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
        worker, future = _submit(job)
        try:
            return worker.result_of(future)
        except (BrokenProcessPool, TimeoutError, psutil.NoSuchProcess) as error:
            _let_go()
            raise WorkerLost from error
        finally:
            _restart_idle_timer()


def _restart_idle_timer() -> None:
    global _idle_timer
    if _idle_timer:
        _idle_timer.cancel()
    _idle_timer = threading.Timer(IDLE_SECONDS, _let_go_if_idle)
    _idle_timer.daemon = True
    _idle_timer.start()


class WorkerLost(SolverBusy):
    """The worker was killed, or hung, and the next job gets a new one."""


def _prepare() -> None:
    # The terminal's signals reach every process, and the server decides.
    for name in {"SIGINT", "SIGHUP"} & set(vars(signal)):
        signal.signal(signal.Signals[name], signal.SIG_IGN)
    exit_with_parent()
    keep_large_blocks_apart()
    settings.DATABASES = {}  # Jobs may not use one, and its driver would take memory.
    django.setup()
    lower_priority(WORKER_NICENESS)


def _in_language(language: str | None, job: Callable[[], T]) -> T:
    try:
        with translation.override(language):
            return job()
    finally:
        give_back_what_is_free()
