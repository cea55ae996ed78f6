"""Migrating the database: wholly or not at all, with a word at each step, and on as little disk as may be."""

import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.core.management.commands import migrate
from django.db import OperationalError, connection, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.sqlite3.schema import DatabaseSchemaEditor
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model

from ripple_site.database import LEAST_FREE_BYTES, ask

_ROOM_FOR_A_BYTE = {"delete": 3, "wal": 4}
"""By journal mode: a changed table's new copy, its indexes, and what would roll it back."""


def upgrade(out: OutputWrapper) -> None:
    executor = MigrationExecutor(connection)
    steps = [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]
    is_new = not executor.loader.applied_migrations
    if steps:
        _say(
            out,
            "Making a new database." if is_new else "Upgrading the database. If stopped, it stays as it was.",
        )
    is_large_job = steps and not is_new and connection.vendor == "sqlite"
    with _sparing_the_disk(steps) if is_large_job else nullcontext():
        migrate_at_once(command="migrate" if is_new else _MigrateAloud(steps, out))


def migrate_at_once(*target: str, command: migrate.Command | str = "migrate") -> None:
    """Migrate in one transaction.

    Django may commit a migration before it records it, and a kill between the two would leave us stuck.
    """
    # SQLite can't switch its constraint checks inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command(command, *target, verbosity=0, interactive=False, skip_checks=True)


class _MigrateAloud(migrate.Command):
    def __init__(self, steps: list[Migration], out: OutputWrapper) -> None:
        super().__init__()
        self._steps, self._out = steps, out

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_start":
            _say(self._out, f"  Step {self._steps.index(migration) + 1} of {len(self._steps)}: {migration}")


def _say(out: OutputWrapper, line: str) -> None:
    out.write(line)
    out.flush()


@contextmanager
def _sparing_the_disk(steps: list[Migration]) -> Iterator[None]:
    """Set SQLite up for a large change, and refuse to begin one that may not fit."""
    # A write-ahead log would hold every new page as well. It must stay if another process has it open.
    with suppress(OperationalError):
        ask("PRAGMA journal_mode=DELETE")
    usual_editor, connection.SchemaEditorClass = connection.SchemaEditorClass, _AddingInPlace
    try:
        changed = sum(map(_bytes_in, _tables_changed_by(steps)))
        needed = LEAST_FREE_BYTES + changed * _ROOM_FOR_A_BYTE[ask("PRAGMA journal_mode")]
        if (free := shutil.disk_usage(settings.DATA_DIR).free) < needed:
            raise CommandError(
                f"Not enough room on the disk: the upgrade needs about {math.ceil(needed / 1e6)} MB free in "
                f"{settings.DATA_DIR}, and there is {free // 10**6} MB. Nothing was changed."
            )
        yield
    finally:
        connection.SchemaEditorClass = usual_editor
        connection.close()  # The next one goes back to the log.


class _AddingInPlace(DatabaseSchemaEditor):
    """Adds a column in place. Django would copy the whole table, only to be rid of its default."""

    def add_field(self, model: type[Model], field: "Field[Any, Any]") -> None:
        is_plain = not (field.null or field.unique or field.is_relation or field.has_db_default())
        if is_plain and self.effective_default(field) is not None:
            BaseDatabaseSchemaEditor.add_field(self, model, field)
        else:
            super().add_field(model, field)

    def skip_default_on_alter(self, field: "Field[Any, Any]") -> bool:
        return not field.null


def _tables_changed_by(steps: list[Migration]) -> set[str]:
    """The tables that migrations may change. An operation that names no model may change any."""
    tables, changed = set(connection.introspection.table_names()), set()
    for step in steps:
        for operation in step.operations:
            if model := getattr(operation, "model_name", None) or getattr(operation, "name", None):
                changed.add(f"{step.app_label}_{model.lower()}")
            else:
                changed.update(table for table in tables if table.startswith(f"{step.app_label}_"))
    return changed & tables


def _bytes_in(table: str) -> int:
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, table)
    lengths = " + ".join(f'total(length("{column.name}"))' for column in columns)
    return int(ask(f'SELECT {lengths} FROM "{table}"'))
