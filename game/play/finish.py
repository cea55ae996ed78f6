"""What a player is told of a game that they have solved."""

from collections import Counter
from datetime import date
from math import ceil
from typing import Any

from game.models import Game, StoredPuzzle
from game.players.others import others_beside
from game.players.streaks import streak_of
from game.players.times import times_by_shelf
from game.saving.transcript import Transcript, transcript_of
from game.saving.writers import finders_of
from game.stock.forms import choice_like

_SLICES, _BARS = 10, "▁▂▃▄▅▆▇█"


def finish_context(game: Game, today: date) -> dict[str, Any]:
    stored = game.puzzle
    alike = game.player.games.filter(puzzle__in=StoredPuzzle.objects.on_shelf(stored.shelf))
    is_timed = stored.in_stock and not (game.is_trial or game.is_shared)
    times = next(iter(times_by_shelf(alike)), None) if is_timed else None
    # In whole seconds, as times are shown.
    seconds = [ms // 1000 for ms, is_hinted in times.solves if not is_hinted] if times else []
    as_quick = sum(each <= game.elapsed_ms // 1000 for each in seconds)
    is_best = times and times.solved > 1 and not game.hints and as_quick == 1
    transcript = transcript_of(game)
    return {
        "choice": choice_like(stored),
        "streak": streak_of(game.player, today),
        "times": times,
        "is_best": is_best,
        "others": others_beside(game),
        "pace": pace_of(transcript),
        "finders": finders_of(game, transcript) if game.is_shared else [],
        "today": today,
        "has_next_in_set": _has_next_in_set(game),
        "is_on_the_course": game.player.attempts.exclude(exercise=None).exists(),
    }


def _has_next_in_set(game: Game) -> bool:
    if not game.entry:
        return False
    puzzle_set, solved = game.entry.puzzle_set, game.player.games.exclude(finished=None).exclude(entry=None)
    solved = solved.filter(member=game.member_id) if puzzle_set.is_a_class else solved
    return puzzle_set.entries.exclude(puzzle__solution="").exclude(pk__in=solved.values("entry")).exists()


def pace_of(transcript: Transcript) -> list[tuple[int, str]]:
    """For each tenth of the time, the squares filled for good: a height from 1 to 8, and its bar."""
    if not (transcript.is_timed and transcript.is_whole):
        return []
    settled = {square: move.elapsed_ms or 0 for move in transcript.moves for square in move.numbers}
    if not (end_ms := max(settled.values(), default=0)):
        return []
    counts = Counter(min(_SLICES * ms // end_ms, _SLICES - 1) for ms in settled.values())
    heights = [ceil((len(_BARS) - 1) * counts[each] / max(counts.values())) for each in range(_SLICES)]
    return [(height + 1, _BARS[height]) for height in heights]
