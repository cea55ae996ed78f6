"""What a player is told of a game that they have solved."""

from datetime import date
from typing import Any

from game.models import Game, StoredPuzzle
from game.players.streaks import streak_of
from game.players.times import times_by_shelf
from game.stock.forms import choice_like


def finish_context(game: Game, today: date) -> dict[str, Any]:
    stored = game.puzzle
    alike = game.player.games.filter(puzzle__in=StoredPuzzle.objects.on_shelf(stored.shelf))
    times = next(iter(times_by_shelf(alike)), None) if stored.in_stock else None
    # In whole seconds, as times are shown.
    seconds = [ms // 1000 for ms, is_hinted in times.solves if not is_hinted] if times else []
    as_quick = sum(each <= game.elapsed_ms // 1000 for each in seconds)
    is_best = times and times.solved > 1 and not game.hints and as_quick == 1
    return {
        "choice": choice_like(stored),
        "streak": streak_of(game.player, today),
        "times": times,
        "is_best": is_best,
        "is_on_the_course": game.player.attempts.exclude(exercise=None).exists(),
    }
