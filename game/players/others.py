"""How long other people take over a puzzle. It tells nothing of any one of them."""

from statistics import median, quantiles
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef

from game.models import Game

FEWEST = 20
_LATEST = 500


class Others(NamedTuple):
    usual_ms: int
    standing: Literal["quicker", "usual", "slower"]
    """Whether this game's time is below, within or above the middle half of theirs."""


def others_beside(game: Game) -> Others | None:
    """From first games on the puzzle, solved alone, with no hint or number brought in. None if too few."""
    if game.is_shared:
        return None
    earlier = Game.objects.filter(player=OuterRef("player"), puzzle=OuterRef("puzzle"), pk__lt=OuterRef("pk"))
    solved = Game.objects.solo().filter(puzzle=game.puzzle_id, finished__isnull=False, elapsed_ms__gt=0)
    unaided = solved.filter(~Exists(earlier), hints={}, began_filled=False).exclude(player=game.player_id)
    times = list(unaided.order_by("-pk").values_list("elapsed_ms", flat=True)[:_LATEST])
    if len(times) < FEWEST:
        return None
    quick, _, slow = quantiles(times)
    mine = game.elapsed_ms
    return Others(int(median(times)), "quicker" if mine < quick else "slower" if mine > slow else "usual")
