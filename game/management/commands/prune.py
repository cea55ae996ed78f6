from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import Attempt, Game, Player, StoredPuzzle
from game.transactions import delete_in_turns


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
        abandoned = Q(version=0, finished=None, updated__lt=cutoff)
        kept = Game.objects.exclude(abandoned)
        entered = StoredPuzzle.objects.filter(in_stock=False, printed=False, created__lt=cutoff)
        has_progress = Exists(Attempt.objects.filter(player=OuterRef("pk")))
        unwanted: list[QuerySet[Any]] = [
            Game.objects.filter(abandoned),
            Player.objects.filter(
                ~Exists(kept.filter(player=OuterRef("pk"))), ~has_progress, created__lt=cutoff
            ),
            entered.filter(~Exists(kept.filter(puzzle=OuterRef("pk")))),
        ]
        games, players, puzzles = (rows.count() if dry_run else delete_in_turns(rows) for rows in unwanted)
        if not dry_run:
            call_command("clearsessions")
        verb = "Would delete" if dry_run else "Deleted"
        self.stdout.write(f"{verb} games: {games}, players: {players}, entered puzzles: {puzzles}.")
