"""What a player's games add up to."""

from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from game.models import Player
from solver.engine.techniques import TECHNIQUES, Difficulty
from solver.generator.shelves import Shelf
from solver.words.kinds import describe_shelf


class Times(NamedTuple):
    shelf: Shelf
    solved: int
    best_ms: int
    typical_ms: int

    @property
    def kind(self) -> str:
        shelf = self.shelf
        return describe_shelf(shelf.width, shelf.height, shelf.difficulty, shelf.biggest_room)


def times_by_shelf(player: Player) -> list[Times]:
    finished = player.games.filter(finished__isnull=False, puzzle__in_stock=True)
    fields = ("puzzle__width", "puzzle__height", "puzzle__biggest_room", "puzzle__difficulty", "elapsed_ms")
    times: dict[Shelf, list[int]] = defaultdict(list)
    for width, height, biggest_room, difficulty, elapsed in finished.values_list(*fields):
        times[Shelf(width, height, biggest_room, Difficulty(difficulty))].append(elapsed)
    rows = [Times(shelf, len(each), min(each), int(median(each))) for shelf, each in times.items()]
    return sorted(rows, key=lambda row: (row.shelf.width, row.shelf.difficulty.rank, row.shelf.biggest_room))


def hints_by_technique(player: Player) -> list[tuple[str, int]]:
    total: Counter[str] = Counter()
    for hints in player.games.values_list("hints", flat=True):
        total.update(hints)
    return [(technique, count) for technique, count in total.most_common() if technique in TECHNIQUES]
