"""Every write takes its turn here, and none takes long."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

_BREATH_SECONDS = 0.01


@contextmanager
def in_turn() -> Iterator[None]:
    """`atomic`, after queueing behind the other writers if the database is SQLite.

    SQLite's own waiting is to sleep ever longer and try again, so under load some moves lose many times
    over while the database stands idle. A file lock wakes the next writer at once.
    """
    with ExitStack() as stack:
        if sys.platform != "win32" and connection.vendor == "sqlite" and not connection.in_atomic_block:
            import fcntl

            # The folder, since closing a descriptor of the database file would drop SQLite's own locks.
            folder = os.open(settings.DATA_DIR, os.O_RDONLY)
            stack.callback(os.close, folder)
            start = monotonic()
            fcntl.flock(folder, fcntl.LOCK_EX)
            if monotonic() - start > connection.settings_dict["OPTIONS"]["timeout"]:
                raise OperationalError("database is locked")
        with transaction.atomic():
            yield


def delete_in_turns(rows: QuerySet[Any], at_a_time: int = 100) -> int:
    """A few to a transaction, so that moves get in between. Each is checked again once it is locked."""
    deleted, keys = 0, list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), at_a_time):
        sleep(_BREATH_SECONDS * bool(start))
        with in_turn():
            some = rows.filter(pk__in=keys[start : start + at_a_time]).select_for_update(of=["self"])
            locked = list(some.values_list("pk", flat=True))
            rows.model.objects.filter(pk__in=locked).only("pk").delete()
        deleted += len(locked)
    return deleted
