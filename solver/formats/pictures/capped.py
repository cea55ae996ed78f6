"""Reads each picture in a process of its own, which is ended if it takes too much memory or time.

A small file can make a decoder take gigabytes, or crash it, and no check of a header finds them all.
"""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from time import sleep
from typing import IO, Any, Literal, cast

import psutil

from solver.engine.puzzle import PuzzleError
from solver.formats.pictures import kinds
from solver.language import gettext, translation
from solver.processes import WorkClock, start_module

PictureJob = Literal["read_picture", "read_pages", "scan"]

_PROGRAM = "solver.formats.pictures.capped_process"
MOST_MEGABYTES = 420
MOST_SECONDS_A_PAGE = 10
_WATCH_SECONDS = 0.004
"""A process can fill about a megabyte in a millisecond."""


def run_capped(
    job: PictureJob,
    data: bytes,
    megabytes: int = MOST_MEGABYTES,
    on_page: Callable[[Any], object] = lambda page: None,
    **options: Any,
) -> Any:
    """What that function of `scanning` makes of the file. Whatever is wrong with it is a `PuzzleError`."""
    if len(data) > kinds.MAX_PICTURE_BYTES:
        raise PuzzleError(kinds.too_many_bytes())
    reader = _Reader(megabytes, on_page)
    outcome, value = reader.run((job, data, options))
    if outcome == "result":
        return value
    if outcome == "fault":
        raise RuntimeError(f"Reading a picture failed.\n{value}")
    raise PuzzleError(value if outcome == "refusal" else _why(outcome))


class _Reader:
    def __init__(self, megabytes: int, on_page: Callable[[Any], object]) -> None:
        self._on_page = on_page
        self._child = start_module(_PROGRAM, str(megabytes), stdout=subprocess.PIPE)
        self._process = psutil.Process(self._child.pid)
        self._megabytes, self._clock, self._ended_by = megabytes, WorkClock(self._process), "crash"

    def run(self, job: Any) -> tuple[str, Any]:
        """The child's outcome and its value, or else what ended it."""
        threading.Thread(target=self._watch, daemon=True).start()
        with suppress(OSError, EOFError, pickle.UnpicklingError, psutil.Error), self._child:
            try:
                return self._talk(job)
            finally:
                self._child.kill()
        return self._ended_by, None

    def _talk(self, message: Any) -> tuple[str, Any]:
        sending, hearing = cast("tuple[IO[bytes], IO[bytes]]", (self._child.stdin, self._child.stdout))
        while True:
            pickle.dump(message, sending, pickle.HIGHEST_PROTOCOL)
            sending.flush()
            subject, value = pickle.load(hearing)
            if subject == "next page":
                self._on_page(value)
                message, self._clock = None, WorkClock(self._process)
            elif subject.endswith("gettext"):
                message = getattr(translation, subject)(*value)
            else:
                return subject, value

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while self._child.returncode is None:
                is_too_large = self._process.memory_info().rss > self._megabytes * 2**20
                if is_too_large or self._clock.seconds() >= MOST_SECONDS_A_PAGE:
                    self._ended_by = "memory" if is_too_large else "time"
                    self._child.kill()
                    return
                sleep(_WATCH_SECONDS)


def _why(cause: str) -> str:
    if cause == "memory":
        return gettext("This file takes more memory than we allow. Use a smaller copy, or a screenshot.")
    if cause == "time":
        return gettext("This file takes longer to read than we allow. Use a screenshot of the puzzle.")
    return gettext("This file is damaged, or too large for us to open. Use a screenshot of the puzzle.")
