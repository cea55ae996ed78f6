"""Every write queues here, and none takes long."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.db import InternalError, OperationalError, connection, transaction
from django.db.models import QuerySet

if sys.platform != "win32":
    import fcntl

_BREATH_SECONDS = 0.01
_ASK_EVERY_SECONDS = 0.0003

logger = logging.getLogger(__name__)
_first_in_line = threading.Lock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """`atomic`, after queueing behind the other writers if the database is SQLite.

    SQLite's own waiting is to sleep ever longer and try again, so under load some moves lose many times
    over while the database stands idle.
    """
    with ExitStack() as stack:
        if sys.platform != "win32" and connection.vendor == "sqlite" and not connection.in_atomic_block:
            # The folder, since closing a descriptor of the database file would drop SQLite's own locks.
            folder = os.open(settings.DATA_DIR, os.O_RDONLY)
            stack.callback(os.close, folder)
            _lock(folder, connection.settings_dict["OPTIONS"]["timeout"])
        with transaction.atomic():
            yield


def _lock(folder: int, seconds: float) -> None:
    """Take the folder's lock. `flock` has no time limit, so the first in this process's line keeps asking."""
    until = monotonic() + seconds
    if _first_in_line.acquire(timeout=seconds):
        try:
            while monotonic() < until:
                with suppress(BlockingIOError):
                    return fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                sleep(_ASK_EVERY_SECONDS)
        finally:
            _first_in_line.release()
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
