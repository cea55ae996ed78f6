"""One time limit, shared by everything that works on a puzzle."""

import math
from collections.abc import Callable
from time import monotonic

DEFAULT_TIMEOUT = 5.0

Clock = Callable[[], float]
"""Reads seconds. With `time.thread_time`, waiting for a busy processor uses up none of the limit."""


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float = math.inf, clock: Clock = monotonic) -> None:
        self.clock = clock
        self._end = clock() + seconds

    @property
    def remaining(self) -> float:
        return self._end - self.clock()

    def check(self) -> None:
        if self.clock() > self._end:
            raise OutOfTime
