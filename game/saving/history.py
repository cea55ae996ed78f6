"""Reading a game's history: the `Change` rows, one for each move."""

import json
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from game.models import Change, Game
from game.moves.marks import Difference, difference_from_json
from game.moves.rules import Edit

_FIRST_PAGE = 100
_MOST_SQUARES_READ = 100_000
"""More than a history can hold today. One from release 1 has no such bound."""
# As text, so that only what is used gets parsed.
SQUARES_AS_TEXT = Cast("squares", TextField())


class Recorded(NamedTuple):
    position: int
    name: str
    device: str
    made: datetime | None
    action: str
    seat: int | None
    is_from_a_hint: bool | None
    squares_json: str

    @property
    def squares(self) -> Difference:
        return difference_from_json(json.loads(self.squares_json))


def since(game: Game, version: int) -> list[Recorded]:
    if version >= game.version:
        return []
    rows = Change.objects.filter(game=game, position__gt=version).exclude(device="").order_by("position")
    return [Recorded(*row) for row in rows.values_list(*Recorded._fields[:-1], SQUARES_AS_TEXT)]


def latest_first(game: Game, stack: Change.Stack, most_squares: int = _MOST_SQUARES_READ) -> Iterator[Edit]:
    """A stack's edits, read as they are wanted. The one that passes `most_squares` is the last."""
    yield from _edits(Change.objects.filter(game=game, stack=stack).order_by("-stacked_at"), most_squares)


def to_rewind(game: Game) -> Iterator[Edit]:
    """The edits that led to the board, the latest first. Other people's are on no stack."""
    if not game.is_shared:
        return latest_first(game, Change.Stack.DONE)
    return _edits(Change.objects.filter(game=game).order_by("-position"), _MOST_SQUARES_READ)


def _edits(rows: QuerySet[Change], most_squares: int) -> Iterator[Edit]:
    start, end = 0, _FIRST_PAGE
    while True:
        page = rows.values_list("name", "action", SQUARES_AS_TEXT)[start:end]
        for name, do, squares in page:
            yield (edit := Edit(name, do, difference_from_json(json.loads(squares))))
            most_squares -= len(edit.squares)
            if most_squares <= 0:
                return
        if len(page) < end - start:
            return
        start, end = end, 4 * end


def top(
    game: Game, stack: Change.Stack, count: int | None, most_squares: int = _MOST_SQUARES_READ
) -> list[Edit]:
    """The top edits of a stack, the latest last."""
    return list(islice(latest_first(game, stack, most_squares), count))[::-1]


def named(game: Game, stack: Change.Stack, names: Collection[str]) -> list[Edit]:
    rows = Change.objects.filter(game=game, stack=stack, name__in=names).order_by("stacked_at")
    found = rows.values_list("name", "action", "squares")
    return [Edit(name, do, difference_from_json(squares)) for name, do, squares in found]


def was_played_elsewhere(game: Game, device: str, since_version: int) -> bool:
    """Whether another of the player's devices has changed the board since then."""
    later = Change.objects.filter(game=game, seat=None, position__gt=since_version).exclude(
        device__in=["", device]
    )
    return later.exclude(squares={}).exists()
