import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from game.stock.inventory import load_starter_stock
from ripple_site.database import ask, is_disk_full
from ripple_site.secret_keys import settle_keys
from ripple_site.upgrades import upgrade

WAIT_MINUTES = 10
"""For another start, which may be upgrading a large database."""
_POSTGRES_LOCK = int.from_bytes(b"ripple")


class Command(BaseCommand):
    help = "Migrate the database and put the starter stock on empty shelves. Safe to repeat."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if connection.vendor == "sqlite" or settings.KEEPS_SECRET_KEY:
                _check_data_folder()
            with self._one_at_a_time():
                upgrade(self.stdout)
                if settings.KEEPS_SECRET_KEY:
                    settle_keys()
                load_starter_stock()
        except DatabaseError as error:
            raise CommandError(f"Can't use the database: {_cause_of(error)}") from error

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        with ExitStack() as held:
            if not _take_lock(held):
                self.stdout.write("Waiting for another start to finish with the database.")
                self.stdout.flush()
                until = monotonic() + 60 * WAIT_MINUTES
                while not _take_lock(held):
                    if monotonic() > until:
                        raise CommandError(f"Another start has held the database for {WAIT_MINUTES} minutes.")
                    sleep(0.1)
            yield


def _take_lock(held: ExitStack) -> bool:
    """Take the start-up lock, or give False. It dies with its process, so it never blocks the next."""
    if connection.vendor == "sqlite":
        try:
            held.enter_context(FileLock(settings.DATA_DIR / "prepare.lock", timeout=0))
        except Timeout:
            return False
        return True
    if is_ours := ask(f"SELECT pg_try_advisory_lock({_POSTGRES_LOCK})"):
        held.callback(ask, f"SELECT pg_advisory_unlock({_POSTGRES_LOCK})")
    return bool(is_ours)


def _check_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Can't write to {settings.DATA_DIR} ({error.strerror}). Set RIPPLE_DATA_DIR to another folder."
        ) from error


def _cause_of(error: BaseException) -> str:
    """The first fault. Django goes on to use the broken transaction, and complains of that."""
    first = error
    while error.__context__:
        error = error.__context__
        if isinstance(error, DatabaseError):
            first = error
    cause = str(first).partition("\n")[0]
    return f"{cause}. The disk of {settings.DATA_DIR} is full." if is_disk_full() else cause
