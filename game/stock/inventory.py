"""Putting puzzles on the shelves, and taking them down."""

import random
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from django.db import IntegrityError, models

from game.models import Game, Player, StoredPuzzle, pack_grid, slug_for
from game.stock.themed import THEMED_STOCK
from game.transactions import if_writable, write_transaction
from solver.engine.effort import effort_of
from solver.engine.grading import Grade
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.symmetry import fingerprint
from solver.engine.techniques import Difficulty
from solver.engine.verdicts import Verdict
from solver.formats import parse, to_link
from solver.generator.shelves import SHELVES, Shelf
from solver.workers.jobs import analysis_of

STARTER_STOCK = Path(__file__).with_name("starter_stock.tsv")


class Count(NamedTuple):
    total: int = 0
    fresh: int = 0
    """Not yet handed to anyone."""


def counts() -> dict[Shelf, Count]:
    """Every shelf, and any other kind of puzzle that is in stock. Superseded puzzles don't count."""
    rows = (
        StoredPuzzle.objects.stock()
        .filter(superseded=False, theme="")
        .values_list("width", "height", "biggest_room", "difficulty")
        .annotate(total=models.Count("id"), fresh=models.Count("id", filter=models.Q(handed_out=False)))
    )
    found = {
        Shelf(w, h, room, Difficulty(level)): Count(total, fresh) for w, h, room, level, total, fresh in rows
    }
    return dict.fromkeys(SHELVES, Count()) | found


def store(puzzle: Puzzle, solution: Grid, grade: Grade, theme: str = "") -> bool:
    """Add a puzzle to the stock. False if it is already there, whichever way up."""
    fields = _fields(puzzle, to_link(puzzle), pack_grid(solution), grade)
    row = StoredPuzzle(**fields, in_stock=True, fingerprint=fingerprint(puzzle), theme=theme)
    try:
        with write_transaction():
            row.save()
    except IntegrityError:
        return False
    return True


def keep_private(puzzle: Puzzle) -> StoredPuzzle:
    """The row for a puzzle that somebody entered, kept out of the stock. Only a unique one has a solution."""
    link = to_link(puzzle)
    if known := StoredPuzzle.objects.filter(slug=slug_for(link)).exclude(solution="").first():
        return known
    analysis = analysis_of(puzzle)
    solution = analysis.result.solution if analysis.result.verdict is Verdict.UNIQUE else None
    fields = _fields(puzzle, link, pack_grid(solution or ()), analysis.grade)
    if solution:  # One that we couldn't grade in time is past our techniques.
        fields.setdefault("difficulty", Difficulty.BEYOND)
    keep = StoredPuzzle.objects.update_or_create if solution else StoredPuzzle.objects.get_or_create
    with write_transaction():
        return keep(slug=fields["slug"], defaults=fields)[0]


def load_starter_stock() -> None:
    """Fill the empty shelves, in one transaction, so that an interrupted start leaves no half shelf."""
    empty = {shelf for shelf, count in counts().items() if not count.total}
    rows = [row for row in _shipped(STARTER_STOCK) if row.shelf in empty] if empty else []
    if not StoredPuzzle.objects.exclude(theme="").exists():
        rows += _shipped(THEMED_STOCK)
    StoredPuzzle.objects.bulk_create(rows, ignore_conflicts=True)


def _shipped(file: Path) -> Iterator[StoredPuzzle]:
    for line in file.read_text().splitlines():
        link, solution, difficulty, effort, techniques, digest, *theme = line.split("\t")
        graded = {"difficulty": difficulty, "effort": float(effort), "techniques": techniques}
        fields = _fields(parse(link), link, solution, None) | graded
        yield StoredPuzzle(**fields, in_stock=True, fingerprint=digest, theme="".join(theme))


def take(shelf: Shelf, player: Player) -> StoredPuzzle | None:
    """The shelf's oldest puzzle that the player hasn't seen, or else the one that they saw longest ago.

    Everyone goes through a shelf in the same order, so it need only be as long as the keenest player's run.
    Superseded puzzles come last in that order.
    """
    if new := unseen(shelf, player, 1):
        return new[0]
    last_seen = models.Subquery(_games_on_it(player).order_by("-started").values("started")[:1])
    return StoredPuzzle.objects.on_shelf(shelf).dealable().order_by(last_seen.asc(nulls_last=True)).first()


def unseen(shelf: Shelf, player: Player, count: int) -> list[StoredPuzzle]:
    """Up to `count` puzzles that are new to the player, in the order that `take` would give them."""
    on_shelf = StoredPuzzle.objects.on_shelf(shelf).dealable().exclude(pk__in=player.removed)
    return list(on_shelf.filter(~models.Exists(_games_on_it(player))).order_by("superseded", "id")[:count])


def _games_on_it(player: Player) -> models.QuerySet[Game]:
    return Game.objects.filter(player=player, puzzle=models.OuterRef("pk"))


def hand_out(*puzzles: StoredPuzzle) -> None:
    """Tell the stocker that these are no longer fresh, and that their shelf is in demand."""
    if fresh := [stored.pk for stored in puzzles if not stored.handed_out]:
        StoredPuzzle.objects.filter(pk__in=fresh).update(handed_out=True)


def keep_for_good(*puzzles: StoredPuzzle) -> None:
    """See that these are never pruned, since a printed code or a shared link leads to each."""
    is_kept_anyway = all(stored.in_stock or stored.is_permanent for stored in puzzles)
    with if_writable() if is_kept_anyway else nullcontext(), write_transaction():
        StoredPuzzle.objects.filter(pk__in=[stored.pk for stored in puzzles]).update(is_permanent=True)


def pick(shelf: Shelf, count: int, rng: random.Random, had: Collection[int] = ()) -> list[StoredPuzzle]:
    """Up to `count` different puzzles of a shelf, at random. Superseded ones only make up the number."""
    chosen: list[int] = []
    for superseded in False, True:
        if missing := count - len(chosen):
            on_shelf = StoredPuzzle.objects.on_shelf(shelf).dealable().filter(superseded=superseded)
            ids = [each for each in on_shelf.values_list("id", flat=True) if each not in had]
            chosen += rng.sample(ids, min(missing, len(ids)))
    return list(StoredPuzzle.objects.filter(id__in=chosen).order_by("id"))


def lightest_first(puzzles: Iterable[StoredPuzzle]) -> list[StoredPuzzle]:
    return sorted(puzzles, key=lambda stored: stored.effort or effort_of(stored.parsed))


def regrade(stored: StoredPuzzle, grade: Grade) -> None:
    """Give an earlier release's puzzle what it lacks. Its difficulty, and so its shelf, stays."""
    with write_transaction():
        row = StoredPuzzle.objects.filter(pk=stored.pk)
        row.update(effort=grade.effort, techniques=",".join(grade.techniques))


def _fields(puzzle: Puzzle, link: str, solution: str, grade: Grade | None) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "slug": slug_for(link),
        "link": link,
        "solution": solution,
        "width": puzzle.width,
        "height": puzzle.height,
        "biggest_room": puzzle.biggest_room,
    }
    if grade:
        fields |= {
            "difficulty": grade.difficulty,
            "effort": grade.effort,
            "techniques": ",".join(grade.techniques),
        }
    return fields
