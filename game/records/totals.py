"""What a player's games add up to, and all of their data for download."""

from collections import Counter
from collections import defaultdict
from datetime import date
from statistics import median
from typing import Any
from typing import NamedTuple

from game.daily import schedule
from game.models import Game
from game.models import Player
from game.play import marks
from solver.engine.techniques import TECHNIQUES
from solver.engine.techniques import Difficulty
from solver.formats import to_pzprv3
from solver.generator.shelves import Shelf


class Times(NamedTuple):
    shelf: Shelf
    solved: int
    best_ms: int
    typical_ms: int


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


def daily_streak(player: Player, today: date) -> int:
    """Catching up on a past day is welcome, but doesn't mend a streak."""
    solved = player.games.filter(started_on_the_day=True, finished__isnull=False)
    return schedule.streak({day for day in solved.values_list("day", flat=True) if day}, today)


def everything(player: Player | None) -> dict[str, Any]:
    games = player.games.select_related("puzzle").order_by("started") if player else ()
    return {
        "format": 1,
        "last_choice": player.last_choice if player else {},
        "games": list(map(_game, games)),
    }


def _game(game: Game) -> dict[str, Any]:
    puzzle, written = game.puzzle.parsed, marks.from_json(game.squares)
    return {
        "puzzle": game.puzzle.link,
        "difficulty": game.puzzle.difficulty,
        "daily": game.day,
        "started": game.started,
        "finished": game.finished,
        "seconds": game.elapsed_ms // 1000,
        "hints": game.hints,
        "numbers": {puzzle.name(square): mark.number for square, mark in written.items() if mark.number},
        "notes": {puzzle.name(square): notes for square, notes in marks.notes_of(written).items()},
        "pzprv3": to_pzprv3(puzzle, marks.grid_of(puzzle, written)),
    }
