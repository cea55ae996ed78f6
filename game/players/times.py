"""A player's times, by shelf."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q

from game.models import GameQuerySet
from solver.engine.techniques import Difficulty
from solver.generator.shelves import Shelf
from solver.words.kinds import describe_shelf


class Times(NamedTuple):
    shelf: Shelf
    solved: int
    best_ms: int | None
    """Of the games with no hint."""
    typical_ms: int
    solves: list[tuple[int, bool]]
    """Each time, and whether it had a hint, the oldest first."""

    @property
    def kind(self) -> str:
        shelf = self.shelf
        return describe_shelf(shelf.width, shelf.height, shelf.difficulty, shelf.biggest_room)


def times_by_shelf(games: GameQuerySet) -> list[Times]:
    finished = games.solo().filter(finished__isnull=False, puzzle__in_stock=True).order_by("finished", "id")
    fields = ("puzzle__width", "puzzle__height", "puzzle__biggest_room", "puzzle__difficulty")
    is_hinted = ExpressionWrapper(~Q(hints={}), BooleanField())  # Quicker than decoding each game's.
    solves: dict[tuple[int, int, int, str], list[tuple[int, bool]]] = defaultdict(list)
    for width, height, room, level, ms, had_hints in finished.values_list(*fields, "elapsed_ms", is_hinted):
        solves[width, height, room, level].append((ms, had_hints))
    rows = [
        _times(Shelf(w, h, room, Difficulty(level)), each) for (w, h, room, level), each in solves.items()
    ]
    return sorted(rows, key=lambda row: (row.shelf.width, row.shelf.difficulty.rank, row.shelf.biggest_room))


def _times(shelf: Shelf, solves: list[tuple[int, bool]]) -> Times:
    best = min((ms for ms, is_hinted in solves if not is_hinted), default=None)
    return Times(shelf, len(solves), best, int(median(ms for ms, _ in solves)), solves)
