"""Whose job the worker takes next."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple

from cachetools import TTLCache

MOST_WAITING = 48
MOST_WAITING_FROM_AN_ADDRESS = 36
"""Each holds one of the web process's threads. There is room for a class, and for others beside it."""
_REMEMBERED_SECONDS = 300


class Client(NamedTuple):
    address: str = ""
    browser: str = ""


current_client: ContextVar[Client] = ContextVar("current_client", default=Client())  # noqa: B039 (a tuple)


class SolverBusy(Exception):
    """The work could not be done just now, and may well be on another try."""


class WorkerQueue:
    """The queue for the worker. Whoever has had least of it lately goes first, ahead of a greedy client."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._present: Counter[str] = Counter()
        self._queue: dict[object, Client] = {}
        self._is_taken = False
        self._seconds_had: TTLCache[str | Client, float] = TTLCache(10_000, _REMEMBERED_SECONDS)

    @contextmanager
    def waiting_room(self) -> Iterator[None]:
        """A place in which to wait, for the worker or for the result of somebody else's job."""
        address = current_client.get().address
        with self._changed:
            is_full = self._present.total() >= MOST_WAITING
            if is_full or self._present[address] >= MOST_WAITING_FROM_AN_ADDRESS:
                raise SolverBusy
            self._present[address] += 1
        try:
            yield
        finally:
            with self._changed:
                self._present -= Counter([address])

    @contextmanager
    def take(self, timeout: float) -> Iterator[None]:
        """Wait for the worker and hold it, or raise `SolverBusy`."""
        client, ticket = current_client.get(), object()
        with self._changed:
            self._queue[ticket] = client
            is_ours = self._changed.wait_for(lambda: not self._is_taken and self._next() is ticket, timeout)
            del self._queue[ticket]
            if not is_ours:
                self._changed.notify_all()
                raise SolverBusy
            self._is_taken = True
        start = monotonic()
        try:
            yield
        finally:
            with self._changed:
                for key in client.address, client:
                    self._seconds_had[key] = self._seconds_had.get(key, 0) + monotonic() - start
                self._is_taken = False
                self._changed.notify_all()

    def _next(self) -> object:
        def seconds_had(ticket: object) -> tuple[float, float]:
            client = self._queue[ticket]
            return self._seconds_had.get(client.address, 0), self._seconds_had.get(client, 0)

        return min(self._queue, key=seconds_had)
