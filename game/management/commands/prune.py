from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection, transaction
from django.utils import timezone

from game.models import Game, Player, StoredPuzzle


class Command(BaseCommand):
    help = "Delete old games with nothing written in them, and the players and entered puzzles left unused."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="how old they must be (default: 30)")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= 36_500:
            raise CommandError(f"--days must be from 1 to 36500, not {days}.")
        if Game._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database has never been used. Check RIPPLE_DATA_DIR or DATABASE_URL.")
        cutoff = timezone.now() - timedelta(days=days)
        abandoned = {
            "game.Game": Game.objects.filter(version=0, finished=None, updated__lt=cutoff),
            "game.Player": Player.objects.filter(games=None, created__lt=cutoff),
            "game.StoredPuzzle": StoredPuzzle.objects.unused().filter(created__lt=cutoff),
        }
        with transaction.atomic():
            games, players, puzzles = (rows.delete()[1].get(name, 0) for name, rows in abandoned.items())
            call_command("clearsessions")
            transaction.set_rollback(dry_run)
        verb = "Would delete" if dry_run else "Deleted"
        self.stdout.write(f"{verb} games: {games}, players: {players}, entered puzzles: {puzzles}.")
