"""Large bodies: the room that they take, and what becomes of one that stops arriving."""

import threading
from collections.abc import Callable, Iterable, Iterator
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
        self._body, self._holds_room = body, needs_room(size)
        self._abandoned: Future[bytes] | None = None

    def read(self, size: int = -1) -> bytes:
        return self._in_time(self._body.read, size)

    def readline(self, size: int = -1) -> bytes:
        return self._in_time(self._body.readline, size)

    def outlasted_by(self, response: Iterable[bytes]) -> Iterable[bytes]:
        """The response, which is sent at once, but doesn't end while an abandoned read is still going.

        As a request ends, Granian waits for any read and holds the interpreter, which stops every thread.
        """

        def then_wait(read: Future[bytes]) -> Iterator[bytes]:
            try:
                yield from response
            finally:
                wait([read])

        return then_wait(self._abandoned) if self._abandoned else response

    def _in_time(self, read: Callable[[int], bytes], size: int) -> bytes:
        def fetch() -> None:
            try:
                piece.set_result(read(size))
            except Exception as error:
                piece.set_exception(OSError(error))

        piece: Future[bytes] = Future()
        until = monotonic() + LONGEST_SILENCE
        if not self._abandoned:
            threading.Thread(target=fetch, daemon=True).start()
        while not self._abandoned:
            if wait([piece], LONGEST_SILENCE_IN_THE_WAY).done:
                return piece.result()
            if (self._holds_room and room.is_wanted) or monotonic() > until:
                self._abandoned = piece
        raise TimeoutError
