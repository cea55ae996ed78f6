"""What asking leaves on a game: the count of its hints, and its finish."""

from django.utils import timezone

from game.models import Game
from game.play.advice import Hint
from game.transactions import in_turn
from solver.engine.puzzle import Grid


def count_hint(game: Game, found: Hint, grid: Grid) -> None:
    """Once, however many stages it is taken in, and however often a lost request is sent again."""
    signature = f"{found.square} {found.number} {grid[found.square]}"
    if game.last_hint == signature:
        return
    with in_turn():
        row = Game.objects.select_for_update().filter(pk=game.pk).exclude(last_hint=signature)
        for hints in row.values_list("hints", flat=True):
            game.hints = hints | {found.technique: hints.get(found.technique, 0) + 1}
            row.update(hints=game.hints, last_hint=signature)


def finish(game: Game) -> None:
    now = timezone.now()
    # Another tab may have changed the board since we looked.
    if Game.objects.filter(pk=game.pk, version=game.version).update(finished=now, updated=now):
        game.finished = now
