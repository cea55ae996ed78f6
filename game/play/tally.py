"""What asking leaves on a game: the count of its hints, and its finish."""

from django.utils import timezone

from game.models import Game
from game.play.advice import Hint
from game.transactions import in_turn
from solver.engine.puzzle import Grid


def count_hint(game: Game, found: Hint, grid: Grid) -> None:
    """Once, however many stages it is taken in, and however often a lost request is sent again."""
    change = found.notes.get(found.square)
    what = f"+{change.notes} -{change.struck}" if change else f"{found.number} {grid[found.square]}"
    signature = f"{found.square} {what}"
    row = Game.objects.filter(pk=game.pk)
    latest: tuple[dict[str, int], str] | None = game.hints, game.last_hint
    while latest and latest[1] != signature:
        hints, last_hint = latest
        game.hints = hints | {found.technique: hints.get(found.technique, 0) + 1}
        with in_turn():
            if row.filter(last_hint=last_hint).update(hints=game.hints, last_hint=signature):
                return
        latest = row.values_list("hints", "last_hint").first()


def finish(game: Game) -> None:
    now = timezone.now()
    with in_turn():
        # Another tab may have changed the board since we looked.
        if Game.objects.filter(pk=game.pk, version=game.version).update(finished=now, updated=now):
            game.finished = now
