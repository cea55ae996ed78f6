"""One time limit, shared by everything that works on a puzzle."""

import math
from time import monotonic

DEFAULT_TIMEOUT = 5.0


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._end = monotonic() + seconds

    @property
    def remaining(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if monotonic() > self._end:
            raise OutOfTime
