from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from game.models import Game, Party
from game.my_data import pruning
from game.transactions import delete_in_batches
from solver.processes import exit_when_stdin_closes


class Command(BaseCommand):
    help = (
        "Delete old games with nothing written in them, and the players and entered puzzles left unused, "
        "and pack finished games. `ripple serve` runs this every day."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="how old they must be (default: 30)")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")
        parser.add_argument("--with-parent", action="store_true", help="be quiet, and stop when input closes")

    def handle(self, *args: Any, days: int, dry_run: bool, with_parent: bool, **options: Any) -> None:
        if with_parent:
            exit_when_stdin_closes()
        if not 1 <= days <= 36_500:
            raise CommandError(f"--days must be from 1 to 36500, not {days}.")
        if Game._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database has never been used. Check RIPPLE_DATA_DIR or DATABASE_URL.")
        counts = [rows.count() if dry_run else delete_in_batches(rows) for rows in pruning.abandoned(days)]
        if not with_parent:
            verb = "Would delete" if dry_run else "Deleted"
            self.stdout.write("{} games: {}, players: {}, entered puzzles: {}.".format(verb, *counts))
        if not dry_run:
            call_command("clearsessions")
            pruning.forget_tombstones()
            delete_in_batches(Party.objects.filter(seats=None))
            if packed := pruning.pack_finished_games():
                self.stdout.write(f"Packed finished games: {packed}.")
