"""How a published puzzle has gone down. It tells nothing of who the solvers are."""

from collections import Counter
from datetime import timedelta
from statistics import median
from time import thread_time
from typing import NamedTuple

from django.db.models import Min
from django.utils import timezone

from game.models import Game, Publication
from game.moves.boards import notes_in
from game.moves.marks import from_json
from game.review.moments import moments_of
from game.saving.transcript import transcript_of
from solver.engine.deadline import Deadline
from solver.engine.rules import wrong_squares

_GAMES_READ, _READING_SECONDS = 100, 0.3
_LEFT_AFTER = timedelta(hours=1)


class Reception(NamedTuple):
    began: int
    solved: int
    usual_ms: int | None
    stalls: Counter[int]
    """By square, how many of the latest solvers stalled there."""
    games_read: int


def reception_of(publication: Publication) -> Reception:
    """From each player's first game. The usual time is of those solved alone."""
    begun = publication.games.filter(version__gt=0).exclude(player=publication.player_id)
    games = Game.objects.filter(pk__in=begun.values("player").annotate(first=Min("pk")).values("first"))
    times = list(games.filter(is_shared=False).exclude(finished=None).values_list("elapsed_ms", flat=True))
    stalls, read, deadline = Counter[int](), 0, Deadline(_READING_SECONDS, thread_time)
    for game in games.select_related("puzzle").order_by("-pk")[:_GAMES_READ]:
        found = _stalls(game, deadline)
        if read and deadline.remaining < 0:
            break
        stalls.update(found)
        read += 1
    solved = begun.exclude(finished=None).values("player").distinct().count()
    return Reception(games.count(), solved, int(median(times)) if times else None, stalls, read)


def _stalls(game: Game, deadline: Deadline) -> set[int]:
    """Where its review would point, and if it was left unfinished, where it went wrong or had to go next."""
    squares = {moment.square for moment in moments_of(transcript_of(game)) if moment.square is not None}
    if not game.finished and game.updated < timezone.now() - _LEFT_AFTER:
        notes = notes_in(game.puzzle.parsed, from_json(game.squares), game.puzzle.answer)
        wrong = wrong_squares(notes.grid, notes.answer)
        if wrong or notes.grid != notes.answer:
            squares.update(wrong[:1] or notes.next_steps(None, deadline)[-1].squares)
    return squares.intersection(game.puzzle.parsed.squares)
