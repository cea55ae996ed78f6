"""Writing a game's history. `game.saving.history` reads it."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

from game.models import Change
from game.saving.batches import Batch
from game.saving.history import SQUARES_AS_TEXT

_ROW_BYTES = 100
"""What a change takes apart from its squares."""

to_json = json.JSONEncoder(separators=(",", ":")).encode


class Row(NamedTuple):
    """A `Change`, as the database takes it."""

    game_id: int
    position: int
    name: str
    action: str
    device: str
    made: Any
    elapsed_ms: int | None
    is_from_a_hint: bool | None
    history_bytes: int
    stack: str
    stacked_at: int
    seat: int | None
    squares: str

    def for_another(self, game_id: int, seat: int | None) -> "Row":
        """The same move in somebody else's game, whose Undo passes it by."""
        return self._replace(game_id=game_id, seat=self.seat or seat, stack="", stacked_at=0)


RECORD = f"INSERT INTO game_change ({', '.join(Row._fields)}) SELECT {', '.join(['%s'] * len(Row._fields))}"


def rows_of(batch: Batch, device: str) -> list[Row]:
    rows, total = [], batch.game.history_bytes
    for position, move, made, elapsed_ms, squares in batch.played:
        text = to_json(squares)
        total += _ROW_BYTES + len(text)
        stack, stacked_at = batch.stackings.get(move.name, ("", 0))
        what = (move.name, move.do, device, to_time(made), elapsed_ms, move.is_from_a_hint or None)
        rows.append(Row(batch.game.pk, position, *what, total, stack, stacked_at, None, text))
    return rows


def copy_history(game_id: int, seat: int, newcomer_id: int) -> None:
    """Give a newcomer's game the moves so far of the game in this seat."""
    stored = Change.objects.filter(game=game_id).values_list(*Row._fields[:-1], SQUARES_AS_TEXT)
    rows = (row._replace(made=to_time(row.made)) for row in map(Row._make, stored))
    for_each(RECORD, (row.for_another(newcomer_id, seat) for row in rows))


def for_each(statement: str, rows: Iterable[Sequence[Any]]) -> None:
    if listed := list(rows):
        with connection.cursor() as cursor:
            cursor.executemany(statement, listed)


def to_time(moment: datetime | None) -> Any:
    return connection.ops.adapt_datetimefield_value(moment)
