"""Every write queues here, and none takes long."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.db import InternalError, OperationalError, connection, transaction
from django.db.models import QuerySet

if sys.platform != "win32":
    import fcntl

_BREATH_SECONDS = 0.01

logger = logging.getLogger(__name__)
_first_in_line = threading.Lock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """`atomic`, after queueing behind the other writers if the database is SQLite.

    SQLite's own waiting is to sleep ever longer and try again, so under load some moves lose many times
    over while the database stands idle. A file lock wakes the next writer at once.
    """
    with ExitStack() as stack:
        if sys.platform != "win32" and connection.vendor == "sqlite" and not connection.in_atomic_block:
            # The folder, since closing a descriptor of the database file would drop SQLite's own locks.
            folder = os.open(settings.DATA_DIR, os.O_RDONLY)
            stack.callback(os.close, folder)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _wait_for_lock(folder, connection.settings_dict["OPTIONS"]["timeout"])
        with transaction.atomic():
            yield


def _wait_for_lock(folder: int, seconds: float) -> None:
    """Wait for the lock, but only so long. `flock` has no time limit, so one thread waits in it for us.

    The lock lasts until both descriptors are closed, so one that comes too late is let go at once.
    """

    def wait(twin: int) -> None:
        try:
            fcntl.flock(twin, fcntl.LOCK_EX)
        finally:
            os.close(twin)
            _first_in_line.release()
        is_ours.set()

    until, is_ours = monotonic() + seconds, threading.Event()
    if _first_in_line.acquire(timeout=seconds):
        try:
            threading.Thread(target=wait, args=[os.dup(folder)], daemon=True).start()
        except (OSError, RuntimeError):  # Out of descriptors, or of threads.
            _first_in_line.release()
            raise
    if not is_ours.wait(until - monotonic()):
        raise OperationalError("database is locked")


@contextmanager
def if_writable() -> Iterator[None]:
    """Give up the block if the database takes no writes, as on a full disk. For what can wait."""
    try:
        yield
    except (OperationalError, InternalError) as error:  # The second is from a read-only PostgreSQL.
        logger.warning("A page went on without a write: %s", error)


def delete_in_batches(rows: QuerySet[Any], at_a_time: int = 100) -> int:
    """Delete a few rows at a time, so that moves get in between. Each is checked again once locked."""
    deleted, keys = 0, list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), at_a_time):
        if start:
            sleep(_BREATH_SECONDS)
        with write_transaction():
            some = rows.filter(pk__in=keys[start : start + at_a_time]).select_for_update(of=["self"])
            locked = list(some.values_list("pk", flat=True))
            rows.model.objects.filter(pk__in=locked).only("pk").delete()
        deleted += len(locked)
    return deleted
