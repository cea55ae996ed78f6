"""For child processes: stay out of the way, and never outlive the parent, even if it is killed."""

import multiprocessing
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

WORKER_NICENESS = 10
"""Below the web processes, and above the stocker."""
_NICEST = 19
STILL_SECONDS = 2
"""Long enough that a process gets some of the processor in that time, even on a very busy machine."""


class WorkClock:
    """The time in which a process has worked or stood quite still. Waiting for a busy machine is neither."""

    def __init__(self, process: psutil.Process) -> None:
        self._process, self._spent = process, 0.0
        self._looked_at, self._used = monotonic(), self._processor_seconds()

    def seconds(self) -> float:
        if (passed := monotonic() - self._looked_at) >= STILL_SECONDS:
            used = self._processor_seconds()
            self._spent += min(used - self._used, passed) or passed
            self._looked_at, self._used = monotonic(), used
        return self._spent

    def _processor_seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Run one of our modules, and not some namesake in the current folder. It reads from a pipe of ours."""
    paths = [str(Path(__file__).resolve().parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        # Keeps Ctrl-C from it. Not a new session: Linux may give each session an equal share of the
        # processors, whatever its priority.
        process_group=0,
        **options,
    )


def lower_priority(niceness: int = _NICEST) -> None:
    if sys.platform == "win32":
        import ctypes

        idle_priority = 0x40
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), idle_priority)  # -1 is this process.
    else:
        os.nice(niceness)
    if sys.platform == "linux" and niceness == _NICEST:
        # However nice a thread is, one that wakes up may wait for the end of its slice. Not so with this.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def on_an_idle_core(work: Callable[[], T]) -> T:
    """Do `work` at the lowest priority, in a thread that has ended by the time that this returns.

    A starved thread that lived on could hold the interpreter while the caller held the database's lock.
    """
    result: Future[T] = Future()

    def run() -> None:
        lower_priority()
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    (thread := threading.Thread(target=run, daemon=True)).start()
    thread.join()
    return result.result()


def exit_with_parent() -> None:
    """Exit when the parent does, in a child that `multiprocessing` started."""
    if parent := multiprocessing.parent_process():
        _exit_after(parent.join)


def exit_when_stdin_closes() -> None:
    """Exit when the parent does, if it holds our standard input open and writes nothing more."""
    _exit_after(lambda: os.read(sys.stdin.fileno(), 1))


def _exit_after(wait: Callable[[], object]) -> None:
    def watch() -> None:
        wait()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
