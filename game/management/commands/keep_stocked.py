import logging
import secrets
from contextlib import suppress
from functools import partial
from time import sleep, thread_time
from typing import Any

from django import db
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from filelock import FileLock

from game.models import StoredPuzzle
from game.stock import inventory
from game.stock.restocking import neediest_shelf
from game.stock.themed import spent_theme, wishes_for
from solver.engine.deadline import DEFAULT_TIMEOUT, Deadline, OutOfTime
from solver.engine.grading import Grade, grade
from solver.engine.puzzle import Puzzle
from solver.generator import GenerationError, generate
from solver.generator.outcomes import finish
from solver.processes import exit_when_stdin_closes, on_an_idle_core

PAUSE = 5
"""Seconds between looks at full shelves, an absent database or another copy's lock."""

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Keep fresh puzzles on every shelf, at low priority, until stopped. `ripple serve` runs this."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--with-parent",
            action="store_true",
            help="stop when standard input closes, and leave preparing the database to the parent",
        )

    def handle(self, *args: Any, with_parent: bool, **options: Any) -> None:
        if with_parent:
            exit_when_stdin_closes()
        lock = FileLock(settings.DATA_DIR / "keep_stocked.lock")
        with suppress(KeyboardInterrupt):
            with suppress(OSError):  # The lock only saves effort, so a read-only folder need not stop us.
                lock.acquire(poll_interval=PAUSE)
            try:
                _keep_stocked(is_prepared=with_parent)
            finally:
                lock.release()


def _keep_stocked(*, is_prepared: bool) -> None:
    is_away, is_graded = False, False
    while True:
        try:
            if not is_prepared:
                call_command("prepare")
                is_prepared = True
            if not is_graded:
                _grade_old_puzzles()
                is_graded = True
            is_busy = _add_one()
            is_away = False
        except (db.Error, CommandError) as error:
            if not is_away:
                logger.warning("Stocking waits for the database: %s", str(error).partition("\n")[0])
            is_away, is_busy = True, False
            db.connections.close_all()  # The next query opens a new one.
        if not is_busy:
            sleep(PAUSE)


def _grade_old_puzzles() -> None:
    lacking = StoredPuzzle.objects.filter(effort=None).exclude(solution="").order_by("-in_stock", "-id")
    for pk in list(lacking.values_list("pk", flat=True)):
        if stored := lacking.filter(pk=pk).first():
            with suppress(OutOfTime):
                inventory.regrade(stored, on_an_idle_core(partial(_grade_in_time, stored.parsed)))


def _grade_in_time(puzzle: Puzzle) -> Grade:
    return grade(puzzle, Deadline(DEFAULT_TIMEOUT, thread_time))


def _add_one() -> bool:
    """Stock a theme that has run out, or else the neediest shelf. False if there is nothing to do."""
    if theme := spent_theme():
        outcome = on_an_idle_core(partial(finish, wishes_for(theme), secrets.randbits(64)))
        if outcome.kind == "made" and (themed := outcome.made):
            inventory.store(themed.puzzle, themed.solution, themed.grade, theme)
            return True
    shelf = neediest_shelf(inventory.counts())
    if not shelf:
        return False
    try:
        made = on_an_idle_core(partial(generate, shelf, secrets.randbits(64)))
    except GenerationError as error:
        logger.warning("%s", error)  # On a stocked shelf that is bad luck, and the next seed will do.
    else:
        inventory.store(made.puzzle, made.solution, made.grade)
    return True
