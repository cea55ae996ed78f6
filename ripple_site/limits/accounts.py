"""What a web process remembers of each client. It is in memory, so that reading a page stores nothing."""

import threading
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from django.db import DatabaseError
from django.utils.translation import gettext_lazy

from ripple_site.limits import quotas
from ripple_site.limits.capacity import Capacity
from ripple_site.limits.clients import Who
from solver.views.routes import Quota


class Allowance(NamedTuple):
    """Seconds of the processor, and how many requests may wait behind those that are running."""

    at_once: float
    each_second: float
    most_waiting: int = 0


BROWSER = Allowance(5, 0.2, most_waiting=9)
NEWCOMERS = Allowance(10, 0.4, most_waiting=37)
ADDRESS = Allowance(30, 0.6)
_MOST_RUNNING = 3

STORAGE = Quota(
    "storage", gettext_lazy("That is more than we can store in one day."), 30_000_000, 190_000_000, 86_400
)
_COUNTED_EVERY_BYTES = 100_000
"""Until then a process keeps the count to itself, so most requests cost no query."""


class Account:
    def __init__(self, who: Who) -> None:
        self._who, self._lock = who, threading.Lock()
        self._allowance = ADDRESS if isinstance(who, str) else BROWSER if who.browser else NEWCOMERS
        self._repaid_at = self._may_store_at = 0.0
        self._uncounted_bytes = 0
        self.running = Capacity(_MOST_RUNNING, self._allowance.most_waiting)

    def wait_to_run(self) -> float:
        """Seconds until it has processor time in credit. Not above 0 if it has now."""
        return self._repaid_at - monotonic() - self._allowance.at_once / self._allowance.each_second

    def wait_to_store(self) -> float:
        return self._may_store_at - monotonic()

    def charge(self, seconds: float, stored_bytes: int) -> None:
        with self._lock:
            self._repaid_at = max(self._repaid_at, monotonic()) + seconds / self._allowance.each_second
            self._uncounted_bytes += stored_bytes
            if (size := self._uncounted_bytes) < _COUNTED_EVERY_BYTES:
                return
            self._uncounted_bytes = 0
        with suppress(DatabaseError):
            quotas.spend(STORAGE, [self._who], size)
            self._may_store_at = monotonic() + quotas.spend(STORAGE, [self._who], 0)  # Is it full now?
