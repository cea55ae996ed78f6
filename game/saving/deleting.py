"""Deleting games at their player's word."""

from game.models import GameAlias, GameQuerySet, Party, Seat, StoredPuzzle, Tombstone
from game.transactions import delete_in_batches, write_transaction


def delete_games(games: GameQuerySet) -> None:
    """Delete them, with any entered puzzles that only they led to. The rest of a party keep theirs."""
    keys = [*games.values_list("key", flat=True)]
    keys += GameAlias.objects.filter(game__in=games).values_list("key", flat=True)
    entered = list(games.filter(puzzle__in_stock=False).values_list("puzzle", flat=True))
    parties = list(Seat.objects.filter(game__in=games).values_list("party", flat=True))
    bury(*keys)
    delete_in_batches(games, at_a_time=5)  # Each may have a long history.
    delete_in_batches(Party.objects.filter(pk__in=parties).over())
    delete_in_batches(StoredPuzzle.objects.unused().filter(pk__in=entered))


def bury(*names: str) -> None:
    """See that no device brings back these games, or any game of these players."""
    with write_transaction():
        Tombstone.objects.bulk_create([Tombstone(name=name) for name in names], ignore_conflicts=True)
