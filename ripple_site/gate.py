"""Letting few requests of a process run at a time, for as long as requests are quick.

Threads share one interpreter, so several at once only trade it back and forth. That makes a move dearer, and
keeps the database locked for longer, just when the server is busiest.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 0.01
"""Seconds after which a request counts as slow, and the next one starts beside it."""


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
                self._running.popleft().acquire(timeout=PATIENCE)
                self._running.append(own)
            yield
