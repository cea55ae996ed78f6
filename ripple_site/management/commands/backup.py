import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import InternalError, OperationalError, connection

from ripple_site.database import COMMAND_WAIT_SECONDS
from ripple_site.models import SecretKey, Usage
from ripple_site.secret_keys import store_keys
from ripple_site.upgrades import migrate_at_once


class Command(BaseCommand):
    help = "Copy the whole database, with its secret key, to a new file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to put the copy")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} is already there. Name a new file.")
        if connection.vendor == "sqlite" and not Path(source := connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database at {source}. Check RIPPLE_DATA_DIR or DATABASE_URL.")
        missing = _include_key()
        copy = _copy_sqlite if connection.vendor == "sqlite" else _dump_postgresql
        try:
            # So that a copy which fails part of the way is never taken for a backup.
            with tempfile.TemporaryDirectory(dir=file.absolute().parent, prefix=".ripple-") as folder:
                unfinished = Path(folder) / "backup"
                unfinished.touch(mode=0o600)
                copy(unfinished)
                with unfinished.open("r+b") as written:
                    os.fsync(written.fileno())
                unfinished.replace(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Can't back up to {file}: {getattr(error, 'strerror', error)}.") from error
        self.stdout.write(
            f"Backed up to {file}." + (f" Keep {missing} too: it is not in there." if missing else "")
        )


def _include_key() -> str:
    """Put the secret key in the database. If it can't or shouldn't go there, say where it is."""
    tables = connection.introspection.table_names()
    if Usage._meta.db_table not in tables:
        raise CommandError("This database has never been used. Check RIPPLE_DATA_DIR or DATABASE_URL.")
    if not settings.KEEPS_SECRET_KEY:
        return "RIPPLE_SECRET_KEY"
    with suppress(OperationalError, InternalError):  # A full disk or a standby still gets its backup.
        if SecretKey._meta.db_table not in tables:  # Releases 1 and 2 lack it, and don't mind finding it.
            migrate_at_once("ripple_site", "0002")
        if store_keys():
            return ""
    return "the site's secret_key file"


def _copy_sqlite(target: Path) -> None:
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def _dump_postgresql(target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    if not shutil.which("pg_dump"):
        raise CommandError("Backing up PostgreSQL needs pg_dump, which is not on the PATH.")
    database = connection.settings_dict
    place = {name: database[name.upper()] or None for name in ("host", "port", "user")}
    options = database["OPTIONS"] | {"server_side_binding": None}  # That one is Django's own.
    address = make_conninfo(**{"dbname": database["NAME"], **place, **options})
    # In the environment, since anybody can read a command line.
    password = {"PGPASSWORD": database["PASSWORD"]} if database["PASSWORD"] else {}
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"]
    command.append(f"--lock-wait-timeout={COMMAND_WAIT_SECONDS}s")
    dump = subprocess.run(command, env=os.environ | password, capture_output=True, text=True, check=False)
    if dump.returncode:
        raise CommandError(dump.stderr.partition("\n")[0])
