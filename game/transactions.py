"""Transactions for what players do most."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from django.conf import settings
from django.db import OperationalError, connection, transaction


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
