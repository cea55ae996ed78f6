"""The end of a game."""

from datetime import datetime

from game.models import Game, PackedHistory
from game.saving.transcript import packed, transcript_of
from game.transactions import write_transaction

FINISH = ("finish", 1)
"""A finished game's last sender and seq, so that a device can tell if a restore has lost the finish."""
_SENDERS_KEPT = 8


def finish(game: Game, when: datetime) -> None:
    """Mark the game as finished, in the transaction that saves the solved board."""
    game.finished, game.senders = when, [*game.senders[-_SENDERS_KEPT:], FINISH]
    Game.objects.filter(pk=game.pk).update(finished=when, updated=when, senders=game.senders)
    if game.is_shared and not game.day:
        _take_the_day(game)


def _take_the_day(game: Game) -> None:
    """A player who had begun this daily alone, and has now solved it with others, has solved the daily."""
    begun = Game.objects.filter(player=game.player_id, puzzle=game.puzzle_id, finished=None).exclude(day=None)
    if own := begun.first():
        game.day, game.started_on_the_day = own.day, own.started_on_the_day
        Game.objects.filter(pk=own.pk).update(**Game.NO_DAY)
        Game.objects.filter(pk=game.pk).update(day=game.day, started_on_the_day=game.started_on_the_day)


def pack_history(game: Game) -> None:
    """Turn a finished game's history and board into one small value. It is never written again."""
    history = PackedHistory(game_id=game.pk, data=packed(transcript_of(game)))
    with write_transaction():
        is_there = Game.objects.filter(pk=game.pk).update(squares={}, checkpoint=None, press="", last_hint="")
        if is_there:
            PackedHistory.objects.bulk_create([history], ignore_conflicts=True)
            game.changes.all().delete()
            game.hints_taken.all().delete()
