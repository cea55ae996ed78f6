import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, transaction
from filelock import FileLock

from game.stock.inventory import load_starter_stock

_POSTGRES_LOCK = int.from_bytes(b"ripple")


class Command(BaseCommand):
    help = "Migrate the database and put the starter stock on empty shelves. Safe to repeat."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if connection.vendor == "sqlite" or not isinstance(settings.SECRET_KEY, str):
                _check_data_folder()
            with _one_at_a_time():
                str(settings.SECRET_KEY)  # Makes the key, if this is the first start.
                # Django may commit a migration before it records it, and a kill between the two would leave
                # the database stuck. SQLite can't switch its constraint checks inside a transaction.
                with connection.constraint_checks_disabled(), transaction.atomic():
                    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
                load_starter_stock()
        except DatabaseError as error:
            raise CommandError(f"Can't use the database: {str(error).splitlines()[0]}") from error


def _check_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Can't write to {settings.DATA_DIR} ({error.strerror}). Set RIPPLE_DATA_DIR to another folder."
        ) from error


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Both kinds of lock die with their process, so an interrupted start never blocks the next."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "prepare.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_POSTGRES_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_POSTGRES_LOCK])
