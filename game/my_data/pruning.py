"""Keeping the database small, without losing anybody's work."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import Game, Player, StoredPuzzle, Tombstone
from game.my_data.belongings import BELONGINGS, has_work
from game.players.identity import COOKIE_LIFE
from game.saving.finishing import pack_history
from game.transactions import delete_in_batches


def abandoned(days: int) -> list[QuerySet[Any]]:
    """The games, players and entered puzzles to delete, in that order.

    A device may still have moves for an empty game. Its ticket then makes all three again.
    """
    now = timezone.now()
    cutoff = now - timedelta(days=days)
    can_be_missed = Q(predates_tickets=True, updated__gt=now - COOKIE_LIFE)
    is_kept = BELONGINGS[Game].is_work | Q(updated__gte=cutoff) | can_be_missed
    kept = Game.objects.filter(is_kept)
    entered = StoredPuzzle.objects.filter(
        in_stock=False, is_permanent=False, publications=None, entries=None, created__lt=cutoff
    )
    return [
        Game.objects.exclude(is_kept),
        Player.objects.filter(~has_work(), ~Exists(kept.filter(player=OuterRef("pk"))), created__lt=cutoff),
        entered.filter(~Exists(kept.filter(puzzle=OuterRef("pk")))),
    ]


def forget_tombstones() -> None:
    """Delete those that no cookie can have outlasted."""
    delete_in_batches(Tombstone.objects.filter(made__lt=timezone.now() - COOKIE_LIFE))


def pack_finished_games() -> int:
    """Pack those that an earlier release finished, or whose packing was cut short, and give their number."""
    waiting = Game.objects.finished().filter(packed=None)
    keys = list(waiting.values_list("pk", flat=True))
    for key in keys:
        if game := waiting.filter(pk=key).first():
            pack_history(game)
    return len(keys)
