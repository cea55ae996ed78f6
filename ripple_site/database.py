"""How database connections are set up and held. Commands use plain ones, which wait longer for locks."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

POOL_SIZE = 8
WAIT_SECONDS = 4
"""For a lock, and again for a free connection. A page gives up on a request after eight."""
COMMAND_WAIT_SECONDS = 60
LEAST_FREE_BYTES = 8_000_000
"""SQLite can still write to the space that its log already has, for a while after the disk is full."""
_USES_BEFORE_PREPARING = 2


class LaterRelease(Exception):
    """The data has been upgraded by a later release than this one."""


_is_release_checked = False


def refuse_later_release(connection: BaseDatabaseWrapper, **details: Any) -> None:
    """Look at a process's first connection, so that no command or server can leave the check out."""
    global _is_release_checked
    if _is_release_checked:
        return
    loader = MigrationLoader(connection)
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        connection.close()
        raise LaterRelease(
            f"This database is from a later release of Ripple: it has the migration {'.'.join(unknown[0])}. "
            "Install that release, or restore a backup from before the upgrade."
        )
    _is_release_checked = True


def set_up_unpooled(connection: BaseDatabaseWrapper, **details: Any) -> None:
    if connection.vendor == "postgresql" and "pool" not in connection.settings_dict["OPTIONS"]:
        _set_up_session(connection.connection, COMMAND_WAIT_SECONDS)


def _set_up_session(session: Any, lock_seconds: int) -> None:
    """Bound PostgreSQL's wait for a lock, and have it commit to the disk, whatever the server's default."""
    # Not start-up options, which PgBouncer would refuse.
    session.execute(f"SET lock_timeout = '{lock_seconds}s'")
    # Every other value waits for the disk, and some for a standby too.
    if session.execute("SHOW synchronous_commit").fetchone() == ("off",):
        session.execute("SET synchronous_commit = on")


def use_pool() -> None:
    """On PostgreSQL, threads borrow from a pool for each request. Call it before the first connection."""
    if connection.vendor != "postgresql":
        return
    import psycopg

    class ImpatientConnection(psycopg.Connection[Any]):
        @classmethod
        def connect(cls, *args: Any, **kwargs: Any) -> Self:
            made = super().connect(*args, **kwargs)
            _set_up_session(made, WAIT_SECONDS)
            # A plan that is kept halves the database's work for a move. A pooler between us might lose it,
            # and shows itself by giving a process number of its own.
            if made.execute("SELECT pg_backend_pid()").fetchone() == (made.info.backend_pid,):
                made.prepare_threshold = _USES_BEFORE_PREPARING
            return made

    connection.settings_dict["CONN_MAX_AGE"] = 0
    connection.settings_dict["OPTIONS"]["pool"] = {
        "connection_class": ImpatientConnection,
        "min_size": 2,
        "max_size": POOL_SIZE,
        "timeout": WAIT_SECONDS,
        # Its pauses double, so a long attempt would be slow to see that the database is back.
        "reconnect_timeout": 2,
    }


_idle: list[BaseDatabaseWrapper] = []


@contextmanager
def lent_connection() -> Iterator[None]:
    """Lend the thread a SQLite connection. Django has no pool for those, and each thread would keep one."""
    if "sqlite" not in str(settings.DATABASES[DEFAULT_DB_ALIAS]["ENGINE"]):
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


def start_afresh() -> None:
    """Drop the connection after a fault, so that the next request has a sound one."""
    if connection.vendor == "sqlite":
        return  # Nothing there goes stale, and on a full disk it might not open again.
    if not connection.in_atomic_block:
        connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def fold_in_the_log() -> None:
    """Leave a stopped site's SQLite database whole in its one file."""
    if connection.vendor == "sqlite":
        ask("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()


def is_disk_full() -> bool:
    return connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES


def ask(question: str) -> Any:
    """The one value that some SQL gives."""
    with connection.cursor() as cursor:
        cursor.execute(question)
        return cursor.fetchone()[0]
