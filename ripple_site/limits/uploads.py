"""Large bodies: the room that they take, and what becomes of one that stops arriving."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from time import monotonic
from typing import IO

from django.conf import settings

from ripple_site.limits.capacity import Capacity
from solver.formats import MAX_PICTURE_BYTES
from solver.workers.queue import MOST_WAITING

WATCHED_BYTES = 16_000
"""A smaller body comes with its headers, and a move should not pay for a thread."""
LONGEST_SILENCE, LONGEST_SILENCE_IN_THE_WAY = 60, 3
"""Seconds. The second is for when others are waiting for the room that it holds."""

room = Capacity(MAX_PICTURE_BYTES + 2**20, MOST_WAITING)


def needs_room(size: int) -> bool:
    return size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class WatchedBody:
    """A request's body, on which a read gives up if the sender goes silent. Granian would wait for ever."""

    def __init__(self, body: IO[bytes], size: int) -> None:
        self._body, self._holds_room, self._is_given_up = body, needs_room(size), False

    def read(self, size: int = -1) -> bytes:
        return self._in_time(self._body.read, size)

    def readline(self, size: int = -1) -> bytes:
        return self._in_time(self._body.readline, size)

    def _in_time(self, read: Callable[[int], bytes], size: int) -> bytes:
        def fetch() -> None:
            try:
                piece.set_result(read(size))
            except Exception as error:
                piece.set_exception(OSError(error))

        piece: Future[bytes] = Future()
        until = monotonic() + LONGEST_SILENCE
        if not self._is_given_up:
            threading.Thread(target=fetch, daemon=True).start()
        while not self._is_given_up:
            if wait([piece], LONGEST_SILENCE_IN_THE_WAY).done:
                return piece.result()
            self._is_given_up = (self._holds_room and room.is_wanted) or monotonic() > until
        raise TimeoutError("The sender went silent.")
