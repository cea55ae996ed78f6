"""Letting few requests of a process run at a time, for as long as requests are quick.

Threads share one interpreter, so several at once only trade it back and forth. That makes a move dearer, and
keeps the database locked for longer, just when the server is busiest.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

SLOW_AFTER_SECONDS = 0.01
"""The next request starts beside one that has taken this long."""


class Gate:
    def __init__(self, lanes: int = 1) -> None:
        """With two `lanes`, one request can run while another waits for a database server."""
        self._line = threading.Lock()
        self._running = deque(threading.Lock() for _ in range(lanes))

    @contextmanager
    def passing(self) -> Iterator[None]:
        own = threading.Lock()
        with own:
            with self._line:  # Only the first in line watches the clock.
                self._running.popleft().acquire(timeout=SLOW_AFTER_SECONDS)
                self._running.append(own)
            yield
