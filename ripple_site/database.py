"""How a web process holds its database connections. Commands use plain ones, which may wait for locks."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Self

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

POOL_SIZE = 8
WAIT_SECONDS = 4
"""For a lock, and again for a free connection. A page gives up on a request after eight."""
_USES_BEFORE_PREPARING = 2
_LULL_SECONDS = 0.5


def use_pool() -> None:
    """On PostgreSQL, threads borrow from a pool for each request. Call it before the first connection."""
    if connection.vendor != "postgresql":
        return
    import psycopg

    class ImpatientConnection(psycopg.Connection[Any]):
        @classmethod
        def connect(cls, *args: Any, **kwargs: Any) -> Self:
            made = super().connect(*args, **kwargs)
            # Not a start-up option, which PgBouncer would refuse.
            made.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
            # A plan that is kept halves the database's work for a move. A pooler between us might lose it,
            # and shows itself by giving a process number of its own.
            if made.execute("SELECT pg_backend_pid()").fetchone() == (made.info.backend_pid,):
                made.prepare_threshold = _USES_BEFORE_PREPARING
            return made

    connection.settings_dict["CONN_MAX_AGE"] = 0
    connection.settings_dict["CONN_HEALTH_CHECKS"] = False  # See `_check_after_a_lull`.
    connection.settings_dict["OPTIONS"]["pool"] = {
        "connection_class": ImpatientConnection,
        "min_size": 2,
        "max_size": POOL_SIZE,
        "timeout": WAIT_SECONDS,
        # Its pauses double, so a long attempt would be slow to see that the database is back.
        "reconnect_timeout": 2,
    }


_idle: list[BaseDatabaseWrapper] = []
_last_request = 0.0


@contextmanager
def lent_connection() -> Iterator[None]:
    """Django has no pool for SQLite, and a thread that retires would leave its own connection open."""
    if "sqlite" not in str(settings.DATABASES[DEFAULT_DB_ALIAS]["ENGINE"]):
        _check_after_a_lull()
        yield
        return
    try:
        lent = _idle.pop()
    except IndexError:
        lent = connections.create_connection(DEFAULT_DB_ALIAS)
        lent.inc_thread_sharing()
    connections[DEFAULT_DB_ALIAS] = lent
    try:
        yield
    finally:
        del connections[DEFAULT_DB_ALIAS]
        if len(_idle) < POOL_SIZE:
            _idle.append(lent)
        else:
            lent.close()


def _check_after_a_lull() -> None:
    """A check at every request would be a third of a move's trips. A busy process soon finds out anyway."""
    global _last_request
    is_lull, _last_request = monotonic() - _last_request > _LULL_SECONDS, monotonic()
    if is_lull and (pool := getattr(connection, "pool", None)) and not pool.closed:
        pool.check()


def start_afresh() -> None:
    """After a fault, so that whatever was wrong, the next request has a sound connection."""
    if not connection.in_atomic_block:
        connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def fold_in_the_log() -> None:
    """Leave a stopped site's SQLite database whole in its one file."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
